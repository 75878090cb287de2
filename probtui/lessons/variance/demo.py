"""Variance: the width of a distribution, and how averaging narrows it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from probtui.math.distributions.real_line import Normal
from probtui.math.moments.summaries import (
    sample_variance,
    shortcut_variance,
    standard_error,
    variance,
    variance_of_mean,
)
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.histograms import histogram_density
from probtui.math.sampling.limit_theorems import standard_normal_means
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Words, say
from probtui.model.state import State

REPEATS = 1000
SPIKE = 1e-100  # Any narrower, and a bell is drawn as all its probability at one point


class Settings(State):
    sigma1 = Number(1, 0.2, 3, 0.1, symbol="σ₁", limits=(0, 1e9))
    sigma2 = Number(2, 0.2, 3, 0.1, symbol="σ₂", limits=(0, 1e9))
    n = Whole(4, 1, 100, 1, symbol="n", limits=(1, 1e9))
    seed = Seed()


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


def five_values(sigma: float, mean: float) -> Array:
    """Equally likely, with this mean and standard deviation."""
    return mean + sigma * np.array([-1.5, -0.5, 0, 0.5, 1.5])


def square(left: float, side: float, role: Role, name: str, label: Words) -> list[Layer]:
    x, y = left + side * np.array([0, 0, 1, 1]), side * np.array([0, 1, 1, 0])
    return [Area(x[1:3], side, faint=True, role=role, name=name, label=label), Line(x, y, role=role, name=name)]


def squares_plot(sigma: float, mean: float, room: float, label: Words) -> Plot:
    """A square on each deviation, and their mean beside them. There is room for a standard deviation of `room`."""
    values = five_values(sigma, mean)
    deviations, apart = values - mean, mean + 1.75 * room
    layers: list[Layer] = [
        Marks(values, 0, name="values"),
        Rule(x=mean, role=Role.TRUTH, label=say("mean")),
    ]
    for value, deviation in zip(values.tolist(), deviations.tolist(), strict=True):
        layers.append(
            Note(value, 0, say("signed" if deviation > 0 else "plain", x=deviation), rows_up=1, name="deviations")
        )
        if side := abs(deviation):
            layers += square(min(value, mean), side, Role.DATA, "each", "(x − μ)²")
            layers.append(
                Note(mean + deviation / 2, side * (0.5 if side < sigma else 0.7), say("plain", x=side**2), name="areas")
            )
    layers += square(apart, sigma, Role.ESTIMATE, "mean_square", say("mean_square"))
    layers.append(Note(apart + sigma / 2, sigma / 2, say("plain", x=sigma**2), role=Role.ESTIMATE, name="mean_area"))
    across, upward = Axis(mean - 1.6 * room, apart + 1.1 * room, label), Axis(0, 1.6 * room, ticks={})
    about = say("about_mean_square", squares=deviations**2, variance1=variance(values, 1 / values.size))
    return Plot(across, upward, layers, equal=True, about=about, name="squares")


def widths_plot(numbers: Values) -> Plot:
    sigma1, sigma2 = numbers["sigma1"], numbers["sigma2"]
    across = axis_for(6, max(sigma1, sigma2), "x")
    upward = Axis(0, 0.5, say("density")).up_to(peak(sigma1), peak(sigma2))
    layers = [*bell(sigma1, across, upward, Role.DATA, "±σ₁"), *bell(sigma2, across, upward, Role.CONTRAST, "±σ₂")]
    return Plot(across, upward, layers, about=say("about_widths", **numbers), name="widths")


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
    title, about = say("means", **numbers), say("about_means", **numbers)
    return Plot(across, upward, layers, title=title, about=about, name="means")


def scene(state: Settings) -> Scene:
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
    squares = squares_plot(sigma1, 0, round_up(max(sigma1, 1)), "x")
    squares = replace(squares, layers=[x for x in squares.layers if not isinstance(x, Note)])
    definition = Panels([squares, widths_plot(numbers)], "across")
    picture = Panels([definition, means_plot(sigma1 * means, numbers)], weights=(2, 1), weights_down=(1, 1))
    return Scene(picture, values, readouts)


def facts() -> Values:
    close = 1e9 + np.array([4, 7, 13, 16])
    return {
        "stable": sample_variance(close),
        "unbiased": sample_variance(close, ddof=1),
        "shortcut": shortcut_variance(close),
    }


LESSON = Lesson(
    "variance",
    Settings,
    scene,
    challenges=(
        Challenge(
            "ninefold",
            lambda state, values: state.sigma2 == 1.5 and values["variance1"] == 0.25,
            {"sigma1": "0.5", "sigma2": "1.5"},
        ),
        Challenge(
            "catch_up",
            lambda state, values: (state.sigma1, state.sigma2) == (3, 0.5) and values["standard_error"] == 0.5,
            {"sigma1": "3", "sigma2": "0.5", "n": "36"},
        ),
        Challenge("tenfold", lambda state, values: state.n == 25 and state.sigma1 > 0, {"n": "25"}),
    ),
    source=(variance, sample_variance, shortcut_variance, variance_of_mean),
    facts=facts,
)
