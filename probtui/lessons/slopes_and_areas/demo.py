"""Slopes and areas: strips close in on an integral, and a tangent leads uphill."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.numerics.quadrature import Integral, NoIntegral, integrate
from probtui.math.refreshers.calculus import chord_slope, product, step_uphill, strip_starts, strip_sum, total
from probtui.math.refreshers.slopes import Point, slope_at
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Expression, Number, Whole, tidy
from probtui.model.expression import Formula, evaluate, parse_formula
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

EXAMPLES = ("2+sin(2*x)", "x^2", "x^3/3-x", "abs(x)", "exp(-x^2)", "sqrt(x)", "1/x")
WAVE, SQUARE, CUBIC = map(parse_formula, EXAMPLES[:3])
FAR = (-1e6, 1e6)
MOST_DRAWN, MOST_OUTLINED = 100, 16  # Strips

X = Number(-0.4, -3, 3, 0.1, symbol="x", limits=FAR)
N = Whole(5, 1, 100, 1, symbol="n", limits=(1, 100_000))


class Settings(State):
    n = N
    x = X
    f = Expression(WAVE, EXAMPLES, symbol="f")
    a = Number(-2, -3, 3, 0.1, symbol="a", limits=FAR)
    b = Number(2, -3, 3, 0.1, symbol="b", limits=FAR)
    play = Choice("strips", ("strips", "uphill"))


@lru_cache(maxsize=8)
def area_of(f: Formula, a: float, b: float) -> Integral | NoIntegral:
    return integrate(f, a, b, f.sums)


@lru_cache(maxsize=8)
def point_of(f: Formula, x: float) -> Point:
    return slope_at(lambda at: evaluate(f.tree, {"x": at}), x)


def drawable(heights: Array) -> Array:
    return np.where(np.abs(heights) < 1e150, heights, np.nan)


def curve(f: Formula, across: Axis) -> Line:
    """Broken where it leaps from one sign to the other, as it does at a pole."""
    x = across.grid(161)
    y, between = drawable(f(x)), drawable(f((x[1:] + x[:-1]) / 2))
    leaps = (y[1:] * y[:-1] < 0) & ~(np.abs(between) <= np.maximum(np.abs(y[1:]), np.abs(y[:-1])))
    gaps = np.flatnonzero(leaps) + 1
    return Line(np.insert(x, gaps, x[gaps]), np.insert(y, gaps, np.nan), role=Role.TRUTH)


def height_axis(f: Formula, across: Axis, *also: float) -> Axis:
    """Beside a pole, the tallest few points would flatten all the rest."""
    heights = drawable(f(across.grid(161)))
    usual = np.sort(heights[~np.isnan(heights)])
    ends = usual[[usual.size // 30, -1 - usual.size // 30]] if usual.size else usual
    return Axis(0, 1, "f(x)").holding(ends, drawable(np.array(also)))


def strips(state: Settings) -> list[Layer]:
    n = min(state.n, MOST_DRAWN)  # Any more are thinner than the screen can show
    starts = strip_starts(state.a, state.b, n)
    heights, edges = np.nan_to_num(drawable(state.f(starts))), np.append(starts, state.b)
    order = slice(None, None, 1 if state.a <= state.b else -1)
    x, y = np.repeat(edges, 2)[1:-1][order], np.repeat(heights, 2)[order]
    layers: list[Layer] = [Area(x, y, faint=True, label=say("strips"), name="strips")]
    if n <= MOST_OUTLINED:
        outline = np.column_stack([0 * heights, heights, heights, 0 * heights]).ravel()
        layers.append(Line(np.repeat(edges, 4)[2:-2], outline, name="strips"))
    return layers


def tangent(x: float, point: Point, across: Axis) -> list[Layer]:
    if point.height is None or abs(point.height) > 1e150:
        return [Rule(x=x, role=Role.FOCUS)]
    layers: list[Layer] = [Marks(x, point.height, role=Role.FOCUS, name="point")]
    if point.slope is not None and abs(point.slope) < 1e150:
        run = (across.high - across.low) / 4 * np.array([-1, 1])
        line = Line(x + run, point.height + point.slope * run, role=Role.ESTIMATE, label=say("tangent"), name="tangent")
        layers.append(line)
    return layers


def area_plot(state: Settings, about: Phrase) -> Plot:
    across = Axis(-3, 3, "x").holding([state.a, state.b], zoom=max(abs(state.a), abs(state.b)) > 3)
    layers = [*strips(state), curve(state.f, across)]
    return Plot(across, height_axis(state.f, across), layers, about=about, name="area")


def slope_plot(state: Settings, point: Point, about: Phrase) -> Plot:
    centre = 0 if abs(state.x) <= 3 else round(state.x)
    across = Axis(centre - 3, centre + 3, "x")
    layers = [curve(state.f, across), *tangent(state.x, point, across)]
    upward = height_axis(state.f, across, point.height or 0)
    return Plot(across, upward, layers, about=about, edits=("x",), name="slope")


def scene(state: Settings) -> Scene:
    f, a, b, n = state.f, state.a, state.b, state.n
    exact, point, heights = area_of(f, a, b), point_of(f, state.x), f(strip_starts(a, b, n))
    values = {
        "slope": point.slope,
        "area": exact.value if isinstance(exact, Integral) else None,
        "height": point.height,
        "strip_width": tidy((b - a) / n),
        "strip_sum": strip_sum(f, a, b, n),
        "sum_of_heights": total(heights),
        "product_of_heights": product(heights),
    }
    numbers = {**values, "a": a, "b": b, "n": n, "x": state.x}
    is_beyond = values["product_of_heights"] is None and values["sum_of_heights"] is not None
    area = say("integral", **numbers) if isinstance(exact, Integral) else say(f"area_{exact.trouble}", near=exact.near)
    slope = say(f"slope_{point.trouble}" if point.trouble else "slope", **numbers)
    readouts = [
        say("sum_only" if is_beyond else "sum_and_product", **numbers),
        say("strip_sum", **numbers),
        area,
        slope,
    ]
    plots = [area_plot(state, say("about_area", **numbers)), slope_plot(state, point, say("about_slope", **numbers))]
    return Scene(Panels(plots), values, readouts)


def climbed(state: Settings) -> Settings | None:
    """One step on. The walk ends at a top, or at the end of the slider."""
    slope = point_of(state.f, state.x).slope
    x = step_uphill(state.f, state.x, slope) if slope else None
    return None if x is None or abs(x) > X.high else state.replace(x=x)


def climb(state: Settings | None) -> Iterator[Settings]:
    while state is not None:
        yield state
        state = climbed(state)


def advance(state: Settings) -> Settings | None:
    return climbed(state) if state.play == "uphill" else sweep(N).advance(state)


def rewind(state: Settings) -> Settings:
    return state.replace(x=X.default) if state.play == "uphill" else state.replace(n=1)


def facts() -> Values:
    return {"across_corner": chord_slope(np.abs, -0.1, 0.2)}


LESSON = Lesson(
    "slopes-and-areas",
    Settings,
    scene,
    challenges=(
        Challenge(
            "steepness", lambda state, values: state.f == SQUARE and values["slope"] == -3, {"f": "x^2", "x": "-1.5"}
        ),
        Challenge(
            "cancel",
            lambda state, values: (state.f, state.a) == (CUBIC, -1) and state.b != -1 and values["area"] == 0,
            {"f": "x^3/3-x", "a": "-1", "b": "1"},
        ),
        Challenge("corner", lambda state, _: point_of(state.f, state.x).trouble == "corner", {"f": "abs(x)", "x": "0"}),
    ),
    source=(strip_sum, chord_slope, step_uphill),
    facts=facts,
    playback=Playback(advance, rewind, 0.15),
)
