"""The law of large numbers: running means close in on μ, at least as fast as Chebyshev promises."""

from functools import lru_cache
from random import Random

import numpy as np

from probtui.math.arrays import Array
from probtui.math.large_numbers import chebyshev_bound, is_outside, worst_from_here
from probtui.math.moments import running_mean
from probtui.math.sampling import generator
from probtui.math.sources import SOURCES
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Choice, Number, Seed
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.problem import Numeric, spot_the_false_claim
from probtui.model.state import State

RUNS, DRAWN = 100, 8
REACH = {"coin": 0.5, "die": 1.5, "exponential": 1, "cauchy": 4}

N = Number("n", 100, 1, 1000, symbol="n", whole=True, limits=(1, 100_000))
CONTROLS = (
    N,
    Number("epsilon", 0.1, 0.01, 1, symbol="ε", limits=(1e-6, 1e6)),
    Choice("source", "coin", tuple(SOURCES)),
    Seed(),
)


def centre_of(source: str) -> float:
    mean = SOURCES[source].mean
    return SOURCES[source].median if mean is None else mean


@lru_cache(maxsize=8)
def simulate(source: str, seed: int, steps: tuple[int, ...]) -> tuple[Array, Array]:
    """At these steps of each run: its mean, and the furthest that it strays from there to the last step."""
    kept, means, worst = np.array(steps) - 1, [], []
    for run in range(RUNS):
        path = running_mean(SOURCES[source].sample(steps[-1], generator(seed, run)))
        means.append(path[kept])
        worst.append(worst_from_here(np.abs(path - centre_of(source)))[kept])
    return np.array(means), np.array(worst)


def scene(state: State) -> Scene:
    n, epsilon, centre, variance = state.n, state.epsilon, centre_of(state.source), SOURCES[state.source].variance
    horizon = round(round_up(2 * max(n, N.high)))
    steps = np.union1d(np.geomspace(1, horizon, 70).round(), [*N.stops, n]).astype(int)
    means, worst = simulate(state.source, state.seed, tuple(steps.tolist()))
    now = int(np.searchsorted(steps, n))
    outside, later = is_outside(np.abs(means - centre), epsilon), is_outside(worst, epsilon).mean(axis=0)
    values = {
        "chebyshev_bound": None if variance is None else float(chebyshev_bound(variance, n, epsilon)),
        "fraction_outside": float(outside[:, now].mean()),
        "fraction_outside_from_n": float(later[now]),
        "mean": SOURCES[state.source].mean,
        "horizon": horizon,
    }
    numbers = {**values, "n": n, "epsilon": epsilon, "centre": centre, "runs": RUNS, "variance": variance}
    # Near the horizon, runs would seem to settle only because the simulation stops.
    across = Axis(1, horizon / 2, "n", log=True)
    reach = max(REACH[state.source], epsilon)
    paths = Plot(
        across,
        Axis(centre - reach, centre + reach, say("running_mean")),
        [
            Area([1, horizon], centre + epsilon, centre - epsilon, faint=True, role=Role.TRUTH, label="±ε"),
            Line(steps[: now + 1], means[:DRAWN, : now + 1]),
            Marks(n, means[~outside[:, now], now]),
            Marks(n, means[outside[:, now], now], "cross", role=Role.CONTRAST, label=say("outside")),
        ],
        about=say("about_paths", drawn=DRAWN, **numbers),
        edits=("n",),
    )
    layers: list[Layer] = [
        Rule(x=n, role=Role.FOCUS),
        Line(steps, later, role=Role.POSTERIOR, label=say("from_n")),
        Line(steps, outside.mean(axis=0), role=Role.CONTRAST, label=say("at_n")),
    ]
    if variance is None:
        formula = [say("no_mean")]
    else:
        layers.append(Line(steps, chebyshev_bound(variance, steps, epsilon), role=Role.TRUTH, label=say("bound")))
        raw = variance / (n * epsilon**2)
        formula = [say("bound_formula"), say("bound_capped" if raw > 1 + 1e-12 else "bound_here", raw=raw, **numbers)]
    shares = Plot(across, Axis(0, 1, say("share")), layers, about=say("about_shares", **numbers), edits=("n",))
    return Scene(Panels([paths, shares]), values, [*formula, say("counted", **numbers)])


def facts() -> Values:
    return {"runs": RUNS, "drawn": DRAWN}


def bound_the_miss(rng: Random) -> Numeric:
    sigma, n, epsilon = rng.choice([2, 3, 4, 5]), rng.choice([200, 400, 500, 1000]), rng.choice([0.4, 0.5, 2])
    bound = float(chebyshev_bound(sigma**2, n, epsilon))
    return Numeric(
        {"sigma": sigma, "variance": sigma**2, "n": n, "epsilon": epsilon},
        bound,
        mistakes={"sd": bound / sigma, "unsquared": bound * epsilon, "inside": 1 - bound},
    )


def tosses_needed(rng: Random) -> Numeric:
    epsilon, risk = rng.choice([0.1, 0.05, 0.02, 0.01]), rng.choice([0.25, 0.2, 0.1, 0.05])
    n = round(0.25 / (risk * epsilon**2))
    return Numeric(
        {"epsilon": epsilon, "risk": risk},
        n,
        mistakes={"sd": 2 * n, "unsquared": n * epsilon, "no_risk": n * risk},
        exact=True,
        demo={"n": n, "epsilon": epsilon},
    )


def after_a_streak(rng: Random) -> Numeric:
    first, more = rng.choice([10, 20]), rng.choice([30, 40, 80, 180])
    heads = first - rng.randint(0, 3)
    return Numeric(
        {"first": first, "heads": heads, "more": more, "total": first + more},
        (heads + more / 2) / (first + more),
        mistakes={"compensated": 0.5, "persisted": heads / first, "unweighted": (heads / first + 0.5) / 2},
    )


LESSON = Lesson(
    "large-numbers",
    CONTROLS,
    scene,
    challenges=(
        Challenge(
            "guarantee",
            lambda state, values: state.epsilon <= 0.1 and (values["chebyshev_bound"] or 1) <= 0.05 + 1e-12,
            {"n": "500"},
        ),
        Challenge(
            "says_nothing",
            lambda state, values: values["chebyshev_bound"] == 1 and values["fraction_outside"] < 0.5,
            {"n": "20"},
        ),
        Challenge(
            "never_settles",
            lambda state, values: state.n >= 1000 and state.epsilon >= 0.5 and values["fraction_outside"] > 0.5,
            {"source": "cauchy", "epsilon": "0.5", "n": "1000"},
        ),
    ),
    problems={
        "bound_the_miss": bound_the_miss,
        "tosses_needed": tosses_needed,
        "after_a_streak": after_a_streak,
        "false_claim": spot_the_false_claim(
            true=["loose", "strong_implies_weak", "count_drifts", "quarter"], false=["due", "any_source", "monotone"]
        ),
    },
    source=(running_mean, chebyshev_bound, is_outside, worst_from_here),
    facts=facts,
    playback=sweep(N, 0.25),
)
