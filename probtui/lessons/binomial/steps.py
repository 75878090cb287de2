"""A Galton board in a museum: one route, then all the routes into a bin, then the bell."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from probtui.lessons.binomial.demo import Settings
from probtui.lessons.binomial.pictures import BALLS, END, FALL, board, board_with, exact, falling, heap_at, route_line
from probtui.math.distributions.galton import route_chance
from probtui.math.tables.counting import combinations, permutations
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.figures import Plot
from probtui.model.layers import Layer, Line, Marks, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

MIXED, ALL_RIGHT = (1, 0, 0, 1, 0), (1, 1, 1, 1, 1)
FLOOR = 0.03  # With no heap to show, the pegs take the whole height


def lone_ball(state: Settings) -> Plot:
    """The ball leaves a trail as far as it has fallen."""
    depth, (x, y) = min(state.time / (2 * FALL), 1), route_line(MIXED, FLOOR)
    rows, passed = np.arange(x.size), np.linspace(0, depth * state.n, 41)
    trail = Line(np.interp(passed, rows, x), np.interp(passed, rows, y))
    return board_with(state.n, [trail, falling(np.array([MIXED]), np.array([depth]), FLOOR)], FLOOR, "about_route")


def two_routes(state: Settings) -> Plot:
    layers = [
        Line(*route_line(MIXED, FLOOR), label=say("mixed")),
        Line(*route_line(ALL_RIGHT, FLOOR), role=Role.CONTRAST, label=say("all_right")),
    ]
    return board_with(state.n, layers, FLOOR, "about_two_routes")


def routes_into_bin(state: Settings) -> Plot:
    """All of them, with one traced at a time while the clock runs."""
    every = [turns for turns in product((1, 0), repeat=state.n) if sum(turns) == state.k]
    x, y = route_line(every, FLOOR)
    traced = x[state.time : state.time + 1] if state.time < len(every) else x
    layers: list[Layer] = [Line(way, y, role=Role.FOCUS) for way in traced]
    return board_with(state.n, layers, FLOOR, "about_routes", k=state.k)


def filling(state: Settings) -> Plot:
    return board(state.n, state.p, state.time, state.seed)


def bars(state: Settings) -> Plot:
    return replace(exact(state.n, state.p, state.k), edits=())


def five_rows(state: Settings) -> Plot:
    """On an axis that holds still, so that a bar which grows is seen to."""
    plot = bars(state)
    mean = Marks(state.n * state.p, 0, "fulcrum", role=Role.FOCUS, label=say("mean"), name="mean")
    return replace(plot, y=replace(plot.y, high=max(plot.y.high, 0.5)), layers=[*plot.layers, mean])


def ticks(count: int, end: Settings) -> Iterator[Settings]:
    return (end.replace(time=time) for time in range(count))


def pour(end: Settings) -> Iterator[Settings]:
    return ticks(END, end)


def route_facts(state: Settings) -> Values:
    n, p, k = state.n, state.p, state.k
    return {"ways": combinations(n, k), "route": route_chance(n, p, k), "q": 1 - p, "routes": 2**n, "balls": BALLS}


def pour_facts(state: Settings) -> Values:
    return {**route_facts(state), "poured": heap_at(state.n, state.p, END, state.seed)[state.k]}


def spread(state: Settings) -> Values:
    return {"sd": (state.n * state.p * (1 - state.p)) ** 0.5}


BALL = View(settings={"n": 5, "k": 2}, picture=lone_ball, facts=route_facts)
HEAP, ROUTES = BALL.but(picture=filling), BALL.but(picture=routes_into_bin)
BIN = View("exact chosen", settings={"n": 5, "k": 2, "p": 0.2}, picture=five_rows, facts=spread, about="about_bin")
BALANCE = BIN.but(show="exact mean", about="about_bars").at(p=0.4)
BARS = BIN.but(show="exact", picture=bars)
TALL = BARS.at(n=100, p=0.5, k=50)
RANGE = BARS.but(show="exact at_most bell", about="about_bell").at(n=16, p=0.5, k=9)

STEPS = (
    Read("ball", BALL.but(motion=lambda end: ticks(2 * FALL, end), pace=0.12)),
    Predict("routes", BALL.but(picture=two_routes), Options("mixed same right", "same")),
    Predict(
        "heap",
        HEAP.at(time=0),
        Amount("probability", form="percent"),
        after=HEAP.but(facts=pour_facts, motion=pour, pace=0.07),
    ),
    Check(
        "count",
        BALL,
        Amount("ways", {"ordered": lambda v: permutations(v["n"], v["k"]), "every": "routes"}, form="count"),
        after=ROUTES.but(motion=lambda end: ticks(combinations(end.n, end.k), end), pace=0.45),
    ),
    Check(
        "tilt",
        BALL.at(p=0.2),
        Amount("route", {"rights_only": lambda v: v["p"] ** 2, "swapped": lambda v: route_chance(5, v["q"], 2)}),
    ),
    Read("formula", HEAP.at(p=0.2, seed=11).but(motion=pour, pace=0.07)),
    Do("aim", BIN.but(controls="p", readouts="chance"), lambda v: v["p"] == 0.4, {"p": "0.4"}),
    Read("mean", BALANCE),
    Check("variance", BALANCE, Algebra("p", "5p(1-p)", {"one_peg": "p(1-p)", "copies": "25p(1-p)"})),
    Predict(
        "half",
        View("", settings=TALL.settings, facts=spread),
        Amount("probability", form="percent", near=0.03),
        after=TALL.but(show="exact chosen", about="about_bin"),
    ),
    Read("bell", TALL.but(show="exact bell", about="about_bell")),
    Check(
        "edge",
        RANGE,
        Amount(lambda v: v["k"] + 0.5, {"middle": "k", "near_side": lambda v: v["k"] - 0.5}),
        after=RANGE.but(show="exact at_most bell edge"),
    ),
    Check("elsewhere", View(""), Options("cards photos until rain", "photos")),
    Read("summary", HEAP.at(n=10).but(motion=pour, pace=0.07)),
)
