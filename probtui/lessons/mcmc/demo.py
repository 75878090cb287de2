"""MCMC: a walk that only compares heights spends its time in proportion to the density."""

from functools import lru_cache

import numpy as np

from probtui.math.distributions import Normal
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.histograms import centres, histogram_density
from probtui.math.sampling.methods import (
    TWO_HUMPS_ABOVE_ZERO,
    TWO_HUMPS_AREA,
    acceptance_probability,
    crossings,
    metropolis,
    rejection,
    two_humps,
)
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Choice, Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Bars, Cloud, Line, Marks, Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

START, REACH, CEILING = -4.0, 6, 2.1
EDGES = np.linspace(-REACH, REACH, 31)
ACROSS = Axis(-REACH, REACH, "x")
JOINED, DOTS = 300, 1500  # A longer trace is drawn as dots, and no more dots than these

N = Whole(1000, 1, 10_000, symbol="n", limits=(1, 1_000_000))


class Settings(State):
    n = N
    method = Choice("metropolis", ("rejection", "metropolis"))
    step = Number(2, 0.05, 50, limits=(1e-6, 1e6), when=lambda state: state.method == "metropolis")
    seed = Seed()


Run = tuple[Array, Values, Plot, list[Phrase]]


@lru_cache(maxsize=2)
def walk(n: int, step: float, seed: int) -> Run:
    jumps = Normal(0, step).sample(n, generator(seed))
    chain = metropolis(two_humps, START, jumps, generator(seed, 1).random(n))
    accepted, before, proposal = int(np.count_nonzero(np.diff(chain))), float(chain[-2]), float(chain[-2] + jumps[-1])
    values = {"acceptance_rate": accepted / n, "accepted": accepted, "crossings": crossings(chain)}
    times = np.arange(0, n + 1, 1 + n // (DOTS + 1))
    trace = Plot(
        Axis(0, max(n, 10), say("time"), whole=True),
        Axis(-REACH, REACH, say("trace")),
        [
            Line(times, chain[times]) if n <= JOINED else Cloud(times, chain[times]),
            Marks(n, proposal, "cross", role=Role.CONTRAST, label=say("proposal")),
            Marks(n, chain[-1], role=Role.FOCUS, label=say("now")),
        ],
        about=say("about_trace", n=n, start=START, end=chain[-1], **values),
    )
    old, new = two_humps(before), two_humps(proposal)
    chance = acceptance_probability(old, new)
    move = say("move" if chance >= 0.001 else "hopeless_move", old=old, new=new, chance=chance)
    return chain[1:], values, trace, [say("rule"), move, say("crossed", **values)]


def throw(n: int, seed: int) -> Run:
    x, height, kept = rejection(two_humps, REACH, CEILING, n, generator(seed))
    values = {"acceptance_rate": float(kept.mean()), "accepted": int(kept.sum()), "crossings": None}
    shown, grid = np.arange(n) < DOTS, ACROSS.grid()
    darts = Plot(
        ACROSS,
        Axis(0, CEILING, "f(x)"),
        [
            Cloud(x[shown & ~kept], height[shown & ~kept], role=Role.PRIOR, label=say("rejected")),
            Cloud(x[shown & kept], height[shown & kept], label=say("kept")),
            Line(grid, two_humps(grid), role=Role.TRUTH),
        ],
        about=say("about_darts", n=n, **values),
    )
    box = 2 * REACH * CEILING
    return x[kept], values, darts, [say("areas", area=TWO_HUMPS_AREA, box=box, rate=TWO_HUMPS_AREA / box)]


def scene(state: Settings) -> Scene:
    n = state.n
    sample, found, plot, readouts = (
        walk(n, state.step, state.seed) if state.method == "metropolis" else throw(n, state.seed)
    )
    heights = histogram_density(sample, EDGES) if sample.size else np.zeros(EDGES.size - 1)
    values = {
        **found,
        "sample_above_zero": float(np.mean(sample > 0)) if sample.size else None,
        "above_zero": TWO_HUMPS_ABOVE_ZERO,
        "histogram": heights,
        "edges": EDGES,
    }
    grid = ACROSS.grid()
    histogram = Plot(
        ACROSS,
        Axis(0, 0.6 if heights.max() <= 0.6 else round_up(heights.max()), say("density")),
        [
            Bars(centres(EDGES), heights, EDGES[1] - EDGES[0], label=say("samples")),
            Line(grid, two_humps(grid) / TWO_HUMPS_AREA, role=Role.TRUTH, label=say("target")),
        ],
        about=say("about_histogram", size=sample.size, **values),
    )
    return Scene(Panels([plot, histogram]), values, [say("rate", n=n, **values), *readouts, say("share", **values)])


def facts() -> Values:
    return {"above_zero": TWO_HUMPS_ABOVE_ZERO, "start": START, "reach": REACH}


def long_walk(state: Settings) -> bool:
    return state.method == "metropolis" and state.n >= 1000


LESSON = Lesson(
    "mcmc",
    Settings,
    scene,
    challenges=(
        Challenge(
            "stuck",
            lambda state, values: long_walk(state) and values["acceptance_rate"] > 0.85 and not values["crossings"],
            {"step": "0.05"},
        ),
        Challenge(
            "mixing",
            lambda state, values: long_walk(state) and values["crossings"] >= 0.09 * state.n,
            {"step": "4"},
        ),
        Challenge(
            "frozen",
            lambda state, values: long_walk(state) and values["acceptance_rate"] < 0.1,
            {"step": "30"},
        ),
    ),
    source=(two_humps, rejection, metropolis),
    facts=facts,
    playback=sweep(N, 0.25),
)
