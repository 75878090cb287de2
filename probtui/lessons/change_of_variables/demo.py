"""Change of variables: strips of a Gaussian keep their area while a function stretches them."""

import math
from itertools import pairwise

import numpy as np

from probtui.math.distributions.transforms import (
    BASE,
    Exp,
    Flow,
    Linear,
    Sigmoid,
    Square,
    Transform,
    carried_area,
    carried_height,
    pushed_density,
    traced,
)
from probtui.math.numerics.arrays import Array
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, checked
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Area, Layer, Line, Marks, Role, Segments
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

STRIP, PER_STRIP = 0.5, 12  # A strip's width in x, and the points that trace it
EDGES = np.arange(-4, 4.1, STRIP)
FLOW = ((1.2, 0.0), (-0.25, -1.9), (-0.15, 2.1))
PLAIN: dict[str, Transform] = {"exp": Exp(), "square": Square(), "sigmoid": Sigmoid()}
# The ends of the y axis, and the top of the density axis.
ROOM = {"linear": (-6, 6, 0.5), "exp": (0, 5, 0.8), "square": (0, 5, 1), "sigmoid": (0, 1, 2), "flow": (-4, 4, 0.5)}
RESULTS = ("density", "sources", "slopes", "without_jacobian", "area_without_jacobian")
Y_STOPS = tuple(sorted({k / 10 for k in range(-50, 51)} | {k / 20 for k in range(20)}))
Y = Number(2, -5, 5, Y_STOPS, symbol="y", limits=(-1e9, 1e9))
DEPTH = Number(3, 0, len(FLOW), 0.1, when=lambda state: state.g == "flow")


class Settings(State):
    g = Choice("exp", ("linear", "exp", "square", "sigmoid", "flow"), symbol="g", sets={"sigmoid": {"y": 0.8}})
    y = Y
    a = Number(2, -3, 3, 0.1, symbol="a", limits=(-1e6, 1e6), when=lambda state: state.g == "linear")
    b = Number(0, -3, 3, 0.1, symbol="b", limits=(-1e6, 1e6), when=lambda state: state.g == "linear")
    depth = DEPTH
    view = Choice("strips", ("strips", "graph"))


def transform_of(state: Settings) -> Transform:
    if state.g == "flow":  # A fraction of a layer pushes by that fraction
        return Flow(tuple((push * min(max(state.depth - k, 0), 1), centre) for k, (push, centre) in enumerate(FLOW)))
    return Linear(state.a, state.b) if state.g == "linear" else PLAIN[state.g]


def y_axis(state: Settings) -> Axis:
    low, high, _ = ROOM[state.g]
    axis = Axis(low, high, "y")
    if state.g == "linear":
        axis = axis.holding(state.b + 2 * state.a * np.array([-1, 1]), zoom=True)
    return axis.holding(state.y) if abs(state.y) > Y.high else axis


def strip(x: Array, heights: Array, left: float, sources: list[float]) -> list[Layer]:
    """One of alternating strips, by its left edge in X. The one that holds a source of y is marked."""
    order = np.argsort(x)
    x, heights = x[order], heights[order]
    is_odd = round(left / STRIP) % 2
    layers: list[Layer] = [Area(x, heights, faint=True, role=Role.DATA if is_odd else Role.PRIOR)]
    if any(left <= source < left + STRIP for source in sources):
        layers.append(Area(x, heights, role=Role.FOCUS, name="strip"))
    return layers


def before_plot(state: Settings) -> Plot:
    sources, across, is_folded = transform_of(state).sources(state.y), Axis(-3, 3, "x"), state.g == "square"
    layers: list[Layer] = []
    for left, right in pairwise(EDGES):
        x = np.linspace(left, right, PER_STRIP)
        # Strips that fold onto one another look alike.
        layers += strip(x, BASE.density(x), abs(left + right) / 2 - STRIP / 2 if is_folded else left, sources)
    x = across.grid(121)
    layers += [Line(x, BASE.density(x)), Marks(sources, BASE.density(sources), role=Role.FOCUS, name="point")]
    upward = Axis(0, ROOM["linear"][2], say("before"))
    return Plot(across, upward, layers, about=say("about_before", width=STRIP), name="before")


def graph_plot(state: Settings) -> Plot:
    g, across, upward = transform_of(state), Axis(-3, 3, "x"), y_axis(state)
    x, sources = across.grid(121), np.array(g.sources(state.y))
    edges = EDGES[(np.abs(EDGES) <= across.high) & (upward.low <= g(EDGES)) & (g(EDGES) <= upward.high)]
    layers = [
        Segments(edges, upward.low, edges, g(edges), role=Role.PRIOR, name="edges"),
        Segments(across.low, g(edges), edges, g(edges), role=Role.PRIOR, name="edges"),
        Line(x, g(x), role=Role.ESTIMATE, label=say(f"formula_{state.g}", **vars(state))),
    ]
    for source, slope in zip(sources, g.slope(sources), strict=True):
        layers.append(
            Line(source + np.array([-1, 1]), state.y + slope * np.array([-1, 1]), role=Role.FOCUS, name="point")
        )
    layers.append(Marks(sources, np.full(sources.size, state.y), role=Role.FOCUS, name="point"))
    return Plot(across, upward, layers, about=say("about_graph", edges=g(EDGES[6:11])), name="graph")


