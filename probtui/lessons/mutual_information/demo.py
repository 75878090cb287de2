"""Mutual information: the entropies of two variables overlap by what each says about the other."""

import math

from probtui.lessons.independence.demo import T
from probtui.lessons.shared_table import NARROW, PRESET, TABLE, table_grid
from probtui.math.information.entropy import entropy, in_bits
from probtui.math.information.mutual import conditional_entropy, mutual_information, slice_entropies
from probtui.math.numerics.arrays import Array
from probtui.math.tables.joint import blend, marginal_x, marginal_y, outer_product
from probtui.model.axis import Axis
from probtui.model.controls import Choice
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Layer, Note, Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.state import State

THICKNESS = 0.7  # Of a bar, in rows of bars


class Settings(State):
    t = T
    table = TABLE
    preset = PRESET
    unit = Choice("nats", ("nats", "bits"))


def entropies(joint: Array) -> dict[str, float]:
    return {
        "mutual_information": mutual_information(joint),
        "conditional_entropy": conditional_entropy(joint),
        "conditional_entropy_x": conditional_entropy(joint.T),
        "entropy_x": entropy(marginal_x(joint)),
        "entropy_y": entropy(marginal_y(joint)),
        "joint_entropy": entropy(joint.ravel()),
    }


def in_unit(nats: float, unit: str) -> float:
    return in_bits(nats) if unit == "bits" else nats


def shown_numbers(state: Settings) -> Values:
    """The blended table's entropies in the chosen unit, under the short names that the words use."""
    sizes = entropies(blend(state.table.joint, state.t)).values()
    names = ("shared", "y_left", "x_left", "h_x", "h_y", "h_both")
    return {name: in_unit(nats, state.unit) for name, nats in zip(names, sizes, strict=True)}


def bars_plot(state: Settings, numbers: Values) -> Plot:
    """H(X) and H(Y), laid so that together they span H(X, Y); under them, the three pieces that this makes."""
    x_left, h_x = numbers["x_left"], numbers["h_x"]
    spans = (
        ("h_x", 2, 0, Role.DATA, ""),
        ("h_y", 1, x_left, Role.CONTRAST, ""),
        ("x_left", 0, 0, Role.DATA, "H(X|Y)"),
        ("shared", 0, x_left, Role.POSTERIOR, "I"),
        ("y_left", 0, h_x, Role.CONTRAST, "H(Y|X)"),
    )
    layers: list[Layer] = []
    for name, row, start, role, label in spans:
        end, is_rest = start + numbers[name], name.endswith("left")
        layers.append(Area([start, end], row + THICKNESS, row, faint=is_rest, role=role, name=name, label=label))
        if not label:
            layers.append(Note((start + end) / 2, row + THICKNESS / 2, say(name, **numbers), role=role, name=name))
    # Blending keeps both marginals, so the axis holds still while the bars slide apart.
    across = Axis(0, h_x + numbers["h_y"] or 1, say(state.unit))
    return Plot(across, Axis(0, 3, ticks={}), layers, about=say("about_bars", **numbers), name="bars")


def scene(state: Settings) -> Scene:
    table, numbers = state.table, shown_numbers(state)
    joint = blend(table.joint, state.t)
    values = entropies(joint)
    grid = table_grid(
        table,
        joint,
        edits=("table",),
        full_scale=max(table.joint.max(), outer_product(table.joint).max()),
        name="table",
        title=say("blend_title", t=state.t),
        about=say("about_blend", t=state.t, p_x=marginal_x(joint), p_y=marginal_y(joint)),
    )
    picture = Panels([grid, bars_plot(state, numbers)], weights=(1, 1) if table.shape[1] <= NARROW else (4, 3))
    readouts = [say(key, **numbers, unit=say(state.unit)) for key in ("from_y", "from_x", "together")]
    bits = in_bits(values["mutual_information"])
    more = {"mutual_information_bits": bits, "slice_entropies": slice_entropies(joint), "joint": joint}
    return Scene(picture, values | more, readouts)


def is_just_halved(state: Settings, values: Values) -> bool:
    half = mutual_information(state.table.joint) / 2
    before = mutual_information(blend(state.table.joint, max(T.stepped(state.t, -1), 0)))
    return bool(values["mutual_information"] < half <= before)


def is_one_way(state: Settings, values: Values) -> bool:
    return bool(values["conditional_entropy"] == 0 < min(values["conditional_entropy_x"], values["entropy_y"]))


LESSON = Lesson(
    "mutual-information",
    Settings,
    scene,
    challenges=(
        Challenge("halve", is_just_halved, {"t": "0.3"}),
        Challenge("one_way", is_one_way, {"t": "0", "table": "1,0,1;0,2,0"}),
        Challenge(
            "two_bits",
            lambda state, values: math.isclose(values["mutual_information_bits"], 2),
            {"t": "0", "table": "1,0,0,0;0,1,0,0;0,0,1,0;0,0,0,1"},
        ),
    ),
    source=(slice_entropies, conditional_entropy, mutual_information),
    playback=sweep(T, 0.15),
)
