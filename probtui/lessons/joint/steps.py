"""An ice-cream stall: two lists of totals hide which orders are popular, and a table shows it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from probtui.lessons.joint.demo import Settings
from probtui.lessons.shared_table import Story, hill_plot, spoken_bars
from probtui.math.tables.joint import cell_count, marginal_x, marginal_y
from probtui.math.tables.smooth import Hill
from probtui.math.tables.volumes import volume_over
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.cell_controls import JointTable
from probtui.model.figures import BarList, BarSeries, Grid, Panels, Plot
from probtui.model.layers import Role, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

STALL = Story("flavour", "vanilla lemon cherry", "holder", "cone cup")
UNLETTERED = replace(STALL, x_title="plain_flavour", y_title="plain_holder")  # Until X and Y are brought in
MONDAY = JointTable(((14, 1, 12), (2, 18, 3)))
TUESDAY = JointTable(((20, 10, 25), (5, 30, 10)))
TOPPINGS = (0, 1, 2, 5, 10, 15, 20)
PIXELS, SHADES = 4, 10
SCOOPS = Hill(x=80, y=12, slope=0.2, x_peak=0.03, y_peak=0.15)
GRAMS, MINUTES = (80, 100), (12, 18)


def stall_facts(state: Settings) -> Values:
    counts = np.array(state.table.weights)
    return {
        **STALL.facts(state.table),
        "orders": counts.sum(),
        "lemon_cones": counts[0, 1],
        "lemon_cups": counts[1, 1],
        "cherry_cones": counts[0, -1],
    }


def totals(names: str, counts: Any, title: str) -> BarList:
    return spoken_bars(
        [say(name) for name in names.split()], [BarSeries(say("sold"), counts, full_scale=30)], say(title)
    )


def flavours(state: Settings) -> BarList:
    return totals(STALL.columns, marginal_x(np.array(state.table.weights)), "by_flavour")


def both_lists(state: Settings) -> Panels:
    holders = totals(STALL.rows, marginal_y(np.array(state.table.weights)), "by_holder")
    return Panels([flavours(state), holders], "across")


def counts(**details: Any) -> Callable[[Settings], Grid]:
    return lambda state: STALL.grid(state.table.weights, "counts_title", **details)


def shares(**details: Any) -> Callable[[Settings], Grid]:
    return lambda state: STALL.grid(state.table.joint, "shares_title", **details)


def side_by_side(**details: Any) -> Callable[[Settings], Panels]:
    return lambda state: Panels([counts(**details)(state), shares()(state)], "across")


def lemon_cone(state: Settings) -> Grid:
    return UNLETTERED.grid(state.table.weights, "counts_title", lit_row=0, lit_column=1)


def vanilla_or_cup(state: Settings) -> Panels:
    """The event's cells are all shaded alike, and the others are left out."""
    joint = state.table.joint
    row, column = np.indices(joint.shape)
    cells = np.where((column == 0) | (row == 1), joint, np.nan)
    event = STALL.grid(cells, "event_title", role=Role.POSTERIOR, full_scale=float(np.nanmin(cells)))
    return Panels([shares()(state), replace(event, about=say("about_event"))], "across")


def tallying(end: Settings) -> Iterator[Settings]:
    """The day's orders, one at a time, with each cell's spread evenly through the day."""
    weights = np.array(end.table.weights, dtype=int)
    arrivals = sorted(((k + 0.5) / count, cell) for cell, count in np.ndenumerate(weights) for k in range(count))
    tally = np.zeros_like(weights)
    for _, cell in arrivals[:-1]:
        tally[cell] += 1
        yield end.replace(table=JointTable(tuple(map(tuple, tally.tolist()))))


def size_with(toppings: int) -> int:
    return MONDAY.joint.size * cell_count(2, toppings)


