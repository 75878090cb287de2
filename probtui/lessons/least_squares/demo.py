"""Fitting a line by hand, and the line that each loss calls best."""

from functools import lru_cache

import numpy as np

from probtui.math.estimation.line_fit import POWERS, least_absolute, least_squares, r_squared, total_loss
from probtui.math.numerics.arrays import Array, floats
from probtui.math.numerics.rational import as_fraction
from probtui.model.axis import Axis
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Choice, Number
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Layer, Line, Marks, Role, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.state import State

X, Y = (1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0), (2.0, 4.0, 3.0, 6.0, 5.0, 8.0, 7.0)
FAR = (-1e12, 1e12)
NARROWEST = 1e-100  # A smaller spread of x could give slopes that overflow
NO_FIT = dict.fromkeys(("best_slope", "best_intercept", "best_loss", "r_squared", "least_squares_slope"))


class Settings(State):
    slope = Number(0.2, -1, 2, 0.05, symbol="w", limits=FAR)
    intercept = Number(3, -5, 10, 0.1, symbol="b", limits=FAR)
    x = Numbers(X, 0, 20, 0.5, sizes=(1, 100))
    y = Numbers(Y, -10, 20, 0.5, sizes=(1, 100))
    loss = Choice("squared", tuple(POWERS))


@lru_cache(maxsize=4)
def exactly(numbers: tuple[float, ...]) -> Array:
    """As fractions, so that a perfect fit has a loss of 0 and a level line a slope of 0."""
    return np.array([as_fraction(number) for number in numbers])


@lru_cache(maxsize=4)
def best_fit(xs: tuple[float, ...], ys: tuple[float, ...], loss: str) -> Values:
    if max(xs) - min(xs) < NARROWEST:
        return NO_FIT
    x, y = exactly(xs), exactly(ys)
    slope, intercept = (least_squares if loss == "squared" else least_absolute)(x, y)
    explained = r_squared(x, y)
    return {
        "best_slope": float(slope),
        "best_intercept": float(intercept),
        "best_loss": float(total_loss(x, y, slope, intercept, POWERS[loss])),
        "r_squared": None if explained is None else float(explained),
        "least_squares_slope": float(least_squares(x, y)[0]),
    }


def fit_plot(state: Settings, numbers: Values) -> Plot:
    x, y = floats(state.x), floats(state.y)
    across, upward = Axis(0, 8, "x").holding(x, zoom=True), Axis(0, 10, "y").holding(y, zoom=True)
    ends = across.grid(2)
    layers: list[Layer] = [
        Segments(
            x, y, x, state.slope * x + state.intercept, role=Role.CONTRAST, label=say("residual"), name="residuals"
        ),
        Line(ends, state.slope * ends + state.intercept, role=Role.FOCUS, label=say("yours"), name="yours"),
        Marks(x, y),
    ]
    if numbers["best_slope"] is not None:
        best = numbers["best_slope"] * ends + numbers["best_intercept"]
        layers.insert(0, Line(ends, best, role=Role.ESTIMATE, label=say("best"), name="best"))
    return Plot(across, upward, layers, about=say("about_fit", **numbers), name="fit")


def loss_plot(state: Settings, numbers: Values) -> Plot:
    """The loss against the slope, at the present intercept and at the best: only the second reaches the least."""
    across = Axis(-1, 2, "w").holding([state.slope, numbers["best_slope"] or 0])
    slopes, power = across.grid(121), POWERS[state.loss]

    def curve(intercept: float) -> Array:
        return floats(total_loss(floats(state.x), floats(state.y), slopes[:, None], intercept, power))

    upward = Axis(0, 60 if power == 2 else 30, say("loss")).holding([numbers["total_loss"]])
    layers: list[Layer] = [
        Line(slopes, curve(state.intercept), role=Role.FOCUS, label=say("your_intercept")),
        Marks(state.slope, numbers["total_loss"], role=Role.FOCUS),
    ]
    if numbers["best_loss"] is not None:
        layers[:0] = [
            Line(slopes, curve(numbers["best_intercept"]), role=Role.ESTIMATE, label=say("best_intercept")),
            Marks(numbers["best_slope"], numbers["best_loss"], "diamond", role=Role.ESTIMATE),
        ]
    return Plot(across, upward, layers, about=say("about_loss", **numbers), edits=("slope",))


def scene(state: Settings) -> Scene:
    if len(state.x) != len(state.y):
        reason = say("unpaired", xs=len(state.x), ys=len(state.y))
        message = Sheet([], [[reason], [say("pair_them")]], about=reason)
        return Scene(message, {**NO_FIT, "total_loss": None}, [say("no_pairs")])
    line = as_fraction(state.slope), as_fraction(state.intercept)
    loss = total_loss(exactly(state.x), exactly(state.y), *line, POWERS[state.loss])
    values = {**best_fit(state.x, state.y, state.loss), "total_loss": float(loss)}
    numbers = {**values, "slope": state.slope, "intercept": state.intercept, "n": len(state.x)}
    if values["best_slope"] is None:
        verdict = ["one_x"]
    elif state.loss == "absolute":
        verdict = ["best_here", "may_tie"]
    else:
        verdict = ["best_here", "one_y" if values["r_squared"] is None else "r_squared_here"]
    readouts = [say(key, **numbers) for key in ("line_here", f"{state.loss}_here", *verdict)]
    return Scene(Panels([fit_plot(state, numbers), loss_plot(state, numbers)], weights=(4, 3)), values, readouts)


def one_outlier(state: Settings, values: Values) -> bool:
    """Whether a single changed y has turned the least-squares line downhill."""
    if state.x != X or len(state.y) != len(Y):
        return False
    return sum(new != old for new, old in zip(state.y, Y, strict=True)) == 1 and values["least_squares_slope"] < 0


LESSON = Lesson(
    "least-squares",
    Settings,
    scene,
    challenges=(
        Challenge(
            "by_hand",
            lambda state, values: (
                state.loss == "squared"
                and values["best_loss"] is not None
                and values["total_loss"] <= 1.02 * values["best_loss"]
            ),
            {"slope": "0.9", "intercept": "1.4"},
        ),
        Challenge("outlier", one_outlier, {"y": "12,4,3,6,5,8,7"}),
        Challenge(
            "resist",
            lambda state, values: (values["least_squares_slope"] or 0) < 0 < (values["best_slope"] or 0),
            {"y": "12,4,3,6,5,8,7", "loss": "absolute"},
        ),
    ),
    source=(total_loss, least_squares, r_squared, least_absolute),
)
