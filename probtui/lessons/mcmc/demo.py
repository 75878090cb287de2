"""MCMC: a walk that only compares heights spends its time in proportion to the density."""

from functools import lru_cache

import numpy as np

from probtui.math.distributions.real_line import Normal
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
from probtui.model.layers import Bars, Cloud, Layer, Line, Marks, Role, Segments, Shape
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import Phrase, Words, say
from probtui.model.state import State

START, REACH, CEILING = -4.0, 6, 2.1
BOX = 2 * REACH * CEILING
EDGES = np.linspace(-REACH, REACH, 31)
BARS = np.linspace(-5, 5, 17)  # Each gets two columns of the smallest screen, and none straddles 0
ACROSS, UPWARD = Axis(-5, 5, "x"), Axis(0, 2.4, "f(x)")
LATELY, TRACED, DARTS = 10, 100, 1500  # The most that are drawn
SINGLY = 30  # The slider and the playback take this many proposals one at a time

N = Whole(1000, 1, 10_000, (*range(1, SINGLY), *Whole(SINGLY, SINGLY, 10_000).stops), symbol="n", limits=(1, 1_000_000))


def is_walk(state: "Settings") -> bool:
    return state.method == "metropolis"


class Settings(State):
    n = N
    method = Choice("metropolis", ("rejection", "metropolis"))
    step = Number(2, 0.05, 50, limits=(1e-6, 1e6), when=is_walk)
    view = Choice("histogram", ("histogram", "trace"), when=is_walk)
    seed = Seed()


Run = tuple[Array, Values, Plot, list[Phrase]]


def stem(x: float, role: Role, shape: Shape, label: Words, name: str) -> list[Layer]:
    """A point on f, or an arrow towards it if it is off the axis."""
    if not ACROSS.low <= x <= ACROSS.high:
        edge = ACROSS.high if x > 0 else ACROSS.low
        return [Marks(edge, 0, "right" if x > 0 else "left", role=role, label=label, name=name)]
    height = two_humps(x)
    return [Segments(x, 0, x, height, role=role, name=name), Marks(x, height, shape, role=role, label=label, name=name)]


def hills_plot(layers: list[Layer], about: Phrase, title: Words = "") -> Plot:
    curve = Line(ACROSS.grid(), two_humps(ACROSS.grid()), role=Role.TRUTH)
    return Plot(ACROSS, UPWARD, [curve, *layers], title=title, about=about, name="hills")


def walker_plot(chain: Array, proposal: float) -> Plot:
    """The latest proposal, seen from where the walker stood, over the places that it has lately recorded."""
    n, before = chain.size - 1, float(chain[-2])
    moved = chain[-1] != before
    verdict, role = ("taken", Role.ESTIMATE) if moved else ("refused", Role.CONTRAST)
    layers = [
        Marks(chain[1:][-LATELY:], 0, "tick", label=say("lately"), name="visits"),
        *stem(proposal, role, "diamond" if moved else "cross", say(verdict), "proposal"),
        *stem(before, Role.FOCUS, "dot", say("walker"), "walker"),
    ]
    about = say(f"about_{verdict}", n=n, before=before, proposal=proposal)
    return hills_plot(layers, about, say("at_proposal", n=n))


def trace_plot(chain: Array, values: Values) -> Plot:
    n = chain.size - 1
    times = np.arange(n + 1)[-TRACED - 1 :]
    return Plot(
        Axis(int(times[0]), max(n, 10), say("time"), whole=True),
        Axis(-5, 5, say("trace")).holding(chain[times]),
        [Line(times, chain[times]), Marks(n, chain[-1], role=Role.FOCUS, label=say("now"))],
        about=say("about_trace", n=n, start=START, end=chain[-1], **values),
        name="trace",
    )


def histogram_plot(sample: Array, values: Values) -> Plot:
    heights, grid = heights_of(sample, BARS), ACROSS.grid()
    return Plot(
        ACROSS,
        Axis(0, 0.6 if heights.max() <= 0.6 else round_up(heights.max()), say("density")),
        [
            Bars(centres(BARS), heights, BARS[1] - BARS[0], label=say("recorded")),
            Line(grid, two_humps(grid) / TWO_HUMPS_AREA, role=Role.TRUTH, label=say("target")),
        ],
        about=say("about_histogram", size=sample.size, **values),
        name="histogram",
    )


