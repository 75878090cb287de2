"""The bootstrap: the sample stands in for the distribution, and resampling it stands in for new data."""

import math
from functools import lru_cache

import numpy as np

from probtui.lessons.points_axis import axis_for
from probtui.math.moments.summaries import sample_sd
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.histograms import bin_edges, centres, lattice_step
from probtui.math.sampling.seeds import generator
from probtui.math.uncertainty.bootstrap import STATISTICS, chance_left_out, percentile_interval, resample_indices
from probtui.model.axis import Axis, round_up
from probtui.model.cell_controls import Points
from probtui.model.controls import Choice, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Bars, Marks, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.state import State

BLOCK = 1000
BINS = 16  # At most, so that each bar gets two columns of the smallest screen

REPEATS = Whole(500, 1, 5000, limits=(1, 100_000))
POINTS = Points((0.5, 1.2, 1.8, 2.3, 2.9, 3.4, 4.1, 5.2, 6.8, 9.3), 0, 10, 0.1, sizes=(2, 200))


class Settings(State):
    repeats = REPEATS
    points = POINTS
    statistic = Choice("mean", tuple(STATISTICS))
    seed = Seed()


@lru_cache(maxsize=1)
def picks(n: int, block: int, seed: int) -> Array:
    return resample_indices(n, BLOCK, generator(seed, block))