def after_plot(state: Settings) -> Plot:
    g, across = transform_of(state), y_axis(state)
    sources, density = g.sources(state.y), pushed_density(g, state.y)
    # A square's negative half repeats the positive, and its density has no value at the fold itself.
    edges = np.maximum(EDGES[EDGES >= 0], 1e-3) if state.g == "square" else EDGES
    pieces = [traced(g, np.linspace(left, right, PER_STRIP)) for left, right in pairwise(edges)]
    y, right, wrong = np.concatenate(pieces, axis=1)
    lefts = EDGES[-edges.size : -1]
    layers = [one for piece, left in zip(pieces, lefts, strict=True) for one in strip(*piece[:2], left, sources)]
    upward = Axis(0, ROOM[state.g][2], say("after"))
    upward = upward if state.g == "square" else upward.up_to(right)
    layers += [
        Line(y, wrong, dashed=True, role=Role.CONTRAST, label=say("undivided"), name="wrong"),
        Line(y, right),
        Marks(
            state.y, min(density, upward.high), "dot" if density <= upward.high else "up", role=Role.FOCUS, name="point"
        ),
    ]
    about = say("about_after", y=state.y, density=density, area=carried_area(g))
    return Plot(across, upward, layers, about=about, name="after", edits=("y",))


def readouts_of(state: Settings, values: Values) -> list[Phrase]:
    sources = values["sources"]
    rows = [say(f"formula_{state.g}", **vars(state))]
    if not sources:
        rows.append(say("unreached", y=state.y))
    elif not values["slopes"][0]:
        rows.append(say("crease"))
    else:
        x, slope, count = sources[0], values["slopes"][0], len(sources)
        numbers = {**values, "x": x, "slope": slope, "stretch": abs(slope), "height": float(BASE.density(x))}
        rows += [say(key, **numbers) for key in (("source", "divided") if count == 1 else ("sources", "twice"))]
    return [*rows, say("carried", **values), say("carried_area", **values)]


def scene(state: Settings) -> Scene:
    if state.g == "linear" and state.a == 0:
        said = [say("constant", b=state.b), say("no_density")]
        return Scene(Sheet((), [[one] for one in said], about=said[0]), dict.fromkeys(RESULTS), said)
    g = transform_of(state)
    sources = g.sources(state.y)
    values = {
        "density": pushed_density(g, state.y),
        "sources": sources,
        "slopes": g.slope(sources).tolist(),
        "without_jacobian": carried_height(g, state.y),
        "area_without_jacobian": carried_area(g),
    }
    first = before_plot(state) if state.view == "strips" else graph_plot(state)
    return Scene(Panels([first, after_plot(state)]), values, readouts_of(state, values))


def check(state: Settings) -> None:
    if state.a:
        checked("|a|", abs(state.a), (1e-6, 1e6))


def advance(state: Settings) -> Settings | None:
    """A flow gains its layers. Otherwise y crosses the plot, and its strip is seen to stretch."""
    if state.g == "flow":
        return state.replace(depth=DEPTH.stepped(state.depth, 1)) if state.depth < DEPTH.high else None
    return state.replace(y=Y.stepped(max(state.y, Y.low), 1)) if state.y < min(ROOM[state.g][1], Y.high) else None


def rewind(state: Settings) -> Settings:
    return state.replace(depth=0.0) if state.g == "flow" else state.replace(y=max(ROOM[state.g][0], Y.low))


def facts() -> Values:
    return {"mode": math.exp(-1), "lognormal_mean": math.exp(0.5)}


LESSON = Lesson(
    "change-of-variables",
    Settings,
    scene,
    challenges=(
        Challenge(
            "tall",
            lambda state, values: state.g == "linear" and state.a < 0 and 0.95 < values["density"] < 1.05,
            {"g": "linear", "a": "-0.4", "y": "0"},
        ),
        Challenge(
            "unstretched",
            lambda state, values: state.g == "square" and values["slopes"] == [1, -1],
            {"g": "square", "y": "0.25"},
        ),
        Challenge(
            "gap",
            lambda state, values: state.g == "flow" and abs(state.y) <= 1 and values["density"] < 0.14,
            {"g": "flow", "y": "-0.1"},
        ),
    ),
    source=(pushed_density, carried_height, carried_area, Flow.through),
    facts=facts,
    playback=Playback(advance, rewind),
    check=check,
)
