"""Expectation: the point where a distribution balances, and where the mean of its samples settles."""

import math
from fractions import Fraction
from random import Random

import numpy as np

from probtui.lessons.random_shares import split_total
from probtui.math.arrays import Array, log_spaced, normalised
from probtui.math.moments import expectation, running_mean
from probtui.math.random_variables import roll
from probtui.math.sampling import generator
from probtui.model.axis import Axis
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Choice, Number, Seed
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Bars, Line, Marks, Role, Rug, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.problem import Numeric, Pick, spot_the_false_claim
from probtui.model.state import State

N = Number("n", 100, 1, 10_000, symbol="n", whole=True, limits=(1, 1_000_000))
CONTROLS = (
    N,
    Numbers("weights", (1.0,) * 6, 0, 20, 1, limits=(0, 1e12), weights=True),
    Choice("f", "x", ("x", "square"), symbol="f"),
    Seed(),
)


def written(probability: float) -> float | str:
    """A short fraction where decimals would be cut off, so that the sum on screen is true: 1/6, not 0.167."""
    fraction = Fraction(probability).limit_denominator(99)
    exact = math.isclose(fraction, probability, rel_tol=1e-14)
    return str(fraction) if exact and 1000 % fraction.denominator else probability


def weighted_sum(outcomes: Array, probabilities: Array) -> Phrase:
    terms = [
        say("term", p=written(float(p)), value=int(value))
        for p, value in zip(probabilities, outcomes, strict=True)
        if p
    ]
    return say("sum", terms=terms if len(terms) <= 3 else [*terms[:2], "…", terms[-1]])


def balance_plot(outcomes: Array, sample: Array, numbers: Values) -> Plot:
    probabilities, centre = numbers["probabilities"], numbers["expectation"]
    top = next((height for height in (0.3, 0.6) if probabilities.max() <= 0.85 * height), 1.0)
    pad = 0.1 * (outcomes[-1] - 1) + 0.2
    across = Axis(1 - pad, outcomes[-1] + pad, numbers["name"].lower(), ticks={x: str(x) for x in outcomes.tolist()})
    # The room below zero holds the beam, and under it the fulcrum among the ticks.
    upward = Axis(-0.2 * top, top, say("probability"), ticks={top * part: f"{top * part:g}" for part in (0.5, 1)})
    layers = [
        Area([across.low, across.high], 0, base=upward.low / 2, faint=True, role=Role.PRIOR),
        Bars(outcomes, probabilities, role=Role.TRUTH),
        Rug(sample),
        Marks(outcomes, numbers["sample_shares"], label=say("shares")),
        Marks(centre, upward.low, "fulcrum", role=Role.TRUTH, label=f"E[{numbers['name']}]"),
    ]
    return Plot(across, upward, layers, about=say("about_balance", **numbers))


def settling_plot(outcomes: Array, means: Array, numbers: Values) -> Plot:
    counts = log_spaced(means.size, 300)
    layers = [
        Rule(y=numbers["expectation"], role=Role.TRUTH, label=f"E[{numbers['name']}]"),
        Line(counts, means[counts - 1], role=Role.ESTIMATE),
        Marks(means.size, means[-1], role=Role.FOCUS, label=say("now")),
    ]
    across = Axis(N.low, N.high, "n", log=True).holding(means.size)
    upward = Axis(1, float(outcomes[-1]), say("running_mean"))
    return Plot(across, upward, layers, about=say("about_settling", first=float(means[0]), **numbers), edits=("n",))


def scene(state: State) -> Scene:
    probabilities, power = normalised(state.weights), 2 if state.f == "square" else 1
    faces = np.arange(1, probabilities.size + 1)
    outcomes, rolls = faces**power, roll(probabilities, state.n, generator(state.seed))
    means, mean_face = running_mean(rolls**power), expectation(faces, probabilities)
    values = {
        "expectation": expectation(outcomes, probabilities),
        "sample_mean": float(means[-1]),
        "f_of_mean": mean_face**power,
        "probabilities": probabilities,
        "sample_shares": np.bincount(rolls - 1, minlength=faces.size) / state.n,
    }
    name = "X²" if state.f == "square" else "X"
    numbers = {**values, "name": name, "n": state.n, "outcomes": outcomes.tolist(), "total": int(np.sum(rolls**power))}
    readouts = [
        say("definition", name=name, term=name.lower()),
        weighted_sum(outcomes, probabilities),
        say("result", **numbers),
        say("sample_here", **numbers),
    ]
    if state.f == "square":
        readouts.append(say("square_of_mean", mean=mean_face, **numbers))
    picture = Panels([balance_plot(outcomes, rolls[:2000] ** power, numbers), settling_plot(outcomes, means, numbers)])
    return Scene(picture, values, readouts)


def facts() -> Values:
    faces, fair = np.arange(1, 7), normalised(np.ones(6))
    mean = expectation(faces, fair)
    return {"mean": mean, "mean_squared": mean**2, "mean_square": expectation(faces**2, fair)}


def spinner(rng: Random, sides: int) -> tuple[tuple[float, ...], Array]:
    """Weights that total 10, and their probabilities."""
    weights = np.array(split_total(rng, 10, sides))
    return tuple(map(float, weights)), weights / 10


def loaded_die(rng: Random) -> Numeric:
    weights, p = spinner(rng, 4)
    faces = np.arange(1, 5)
    answer = expectation(faces, p)
    return Numeric(
        {"p": p.tolist(), "terms": (faces * p).tolist()},
        answer,
        mistakes={"unweighted": float(faces.mean()), "divided": answer / 4},
        demo={"weights": weights},
    )


def mean_square(rng: Random) -> Numeric:
    weights, p = spinner(rng, 3)
    faces = np.arange(1, 4)
    return Numeric(
        {"p": p.tolist(), "terms": (faces**2 * p).tolist()},
        expectation(faces**2, p),
        mistakes={"squared_mean": expectation(faces, p) ** 2, "squared_p": expectation(faces**2, p**2)},
        demo={"weights": weights, "f": "square"},
    )


def linearity(rng: Random) -> Pick:
    mean_x, mean_y = rng.sample(range(2, 9), 2)
    a, b = rng.randint(2, 5), rng.randint(2, 9)
    numbers = {"mean_x": mean_x, "mean_y": mean_y, "a": a, "b": b, "result": a * mean_x - mean_y + b}
    return Pick(numbers, "linear", ["linear", "product", "square", "ratio"])


def has_settled(state: State, values: Values) -> bool:
    return state.n >= 1000 and abs(values["sample_mean"] - values["expectation"]) < 0.05


def outweighs_favourite(state: State, values: Values) -> bool:
    return state.f == "x" and state.weights[0] > max(state.weights[1:]) and values["expectation"] > 3.5 + 1e-9


LESSON = Lesson(
    "expectation",
    CONTROLS,
    scene,
    challenges=(
        Challenge("settle", has_settled, {"n": "10000"}),
        Challenge("leverage", outweighs_favourite, {"weights": "4,0,0,3,3,3"}),
        Challenge(
            "no_gap",
            lambda state, values: state.f == "square" and sum(map(bool, state.weights)) == 1,
            {"f": "square", "weights": "0,0,1,0,0,0"},
        ),
    ),
    problems={
        "loaded_die": loaded_die,
        "mean_square": mean_square,
        "linearity": linearity,
        "false_claim": spot_the_false_claim(
            true=["impossible_value", "dependent_sum", "indicator", "random_mean"],
            false=["most_likely", "only_independent", "every_roll"],
        ),
    },
    source=(expectation, roll, running_mean),
    facts=facts,
    playback=sweep(N, 0.25),
)
