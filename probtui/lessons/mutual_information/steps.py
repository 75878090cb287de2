"""A dog at the door: how much his greeting says about the caller, and the caller about his greeting."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from probtui.lessons.mutual_information.demo import Settings, bars_plot, shown_numbers
from probtui.lessons.shared_table import Story, spoken_bars
from probtui.math.information.entropy import in_bits
from probtui.math.information.mutual import slice_entropies
from probtui.math.numerics.arrays import floats
from probtui.math.tables.joint import blend, marginal_x, outer_product
from probtui.model.answers import Amount, Options
from probtui.model.cell_controls import JointTable
from probtui.model.figures import BarSeries, Grid, Panels, Plot
from probtui.model.layers import Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

DOOR = Story("dog", "wag bark growl", "caller", "friend stranger")
TWO_WAYS = Story("dog", "wag bark", "caller", "friend stranger")
BY_DAY, ON_SUNDAY = JointTable(((15, 5, 0), (0, 5, 15))), JointTable(((6, 1), (0, 1)))


def door(state: Settings, story: Story = DOOR, margins: str = "xy") -> Grid:
    return story.grid(blend(state.table.joint, state.t), "joint_title", margins)


def slice_bits(state: Settings) -> list[float]:
    return [in_bits(np.nan if nats is None else nats) for nats in slice_entropies(state.table.joint)]


def with_slices(story: Story, margins: str = "xy") -> Callable[[Settings], Panels]:
    def picture(state: Settings) -> Panels:
        left = BarSeries(say("bits"), slice_bits(state), Role.CONTRAST, 1)
        bars = spoken_bars([say(name) for name in story.columns.split()], [left], say("left_title"))
        return Panels([door(state, story, margins), bars], weights=(3, 2))

    return picture


def bars(state: Settings) -> Plot:
    return bars_plot(state, shown_numbers(state))


def with_bars(state: Settings) -> Panels:
    return Panels([door(state), bars(state)], weights=(8, 7))


def caller_bars(state: Settings) -> Panels:
    """Y's bar alone, from 0, before X's is there to overlap it."""
    numbers = shown_numbers(state)
    plot = bars_plot(state, {**numbers, "x_left": 0, "h_x": numbers["shared"]})
    layers = [layer for layer in plot.layers if layer.name in ("h_y", "shared", "y_left")]
    upward, about = replace(plot.y, high=plot.y.high - 1), say("about_caller", **numbers)
    plot = replace(plot, x=replace(plot.x, high=numbers["h_y"]), y=upward, layers=layers, about=about)
    return Panels([door(state), plot], weights=(8, 7))


def counts(state: Settings) -> Panels:
    return Panels([DOOR.grid(state.table.weights, "counts_title", edits=("table",)), bars(state)])


def beside_product(state: Settings) -> Panels:
    joint = state.table.joint
    tables = ((joint, "joint_title", Role.DATA), (outer_product(joint), "product_title", Role.PRIOR))
    return Panels([DOOR.grid(cells, title, full_scale=0.4, role=role) for cells, title, role in tables])


def door_facts(state: Settings) -> Values:
    joint, left = state.table.joint, floats(slice_bits(state))
    return {
        **shown_numbers(state),
        "p_bark": marginal_x(joint)[1],
        "left": left,
        "after_bark": left[1],
        "cell": joint[0, 0],
    }


DAY = View(settings={"table": BY_DAY, "unit": "bits"}, picture=door, facts=door_facts)
SLICED, OVERLAP = DAY.but(picture=with_slices(DOOR, "y")), DAY.but(picture=with_bars)
SUNDAY = DAY.at(table=ON_SUNDAY).but(picture=lambda state: door(state, TWO_WAYS))

STEPS = (
    Read("door", DAY),
    Read("slices", SLICED),
    Check(
        "average",
        SLICED,
        Amount("y_left", {"unweighted": lambda v: v["left"].mean(), "worst": "after_bark"}),
        after=DAY.but(picture=with_slices(DOOR)),
    ),
    Read("saved", DAY.but(picture=caller_bars)),
    Predict("reverse", DAY, Options("less same more", "same"), after=OVERLAP),
    Check(
        "pair",
        OVERLAP,
        Amount("h_both", {"twice": lambda v: v["h_x"] + v["h_y"], "no_overlap": lambda v: v["x_left"] + v["y_left"]}),
    ),
    Read("symmetry", DAY.but(picture=bars)),
    Do(
        "train",
        DAY.but(picture=counts, controls="table"),
        lambda v: v["conditional_entropy"] == 0 < v["entropy_y"],
        {"table": "15,5,0;0,0,15"},
    ),
    Predict("doze", OVERLAP, Amount("shared", near=0.05), after=OVERLAP.at(t=0.5).but(pace=0.15)),
    Read("asleep", OVERLAP.at(t=1).but(motion={"t": 0.5}, pace=0.15)),
    Check(
        "ratios",
        DAY.but(picture=beside_product),
        Amount("shared", {"one_cell": "cell", "unweighted": lambda _: 2}),
    ),
    Read("divergence", DAY.but(picture=beside_product)),
    Predict("sunday", SUNDAY, Options("falls same rises", "rises"), after=SUNDAY.but(picture=with_slices(TWO_WAYS))),
    Read("summary", DAY.but(picture=bars)),
)