def heights_of(sample: Array, edges: Array) -> Array:
    return histogram_density(sample, edges) if sample.size else np.zeros(edges.size - 1)


@lru_cache(maxsize=2)
def walk(n: int, step: float, seed: int) -> Run:
    jumps = Normal(0, step).sample(n, generator(seed))
    chain = metropolis(two_humps, START, jumps, generator(seed, 1).random(n))
    accepted, before, proposal = int(np.count_nonzero(np.diff(chain))), float(chain[-2]), float(chain[-2] + jumps[-1])
    values = {"acceptance_rate": accepted / n, "accepted": accepted, "crossings": crossings(chain)}
    old, new = two_humps(before), two_humps(proposal)
    chance = acceptance_probability(old, new)
    move = say("move" if chance >= 0.001 else "hopeless_move", old=old, new=new, chance=chance)
    return chain[1:], values, walker_plot(chain, proposal), [say("rule"), move, say("crossed", **values)]


def throw(n: int, seed: int) -> Run:
    x, height, kept = rejection(two_humps, REACH, CEILING, n, generator(seed))
    values = {"acceptance_rate": float(kept.mean()), "accepted": int(kept.sum()), "crossings": None}
    shown, across = np.arange(n) < DARTS, Axis(-REACH, REACH, "x")
    points = Marks if n <= 200 else Cloud
    darts = Plot(
        across,
        Axis(0, CEILING, "f(x)"),
        [
            points(x[shown & ~kept], height[shown & ~kept], role=Role.PRIOR, label=say("rejected")),
            points(x[shown & kept], height[shown & kept], label=say("kept")),
            Line(across.grid(), two_humps(across.grid()), role=Role.TRUTH),
        ],
        about=say("about_darts", n=n, **values),
        name="darts",
    )
    return x[kept], values, darts, [say("areas", area=TWO_HUMPS_AREA, box=BOX, rate=TWO_HUMPS_AREA / BOX)]


def scene(state: Settings) -> Scene:
    n = state.n
    sample, found, plot, readouts = walk(n, state.step, state.seed) if is_walk(state) else throw(n, state.seed)
    values = {
        **found,
        "sample_above_zero": float(np.mean(sample > 0)) if sample.size else None,
        "above_zero": TWO_HUMPS_ABOVE_ZERO,
        "histogram": heights_of(sample, EDGES),
        "edges": EDGES,
    }
    is_traced = is_walk(state) and state.view == "trace"
    record = trace_plot(np.append(START, sample), found) if is_traced else histogram_plot(sample, values)
    return Scene(Panels([plot, record]), values, [say("rate", n=n, **values), *readouts, say("share", **values)])


def next_frame(state: Settings) -> Settings | None:
    """It ends where the lesson opens, so that playing from there starts at the first proposal."""
    return state.replace(n=N.stepped(state.n, 1)) if state.n < N.default else None


def facts() -> Values:
    return {"above_zero": TWO_HUMPS_ABOVE_ZERO, "start": START, "reach": REACH}


def long_walk(state: Settings) -> bool:
    return is_walk(state) and state.n >= 1000


LESSON = Lesson(
    "mcmc",
    Settings,
    scene,
    challenges=(
        Challenge(
            "stuck",
            lambda state, values: (
                long_walk(state) and state.step >= 0.1 and values["acceptance_rate"] > 0.85 and not values["crossings"]
            ),
            {"step": "0.1"},
        ),
        Challenge(
            "mixing",
            lambda state, values: long_walk(state) and values["crossings"] >= 0.09 * state.n,
            {"step": "4"},
        ),
        Challenge(
            "frozen",
            lambda state, values: long_walk(state) and 0.06 <= values["acceptance_rate"] <= 0.12,
            {"step": "20"},
        ),
    ),
    source=(two_humps, rejection, metropolis),
    facts=facts,
    playback=Playback(next_frame, lambda state: state.replace(n=1), 0.5),
)
