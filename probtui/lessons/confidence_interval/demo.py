"""Confidence intervals: the level is the long-run success rate of a procedure."""

import math
from functools import lru_cache

import numpy as np

from probtui.math.distributions.real_line import Normal
from probtui.math.moments.summaries import running_mean, standard_error
from probtui.math.numerics.arrays import Array, log_spaced
from probtui.math.sampling.limit_theorems import MOST_DRAWS, sample_blocks
from probtui.math.uncertainty.mean_intervals import covers, critical_t, critical_z, means_and_errors
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Line, Marks, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.state import State

POPULATION = Normal(170, 10)
SHOWN = 20

N = Whole(10, 2, 100, symbol="n", limits=(2, 100_000))
REPEATS = Whole(SHOWN, 1, 5000, limits=(1, 100_000), bounds=lambda state: (1, MOST_DRAWS // state.n))


class Settings(State):
    level = Number(0.95, 0.5, 0.99, 0.01, limits=(0.001, 0.999999))
    n = N
    repeats = REPEATS
    seed = Seed(default=1)


@lru_cache(maxsize=8)
def simulate(n: int, repeats: int, seed: int) -> Array:
    """The samples' means in one row, and their estimated standard errors in another."""
    return np.hstack([means_and_errors(block) for block in sample_blocks(POPULATION, n, repeats, seed)])


def reach_for(n: int) -> float:
    """The axis holds still, except where the intervals would all overflow it or shrink to specks."""
    return 16 if 5 <= n <= N.high else round_up(2 * critical_t(0.95, n) * standard_error(POPULATION.sigma, n))


def intervals_plot(means: Array, margins: Array, hits: Array, reach: float) -> Plot:
    places = np.arange(1, hits.size + 1)[-SHOWN:]
    means, margins, hits, mu = means[-SHOWN:], margins[-SHOWN:], hits[-SHOWN:], POPULATION.mu
    low, high = means - margins, means + margins
    layers = [
        # A rule would be up to half a row out, and could cross an interval that just misses.
        Segments(places[0] - 1, mu, places[0] + SHOWN, mu, role=Role.TRUTH, label=say("truth")),
        Segments(places[hits], low[hits], places[hits], high[hits], label=say("hit")),
        Segments(places[~hits], low[~hits], places[~hits], high[~hits], role=Role.CONTRAST),
        Marks(places[~hits], means[~hits], "cross", role=Role.CONTRAST, label=say("miss")),
    ]
    first = int(places[0])
    return Plot(
        Axis(first - 1, first + SHOWN, say("sample"), whole=True),
        Axis(mu - 1.01 * reach, mu + 0.99 * reach),  # Off centre, or μ could fall between two rows
        layers,
        title=say("intervals" if first == 1 else "latest", count=hits.size),
        about=say("about_intervals", count=hits.size, mu=mu, misses=int(np.sum(~hits)), width=2 * margins.mean()),
        name="intervals",
    )


def coverage_plot(hits: Array, level: float) -> Plot:
    counts = log_spaced(hits.size, 200)
    running = running_mean(hits)[counts - 1]
    layers = [
        Rule(y=level, role=Role.FOCUS, label=say("target")),
        Line(counts, running, role=Role.ESTIMATE),
        Marks(hits.size, running[-1], role=Role.ESTIMATE),
    ]
    floor = 0.4 if level >= 0.5 and running[-1] >= 0.4 else 0
    return Plot(
        Axis(1, 10_000, say("controls.repeats"), log=True).holding(hits.size),
        Axis(floor, 1, say("so_far")),
        layers,
        about=say("about_coverage", repeats=hits.size, coverage=running[-1], level=level),
        name="coverage",
    )


def scene(state: Settings) -> Scene:
    level, n, repeats = state.level, state.n, state.repeats
    means, errors = simulate(n, repeats, state.seed)
    t, z = critical_t(level, n), critical_z(level)
    hits, margins = covers(means, errors, t, POPULATION.mu), t * errors
    low, high = float(means[-1] - margins[-1]), float(means[-1] + margins[-1])
    values = {
        "coverage": float(hits.mean()),
        "misses": int(np.sum(~hits)),
        "critical_t": t,
        "mean_width": float(2 * margins.mean()),
        "coverage_with_z": float(covers(means, errors, z, POPULATION.mu).mean()),
        "sample_mean": float(means[-1]),
        "sample_sd": float(errors[-1] * math.sqrt(n)),
        "interval": [low, high],
    }
    numbers = {**values, "level": level, "n": n, "repeats": repeats, "hits": int(hits.sum()), "z": z}
    readouts = [
        say("formula", **numbers),
        say("holds" if hits[-1] else "misses", low=low, high=high),
        *(say(key, **numbers) for key in ("coverage", "width", "with_z")),
    ]
    figures = [intervals_plot(means, margins, hits, reach_for(n)), coverage_plot(hits, level)]
    return Scene(Panels(figures, "across", (2, 1)), values, readouts)


def facts() -> Values:
    multipliers = {"z": critical_z(0.95), "t_10": critical_t(0.95, 10)}
    return {"mu": POPULATION.mu, "sigma": POPULATION.sigma, "shown": SHOWN, **multipliers}


LESSON = Lesson(
    "confidence-interval",
    Settings,
    scene,
    challenges=(
        Challenge(
            "many_misses",
            lambda state, values: state.repeats >= 1000 and 0.78 <= values["coverage"] <= 0.82,
            {"repeats": "1000", "level": "0.8"},
        ),
        Challenge(
            "narrow",
            lambda state, values: state.level == 0.95 and state.repeats >= SHOWN and 5 <= values["mean_width"] <= 6,
            {"n": "50"},
        ),
        Challenge(
            "shortcut",
            lambda state, values: (
                state.level == 0.95 and state.repeats >= 1000 and 0.75 <= values["coverage_with_z"] <= 0.85
            ),
            {"repeats": "1000", "n": "3"},
        ),
    ),
    source=(critical_t, means_and_errors, covers),
    facts=facts,
    playback=sweep(REPEATS, 0.3),
)
