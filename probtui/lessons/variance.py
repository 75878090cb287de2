"""Variance: the width of a distribution, and how averaging narrows it."""

from functools import lru_cache
from random import Random

import numpy as np

from probtui.math.arrays import Array
from probtui.math.distributions import Normal
from probtui.math.histograms import histogram_density
from probtui.math.limit_theorems import standard_normal_means
from probtui.math.moments import (
    expectation,
    sample_variance,
    shortcut_variance,
    standard_error,
    variance,
    variance_of_mean,
)
from probtui.math.sampling import generator
from probtui.model.axis import Axis
from probtui.model.controls import Number, Seed
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Bars, Layer, Line, Marks, Role, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Words, say
from probtui.model.problem import Numeric, spot_the_false_claim
from probtui.model.state import State

REPEATS = 1000
SPIKE = 1e-100  # Any narrower, and a bell is drawn as all its probability at one point

CONTROLS = (
    Number("sigma1", 1, 0.2, 3, 0.1, symbol="σ₁", limits=(0, 1e9)),
    Number("sigma2", 2, 0.2, 3, 0.1, symbol="σ₂", limits=(0, 1e9)),
    Number("n", 4, 1, 100, 1, symbol="n", whole=True, limits=(1, 1e9)),
    Seed(),
)


@lru_cache(maxsize=4)
def standard_means(n: int, seed: int) -> Array:
    return standard_normal_means(n, REPEATS, generator(seed))


def peak(sigma: float) -> float:
    return float(Normal(0, sigma).density(0)) if sigma > SPIKE else 0.0


def bell(sigma: float, across: Axis, upward: Axis, role: Role, label: Words) -> list[Layer]:
    """A curve, with a span from −σ to σ."""
    if sigma <= SPIKE:
        return [Segments(0, 0, 0, upward.high, role=role, label=label), Marks(0, upward.high, "up", role=role)]
    curve, x = Normal(0, sigma), np.union1d(across.grid(121), sigma * np.linspace(-4, 4, 41))
    shoulder = curve.density(sigma)
    return [
        Line(x, curve.density(x), role=role),
        Segments(-sigma, shoulder, sigma, shoulder, role=role),
        Marks([-sigma, sigma], shoulder, "diamond", role=role, label=label),
    ]


def axis_for(reach: float, sigma: float, label: Words) -> Axis:
    return Axis(-reach, reach, label).holding([-reach / 3 * sigma, reach / 3 * sigma], zoom=sigma > SPIKE)


def widths_plot(numbers: Values) -> Plot:
    sigma1, sigma2 = numbers["sigma1"], numbers["sigma2"]
    across = axis_for(6, max(sigma1, sigma2), "x")
    upward = Axis(0, 0.5, say("density")).up_to(peak(sigma1), peak(sigma2))
    layers = [*bell(sigma1, across, upward, Role.DATA, "±σ₁"), *bell(sigma2, across, upward, Role.CONTRAST, "±σ₂")]
    return Plot(across, upward, layers, about=say("about_widths", **numbers))


def means_plot(means: Array, numbers: Values) -> Plot:
    sigma, error = numbers["sigma1"], numbers["standard_error"]
    across, upward = axis_for(3, sigma, "x"), Axis(0, 1).up_to(peak(error))
    layers = [
        *bell(sigma, across, upward, Role.DATA, "±σ₁"),
        *bell(error, across, upward, Role.ESTIMATE, "±σ₁/√n"),
    ]
    if error > SPIKE:
        centres, width = error * np.linspace(-4, 4, 17), error / 2
        heights = histogram_density(means, np.append(centres - width / 2, centres[-1] + width / 2))
        layers.append(Bars(centres, heights, width, faint=True, role=Role.ESTIMATE))
    return Plot(across, upward, layers, title=say("means", **numbers), about=say("about_means", **numbers))


def scene(state: State) -> Scene:
    sigma1, sigma2, n = state.sigma1, state.sigma2, state.n
    means = standard_means(n, state.seed)
    values = {
        "variance1": sigma1**2,
        "variance2": sigma2**2,
        "variance_of_mean": variance_of_mean(sigma1**2, n),
        "standard_error": standard_error(sigma1, n),
        "sample_sd_of_means": sigma1 * sample_variance(means, ddof=1) ** 0.5,
    }
    numbers = {**values, "sigma1": sigma1, "sigma2": sigma2, "n": n, "repeats": REPEATS}
    readouts = [say(key, **numbers) for key in ("first", "second", "of_mean", "error", "simulated")]
    return Scene(Panels([widths_plot(numbers), means_plot(sigma1 * means, numbers)]), values, readouts)


def facts() -> Values:
    close = 1e9 + np.array([4, 7, 13, 16])
    return {
        "stable": sample_variance(close),
        "unbiased": sample_variance(close, ddof=1),
        "shortcut": shortcut_variance(close),
    }


def from_table(rng: Random) -> Numeric:
    x = sorted(rng.sample(range(7), 3))
    p = rng.choice([[0.25, 0.5, 0.25], [0.5, 0.25, 0.25], [0.2, 0.4, 0.4], [0.2, 0.6, 0.2], [0.5, 0.3, 0.2]])
    mean, square, answer = expectation(x, p), expectation(np.square(x), p), variance(x, p)
    return Numeric(
        {"x": x, "p": p, "mean": mean, "square": square},
        answer,
        mistakes={"uncentred": square, "sd": answer**0.5, "unsquared_mean": square - mean},
    )


def rescaled(rng: Random) -> Numeric:
    spread, a, b = rng.choice([2, 3, 4, 5, 9]), rng.choice([-4, -3, -2, 2, 3, 5]), rng.randint(1, 9)
    return Numeric(
        {"variance": spread, "a": a, "b": b},
        a**2 * spread,
        mistakes={"unsquared": a * spread, "shifted": a**2 * spread + b, "like_a_mean": a * spread + b},
    )


def batch_noise(rng: Random) -> Numeric:
    sigma, n = rng.choice([1.5, 2, 3, 6, 12]), rng.choice([4, 16, 25, 36, 64, 100])
    of_mean = variance_of_mean(sigma**2, n)
    return Numeric(
        {"sigma": sigma, "n": n},
        standard_error(sigma, n),
        mistakes={"by_n": sigma / n, "variance": of_mean, "sum": sigma * n**0.5},
        demo={"sigma1": sigma, "n": n},
    )


LESSON = Lesson(
    "variance",
    CONTROLS,
    scene,
    challenges=(
        Challenge(
            "ninefold",
            lambda state, values: abs(values["variance2"] - 9 * values["variance1"]) < 1e-9 * values["variance2"],
            {"sigma2": "3"},
        ),
        Challenge(
            "catch_up",
            lambda state, values: (state.sigma1, state.sigma2) == (3, 0.5) and values["standard_error"] == 0.5,
            {"sigma1": "3", "sigma2": "0.5", "n": "36"},
        ),
        Challenge("tenfold", lambda state, values: state.n >= 100 and state.sigma1 > 0, {"n": "100"}),
    ),
    problems={
        "from_table": from_table,
        "rescaled": rescaled,
        "batch_noise": batch_noise,
        "false_claim": spot_the_false_claim(
            true=["shift", "deviations_cancel", "units", "copies"], false=["difference", "quarter_noise"]
        ),
    },
    source=(variance, sample_variance, shortcut_variance, variance_of_mean),
    facts=facts,
)
