"""A search for a lost hiker: the best valley is found by adding, and the totals cannot give the map back."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from probtui.lessons.marginal.demo import Settings
from probtui.lessons.shared_table import Story, hill_plot
from probtui.math.tables.joint import agree, cell_count, marginal_x, marginal_y
from probtui.math.tables.smooth import Hill
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.cell_controls import JointTable
from probtui.model.figures import Grid, Margin, Panels, Plot
from probtui.model.layers import Area, Line, Marks, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

PARK = Story("valley", "west middle east", "ground", "crest forest river")
SMALL_PARK = Story("valley", "west east", "ground", "crest river")
NEWS = Story("word", "bank goal other", "topic", "money sport nature")
MAP = JointTable(((5, 16, 30), (8, 15, 3), (7, 14, 2)))
ARTICLES = JointTable(((6, 1, 33), (1, 7, 27), (2, 0, 23)))
WEST, CREST = 50, 40  # The small park's totals, in percent
CAUSES = 30
HILLSIDE, SLICE_AT = Hill(x=5, y=6, slope=0.7, x_peak=0.25, y_peak=0.3), 4
EAST, NORTH = Axis(0, 10, say("km")), Axis(0, 12)


def small_map(west_crest: int) -> JointTable:
    """With the totals fixed, one cell settles the other three."""
    return JointTable(((west_crest, CREST - west_crest), (WEST - west_crest, 100 - WEST - CREST + west_crest)))


EVEN = small_map(20)


def sliding(end: Settings) -> Iterator[Settings]:
    return (end.replace(table=small_map(cell)) for cell in range(CREST, 0, -2))


def park(margins: str = "", **details: Any) -> Callable[[Settings], Grid]:
    return lambda state: PARK.grid(state.table.joint, "map_title", margins, **details)


def small_park(**details: Any) -> Callable[[Settings], Grid]:
    return lambda state: SMALL_PARK.grid(state.table.joint, "map_title", "xy", full_scale=0.5, **details)


def valleys(*asked: int) -> Margin:
    return Margin("P(x)", marginal_x(MAP.joint), asked=asked)


def articles(state: Settings) -> Grid:
    return NEWS.grid(state.table.joint, "articles_title", "x", lit_column=0)


def editable(state: Settings) -> Grid:
    """Its sentence also says how to type it, for those who cannot move about in it."""
    grid = small_park(edits=("table",))(state)
    return replace(grid, about=say("about_typed", table=grid.about))


def from_above() -> Plot:
    return hill_plot(HILLSIDE, EAST, NORTH, Rule(x=SLICE_AT, role=Role.FOCUS, label=say("slice")))


def one_slice(_: Settings) -> Panels:
    heights = HILLSIDE.density(SLICE_AT, NORTH.grid())
    face = Area(NORTH.grid(), heights, role=Role.FOCUS)
    upward = Axis(0, 1.2 * float(heights.max()), ticks={0: "0", 0.05: "0.05"})
    side = Plot(replace(NORTH, label=say("north")), upward, [face], title=say("side_title"), about=say("about_side"))
    return Panels([from_above(), side])


def every_slice(_: Settings) -> Panels:
    curve = Line(EAST.grid(), HILLSIDE.marginal(EAST.grid()), role=Role.ESTIMATE)
    area = Marks(SLICE_AT, HILLSIDE.marginal(SLICE_AT), role=Role.FOCUS, label=say("slice_area"))
    return Panels([from_above(), Plot(EAST, Axis(0, 0.3, "p(x)"), [curve, area], about=say("about_curve"))])


def slice_facts(_: Settings) -> Values:
    return {"at": SLICE_AT, "area": float(HILLSIDE.marginal(SLICE_AT))}


def is_twin(v: Values) -> bool:
    joint = v["table"].joint
    if joint.shape != EVEN.shape or agree(joint, EVEN.joint).all():
        return False
    return all(np.all(agree(total(joint), total(EVEN.joint))) for total in (marginal_x, marginal_y))


SEARCH = View(settings={"table": MAP}, picture=park(), facts=lambda state: PARK.facts(state.table))
RADIO = View(settings={"table": EVEN}, picture=small_park(), facts=lambda state: SMALL_PARK.facts(state.table))

STEPS = (
    Read("map", SEARCH),
    Predict(
        "helicopter",
        SEARCH,
        Options("west middle east", "middle"),
        after=SEARCH.but(picture=park(bottom=valleys(0))),
    ),
    Check(
        "west",
        SEARCH.but(picture=park(bottom=valleys(0), lit_column=0)),
        Amount("west", {"averaged": lambda v: v["west"] / 3, "largest": "west_forest"}, form="chance"),
        after=SEARCH.but(picture=park("x")),
    ),
    Read("rule", SEARCH.but(picture=park("x", lit_column=1))),
    Check(
        "other_way",
        SEARCH.but(picture=park("x")),
        Amount("forest", {"everything": "total", "averaged": lambda v: v["forest"] / 3}, form="chance"),
        after=SEARCH.but(picture=park("xy", lit_row=1)),
    ),
    Predict(
        "rebuild",
        RADIO.but(picture=small_park(asked=list(np.ndindex(EVEN.shape)))),
        Options("product unknown smaller", "unknown"),
        after=RADIO.at(table=small_map(0)).but(motion=sliding, pace=0.15),
    ),
    Do("twin", RADIO.but(picture=editable, controls="table"), is_twin, {"table": "21,19;29,31"}),
    Check(
        "fill",
        RADIO.at(table=small_map(35)).but(picture=small_park(asked=[(0, 1), (1, 0), (1, 1)])),
        Amount(
            "east_river",
            {"multiplied": lambda v: v["east"] * v["river"], "halfway": "east_crest", "beside": "west_river"},
            form="chance",
        ),
        after=RADIO.at(table=small_map(35)),
    ),
    Read("slice", View(picture=one_slice, facts=slice_facts)),
    Read("density", View(picture=every_slice, facts=slice_facts)),
    Read(
        "latent",
        View(
            settings={"table": ARTICLES},
            picture=articles,
            facts=lambda state: {**NEWS.facts(state.table), "causes": CAUSES, "terms": cell_count(2, CAUSES)},
        ),
    ),
    Read("summary", SEARCH.but(picture=park("xy"))),
)
