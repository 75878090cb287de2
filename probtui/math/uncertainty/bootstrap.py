"""Resampling with replacement, and the statistics that are recomputed on each resample."""

from collections.abc import Callable

import numpy as np

from probtui.math.moments.summaries import middle_two
from probtui.math.numerics.arrays import Array


def row_medians(rows: Array) -> Array:
    """Sorting short rows is several times quicker than `np.median`."""
    lower, upper = middle_two(rows)
    return (lower + upper) / 2


# Each takes one sample to a row. Measuring from a row's first point keeps rows of equal points exact.
STATISTICS: dict[str, Callable[[Array], Array]] = {
    "mean": lambda rows: rows[:, 0] + (rows - rows[:, :1]).mean(axis=1),
    "median": row_medians,
    "sd": lambda rows: (rows - rows[:, :1]).std(axis=1, ddof=1),
    "max": lambda rows: rows.max(axis=1),
}


def resample_indices(n: int, repeats: int, rng: np.random.Generator) -> Array:
    """Each row picks n of the n points with replacement: `points[indices]` are the resamples."""
    return rng.integers(n, size=(repeats, n))


def percentile_interval(statistics: Array, level: float = 0.95) -> tuple[float, float]:
    """The middle share of the resampled statistics."""
    tail = (1 - level) / 2
    low, high = np.quantile(statistics, [tail, 1 - tail])
    return float(low), float(high)


def chance_left_out(n: int) -> float:
    """The probability that all n picks miss a given point. It tends to 1/e."""
    return (1 - 1 / n) ** n
