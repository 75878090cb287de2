"""A sledge run: distance is an area, gain in speed is a slope, and the way back up is a walk in fog."""

from dataclasses import replace
from functools import cache

import numpy as np

from probtui.lessons.slopes_and_areas.demo import SQUARE, Settings, climb, curve, point_of, strips, tangent
from probtui.math.refreshers.calculus import chord_slope, product, strip_starts
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.axis import Axis
from probtui.model.expression import parse_formula
from probtui.model.figures import Plot
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

TWO_PEAKS = parse_formula("3-(x^2-4)^2/8+(12*x-x^3)/24")
LOST_AT = -0.6


def ride(state: Settings) -> Plot:
    across, x = Axis(0, 3, say("seconds")), np.linspace(state.a, state.b, 61)
    width, starts = (state.b - state.a) / state.n, strip_starts(state.a, state.b, min(state.n, 3))
    layers: list[Layer] = [
        Area(x, state.f(x), faint=True, role=Role.TRUTH, label=say("distance"), name="area"),
        *strips(state),
        curve(state.f, across),
        *(Note(at + 0.9 * width, at**2, say("tall", x=at**2), "right", 1, name="heights") for at in starts.tolist()),
        *tangent(state.x, point_of(state.f, state.x), across),
    ]
    return Plot(across, Axis(0, 9, say("speed")), layers, about=say("about_ride"))


def ride_facts(state: Settings) -> Values:
    run = 2 / state.n  # The chord shortens as the strips do
    heights = state.f(strip_starts(state.a, state.b, min(state.n, 3)))
    return {"heights": heights, "run": run, "chord": chord_slope(state.f, state.x, run)}


def close_up(state: Settings) -> Plot:
    numbers, x, across = ride_facts(state), state.x, Axis(0, 3.4, say("seconds"))
    end, reach = x + numbers["run"], np.array([across.low, across.high])
    low, high = state.f([x, end]).tolist()
    layers = [
        curve(state.f, across),
        Segments([x, end], low, end, [low, high], dashed=True, role=Role.PRIOR),
        Line(reach, low + numbers["chord"] * (reach - x), role=Role.ESTIMATE, label=say("chord")),
        Marks([x, end], [low, high], role=Role.FOCUS),
    ]
    if state.n == 1:  # A shorter chord leaves no room for words
        layers += [
            Note((x + end) / 2, low, say("run"), role=Role.PRIOR),
            Note(end, (low + high) / 2, say("rise"), role=Role.PRIOR),
        ]
    return Plot(across, Axis(0, 10, say("speed")), layers, about=say("about_chord", x=x, end=end))


def hill(state: Settings) -> Plot:
    across = Axis(-3.2, 3.2, "x")
    layers = [curve(state.f, across), *tangent(state.x, point_of(state.f, state.x), across)]
    return Plot(across, Axis(0, 4, say("hill")), layers, about=say("about_hill", x=state.x), edits=("x",))


def both(state: Settings) -> Plot:
    plot = ride(state)
    return replace(
        plot, layers=[x for x in plot.layers if x.name not in ("strips", "heights")], about=say("about_both")
    )


@cache
def fog_walk() -> list[Settings]:
    return list(climb(Settings(n=1, x=LOST_AT, f=TWO_PEAKS, a=0, b=3, play="uphill")))


RIDE = View(
    "", settings={"f": SQUARE, "a": 0, "b": 3, "n": 3, "x": 1}, picture=ride, facts=ride_facts, about="about_ride"
)
SHADED = RIDE.but(show="area", about="about_shaded")
THREE = RIDE.but(show="strips heights", about="about_three")
STRIPS = RIDE.but(show="strips", about="about_strips")
CHORD = RIDE.but(show=None, picture=close_up, about="").at(n=1)
TANGENT = RIDE.but(show="point tangent", about="about_tangent")
HILL = View(settings={"f": TWO_PEAKS, "x": 0.8}, picture=hill)
FACTORS = np.arange(1, 4) + 1.0

STEPS = (
    Read("sledge", RIDE),
    Predict("distance", RIDE, Amount("area", near=0.6), after=SHADED),
    Check("strips", THREE, Amount("strip_sum", {"ends": lambda v: v["strip_sum"] + v["b"] ** 2})),
    Read("sigma", THREE),
    Check(
        "product",
        View("", facts=lambda _: {"factors": FACTORS, "whole": product(FACTORS)}),
        Amount("whole", {"added": lambda v: v["factors"].sum(), "counter": lambda v: (v["factors"] - 1).prod()}),
    ),
    Do("thinner", STRIPS.but(controls="n", readouts="strip_sum"), lambda v: 8 <= v["strip_sum"] < 8.1, {"n": "14"}),
    Read("integral", STRIPS.at(n=100).but(motion={"n": 3}, pace=0.15, readouts="strip_sum")),
    Check("chord", CHORD, Amount("chord", {"rise": lambda v: v["chord"] * v["run"]})),
    Check(
        "shrink",
        CHORD,
        Algebra("h", "2 + h", {"rise": "2h + h^2", "no_middle": "h"}),
        after=CHORD.at(n=200).but(motion=lambda end: (end.replace(n=n) for n in (1, 2, 3, 4, 6, 10, 20)), pace=0.35),
    ),
    Read("derivative", TANGENT.at(x=2).but(motion={"x": 0.2}, pace=0.12, readouts="slope")),
    Check(
        "undo",
        SHADED.at(a=2),
        Amount("area", {"from_start": lambda v: v["b"] ** 3 / 3, "speeds": lambda v: v["b"] ** 2 - v["a"] ** 2}),
    ),
    Do("summit", HILL.but(controls="x", readouts="slope"), lambda v: v["slope"] == 0 and v["x"] > 0, {"x": "2"}),
    Predict(
        "fog",
        HILL.at(x=LOST_AT),
        Options("highest lower valley", "lower"),
        after=HILL.at(x=-2).but(motion=lambda _: fog_walk()[:30], pace=0.1),
    ),
    Read("summary", RIDE.at(b=2, x=2).but(show=None, picture=both, about="")),
)