def sizes(known: int) -> Callable[[Settings], BarList]:
    """Those after the first `known` are asked. They count as 0, so that the scale gives nothing away."""
    cells = [size_with(count) if at < known else 0 for at, count in enumerate(TOPPINGS)]
    series = BarSeries(say("cells_series"), cells, Role.CONTRAST, 100, asked=range(known, len(TOPPINGS)))
    return lambda _: spoken_bars(list(map(str, TOPPINGS)), [series], say("toppings_title"), heading=say("toppings"))


def size_facts(_: Settings) -> Values:
    return {"plain": size_with(0), "one": size_with(1), "toppings": TOPPINGS[-1], "size": size_with(TOPPINGS[-1])}


def image_facts(_: Settings) -> Values:
    return {"pixels": PIXELS, "shades": SHADES, "images": cell_count(SHADES, PIXELS)}


def scoops(_: Settings) -> Plot:
    x, y = np.array([*GRAMS, *reversed(GRAMS)]), np.repeat(MINUTES, 2)
    box = Segments(x, y, np.roll(x, 1), np.roll(y, 1), role=Role.FOCUS, label=say("region"))
    return hill_plot(SCOOPS, Axis(40, 120, say("grams")), Axis(0, 24), box)


def cup_is_squeezed(v: Values) -> bool:
    return v["table"].shape == MONDAY.shape and v["lemon_cups"] == MONDAY.weights[1][1] and v["lemon_cup"] <= 0.3


DAY = View(settings={"table": MONDAY}, facts=stall_facts)
COUNTS, SHARES = DAY.but(picture=counts()), DAY.but(picture=shares())
GROWTH = View(picture=sizes(len(TOPPINGS)), facts=size_facts)

STEPS = (
    Read("flavours", DAY.but(picture=flavours)),
    Predict(
        "favourite",
        DAY.but(picture=both_lists),
        Options("commonest middling anything", "anything"),
        after=DAY.but(picture=lemon_cone),
    ),
    Read("pairs", COUNTS.but(picture=counts(full_scale=18), motion=tallying, pace=0.06)),
    Check(
        "share",
        COUNTS,
        Amount(
            "cherry_cone",
            {
                "column": lambda v: v["cherry_cone"] / v["cherry"],
                "row": lambda v: v["cherry_cone"] / v["cone"],
                "even": lambda v: 1 / v["cells"],
            },
            form="chance",
        ),
        after=DAY.but(picture=side_by_side()),
    ),
    Read("notation", DAY.but(picture=shares(lit_row=0, lit_column=2))),
    Check(
        "event",
        SHARES,
        Amount(
            lambda v: v["vanilla"] + v["cup"] - v["vanilla_cup"],
            {"twice": lambda v: v["vanilla"] + v["cup"], "both": "vanilla_cup"},
            form="chance",
        ),
        after=DAY.but(picture=vanilla_or_cup),
    ),
    Check(
        "smudge",
        DAY.at(table=TUESDAY).but(picture=shares(asked=[(1, 1)])),
        Amount(
            "lemon_cup",
            {
                "row": lambda v: 1 - v["vanilla_cup"] - v["cherry_cup"],
                "column": lambda v: 1 - v["lemon_cone"],
                "rest": lambda v: 1 - v["lemon_cup"],
            },
            form="chance",
        ),
        after=SHARES.at(table=TUESDAY),
    ),
    Do(
        "budget",
        DAY.but(picture=side_by_side(edits=("table",)), controls="table"),
        cup_is_squeezed,
        {"table": "24,1,12;2,18,3"},
    ),
    Predict("toppings", GROWTH.but(picture=sizes(2)), Amount("size", form="count", near=3e6), after=GROWTH),
    Check(
        "image",
        View("", facts=image_facts),
        Amount("images", {"added": lambda _: PIXELS * SHADES, "swapped": lambda _: PIXELS**SHADES}, form="count"),
    ),
    Read("density", View(picture=scoops, facts=lambda _: {"volume": volume_over(SCOOPS, GRAMS, MINUTES)})),
    Read("summary", SHARES),
)
