"""The law of large numbers: running means close in on μ, at least as fast as Chebyshev promises."""

from functools import lru_cache

import numpy as np

from probtui.math.moments.summaries import running_mean
from probtui.math.numerics.arrays import Array, log_spaced
from probtui.math.sampling.limit_theorems import (
    SOURCES,
    centre_of,
    chebyshev_bound,
    is_outside,
    running_means,
    worst_from_here,
)
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Choice, Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

RUNS, DRAWN = 100, 5
REACH = {"coin": 0.5, "die": 1.5, "exponential": 1, "cauchy": 4}

N = Whole(100, 1, 1000, symbol="n", limits=(1, 100_000))


class Settings(State):
    n = N
    epsilon = Number(0.1, 0.01, 1, symbol="ε", limits=(1e-6, 1e6))
    source = Choice("coin", tuple(SOURCES))
    seed = Seed()


@lru_cache(maxsize=8)
def simulate(source: str, steps: tuple[int, ...], seed: int) -> tuple[Array, Array]:
    return running_means(SOURCES[source], RUNS, steps, seed)


def round_steps(horizon: int) -> list[int]:
    """1, 2, 5, 10, 20, … Between them a coin's share outside zigzags, which would hide the trend."""
    return [step for power in range(7) for lead in (1, 2, 5) if (step := lead * 10**power) <= horizon]


def paths_plot(state: Settings, across: Axis, steps: Array, means: Array, about: Phrase) -> Plot:
    """`steps` and `means` end at n."""
    centre, epsilon, last = centre_of(SOURCES[state.source]), state.epsilon, means[:, -1]
    reach, outside = max(REACH[state.source], epsilon), is_outside(np.abs(last - centre), epsilon)
    top, bottom = centre + epsilon, centre - epsilon
    layers = [
        Area([1, across.high], top, bottom, faint=True, role=Role.TRUTH, label=say("band"), name="band"),
        Line(steps, means[0], name="first"),
        Line(steps, means[1:DRAWN], name="others"),
        Marks(state.n, last[outside], "cross", role=Role.CONTRAST, label=say("outside"), name="ends"),
        Marks(state.n, last[~outside], name="ends"),  # Last, or a few crosses would hide the many inside
    ]
    upward = Axis(centre - reach, centre + reach, say("running_mean"))
    return Plot(across, upward, layers, about=about, edits=("n",), name="paths")


def shares_plot(state: Settings, across: Axis, steps: Array, now: Array, later: Array, about: Phrase) -> Plot:
    layers: list[Layer] = [
        Rule(x=state.n, role=Role.FOCUS),
        Line(steps, now, role=Role.CONTRAST, label=say("now"), name="now"),
        Line(steps, later, role=Role.POSTERIOR, label=say("now_or_later"), name="later"),
    ]
    if (variance := SOURCES[state.source].variance) is not None:
        sizes = across.grid(61)
        bound = chebyshev_bound(variance, sizes, state.epsilon)
        named = int(np.argmin(np.abs(bound - 0.8)))
        layers += [
            Line(sizes, bound, role=Role.TRUTH),
            Note(1.3 * sizes[named], min(bound[named] + 0.1, 0.9), say("bound"), "left", role=Role.TRUTH),
        ]
    upward = Axis(0, 1, say("share"), ticks={0: "0%", 0.5: "50%", 1: "100%"})
    return Plot(across, upward, layers, about=about, edits=("n",), name="shares")


def bound_readouts(variance: float | None, numbers: Values) -> list[Phrase]:
    if variance is None:
        return [say("no_mean")]
    raw = variance / (numbers["n"] * numbers["epsilon"] ** 2)
    working = "bound_capped" if raw > 1 + 1e-12 else "bound_here"
    return [say("bound_formula"), say(working, variance=variance, raw=raw, **numbers)]


def scene(state: Settings) -> Scene:
    n, epsilon, source = state.n, state.epsilon, SOURCES[state.source]
    centre, variance = centre_of(source), source.variance
    horizon = round(round_up(2 * max(n, N.high)))
    steps = np.union1d(log_spaced(horizon, 50), [*N.stops, *round_steps(horizon), n])
    means, worst = simulate(state.source, tuple(steps.tolist()), state.seed)
    now, later = (is_outside(distances, epsilon).mean(axis=0) for distances in (np.abs(means - centre), worst))
    values = {
        "chebyshev_bound": None if variance is None else float(chebyshev_bound(variance, n, epsilon)),
        "fraction_outside": now[steps == n].item(),
        "fraction_outside_from_n": later[steps == n].item(),
        "mean": source.mean,
        "horizon": horizon,
    }
    numbers = {**values, "n": n, "epsilon": epsilon, "centre": centre, "runs": RUNS, "drawn": DRAWN}
    # Near the horizon, runs would seem to settle only because the simulation stops.
    whole, from_ten = (Axis(first, horizon / 2, "n", log=True).holding([n]) for first in (1, 10))
    past, counted = steps <= n, np.isin(steps, [*round_steps(horizon), n])
    paths = paths_plot(state, whole, steps[past], means[:, past], say("about_paths", **numbers))
    shares = shares_plot(state, from_ten, steps[counted], now[counted], later[counted], say("about_shares", **numbers))
    return Scene(Panels([paths, shares]), values, [*bound_readouts(variance, numbers), say("counted", **numbers)])


def facts() -> Values:
    return {"runs": RUNS, "drawn": DRAWN}


LESSON = Lesson(
    "large-numbers",
    Settings,
    scene,
    challenges=(
        Challenge(
            "guarantee",
            lambda state, values: state.epsilon == 0.1 and values["chebyshev_bound"] == 0.05,
            {"n": "500"},
        ),
        Challenge(
            "says_nothing",
            lambda state, values: values["chebyshev_bound"] == 1 and values["fraction_outside"] < 0.5,
            {"n": "20"},
        ),
        Challenge(
            "never_settles",
            lambda state, values: state.n >= 500 and state.epsilon == 0.5 and values["fraction_outside"] > 0.5,
            {"source": "cauchy", "epsilon": "0.5", "n": "500"},
        ),
    ),
    source=(running_mean, chebyshev_bound, is_outside, worst_from_here),
    facts=facts,
    playback=sweep(N, 0.25),
)
