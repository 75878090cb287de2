"""Duckweed on a pond: growth multiplies, while the days only add."""

import math
from dataclasses import replace

import numpy as np

from probtui.lessons.logarithms.demo import RULER, Settings, mirror, power_of_ten, rulers
from probtui.math.refreshers.logarithms import compounded, logarithm
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot, Sheet
from probtui.model.layers import Line, Marks, Note, Role, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import Words, say
from probtui.model.step import Check, Do, Predict, Read, View

DAYS, LAST_AREA = 6, 64
PARTS = (1, 2, 4, 100, 10_000, 1_000_000)
HALVINGS = (10, 100, 1000, 2000)


def pond(_: Settings) -> Plot:
    days = np.linspace(0, DAYS, 61)
    areas = LAST_AREA ** (days / DAYS)
    layers = [
        Line(days, areas, role=Role.TRUTH, name="growth"),
        Marks(days[::10], areas[::10], role=Role.TRUTH, name="growth"),
        Marks([0, DAYS], [1, LAST_AREA]),
        Note(0, 1, say("area", x=1), "left", rows_up=1),
        Note(DAYS - 0.2, LAST_AREA, say("area", x=LAST_AREA), "right"),
    ]
    across, upward = Axis(0, DAYS, say("day"), whole=True), Axis(0, 66, say("covered"))
    return Plot(across, upward, layers, about=say("about_growth"))


def day_rulers(state: Settings) -> Plot:
    plot = rulers(state, Axis(-2, 6), 9)
    day = math.log2(state.a)
    drop = [Segments(day, 0, day, RULER, dashed=True, name="drop")] if state.b == 1 else []
    return replace(plot, x=replace(plot.x, label=say("days")), title=say("factor"), layers=[*drop, *plot.layers])


def in_days(state: Settings) -> Values:
    return {"first": logarithm(state.a, 2), "second": logarithm(state.b, 2), "product": state.a * state.b}


def named_mirror(state: Settings) -> Plot:
    """With a floor drawn as finely as the curves, so that exp is seen to stay above it."""
    plot, log = mirror(state), math.log(state.a)
    layers = [
        Line([-20, 20], [0, 0], role=Role.PRIOR, label="y = 0"),
        *plot.layers,
        Note(log - 0.5, state.a, say("point", x=log, y=state.a), "right"),
        Note(state.a + 0.5, log, say("point", x=state.a, y=log), "left", rows_up=-1),
    ]
    return replace(plot, layers=layers)


def instalments(count: int) -> Sheet:
    rows: list[list[Words | float]] = [
        [n, say("each_part", n=n), say("precise", x=compounded(n))] for n in PARTS[:count]
    ]
    about = say("about_parts", parts=PARTS[:count], results=list(map(compounded, PARTS[:count])))
    return Sheet([say("parts"), say("each"), say("whole_day")], rows, about=about)


def halvings(_: Settings) -> Sheet:
    """The products are a computer's own, so the last is lost."""
    products = [0.5**n for n in HALVINGS]
    shown: list[Words] = [power_of_ten(math.log(x)) if x else "0" for x in products]
    logs = [n * math.log2(0.5) for n in HALVINGS]
    rows: list[list[Words | float]] = [[n, x, log] for n, x, log in zip(HALVINGS, shown, logs, strict=True)]
    about = say("about_halvings", counts=HALVINGS, products=shown, logs=logs)
    return Sheet([say("halvings"), say("multiplied"), say("added")], rows, lit=len(rows) - 1, about=about)


POND = View("", picture=pond, about="about_ends", facts=lambda _: {"midway": LAST_AREA**0.5})
RULERS = View("rulers", settings={"base": "2", "a": 8, "b": 1}, picture=day_rulers, facts=in_days, about="about_bare")
ONE = RULERS.but(show="rulers first drop", about="about_one")
TWO = RULERS.but(show="rulers first second", about="about_two")
ALL = RULERS.but(show=None, about="")
MIRROR = View(picture=named_mirror)

STEPS = (
    Read("pond", POND),
    Predict("midway", POND, Amount("midway", near=2), mark="y", after=POND.but(show="growth", about="")),
    Read("rulers", ONE.but(motion={"a": 1}, pace=0.12)),
    Check(
        "count",
        ONE.at(a=64).but(facts=lambda state: {**in_days(state), "days": logarithm(512, 2)}),
        Amount("days", {"halved": lambda _: 512 / 2, "root": lambda _: 512**0.5}),
    ),
    Read("product", ALL.at(a=4, b=8).but(motion={"b": 1}, pace=0.12)),
    Do("ducks", TWO.at(b=2).but(controls="b", readouts="days_in_all"), lambda v: v["log_product"] == 0, {"b": "0.125"}),
    Predict("merge", ONE.at(a=32), Amount("bits", near=0.3), after=ALL.at(a=32, b=2)),
    Check("power", TWO.at(b=8), Algebra("n", "3n", {"raised": "3^n", "added": "3 + n", "factor": "8n"})),
    Predict(
        "smooth",
        View(picture=lambda _: instalments(3)),
        Options("endless settles falls", "settles"),
        after=View(picture=lambda _: instalments(len(PARTS)), facts=lambda _: {"e": math.e}),
    ),
    Read("natural", MIRROR.but(motion={"a": 0.2}, pace=0.15)),
    Check(
        "undo",
        MIRROR.but(facts=lambda _: {"log_ratio": math.log(35) - math.log(5)}),
        Amount(lambda v: math.exp(v["log_ratio"]), {"subtracted": lambda _: 35 - 5, "still_log": "log_ratio"}),
    ),
    Check(
        "bits",
        View("", facts=lambda _: {"whole": math.log(1000), "one": math.log(2)}),
        Amount(
            lambda v: v["whole"] / v["one"],
            {"multiplied": lambda v: v["whole"] * v["one"], "less": lambda v: v["whole"] - v["one"]},
        ),
    ),
    Read("tiny", View(picture=halvings)),
    Read("summary", ALL.at(a=4, b=8)),
)
