"""Expectation: the point where a distribution balances, and where the mean of its samples settles."""

import math
from fractions import Fraction

import numpy as np

from probtui.math.distributions.random_variables import roll
from probtui.math.moments.summaries import expectation, running_mean
from probtui.math.moments.tents import Tents, spread_out
from probtui.math.numerics.arrays import Array, log_spaced, normalised
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis, round_up
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Choice, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Role, Rug, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, Words, say
from probtui.model.state import State

N = Whole(100, 1, 10_000, symbol="n", limits=(1, 1_000_000))


class Settings(State):
    n = N
    weights = Numbers((1.0,) * 6, 0, 20, 1, limits=(0, 1e12), weights=True)
    f = Choice("x", ("x", "square"), symbol="f")
    variable = Choice("die", ("die", "density"))
    seed = Seed()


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


def beam(across: Axis, upward: Axis, pivot: float, label: Words) -> list[Layer]:
    """The room below zero holds the beam, and under it the fulcrum."""
    return [
        Area([across.low, across.high], 0, base=upward.low / 2, faint=True, role=Role.PRIOR),
        Marks(pivot, upward.low, "fulcrum", role=Role.TRUTH, label=label, name="fulcrum"),
    ]


def height_axis(top: float, label: Words) -> Axis:
    return Axis(-0.2 * top, top, label, ticks={top * part: f"{top * part:g}" for part in (0.5, 1)})


def balance_plot(outcomes: Array, sample: Array, numbers: Values) -> Plot:
    probabilities, centre = numbers["probabilities"], numbers["expectation"]
    top = next((height for height in (0.3, 0.6) if probabilities.max() <= 0.85 * height), 1.0)
    pad = 0.1 * (outcomes[-1] - 1) + 0.2
    across = Axis(1 - pad, outcomes[-1] + pad, numbers["name"].lower(), ticks={x: str(x) for x in outcomes.tolist()})
    upward = height_axis(top, say("probability"))
    layers = [
        Bars(outcomes, probabilities, role=Role.TRUTH),
        Rug(sample, name="rolls"),
        Marks(outcomes, numbers["sample_shares"], label=say("shares"), name="rolls"),
        *beam(across, upward, centre, f"E[{numbers['name']}]"),
    ]
    return Plot(across, upward, layers, about=say("about_balance", **numbers), name="balance")


def density_plot(tents: Tents, power: int, sample: Array, numbers: Values) -> Plot:
    x = np.linspace(0, tents.end, 10 * tents.end + 1) ** power
    density = tents.density_of_square(x) if power == 2 else tents.density(x)
    across, upward = Axis(0, x[-1], numbers["name"].lower()), height_axis(round_up(density.max()), say("density"))
    layers = [
        Area(x, density, role=Role.TRUTH),
        Rug(sample, label=say("draws")),
        *beam(across, upward, numbers["expectation"], f"E[{numbers['name']}]"),
    ]
    return Plot(across, upward, layers, about=say("about_density", end=x[-1], **numbers), name="balance")


def settling_plot(span: Array, means: Array, numbers: Values) -> Plot:
    counts = log_spaced(means.size, 300)
    layers = [
        Rule(y=numbers["expectation"], role=Role.TRUTH, label=f"E[{numbers['name']}]", name="target"),
        Line(counts, means[counts - 1], role=Role.ESTIMATE),
        Marks(means.size, means[-1], role=Role.FOCUS, label=say("now"), name="now"),
    ]
    across = Axis(N.low, N.high, "n", log=True).holding(means.size)
    upward = Axis(float(span[0]), float(span[-1]), say("running_mean"))
    about = say("about_settling", first=float(means[0]), **numbers)
    return Plot(across, upward, layers, about=about, edits=("n",), name="settling")


def scene(state: Settings) -> Scene:
    probabilities, power = normalised(state.weights), 2 if state.f == "square" else 1
    faces, tents, is_die = np.arange(1, probabilities.size + 1), Tents(probabilities), state.variable == "die"
    outcomes, rolls = faces**power, roll(probabilities, state.n, generator(state.seed))
    sample = (rolls if is_die else spread_out(rolls, generator(state.seed, 1))) ** power
    means, mean_face = running_mean(sample), expectation(faces, probabilities)
    values = {
        "expectation": expectation(outcomes, probabilities) if is_die or power == 1 else tents.mean_square,
        "sample_mean": float(means[-1]),
        "f_of_mean": mean_face**power,
        "probabilities": probabilities,
        "sample_shares": np.bincount(rolls - 1, minlength=faces.size) / state.n if is_die else None,
    }
    name = "X²" if state.f == "square" else "X"
    numbers = {**values, "name": name, "n": state.n, "outcomes": outcomes.tolist()}
    result = say("result", **numbers)
    if is_die:
        balance, span = balance_plot(outcomes, sample[:2000], numbers), outcomes
        readouts = [say("definition", name=name, term=name.lower()), weighted_sum(outcomes, probabilities), result]
        readouts.append(say("sample_here", total=int(sample.sum()), **numbers))
    else:
        balance, span = density_plot(tents, power, sample[:2000], numbers), np.array([0, tents.end**power])
        readouts = [say("integral", name=name, term=name.lower()), result, say("sample_only", **numbers)]
    if state.f == "square":
        readouts.append(say("square_of_mean", mean=mean_face, **numbers))
    return Scene(Panels([balance, settling_plot(span, means, numbers)]), values, readouts)


def facts() -> Values:
    faces, fair = np.arange(1, 7), normalised(np.ones(6))
    mean = expectation(faces, fair)
    return {"mean": mean, "mean_squared": mean**2, "mean_square": expectation(faces**2, fair)}


def has_settled(state: Settings, values: Values) -> bool:
    is_loaded = state.f == "x" and values["expectation"] >= 5
    return is_loaded and state.n >= 1000 and abs(values["sample_mean"] - values["expectation"]) < 0.05


def outweighs_favourite(state: Settings, values: Values) -> bool:
    return state.f == "x" and state.weights[0] > max(state.weights[1:]) and values["expectation"] > 3.5 + 1e-9


def has_no_gap(state: Settings, _values: Values) -> bool:
    return (state.variable, state.f) == ("die", "square") and sum(map(bool, state.weights)) == 1


LESSON = Lesson(
    "expectation",
    Settings,
    scene,
    challenges=(
        Challenge("settle", has_settled, {"weights": "1,1,1,1,1,10", "n": "10000"}),
        Challenge("leverage", outweighs_favourite, {"weights": "4,0,0,3,3,3"}),
        Challenge("no_gap", has_no_gap, {"f": "square", "weights": "0,0,1,0,0,0"}),
    ),
    source=(expectation, roll, running_mean),
    facts=facts,
    playback=sweep(N, 0.25),
)
