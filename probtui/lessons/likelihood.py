"""Likelihood: hold the data still, move the parameter, and multiply the densities."""

import math
from dataclasses import replace
from random import Random

import numpy as np

from probtui.lessons.points_axis import axis_for
from probtui.math.arrays import floats
from probtui.math.distributions import Normal
from probtui.math.likelihood import bernoulli_log_likelihood, gaussian_log_likelihood, log_area_under_likelihood
from probtui.math.moments import standard_error
from probtui.math.rational import exact_mean
from probtui.math.underflow import LARGEST_LOG, TINY, exp
from probtui.model.axis import Axis
from probtui.model.cell_controls import Points
from probtui.model.controls import Number
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.problem import Numeric, Pick, spot_the_false_claim
from probtui.model.state import State

POINTS = Points("points", (0.2, 0.8, 2.0), -4, 4, 0.1)
SIGMA = Number("sigma", 1, 0.2, 3, 0.1, symbol="σ", limits=(1e-6, 1e9))
CONTROLS = (Number("mu", 0, -4, 4, 0.1, symbol="μ", limits=POINTS.limits), POINTS, SIGMA)
FIRST_WIDTH = standard_error(SIGMA.default, len(POINTS.default))


def from_log(log_value: float) -> Phrase:
    if abs(log_value) < LARGEST_LOG:
        return say("number", value=math.exp(log_value))
    return say("beyond_floats", value=log_value)


def candidate_plot(state: State, across: Axis) -> Plot:
    bell, points = Normal(state.mu, state.sigma), floats(state.points)
    x = np.union1d(across.grid(), state.mu + state.sigma * np.linspace(-4, 4, 41))
    layers = [
        Line(x, bell.density(x), role=Role.FOCUS, label="N(μ, σ²)"),
        Segments(points, 0, points, bell.density(points), label=say("heights")),
        Marks(points, bell.density(points)),
    ]
    about = say("about_candidate", mu=state.mu, sigma=state.sigma, n=points.size)
    return Plot(across, Axis(0, 0.5, "p(x|μ)").up_to(bell.density(state.mu)), layers, about=about, edits=("points",))


def likelihood_plot(along: Axis, numbers: Values) -> Plot:
    """L is drawn as a share of its peak, which no number of points can underflow."""
    mu, mle, width = numbers["mu"], numbers["mle"], numbers["width"]
    x = np.union1d(along.grid(), mle + width * np.linspace(-4, 4, 41))
    share = np.exp(-(Normal(mle, width).z_score(np.append(x, mu)) ** 2) / 2)
    layers = [
        Area(x, share[:-1], role=Role.ESTIMATE, faint=True),
        Line(x, share[:-1], role=Role.ESTIMATE),
        Rule(x=mle, role=Role.ESTIMATE, label=say("peak", **numbers)),
        Marks(mu, share[-1], role=Role.FOCUS, label=say("your_mu")),
    ]
    upward = Axis(0, 1.1, "L(μ)", ticks={0: "0"})
    return Plot(along, upward, layers, about=say("about_likelihood", **numbers), edits=("mu",))


def scene(state: State) -> Scene:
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


def coin_sequence(rng: Random) -> Numeric:
    theta, heads, tails = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]), rng.randint(1, 3), rng.randint(1, 2)
    tosses, other = rng.sample("H" * heads + "T" * tails, heads + tails), round(1 - theta, 1)
    answer = exp(float(bernoulli_log_likelihood(heads, tails, theta)))
    factors = [theta if toss == "H" else other for toss in tosses]
    return Numeric(
        {"theta": theta, "other": other, "tosses": tosses, "factors": factors},
        answer,
        mistakes={"added": sum(factors), "any_order": math.comb(len(tosses), heads) * answer, "heads": theta**heads},
    )


def compare_means(rng: Random) -> Numeric:
    points, sigma = sorted(rng.sample(range(-3, 4), 3)), rng.choice([1, 2])
    first, second = rng.sample(range(-2, 3), 2)
    gap = -float(np.diff(gaussian_log_likelihood(points, [first, second], sigma))[0])
    squares = {
        name: [(x - mu) ** 2 for x in points] for name, mu in (("first_squares", first), ("second_squares", second))
    }
    return Numeric(
        {"points": points, "sigma": sigma, "first": first, "second": second, **squares},
        gap,
        mistakes={"sign": -gap, "no_half": 2 * gap},
        demo={"points": tuple(map(float, points)), "sigma": sigma, "mu": first},
    )


def predict_copies(rng: Random) -> Pick:
    points = tuple(map(float, sorted(rng.sample(range(-3, 4), 3))))
    return Pick({"points": points}, "narrower", ["narrower", "same", "wider", "moves"], demo={"points": points})


def at_peak(state: State, values: Values) -> bool:
    return values["mle"] is not None and abs(state.mu - values["mle"]) < 0.05 + 1e-9


def twice_as_sharp(state: State, values: Values) -> bool:
    return bool(state.points) and state.sigma >= 1 and values["width"] < FIRST_WIDTH / 2 + 1e-9


LESSON = Lesson(
    "likelihood",
    CONTROLS,
    scene,
    challenges=(
        Challenge("find_peak", at_peak, {"mu": "1"}),
        Challenge(
            "large_area", lambda state, values: (values["area"] or 0) > 1 + 1e-9, {"points": "1,1.1", "sigma": "0.2"}
        ),
        Challenge("sharpen", twice_as_sharp, {"points": ",".join(["0.2,0.8,2"] * 4)}),
    ),
    problems={
        "coin_sequence": coin_sequence,
        "compare_means": compare_means,
        "predict_copies": predict_copies,
        "false_claim": spot_the_false_claim(
            true=["data_fixed", "above_one", "ratios", "product"], false=["area_one", "probability_of_mu"]
        ),
    },
    source=(gaussian_log_likelihood, log_area_under_likelihood),
    facts=facts,
)
