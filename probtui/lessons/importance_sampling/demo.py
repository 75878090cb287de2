"""Importance sampling: a rare tail, reached by drawing from somewhere else and weighting each draw."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from probtui.math.distributions.real_line import Normal
from probtui.math.moments.summaries import sample_sd, standard_error
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.importance import (
    TARGET,
    effective_size,
    log_mean_square,
    log_weights,
    relative_error,
    relative_variance,
    self_normalised,
    weighted_terms,
)
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Choice, Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Cloud, Layer, Line, Marks, Role, Rug, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

RUNS = 20
MOST_DRAWN, MOST_MARKS = 2000, 150
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
N = Whole(100, 1, 1000, symbol="n", limits=(1, 100_000))


class Settings(State):
    threshold = Number(3, 0, 5, 0.1, symbol="t", limits=(-20, 20))
    shift = Number(2, -1, 8, 0.1, limits=(-20, 20))
    width = Number(1, 0.2, 2.5, 0.05, limits=(0.01, 10))
    n = N
    view = Choice("weights", ("weights", "runs"))
    seed = Seed()

    @property
    def proposal(self) -> Normal:
        return Normal(self.shift, self.width)


@lru_cache(maxsize=RUNS)
def noise(n: int, seed: int, run: int) -> Array:
    return TARGET.sample(n, generator(seed, run))


def draws_of(state: Settings, run: int = 0) -> Array:
    return state.shift + state.width * noise(state.n, state.seed, run)


def ratios_of_runs(state: Settings) -> Array:
    """Each run's estimate over the truth."""
    estimates = [weighted_terms(draws_of(state, run), state.proposal, state.threshold).mean() for run in range(RUNS)]
    return np.array(estimates) / TARGET.survival(state.threshold)


def x_axis(state: Settings) -> Axis:
    return Axis(-3, 7, "x").holding(state.threshold, state.shift + state.width * np.array([-2, 3]))


def densities_plot(state: Settings) -> Plot:
    across, draws = x_axis(state), draws_of(state)
    x = np.union1d(across.grid(121), state.shift + state.width * np.linspace(-4, 4, 41))
    q, drawn = state.proposal.density(x), draws[:MOST_DRAWN]
    beyond = np.append(state.threshold, x[x > state.threshold])
    layers = [
        Area(beyond, state.proposal.density(beyond), faint=True, name="q"),
        Rule(x=state.threshold, role=Role.CONTRAST),
        Line(x, q, role=Role.FOCUS, label=say("proposal"), name="q"),
        Line(x, TARGET.density(x), role=Role.TRUTH, label=say("target")),
        Rug(drawn[drawn <= state.threshold], role=Role.PRIOR, name="draws"),
        Rug(drawn[drawn > state.threshold], name="draws"),
    ]
    about = say("about_densities", **vars(state), hits=int(np.sum(draws > state.threshold)))
    upward = Axis(0, 0.5, say("density")).up_to(q, 0.4)
    upward = replace(upward, low=-upward.high / 7)  # A row for the draws, which the curves would hide
    return Plot(across, upward, layers, about=about, name="densities", edits=("shift",))


def powers_axis(powers: Array) -> Axis:
    """For log₁₀ of the weights, which can be too small for a float."""
    low, high = min(-6, powers.min()), max(2, powers.max())
    unit = int(round_up((high - low) / 5))
    ticks = range(math.floor(low / unit) * unit, math.ceil(high / unit) * unit + 1, unit)
    return Axis(ticks[0], ticks[-1], ticks={k: f"10{str(k).translate(RAISED)}" if k else "1" for k in ticks})


