"""Arrivals on a timeline, their counts and gaps, and a wait that starts afresh."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.discrete import Binomial, Geometric, Poisson
from probtui.math.distributions.galton import likely_counts
from probtui.math.distributions.positive import Exponential
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.arrivals import arrival_times, still_waiting, window_counts
from probtui.math.sampling.histograms import centres, histogram_density
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis, round_up
from probtui.model.figures import Plot
from probtui.model.layers import Bars, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.phrase import Words, say

WINDOWS, PAGE = 500, 6  # Watched in all, and on the timeline at once
MOST_MEAN = 100  # Busier windows are not simulated


@lru_cache(maxsize=4)
def _unit_arrivals(size: int, seed: int) -> Array:
    return arrival_times(1, size, generator(seed))


def arrivals(rate: float, until: float, seed: int) -> Array:
    """One stream for each seed, which a higher rate only squeezes."""
    size = 2 ** math.ceil(math.log2(1.1 * rate * until + 1024))  # Few sizes, so that the cache serves
    while (times := _unit_arrivals(size, seed))[-1] < rate * until:
        size *= 2
    return times[: np.searchsorted(times, rate * until)] / rate


def strokes(times: ArrayLike, low: float, high: float, role: Role = Role.DATA) -> Layer:
    return Segments(times, low, times, high, role=role)


def timeline(rate: float, duration: float, watched: float, seed: int) -> Plot:
    """The latest page of windows, as far as the clock has come, each with its count so far."""
    page = min(max(round(24 / (rate * duration)), 1), PAGE)
    first = max(math.ceil(watched) - page, 0)
    times = arrivals(rate, watched * duration, seed)
    counts = window_counts(times, duration, math.ceil(watched))[first:]
    edges = duration * np.arange(first, first + page + 1)
    layers = [Rule(x=edge, role=Role.PRIOR) for edge in edges[1:-1]] + [strokes(times[times >= edges[0]], 0, 0.49)]
    layers += [Note(x, 0.75, str(count)) for x, count in zip(centres(edges), counts.tolist(), strict=False)]
    if watched % 1:
        layers.append(Rule(x=watched * duration, role=Role.FOCUS))
    across = Axis(edges[0], edges[-1], say("hours"), ticks={edge: say("plain", x=edge) for edge in edges.tolist()})
    about = say("about_timeline", counts=counts) if counts.size else say("about_nothing")
    return Plot(across, Axis(0, 1, ticks={}), layers, title=say("timeline"), about=about)


def count_plot(mean: float, k: int, seen: Array | None = None, slots: int | None = None) -> Plot:
    """The Poisson probabilities: over the shares that were seen, over a binomial's, or else as bars themselves."""
    count = Poisson(mean)
    x = likely_counts(count, 0, 10)
    mass, pitch = count.density(x), float(x[1] - x[0])
    label: Words = ""
    heights, role = mass, Role.TRUTH
    if seen is not None:
        heights = np.bincount(seen, minlength=x[-1] + 1)[x] / max(seen.size, 1)
        role, label = Role.DATA, say("seen", windows=seen.size)
    elif slots:
        heights, role, label = Binomial(slots, mean / slots).density(x), Role.ESTIMATE, say("slots", slots=slots)
    width = pitch * (0.7 if x.size < 25 else 1)
    layers: list[Layer] = [
        Bars(x, heights, width, role=role, label=label),
        Bars(x, np.where(x == k, heights, np.nan), width, role=Role.FOCUS, name="chosen"),
    ]
    if label:
        layers.append(Marks(x, mass, "diamond", role=Role.TRUTH, label=say("poisson"), name="poisson"))
    top = min(max(1.25 * mass.max(), heights.max()), 1)
    across, upward = (
        Axis(x[0] - pitch / 2, x[-1] + pitch / 2, say("count"), whole=True),
        Axis(0, top, say("probability")),
    )
    about = say("about_counts", mean=mean, k=k, probability=float(count.density(k)))
    return Plot(across, upward, layers, about=about, name="counts")


def gap_plot(rate: float, times: Array, unit: Words) -> Plot:
    gap, gaps = Exponential(rate), np.diff(times, prepend=0)
    across = Axis(0, round_up(4 * gap.mean), unit)
    edges, x = across.grid(21), across.grid(81)
    heights = histogram_density(gaps, edges) if gaps.size else np.zeros(20)
    layers = [
        Bars(centres(edges), heights, edges[1], label=say("gaps", gaps=gaps.size)),
        Line(x, gap.density(x), role=Role.TRUTH, label=say("exponential"), name="curve"),
        Rule(x=gap.mean, role=Role.TRUTH, label=say("mean")),
    ]
    upward = Axis(0, max(1.1 * rate, heights.max()), say("density"))
    return Plot(across, upward, layers, about=say("about_gaps", mean_gap=gap.mean), name="gaps")


def memory_plot(p: float, waited: int, unit: Words) -> Plot:
    """The slot of the first arrival, and the same given that `waited` slots were empty."""
    wait, smooth = Geometric(p), Exponential(p)
    slots = np.arange(1, max(60, waited + 10) + 1)
    ahead = np.arange(slots[-1] - waited + 1)
    masses, afresh = wait.density(slots), -np.diff(still_waiting(wait, waited, ahead))
    layers: list[Layer] = [Bars(slots[: waited or None], masses[: waited or None], 1, label=say("from_start"))]
    if waited:  # The old tail goes on as a line, over the bars that it has been scaled up to
        label = say("afresh", waited=waited)
        layers.append(Bars(slots[waited:], afresh, 1, role=Role.ESTIMATE, label=label, name="afresh"))
        layers.append(Line(slots[waited:], masses[waited:]))
    # Slot number j runs from time j − 1 to time j, and its bar is centred on j.
    curve = p * still_waiting(smooth, waited, ahead)
    layers.append(Line(waited + ahead + 0.5, curve, role=Role.TRUTH, label=say("exponential"), name="curve"))
    across, upward = Axis(0.5, slots[-1] + 0.5, unit, whole=True), Axis(0, 1.05 * p, say("probability"))
    return Plot(across, upward, layers, about=say("about_memory", p=p, q=1 - p, waited=waited), name="memory")
