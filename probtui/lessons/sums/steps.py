"""Kofi's stools: two delays add by convolution, and his van's stops add by indicators."""

from dataclasses import replace

import numpy as np

from probtui.lessons.sums.demo import Settings
from probtui.lessons.sums.pictures import beside, slide_plot, total_plot, values_of
from probtui.math.distributions.sums import convolution, pair_chances
from probtui.math.moments.summaries import expectation
from probtui.math.numerics.arrays import normalised
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Grid, Panels, Plot
from probtui.model.layers import Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View


def stages(state: Settings) -> Plot:
    first, second = normalised(state.first), normalised(state.second)
    layers = [
        *beside(values_of(first), first, -1, Role.DATA, say("making")),
        *beside(values_of(second), second, 1, Role.CONTRAST, say("shipping")),
    ]
    across, upward = Axis(0.5, second.size + 0.5, say("days"), whole=True), Axis(0, 0.55, say("probability"))
    return Plot(across, upward, layers, about=say("about_stages", first=first, second=second))


def making(state: Settings) -> Plot:
    plot = stages(state)
    return replace(plot, layers=[layer for layer in plot.layers if layer.role is Role.DATA])


def table(state: Settings) -> Grid:
    first, second = normalised(state.first), normalised(state.second)
    rows, columns = ([str(value) for value in values_of(masses)] for masses in (second, first))
    cells = np.outer(second, first)
    return Grid(cells, rows, columns, title="P(x, y)", about=say("about_table", cells=cells.ravel()))


def diagonal(state: Settings) -> Panels:
    """The table, and beside it only the cells that make the total."""
    whole = table(state)
    totals = np.add.outer(values_of(normalised(state.second)), values_of(normalised(state.first)))
    cells, title = np.where(totals == state.total, whole.cells, np.nan), say("only_total", total=state.total)
    about = say("about_diagonal", total=state.total, terms=order_facts(state)["terms"])
    return Panels([whole, replace(whole, cells=cells, role=Role.FOCUS, title=title, about=about)], "across")


def slide(state: Settings) -> Plot:
    plot = slide_plot(normalised(state.first), normalised(state.second), state.total)
    return replace(plot, x=replace(plot.x, low=-0.5, high=4.5), title=say("total_is", total=state.total))


def totals(state: Settings) -> Plot:
    plot = total_plot(convolution(normalised(state.first), normalised(state.second)), state.total)
    return replace(plot, x=replace(plot.x, label=say("days")), title=say("whole_wait"), edits=())


def two_stools(state: Settings) -> Plot:
    first = normalised(state.first)
    fresh = convolution(first, first)
    layers = [
        *beside(values_of(fresh), fresh, -1, Role.POSTERIOR, say("fresh")),
        *beside(2 * values_of(first), first, 1, Role.DATA, say("doubled")),
    ]
    across, upward = Axis(1.5, fresh.size + 0.5, say("days"), whole=True), Axis(0, 0.55, say("probability"))
    return Plot(across, upward, layers, about=say("about_stools", fresh=fresh[1:], first=first))


def order_facts(state: Settings) -> Values:
    first, second = normalised(state.first), normalised(state.second)
    terms = list(pair_chances(first, second, state.total).values())
    return {
        "terms": terms,
        "largest": max(terms, default=0),
        "unflipped": float(first @ second[: first.size]),
        "both_quick": float(first[0] * second[0]),
        "mean_first": expectation(values_of(first), first),
        "mean_second": expectation(values_of(second), second),
    }


STAGES = View(picture=stages, facts=order_facts)
SLIDE, TOTALS = STAGES.but(picture=slide), STAGES.but(picture=totals)
BOTH = View(facts=order_facts, readouts="products")
STREETS = View("streets", settings={"view": "indicators", "seed": 0}, about="about_van")
MARKED = STREETS.but(show="streets indicators", about="")

STEPS = (
    Read("stages", STAGES),
    Predict("likeliest", STAGES, Options("two three four", "three"), after=TOTALS.at(total=3)),
    Check(
        "pairs",
        STAGES.but(picture=table),
        Amount("probability", {"one_pair": "largest"}),
        after=STAGES.but(picture=diagonal),
    ),
    Read("flip", SLIDE),
    Check("five", SLIDE.at(total=5), Amount("probability", {"one_pair": "largest", "unflipped": "unflipped"})),
    Read(
        "slide", BOTH.but(show="slide sum chosen", about="about_sliding").at(total=7).but(motion={"total": 2}, pace=1.1)
    ),
    Read("formula", BOTH),
    Do(
        "promise",
        TOTALS.but(show="sum ahead", about="about_promise", controls="total", readouts="in_time").at(total=2),
        lambda v: v["at_most"] >= 0.9 > v["at_most"] - v["probability"],
        {"total": "5"},
    ),
    Check(
        "spread",
        TOTALS.but(show="sum", about="about_promise").at(total=7),
        Amount(
            lambda v: v["variance"] ** 0.5,
            {"variance": "variance", "added": lambda v: v["variance_first"] ** 0.5 + v["variance_second"] ** 0.5},
        ),
    ),
    Predict(
        "twice",
        STAGES.but(picture=making),
        Options("same doubled fresh", "doubled"),
        after=STAGES.but(picture=two_stools),
    ),
    Predict(
        "streets",
        STREETS.at(parcels=3),
        Amount("expected_visited", near=0.7),
        after=STREETS.but(motion={"parcels": 3}, pace=0.3),
    ),
    Check(
        "indicator",
        MARKED,
        Amount(
            "visit_chance",
            {"missed": lambda v: 1 - v["visit_chance"], "one_parcel": lambda v: 1 / v["streets"], "added": lambda _: 1},
        ),
    ),
    Read("linearity", STREETS.but(show="visited binomial", about="")),
    Read("summary", SLIDE),
)
