"""Moments: change the function inside one expectation, and it measures centre, width, lean or tails."""

import numpy as np

from probtui.math.distributions.positive import Gamma
from probtui.math.moments.summaries import (
    GAUSSIAN_KURTOSIS,
    MOMENTS,
    finite_moment,
    gamma_moments,
    gamma_moments_below_mean,
    moment_function,
)
from probtui.math.numerics.arrays import Array
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Layer, Line, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.state import State

SHAPE = Number(4, 1, 64, 1, symbol="k", limits=(0.001, 1e9))


class Settings(State):
    shape = SHAPE
    moment = Choice("skewness", MOMENTS)


FUNCTIONS = {"mean": "x", "variance": "(x − μ)²", "skewness": "z³", "kurtosis": "z⁴"}
FUNCTION_RANGES = {"mean": (0, 20), "variance": (0, 100), "skewness": (-10, 20), "kurtosis": (0, 50)}
PRODUCT_HEIGHTS = {"mean": 1.5, "variance": 1.5, "skewness": 0.4, "kurtosis": 1}


def density_plot(across: Axis, x: Array, density: Array, numbers: Values) -> Plot:
    layers = [
        Area(x, density, faint=True, role=Role.TRUTH),
        Line(x, density, role=Role.TRUTH),
        Rule(x=numbers["mean"], role=Role.PRIOR),
    ]
    return Plot(
        across, Axis(0, 0.45, say("p")).up_to(density), layers, about=say("about_density", **numbers), name="density"
    )


def function_plot(moment: str, across: Axis, x: Array, f: Array, numbers: Values) -> Plot:
    mean, sd = numbers["mean"], numbers["sd"]
    nearby = moment_function(moment, [max(mean - 2 * sd, 0), mean + 2 * sd], mean, sd)
    upward = Axis(*FUNCTION_RANGES[moment], f"× f(x) = {FUNCTIONS[moment]}").holding(nearby)
    layers = [Rule(y=0, role=Role.PRIOR), Line(x, f, role=Role.FOCUS), Rule(x=mean, role=Role.PRIOR)]
    return Plot(across, upward, layers, about=say(f"about_{moment}", **numbers), name="function")


def product_plot(moment: str, across: Axis, x: Array, product: Array, numbers: Values) -> Plot:
    signed = moment == "skewness"
    top = Axis(0, PRODUCT_HEIGHTS[moment]).up_to(np.abs(product)).high
    # A fill is at least part of a row thick, which would turn a vanishing tail into a slab.
    filled = np.where(np.abs(product) > top / 50, product, 0)
    layers: list[Layer] = []
    for sign, role, label in [(1, Role.POSTERIOR, "+"), (-1, Role.CONTRAST, "−")][: 1 + signed]:
        layers += [
            Area(x, np.where(sign * product > 0, filled, 0), role=role, label=label),
            Line(x, np.where(sign * product >= 0, product, np.nan), role=role),
        ]
    layers.append(Rule(x=numbers["mean"], role=Role.PRIOR, label="μ"))
    return Plot(
        across, Axis(-top * signed, top, "= f(x)·p(x)"), layers, about=say("about_product", **numbers), name="product"
    )


def scene(state: Settings) -> Scene:
    shape, moment = state.shape, state.moment
    whole, below = gamma_moments(shape), gamma_moments_below_mean(shape)[moment]
    values = {**whole, "area": whole[moment], "area_below_mean": below, "area_above_mean": whole[moment] - below}
    mean, sd = whole["mean"], whole["variance"] ** 0.5
    numbers = {**values, "sd": sd, "f": FUNCTIONS[moment], "name": say(f"choices.moment.{moment}")}
    across = (
        Axis(0, 20, "x").holding(mean + 3.5 * sd) if shape <= SHAPE.high else Axis(mean - 5 * sd, mean + 6 * sd, "x")
    )
    # Below shape 1 the density is infinite at 0, so the curves start just after it.
    x = across.grid(201)[int(shape < 1) :]
    density, f = Gamma(shape).density(x), moment_function(moment, x, mean, sd)
    plots = [
        density_plot(across, x, density, numbers),
        function_plot(moment, across, x, f, numbers),
        product_plot(moment, across, x, f * density, numbers),
    ]
    readouts = [say(key, **numbers) for key in ("z_here", "definition", "sides", "total")]
    if moment == "kurtosis":
        readouts.append(say("excess", gaussian=GAUSSIAN_KURTOSIS, **numbers))
    return Scene(Panels(plots, weights=(3, 3, 4)), values, readouts)


def facts() -> Values:
    return {"gaussian": GAUSSIAN_KURTOSIS, "three_fourth": 3**4}


LESSON = Lesson(
    "moments",
    Settings,
    scene,
    challenges=(
        Challenge("half_skew", lambda state, values: abs(values["skewness"] - 0.5) < 0.002, {"shape": "16"}),
        Challenge(
            "one_tail",
            lambda state, values: (
                state.moment == "kurtosis" and 0.9 < values["area_above_mean"] / values["area"] < 0.93
            ),
            {"moment": "kurtosis", "shape": "3"},
        ),
        Challenge(
            "nearly_gaussian",
            lambda state, values: state.moment == "kurtosis" and abs(values["excess_kurtosis"] - 0.15) < 0.0005,
            {"moment": "kurtosis", "shape": "40"},
        ),
    ),
    source=(moment_function, finite_moment, gamma_moments),
    facts=facts,
)