def weights_plot(state: Settings) -> Plot:
    across, draws = x_axis(state), draws_of(state)[:MOST_DRAWN]
    x, hit = np.union1d(across.grid(121), state.shift + state.width * np.linspace(-8, 8, 33)), draws > state.threshold
    curve, powers = (log_weights(at, state.proposal) / math.log(10) for at in (x, draws))
    dots = Marks if draws.size <= MOST_MARKS else Cloud
    layers: list[Layer] = [
        Rule(x=state.threshold, role=Role.CONTRAST),
        Line(x, curve, role=Role.POSTERIOR),
        dots(draws[~hit], powers[~hit], role=Role.PRIOR, label="x ≤ t"),
        dots(draws[hit], powers[hit], label="x > t"),
    ]
    about = say("about_weights", least=powers.min(), most=powers.max())
    return Plot(across, powers_axis(powers), layers, title=say("weights"), about=about, name="weights")


def runs_plot(state: Settings) -> Plot:
    ratios = ratios_of_runs(state)
    layers = [
        Rule(x=1, role=Role.TRUTH, label=say("truth")),
        Marks(ratios, np.arange(RUNS), role=Role.ESTIMATE, label=say("run")),
    ]
    about = say("about_runs", runs=RUNS, low=int(np.sum(ratios < 1)), least=ratios.min(), most=ratios.max())
    return Plot(Axis(0, 2, say("ratio")).holding(ratios), Axis(-1, RUNS, ticks={}), layers, about=about, name="runs")


def error_readout(values: Values) -> Phrase:
    error = values["relative_error"]
    if error is None or error == math.inf:
        return say("error_huge" if error is None else "error_infinite")
    return say("error", **values)


def scene(state: Settings) -> Scene:
    proposal, threshold, n, draws = state.proposal, state.threshold, state.n, draws_of(state)
    logs, terms, hit = log_weights(draws, proposal), weighted_terms(draws, proposal, threshold), draws > threshold
    spread = sample_sd(terms)
    values = {
        "estimate": float(terms.mean()),
        "reference": float(TARGET.survival(threshold)),
        "effective_n": effective_size(logs),
        "hits": int(hit.sum()),
        "hit_chance": float(proposal.survival(threshold)),
        "effective_hits": effective_size(logs[hit]),
        "self_normalised": self_normalised(logs, hit),
        "sample_standard_error": None if spread is None else standard_error(spread, n),
        "weight_variance": relative_variance(proposal),
        "relative_error": relative_error(proposal, threshold, n),
        "plain_relative_error": relative_error(TARGET, threshold, n),
    }
    numbers = {**values, **vars(state)}
    readouts = [
        *(say(key, **numbers) for key in ("estimate", "reference")),
        error_readout(values),
        *(say(key, **numbers) for key in ("effective", "effective_hits" if hit.any() else "no_hits")),
    ]
    second = weights_plot(state) if state.view == "weights" else runs_plot(state)
    return Scene(Panels([densities_plot(state), second]), values, readouts)


def facts() -> Values:
    return {"runs": RUNS, "edge": math.sqrt(0.5)}


def is_within(values: Values, share: float) -> bool:
    return values["relative_error"] is not None and values["relative_error"] < share


LESSON = Lesson(
    "importance-sampling",
    Settings,
    scene,
    challenges=(
        Challenge(
            "far_tail",
            lambda state, values: state.threshold == 4.5 and state.n <= 100 and is_within(values, 0.24),
            {"threshold": "4.5", "shift": "4.6"},
        ),
        Challenge(
            "worse_than_plain",
            lambda state, values: (
                (state.threshold, state.width) == (2, 1)
                and state.shift > 2
                and values["relative_error"] is not None
                and 1 < values["relative_error"] / values["plain_relative_error"] < 2
            ),
            {"threshold": "2", "shift": "4.7"},
        ),
        Challenge(
            "false_comfort",
            lambda state, values: (
                state.n >= 100 and values["weight_variance"] == math.inf and values["effective_n"] > 0.6 * state.n
            ),
            {"shift": "0", "width": "0.7"},
        ),
    ),
    source=(log_weights, weighted_terms, effective_size, self_normalised, log_mean_square),
    facts=facts,
    playback=sweep(N, 0.3),
)
