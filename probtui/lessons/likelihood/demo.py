"""Likelihood: hold the data still, move the parameter, and multiply the densities."""

import math
from dataclasses import replace

import numpy as np

from probtui.lessons.points_axis import axis_for
from probtui.math.distributions.real_line import Normal
from probtui.math.estimation.likelihood import (
    gaussian_log_likelihood,
    log_area_under_likelihood,
)
from probtui.math.information.underflow import LARGEST_LOG, TINY, exp
from probtui.math.moments.summaries import standard_error
from probtui.math.numerics.arrays import floats
from probtui.math.numerics.rational import exact_mean
from probtui.model.axis import Axis
from probtui.model.cell_controls import Points
from probtui.model.controls import Number
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

POINTS = Points((0.2, 0.8, 2.0), -4, 4, 0.1)
SIGMA = Number(1, 0.2, 3, 0.1, symbol="σ", limits=(1e-6, 1e9))


class Settings(State):
    mu = Number(0, -4, 4, 0.1, symbol="μ", limits=POINTS.limits)
    points = POINTS
    sigma = SIGMA


FIRST_WIDTH = standard_error(SIGMA.default, len(POINTS.default))


def from_log(log_value: float) -> Phrase:
    if abs(log_value) < LARGEST_LOG:
        return say("number", value=math.exp(log_value))
    return say("beyond_floats", value=log_value)


def candidate_plot(state: Settings, across: Axis) -> Plot:
    bell, points = Normal(state.mu, state.sigma), floats(state.points)
    x = np.union1d(across.grid(), state.mu + state.sigma * np.linspace(-4, 4, 41))
    layers = [
        Line(x, bell.density(x), role=Role.FOCUS, label="N(μ, σ²)", name="bell"),
        Segments(points, 0, points, bell.density(points), label=say("heights"), name="heights"),
        Marks(points, bell.density(points), name="heights"),
        Marks(points, 0, "fulcrum", name="readings"),
    ]
    about = say("about_candidate", mu=state.mu, sigma=state.sigma, n=points.size)
    upward = Axis(0, 0.5, "p(x|μ)").up_to(bell.density(state.mu))
    return Plot(across, upward, layers, about=about, edits=("points",), name="candidate")


def likelihood_plot(along: Axis, numbers: Values) -> Plot:
    """L is drawn as a share of its peak, which no number of points can underflow."""
    mu, mle, width = numbers["mu"], numbers["mle"], numbers["width"]
    x = np.union1d(along.grid(), mle + width * np.linspace(-4, 4, 41))
    share = np.exp(-(Normal(mle, width).z_score(np.append(x, mu)) ** 2) / 2)
    layers = [
        Area(x, share[:-1], role=Role.ESTIMATE, faint=True, name="area"),
        Line(x, share[:-1], role=Role.ESTIMATE),
        Rule(x=mle, role=Role.ESTIMATE, label=say("peak", **numbers), name="peak"),
        Marks(mu, share[-1], role=Role.FOCUS, label=say("your_mu"), name="your_mu"),
    ]
    upward = Axis(0, 1.1, "L(μ)", ticks={0: "0"})
    return Plot(along, upward, layers, about=say("about_likelihood", **numbers), edits=("mu",), name="likelihood")


def scene(state: Settings) -> Scene:
    mu, sigma, points = state.mu, state.sigma, floats(state.points)
    reach = sigma if sigma > SIGMA.high else 0
    across = axis_for(POINTS, [*state.points, mu - reach, mu + reach], "x")
    candidate, along = candidate_plot(state, across), replace(across, label="μ")
    log_likelihood = float(gaussian_log_likelihood(points, mu, sigma))
    values: dict[str, float | None] = {"likelihood": exp(log_likelihood), "log_likelihood": log_likelihood}
    if not points.size:
        flat = [Rule(y=1, role=Role.ESTIMATE), Marks(mu, 1, role=Role.FOCUS), Note(mu, 1, say("tie"), rows_up=1)]
        plot = Plot(along, Axis(0, 2, "L(μ)"), flat, about=say("no_points"), edits=("mu",))
        undefined = dict.fromkeys(("mle", "area", "log_area", "width"))
        return Scene(Panels([candidate, plot]), values | undefined, [say("no_points")])

    mle, width = exact_mean(state.points), standard_error(sigma, points.size)
    log_peak, log_area = float(gaussian_log_likelihood(points, mle, sigma)), log_area_under_likelihood(points, sigma)
    values |= {"mle": mle, "area": exp(log_area), "log_area": log_area, "width": width}
    written = {"here": from_log(log_likelihood), "peak": from_log(log_peak), "area": from_log(log_area)}
    numbers = {**values, **written, "mu": mu, "sigma": sigma, "n": points.size}

    heights = Normal(mu, sigma).density(points)
    product = "product" if points.size <= 3 and heights.min() > TINY else "long_product"
    readouts = [say(key, heights=heights, **numbers) for key in (product, "result", "summary")]
    return Scene(Panels([candidate, likelihood_plot(along, numbers)]), values, readouts)


def facts() -> Values:
    return {"half_width": FIRST_WIDTH / 2, "area": exp(log_area_under_likelihood(floats(POINTS.default), 1))}


def at_peak(state: Settings, values: Values) -> bool:
    return values["mle"] is not None and abs(state.mu - values["mle"]) < 0.05 + 1e-9


def twice_as_sharp(state: Settings, values: Values) -> bool:
    return bool(state.points) and state.sigma >= 1 and values["width"] < FIRST_WIDTH / 2 + 1e-9


LESSON = Lesson(
    "likelihood",
    Settings,
    scene,
    challenges=(
        Challenge("find_peak", at_peak, {"mu": "1"}),
        Challenge(
            "large_area", lambda state, values: (values["area"] or 0) > 1 + 1e-9, {"points": "1,1.1", "sigma": "0.2"}
        ),
        Challenge("sharpen", twice_as_sharp, {"points": ",".join(["0.2,0.8,2"] * 4)}),
    ),
    source=(gaussian_log_likelihood, log_area_under_likelihood),
    facts=facts,
)
