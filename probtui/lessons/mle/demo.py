"""Maximum likelihood: the family that you assume decides the estimate."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from probtui.lessons.points_axis import axis_for
from probtui.math.distributions.real_line import Laplace, Normal
from probtui.math.estimation.likelihood import (
    bernoulli_log_likelihood,
    fit_bernoulli,
    fit_gaussian,
    fit_laplace,
    gaussian_log_likelihood,
    laplace_log_likelihood,
)
from probtui.math.moments.summaries import middle_two
from probtui.math.numerics.arrays import Array, floats
from probtui.math.numerics.rational import exact_mean
from probtui.model.axis import Axis
from probtui.model.cell_controls import Points
from probtui.model.controls import Choice, Number, Whole
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State


class Family(NamedTuple):
    model: type[Normal] | type[Laplace]
    fit: Callable[[Array], tuple[float, float]]
    log_likelihood: Callable[..., Array]
    role: Role


FAMILIES = {
    "gaussian": Family(Normal, fit_gaussian, gaussian_log_likelihood, Role.ESTIMATE),
    "laplace": Family(Laplace, fit_laplace, laplace_log_likelihood, Role.CONTRAST),
}
DENSITY = Axis(0, 0.3, say("fit"))
UNDEFINED: Values = dict.fromkeys(("location", "scale", "log_likelihood", "mean", "median", "best_locations"))


def is_coin(state: "Settings") -> bool:
    return bool(state.family == "bernoulli")


POINTS = Points((-1.5, -0.5, 0.0, 1.0, 6.0), -5, 10, 0.25, when=lambda state: not is_coin(state))


class Settings(State):
    family = Choice("gaussian", (*FAMILIES, "bernoulli"))
    points = POINTS
    heads = Whole(7, 0, 30, 1, limits=(0, 10**9), when=is_coin)
    tails = Whole(3, 0, 30, 1, limits=(0, 10**9), when=is_coin)
    theta = Number(0.5, 0, 1, 0.05, symbol="θ", when=is_coin)


def beside_its_reason(plot: Plot, values: Values, readout: Phrase) -> Scene:
    """For data with no proper MLE, where there is no hill to draw."""
    return Scene(Panels([plot, Sheet((), [[plot.about]], about=plot.about)]), values, [readout])


def spikes_plot(family: str, across: Axis, location: float) -> Plot:
    span = across.high - across.low
    x = location + span * np.linspace(-0.5, 0.5, 241)
    curves = floats([FAMILIES[family].model(location, span / parts).density(x) for parts in (8, 20, 50)])
    layers = [Line(x, curves, role=FAMILIES[family].role, label=say("ever_narrower")), Marks(location, 0)]
    return Plot(across, DENSITY.up_to(curves), layers, about=say("all_equal", x=location), edits=("points",))


def fit_plot(family: str, points: Array, across: Axis, numbers: Values) -> Plot:
    location, scale = numbers["location"], numbers["scale"]
    x = np.union1d(across.grid(), location + scale * np.linspace(-4, 4, 41))
    with np.errstate(over="ignore"):
        density = FAMILIES[family].model(location, scale).density(x)
    layers = [
        Area(x, density, role=FAMILIES[family].role, faint=True),
        Line(x, density, role=FAMILIES[family].role),
        Rule(x=numbers["mean"], role=FAMILIES["gaussian"].role, label=say("mean")),
        Rule(x=numbers["median"], role=FAMILIES["laplace"].role, label=say("median"), name="median"),
        Marks(points, 0),
    ]
    return Plot(across, DENSITY.up_to(density), layers, about=say(f"about_{family}", **numbers), edits=("points",))


def hill_plot(family: str, points: Array, across: Axis, numbers: Values) -> Plot:
    location, scale, peak = numbers["location"], numbers["scale"], numbers["log_likelihood"]
    mu = np.union1d(across.grid(), location + scale * np.linspace(-4, 4, 41))
    layers: list[Layer] = [Line(mu, FAMILIES[family].log_likelihood(points, mu, scale))]
    role = FAMILIES[family].role
    if numbers["low"] < numbers["high"]:
        layers.append(Segments(numbers["low"], peak, numbers["high"], peak, role=role, label=say("tied")))
    layers.append(Marks(location, peak, "diamond", role=role, label="MLE"))
    upward = Axis(math.floor(peak - points.size), math.ceil(peak + points.size / 10), say("hill", parameter="μ"))
    return Plot(replace(across, label="μ"), upward, layers, about=say(f"about_{family}_hill", **numbers), name="hill")


def points_scene(state: Settings) -> Scene:
    points, family, across = floats(state.points), state.family, axis_for(POINTS, state.points, "x")
    if not points.size:
        empty = Plot(across, DENSITY, [], about=say("no_points"), edits=("points",))
        return beside_its_reason(empty, UNDEFINED, say("no_estimate"))
    _, fit, log_likelihood, _ = FAMILIES[family]
    mean, median, scale = exact_mean(state.points), fit_laplace(points)[0], fit(points)[1]
    location, (low, high) = (mean, (mean, mean)) if family == "gaussian" else (median, map(float, middle_two(points)))
    # Equal points have no best scale, so they get the limit that ever better fits approach.
    peak = float(log_likelihood(points, location, scale)) if scale else math.inf
    values: dict[str, Any] = {"location": location, "scale": scale, "log_likelihood": peak}
    values |= {"mean": mean, "median": median, "best_locations": [low, high]}
    if not scale:
        limit = say("unbounded", location=location, symbol="σ" if family == "gaussian" else "b")
        return beside_its_reason(spikes_plot(family, across, location), values, limit)
    numbers = {**values, "n": points.size, "total": mean * points.size, "low": low, "high": high}
    plots = [plot(family, points, across, numbers) for plot in (fit_plot, hill_plot)]
    readouts = (f"{family}_fit", "best", "flat_top" if low < high else f"{family}_rival")
    return Scene(Panels(plots), values, [say(key, **numbers) for key in readouts])


def coin_scene(state: Settings) -> Scene:
    heads, tails = state.heads, state.tails
    sides = Axis(-0.6, 1.6, ticks={0: say("heads"), 1: say("tails")})
    upward, theta = Axis(0, 1, say("fitted_probability")), fit_bernoulli(heads, tails)
    if theta is None:
        return beside_its_reason(Plot(sides, upward, [], about=say("no_tosses")), UNDEFINED, say("no_estimate"))
    n, peak = heads + tails, float(bernoulli_log_likelihood(heads, tails, theta))
    values = {**UNDEFINED, "location": theta, "log_likelihood": peak, "mean": theta, "best_locations": [theta, theta]}
    numbers = {**values, "heads": heads, "tails": tails, "n": n, "other": tails / n}
    bars: list[Layer] = [Bars([0, 1], [theta, tails / n], role=Role.ESTIMATE)]
    bars += [
        Note(side, count / n, say("share", count=count, n=n), rows_up=1) for side, count in enumerate((heads, tails))
    ]
    along, yours = Axis(0, 1, "θ"), float(bernoulli_log_likelihood(heads, tails, state.theta))
    hill = [
        Line(along.grid(), bernoulli_log_likelihood(heads, tails, along.grid())),
        Rule(x=theta, role=Role.ESTIMATE),
        Rule(x=state.theta, role=Role.FOCUS, label=say("your_theta")),
        Marks(theta, peak, "diamond", role=Role.ESTIMATE, label="MLE"),
    ]
    fitted = Plot(sides, upward, bars, about=say("about_bernoulli", **numbers))
    score = Plot(
        along,
        Axis(-20, 0, say("hill", parameter="θ")).holding(2 * peak),
        hill,
        about=say("about_bernoulli_hill", **numbers),
        edits=("theta",),
    )
    readouts = [say("bernoulli_fit", **numbers), say("best", **numbers), say("yours", theta=state.theta, score=yours)]
    return Scene(Panels([fitted, score]), values, readouts + [say("boundary")] * (0 in (heads, tails)))


def scene(state: Settings) -> Scene:
    return coin_scene(state) if is_coin(state) else points_scene(state)


def dragged_apart(state: Settings, values: Values) -> bool:
    return values["median"] is not None and abs(values["mean"] - values["median"]) > 1.5 - 1e-9


def has_flat_top(state: Settings, values: Values) -> bool:
    return len(set(values["best_locations"] or ())) == 2


LESSON = Lesson(
    "mle",
    Settings,
    scene,
    challenges=(
        Challenge("drag_outlier", dragged_apart, {"points": "-1.5,-0.5,0,1,9"}),
        Challenge("flat_top", has_flat_top, {"family": "laplace", "points": "-1.5,0,2,3"}),
        Challenge(
            "impossible",
            lambda state, values: is_coin(state) and (state.heads, state.tails) == (1, 0),
            {"family": "bernoulli", "heads": "1", "tails": "0"},
        ),
    ),
    source=(fit_gaussian, fit_laplace, fit_bernoulli, bernoulli_log_likelihood),
)
