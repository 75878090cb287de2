"""Conditional expectation: the best guess for Y given x is the slice's mean or its median, as the loss decides."""

from collections.abc import Callable

import numpy as np

from probtui.math.moments.skewed_regression import SkewedRegression
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Seed
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Cloud, Layer, Line, Marks, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

POINTS = 160
SPIKE = 1e-6  # With any less noise, a slice is drawn as all its probability at one point


class Settings(State):
    guess = Number(6, 0, 10, 0.1, symbol="g", limits=(-1e6, 1e6))
    x = Number(2, 0, 4, 0.1, symbol="x", limits=(-1000, 1000))
    loss = Choice("squared", ("squared", "absolute"))
    noise = Number(2, 0, 3, 0.1, limits=(0, 1e6))
    seed = Seed()


def cloud_plot(state: Settings, model: SkewedRegression, outcomes: Axis, about: Phrase) -> Plot:
    across = Axis(0, 5, "x").holding([state.x, 1.25 * state.x])
    span, grid = across.high - across.low, across.grid(61)
    xs = across.low + span * generator(state.seed).random(POINTS)
    layers = [
        Rule(x=state.x, role=Role.FOCUS, name="cut"),
        Cloud(xs, model.sample(xs, generator(state.seed, 1))),
        Line(grid, model.median(grid), role=Role.POSTERIOR, label=say("median"), name="median"),
        Line(grid, model.mean(grid), role=Role.TRUTH, label=say("mean"), name="mean"),
        Marks(state.x, state.guess, role=Role.FOCUS, name="guess"),
    ]
    return Plot(across, outcomes, layers, about=about, name="cloud", edits=("x", "guess"))


def slice_density(model: SkewedRegression, x: float, low: float, high: float) -> tuple[Array, Array]:
    """Values of y between two limits, closest where the density falls fastest, and p(y|x) at each."""
    least = float(model.least(x))
    ys = np.union1d(np.clip(least + model.noise * np.linspace(0, 8, 81), low, high), [high])
    return ys, model.relative_density(x, ys) / model.noise


def slice_plot(state: Settings, model: SkewedRegression, outcomes: Axis, numbers: Values) -> Plot:
    upward = Axis(0, 0.6, "p(y|x)")
    layers: list[Layer] = [
        Rule(x=numbers["conditional_median"], role=Role.POSTERIOR, label=say("median"), name="median"),
        Rule(x=numbers["conditional_mean"], role=Role.TRUTH, label=say("mean"), name="mean"),
        Marks(state.guess, 0, role=Role.FOCUS, name="guess"),
    ]
    if state.noise > SPIKE:
        ys, density = slice_density(model, state.x, outcomes.low, outcomes.high)
        upward = upward.up_to(density)
        # The line shows a peak that is too narrow to fill a cell.
        layers += [Area(ys, density, name="density"), Segments(ys[0], 0, ys[0], density[0], name="density")]
    else:
        layers.append(Marks(numbers["conditional_mean"], upward.high, "up", name="density"))
    return Plot(outcomes, upward, layers, about=say("about_slice", **numbers), name="slice", edits=("guess",))


def loss_plot(state: Settings, loss: Callable[[float, Array], Array], outcomes: Axis, numbers: Values) -> Plot:
    guesses = np.union1d(outcomes.grid(121), [numbers["best_guess"]])
    best = numbers["best_guess"], numbers["least_loss"]
    return Plot(
        Axis(outcomes.low, outcomes.high, "g"),
        Axis(0, 20 if state.loss == "squared" else 5, say("mean_loss")).holding([numbers["expected_loss"]]),
        [
            Rule(x=numbers["conditional_median"], role=Role.POSTERIOR, name="median"),
            Rule(x=numbers["conditional_mean"], role=Role.TRUTH, name="mean"),
            Line(guesses, loss(state.x, guesses), role=Role.CONTRAST, name="curve"),
            Marks(*best, "diamond", role=Role.ESTIMATE, label=say("least"), name="least"),
            Marks(state.guess, numbers["expected_loss"], role=Role.FOCUS, label="g", name="guess"),
        ],
        about=say("about_loss", **numbers),
        name="loss",
        edits=("guess",),
    )


def scene(state: Settings) -> Scene:
    model, x, guess = SkewedRegression(state.noise), state.x, state.guess
    mean, median = float(model.mean(x)), float(model.median(x))
    loss, best = (model.squared_loss, mean) if state.loss == "squared" else (model.absolute_loss, median)
    values = {
        "conditional_mean": mean,
        "conditional_median": median,
        "conditional_variance": state.noise**2,
        "expected_loss": float(loss(x, guess)),
        "best_guess": best,
        "least_loss": float(loss(x, best)),
        "share_above_guess": float(model.share_above(x, guess)),
    }
    numbers = {**values, "x": x, "guess": guess, "points": POINTS, "below": 1 - values["share_above_guess"]}
    outcomes = Axis(0, 10, "y").holding([guess, mean])
    cloud = cloud_plot(state, model, outcomes, say("about_cloud", **numbers))
    readouts = [say("centres", **numbers), say(f"{state.loss}_here", **numbers)]
    of_slice = [slice_plot(state, model, outcomes, numbers), loss_plot(state, loss, outcomes, numbers)]
    return Scene(Panels([cloud, Panels(of_slice, "across")], weights=(1, 2), weights_down=(1, 1)), values, readouts)


def near_best(state: Settings, values: Values) -> bool:
    return state.noise >= 1 and abs(state.guess - values["best_guess"]) < 0.051


LESSON = Lesson(
    "conditional-expectation",
    Settings,
    scene,
    challenges=(
        Challenge(
            "least_squared", lambda state, values: state.loss == "squared" and near_best(state, values), {"guess": "4"}
        ),
        Challenge(
            "least_absolute",
            lambda state, values: state.loss == "absolute" and near_best(state, values),
            {"loss": "absolute", "guess": "3.4"},
        ),
        Challenge("no_loss", lambda state, values: values["expected_loss"] < 1e-12, {"noise": "0", "guess": "2"}),
    ),
    source=(
        SkewedRegression.mean,
        SkewedRegression.median,
        SkewedRegression.squared_loss,
        SkewedRegression.absolute_loss,
    ),
)
