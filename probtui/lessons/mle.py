"""Maximum likelihood: the family that you assume decides the estimate."""

import math
from dataclasses import replace
from random import Random

import numpy as np

from probtui.lessons.points_axis import axis_for
from probtui.math.arrays import floats
from probtui.math.distributions import Laplace, Normal
from probtui.math.likelihood import (
    bernoulli_log_likelihood,
    fit_bernoulli,
    fit_gaussian,
    fit_laplace,
    gaussian_log_likelihood,
    laplace_log_likelihood,
    middle_two,
)
from probtui.math.moments import sample_variance
from probtui.model.axis import Axis
from probtui.model.cell_controls import Points
from probtui.model.controls import Choice, Number
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.problem import Numeric, spot_the_false_claim
from probtui.model.state import State

FAMILIES = {
    "gaussian": (Normal, fit_gaussian, gaussian_log_likelihood),
    "laplace": (Laplace, fit_laplace, laplace_log_likelihood),
}
UNDEFINED: Values = dict.fromkeys(("location", "scale", "log_likelihood", "mean", "median", "best_locations"))


def is_coin(state: State) -> bool:
    return bool(state.family == "bernoulli")


POINTS = Points("points", (-1.5, -0.5, 0.0, 1.0, 6.0), -5, 10, 0.25, when=lambda state: not is_coin(state))
CONTROLS = (
    Choice("family", "gaussian", (*FAMILIES, "bernoulli")),
    POINTS,
    Number("heads", 7, 0, 30, 1, whole=True, limits=(0, 10**9), when=is_coin),
    Number("tails", 3, 0, 30, 1, whole=True, limits=(0, 10**9), when=is_coin),
)


def below_peak(peak: float, depth: float, label: str) -> Axis:
    return Axis(math.floor(peak - depth), math.ceil(peak + depth / 10), label)


def without_estimate(plot: Plot, values: Values) -> Scene:
    return Scene(Panels([plot, Sheet((), [[plot.about]], about=plot.about)]), values, [say("no_estimate")])


def points_scene(state: State) -> Scene:
    points, family = floats(state.points), state.family
    across, upward = axis_for(POINTS, state.points, "x"), Axis(0, 0.3, say("fit"))
    if not points.size:
        return without_estimate(Plot(across, upward, [], about=say("no_points"), edits=("points",)), UNDEFINED)
    model, fit, log_likelihood = FAMILIES[family]
    (location, scale), mean, median = fit(points), fit_gaussian(points)[0], fit_laplace(points)[0]
    values = {**UNDEFINED, "mean": mean, "median": median}
    if scale == 0:
        x = location + (across.high - across.low) * np.linspace(-0.5, 0.5, 241)
        widths = (across.high - across.low) / floats([8, 20, 50])
        curves = floats([model(location, width).density(x) for width in widths])
        spikes = [Line(x, curves, role=Role.ESTIMATE, label=say("ever_narrower")), Marks(points, 0)]
        plot = Plot(across, upward.up_to(curves), spikes, about=say("all_equal", x=location), edits=("points",))
        return without_estimate(plot, values)

    peak = float(log_likelihood(points, location, scale))
    low, high = middle_two(points) if family == "laplace" else (location, location)
    values |= {"location": location, "scale": scale, "log_likelihood": peak, "best_locations": [low, high]}
    numbers = {**values, "n": points.size, "total": math.fsum(points), "low": low, "high": high}
    x = np.union1d(across.grid(), location + scale * np.linspace(-4, 4, 41))
    with np.errstate(over="ignore"):
        density = model(location, scale).density(x)
    mean_role, median_role = (Role.ESTIMATE, Role.CONTRAST) if family == "gaussian" else (Role.CONTRAST, Role.ESTIMATE)
    layers = [
        Area(x, density, role=Role.ESTIMATE, faint=True),
        Line(x, density, role=Role.ESTIMATE),
        Rule(x=mean, role=mean_role, label=say("mean")),
        Rule(x=median, role=median_role, label=say("median")),
        Marks(points, 0),
    ]
    fitted = Plot(across, upward.up_to(density), layers, about=say(f"about_{family}", **numbers), edits=("points",))
    hill: list[Layer] = [Line(x, log_likelihood(points, x, scale))]
    if low < high:
        hill.append(Segments(low, peak, high, peak, role=Role.ESTIMATE, label=say("tied")))
    hill.append(Marks(location, peak, "diamond", role=Role.ESTIMATE, label="MLE"))
    about = say(f"about_{family}_hill", **numbers)
    score = Plot(replace(across, label="μ"), below_peak(peak, points.size, "ℓ(μ)"), hill, about=about)
    last = say("flat_top", **numbers) if low < high else say(f"{family}_rival", **numbers)
    return Scene(Panels([fitted, score]), values, [say(f"{family}_fit", **numbers), say("best", **numbers), last])