@lru_cache(maxsize=16)
def block_of_statistics(points: tuple[float, ...], statistic: str, block: int, seed: int) -> Array:
    # With many points, parts that fit in the processor's cache are much quicker than the whole.
    sample, parts = floats(points), np.array_split(picks(len(points), block, seed), 1 + len(points) // 16)
    return np.concatenate([STATISTICS[statistic](sample[part]) for part in parts])


@lru_cache(maxsize=1)
def results(state: Settings) -> Array:
    """The statistic of each resample."""
    blocks = range(math.ceil(state.repeats / BLOCK))
    found = [block_of_statistics(state.points, state.statistic, block, state.seed) for block in blocks]
    return np.concatenate(found)[: state.repeats]


def estimate_of(state: Settings) -> float:
    return float(STATISTICS[state.statistic](floats(state.points)[None])[0])


def latest_picks(state: Settings) -> Array:
    block, row = divmod(state.repeats - 1, BLOCK)
    return picks(len(state.points), block, state.seed)[row]


def rounded_for(spread: float, value: float) -> float:
    """Three significant digits, or more if values this far apart would otherwise look the same."""
    if abs(value) <= 1e-14 * spread:  # As in 0.1 + 0.2 − 0.3
        return 0.0
    extra = math.floor(math.log10(abs(value)) - math.log10(spread))
    return float(f"{value:.{min(3 + max(extra, 0), 15)}g}")


def histogram_plot(state: Settings, numbers: Values, across: Axis | None = None, bins: int = BINS) -> Plot:
    """The axes come from a whole block, so they hold still however many resamples are shown."""
    statistics, block = results(state), block_of_statistics(state.points, state.statistic, 0, state.seed)
    estimate, (low, high) = estimate_of(state), numbers["interval"]
    across = across or axis_around(np.append(block, estimate))
    fraction = {"mean": 1 / len(state.points), "median": 1 / 2, "sd": 0, "max": 1}[state.statistic]
    width, step = (across.high - across.low) / bins, fraction * lattice_step(state.points)
    if step:  # Rounded up, since a narrower bin could get under two columns
        width = step * math.ceil(width / step - 1e-9)
    edges = bin_edges(across.low, across.high, width, state.points[0], step)
    shares = np.histogram(statistics, edges)[0] / max(statistics.size, 20)
    usual_peak = np.histogram(block, edges)[0].max() / BLOCK
    upward = Axis(0, max(1.4 * usual_peak, 1.1 * shares.max()), say("resampled", **numbers), ticks={})
    bracket = 0.95 * upward.high
    layers = [
        Bars(centres(edges), shares, float(edges[1] - edges[0]), role=Role.POSTERIOR),
        Rule(x=estimate, role=Role.ESTIMATE),
        Marks(estimate, bracket, "down", role=Role.ESTIMATE, label=say("estimate")),  # Seen even at an interval's end
        Segments(low, bracket, high, bracket, role=Role.CONTRAST, label="95%", name="interval"),
        Segments([low, high], 0, [low, high], bracket, role=Role.CONTRAST, dashed=True, name="interval"),
        Marks(statistics[-1], 0, "diamond", role=Role.POSTERIOR, label=say("latest"), name="latest"),
    ]
    return Plot(across, upward, layers, about=say("about_statistics", **numbers), name="results")


def axis_around(values: Array) -> Axis:
    least, most = float(values.min()), float(values.max())
    unit = round_up(max((most - least) / 6 or 0.5, max(abs(least), abs(most)) * 1e-12, 1e-12))
    return Axis(math.floor(least / unit - 0.3) * unit, math.ceil(most / unit + 0.3) * unit)


def resample_plot(points: Array, latest: Array, numbers: Values) -> Plot:
    """The sample along the foot, and over each value a stack of its copies in the resample."""
    drawn = np.sort(points[latest])
    storeys = np.arange(drawn.size) - np.searchsorted(drawn, drawn) + 1
    layers = [
        Marks(points, 0, label=say("sample")),
        Marks(np.delete(points, latest), 0, "ring", label=say("unused")),
        Marks(drawn, storeys, "diamond", role=Role.POSTERIOR, label=say("drawn")),
    ]
    return Plot(
        axis_for(POINTS, points.tolist(), ""),
        Axis(0, 5, whole=True).holding(storeys),
        layers,
        title=say("resample", **numbers),
        about=say("about_resample", **numbers),
        edits=("points",),
        name="resample",
    )


def worked_out(state: Settings) -> tuple[Values, Values]:
    """The public values, and the numbers that the words quote."""
    points, n, repeats = floats(state.points), len(state.points), state.repeats
    statistics, latest, estimate = results(state), latest_picks(state), estimate_of(state)
    low, high = percentile_interval(statistics)
    values = {
        "interval": [low, high],
        "width": high - low,
        "estimate": estimate,
        "standard_error": sample_sd(statistics),
        "resample": points[latest],
        "resample_statistic": float(statistics[-1]),
        "left_out": n - np.unique(latest).size,
    }
    name = say(f"choices.statistic.{state.statistic}")
    places = {"estimate": estimate, "resample_statistic": float(statistics[-1]), "low": low, "high": high}
    spread = high - low or float(np.ptp(points)) or 1
    numbers = {**values, "n": n, "repeats": repeats, "statistic": name}
    numbers |= {key: rounded_for(spread, place) for key, place in places.items()}
    return values, numbers


def scene(state: Settings) -> Scene:
    values, numbers = worked_out(state)
    readouts = [say(key, **numbers) for key in ("original", "this_resample", "error", "interval")]
    readouts.append(say("width" if values["width"] else "no_width", **numbers))
    figures = [resample_plot(floats(state.points), latest_picks(state), numbers), histogram_plot(state, numbers)]
    return Scene(Panels(figures), values, readouts)


def facts() -> Values:
    return {"left_out_10": chance_left_out(10), "left_out_limit": 1 / math.e}


LESSON = Lesson(
    "bootstrap",
    Settings,
    scene,
    challenges=(
        Challenge(
            "no_narrower",
            lambda state, values: (
                state.statistic == "mean"
                and state.repeats >= 500
                and set(state.points) >= set(POINTS.default)
                and values["width"] < 2.5
            ),
            {"points": "0.5,1.2,1.8,2.3,2.9,3.4,4.1,5.2,6.8,9.3,2,3,3,4,4,5"},
        ),
        Challenge(
            "outlier",
            lambda state, values: max(state.points) >= 50 and state.repeats >= 100 and 0 < values["width"] < 6,
            {"points": "0.5,1.2,1.8,2.3,2.9,3.4,4.1,5.2,6.8,50", "statistic": "median"},
        ),
        Challenge(
            "ceiling",
            lambda state, values: (
                state.statistic == "max"
                and state.repeats >= 500
                and len(set(state.points)) >= 5
                and not values["width"]
            ),
            {"statistic": "max", "points": "1,2,3,4,9,9,9,9"},
        ),
    ),
    source=(resample_indices, percentile_interval, chance_left_out),
    facts=facts,
    playback=sweep(REPEATS, 0.4),
)
