"""Conditional expectation: the best guess for Y given x is the slice's mean or its median, as the loss decides."""

from collections.abc import Callable
from random import Random

import numpy as np

from probtui.math.arrays import Array
from probtui.math.moments import expectation
from probtui.math.sampling import generator
from probtui.math.skewed_regression import SkewedRegression
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Seed
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Cloud, Layer, Line, Marks, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.problem import Numeric, Pick
from probtui.model.state import State

POINTS = 160

CONTROLS = (
    Number("guess", 6, 0, 10, 0.1, symbol="g", limits=(-1e6, 1e6)),
    Number("x", 2, 0, 4, 0.1, symbol="x", limits=(-1000, 1000)),
    Choice("loss", "squared", ("squared", "absolute")),
    Number("noise", 2, 0, 3, 0.1, limits=(0, 1e6)),
    Seed(),
)


def slice_profile(model: SkewedRegression, x: float, width: float) -> Area:
    """The density p(y|x) on its side, standing on the slice."""
    least = float(model.least(x))
    ys = least + model.noise * np.linspace(5, 0, 41)
    return Area(x + width * model.relative_density(x, ys), ys, least, faint=True, label="p(y|x)")


def cloud_plot(state: State, model: SkewedRegression, outcomes: Axis, about: Phrase) -> Plot:
    across = Axis(0, 5, "x").holding([state.x, 1.25 * state.x])
    span, grid = across.high - across.low, across.grid(61)
    xs = across.low + span * generator(state.seed).random(POINTS)
    layers: list[Layer] = [
        Rule(x=state.x, role=Role.FOCUS),
        Cloud(xs, model.sample(xs, generator(state.seed, 1))),
        Line(grid, model.median(grid), role=Role.POSTERIOR, label=say("median")),
        Line(grid, model.mean(grid), role=Role.TRUTH, label=say("mean")),
        Marks(state.x, state.guess, role=Role.FOCUS),
    ]
    if state.noise:
        layers.append(slice_profile(model, state.x, span / 5))
    return Plot(across, outcomes, layers, about=about, edits=("x", "guess"))


def loss_plot(state: State, loss: Callable[[float, Array], Array], outcomes: Axis, numbers: Values) -> Plot:
    guesses = np.union1d(outcomes.grid(121), [numbers["best_guess"]])
    return Plot(
        Axis(outcomes.low, outcomes.high, "g"),
        Axis(0, 20 if state.loss == "squared" else 5, say("expected_loss")).holding([numbers["expected_loss"]]),
        [
            Rule(x=numbers["conditional_median"], role=Role.POSTERIOR),
            Rule(x=numbers["conditional_mean"], role=Role.TRUTH),
            Line(guesses, loss(state.x, guesses), role=Role.CONTRAST),
            Marks(numbers["best_guess"], numbers["least_loss"], "diamond", role=Role.ESTIMATE, label=say("least")),
            Marks(state.guess, numbers["expected_loss"], role=Role.FOCUS, label=say("guess")),
        ],
        about=say("about_loss", **numbers),
        edits=("guess",),
    )


def scene(state: State) -> Scene:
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
    return Scene(Panels([cloud, loss_plot(state, loss, outcomes, numbers)]), values, readouts)


def mean_of_slice(rng: Random) -> Numeric:
    ys, x = sorted(rng.sample(range(7), 3)), rng.randint(0, 1)
    rows = [rng.sample(rng.choice(shares), 3) for shares in ([(10, 10, 20), (5, 10, 25)], [(10, 20, 30), (15, 15, 30)])]
    rng.shuffle(rows)
    joint = np.array(rows) / 100
    evidence, weighted = sum(rows[x]) / 100, expectation(ys, joint[x])
    cells = {f"p{row}{column}": float(joint[row, column]) for row in range(2) for column in range(3)}
    return Numeric(
        {**cells, "y0": ys[0], "y1": ys[1], "y2": ys[2], "x": x, "evidence": evidence, "weighted": weighted},
        weighted / evidence,
        mistakes={"undivided": weighted, "marginal": expectation(ys, joint.sum(axis=0)), "plain": sum(ys) / 3},
    )


def loss_of_guess(rng: Random) -> Numeric:
    mean, sd = rng.choice([4, 5, 7]), rng.choice([2, 3])
    bias = rng.choice([-3, -2, 2, 3])
    return Numeric(
        {"mean": mean, "variance": sd**2, "guess": mean + bias},
        sd**2 + bias**2,
        mistakes={"bias_only": bias**2, "unsquared": sd**2 + abs(bias), "squared_sum": (sd + abs(bias)) ** 2},
        demo={"x": 2 * (mean - sd - 1) ** 0.5, "noise": sd, "guess": mean + bias},
    )


def best_guess(rng: Random) -> Pick:
    mode = rng.choice([10, 15, 20])
    median, far = mode + rng.choice([5, 10]), mode + rng.choice([70, 80, 90])
    times = [mode, mode, median, median + 5, far]
    loss = rng.choice(["squared", "absolute"])
    numbers = {"times": times, "loss": say(f"{loss}_error"), "mean": sum(times) / 5, "median": median, "mode": mode}
    answer = "mean" if loss == "squared" else "median"
    return Pick({**numbers, "middle": (mode + far) / 2}, answer, ["mean", "median", "mode", "middle"])


def near_best(state: State, values: Values) -> bool:
    return state.noise >= 1 and abs(state.guess - values["best_guess"]) < 0.051


LESSON = Lesson(
    "conditional-expectation",
    CONTROLS,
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
    problems={"mean_of_slice": mean_of_slice, "loss_of_guess": loss_of_guess, "best_guess": best_guess},
    source=(
        SkewedRegression.mean,
        SkewedRegression.median,
        SkewedRegression.squared_loss,
        SkewedRegression.absolute_loss,
    ),
)