def coin_scene(state: State) -> Scene:
    heads, tails = state.heads, state.tails
    sides = Axis(-0.6, 1.6, ticks={0: say("heads"), 1: say("tails")})
    upward, theta = Axis(0, 1, say("fitted_probability")), fit_bernoulli(heads, tails)
    if theta is None:
        return without_estimate(Plot(sides, upward, [], about=say("no_tosses")), UNDEFINED)
    n, peak = heads + tails, float(bernoulli_log_likelihood(heads, tails, theta))
    values = {**UNDEFINED, "location": theta, "log_likelihood": peak, "mean": theta, "best_locations": [theta, theta]}
    numbers = {**values, "heads": heads, "tails": tails, "n": n, "other": tails / n}
    bars: list[Layer] = [Bars([0, 1], [theta, tails / n], role=Role.ESTIMATE)]
    bars += [
        Note(side, count / n, say("share", count=count, n=n), rows_up=1) for side, count in enumerate((heads, tails))
    ]
    along = Axis(0, 1, "θ")
    hill = [
        Line(along.grid(), bernoulli_log_likelihood(heads, tails, along.grid())),
        Rule(x=theta, role=Role.ESTIMATE),
        Marks(theta, peak, "diamond", role=Role.ESTIMATE, label="MLE"),
    ]
    fitted = Plot(sides, upward, bars, about=say("about_bernoulli", **numbers))
    score = Plot(along, Axis(-20, 0, "ℓ(θ)").holding(2 * peak), hill, about=say("about_bernoulli_hill", **numbers))
    readouts = [say("bernoulli_fit", **numbers), say("best", **numbers)]
    return Scene(Panels([fitted, score]), values, readouts + [say("boundary")] * (0 in (heads, tails)))


def scene(state: State) -> Scene:
    return coin_scene(state) if is_coin(state) else points_scene(state)


def gaussian_variance(rng: Random) -> Numeric:
    mean, offsets = rng.randint(1, 5), [rng.randint(-3, 3) for _ in range(rng.choice([3, 4]))]
    offsets.append(-sum(offsets))
    points = [mean + offset for offset in offsets]
    variance = sample_variance(points)
    return Numeric(
        {"points": points, "mean": mean, "squares": [offset**2 for offset in offsets], "n": len(points)},
        variance,
        mistakes={"n_minus_1": sample_variance(points, ddof=1), "sd": math.sqrt(variance)},
        demo={"points": tuple(map(float, points))},
    )


def laplace_scale(rng: Random) -> Numeric:
    points = floats(rng.sample([*rng.sample(range(-2, 5), 4), rng.randint(7, 10)], 5))
    (median, b), (mean, sigma) = fit_laplace(points), fit_gaussian(points)
    return Numeric(
        {"points": points.tolist(), "median": median, "distances": np.abs(points - median).tolist()},
        b,
        mistakes={"from_mean": float(np.abs(points - mean).mean()), "sigma": sigma, "total": 5 * b},
        demo={"family": "laplace", "points": tuple(points.tolist())},
    )


def two_heads(rng: Random) -> Numeric:
    n = rng.choice([5, 8, 10, 20])
    heads = rng.randint(2, n - 1)
    return Numeric(
        {"n": n, "heads": heads, "theta": heads / n},
        (heads / n) ** 2,
        mistakes={"one_toss": heads / n, "used_up": heads * (heads - 1) / (n * (n - 1)), "fair": 0.25},
        demo={"family": "bernoulli", "heads": heads, "tails": n - heads},
    )


def dragged_apart(state: State, values: Values) -> bool:
    return values["median"] is not None and abs(values["mean"] - values["median"]) > 1.5 - 1e-9


def has_flat_top(state: State, values: Values) -> bool:
    return len(set(values["best_locations"] or ())) == 2


LESSON = Lesson(
    "mle",
    CONTROLS,
    scene,
    challenges=(
        Challenge("drag_outlier", dragged_apart, {"points": "-1.5,-0.5,0,1,9"}),
        Challenge("flat_top", has_flat_top, {"family": "laplace", "points": "-1.5,0,2,3"}),
        Challenge(
            "impossible",
            lambda state, values: is_coin(state) and values["location"] == 1,
            {"family": "bernoulli", "tails": "0"},
        ),
    ),
    problems={
        "gaussian_variance": gaussian_variance,
        "laplace_scale": laplace_scale,
        "two_heads": two_heads,
        "false_claim": spot_the_false_claim(
            true=["log_same", "invariant", "median_stays", "unseen"], false=["unbiased", "zero_slope", "unique"]
        ),
    },
    source=(fit_gaussian, fit_laplace, fit_bernoulli, bernoulli_log_likelihood),
)
