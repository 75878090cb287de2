"""Confidence intervals from one sample: for its mean, a quantile or a proportion."""

import math
from bisect import bisect_left

import numpy as np

from probtui.math.distributions.real_line import StudentT
from probtui.math.moments.summaries import centred
from probtui.math.numerics import special
from probtui.math.numerics.arrays import Array
from probtui.math.uncertainty.mean_intervals import critical_z

Interval = tuple[float, float]


def is_binary(sample: Array) -> bool:
    return bool(((sample == 0) | (sample == 1)).all())


def error_of_mean(sample: Array) -> float | None:
    """s / √n, which one value does not have."""
    if sample.size < 2:
        return None
    deviations = centred(sample)
    scale = float(np.abs(deviations).max()) or 1.0  # The squares of tiny values would vanish
    return scale * math.sqrt(np.sum((deviations / scale) ** 2) / (sample.size - 1) / sample.size)


def t_interval(centre: float, error: float, df: float, level: float) -> Interval:
    reach = -float(StudentT(df).quantile((1 - level) / 2)) * error
    return centre - reach, centre + reach


def at_most(k: int, n: int, p: float) -> float:
    """P(K ≤ k) for a binomial count."""
    return 1.0 if k >= n else float(special.betaincc(k + 1, n - k, p))


def quantile_interval(ordered: Array, q: float, level: float) -> tuple[float | None, float | None]:
    """The count of values below the true quantile is binomial, whatever their distribution.

    An end is None if even the most extreme value would be on the wrong side too often.
    """
    n, tail = ordered.size, (1 - level) / 2
    low = bisect_left(range(n + 1), True, key=lambda k: at_most(k, n, q) >= tail)
    high = bisect_left(range(n + 1), True, key=lambda k: at_most(k, n, q) >= 1 - tail)
    return float(ordered[low - 1]) if low else None, float(ordered[high]) if high < n else None


def wilson_interval(hits: int, n: int, level: float) -> Interval:
    """The proportions that a z-test would not reject. Unlike p ± z·se, it has width at 0 and at 1."""
    z = critical_z(level)
    centre, reach = hits + z**2 / 2, z * math.sqrt(hits * (n - hits) / n + z**2 / 4)
    return (centre - reach) / (n + z**2) if hits else 0.0, (centre + reach) / (n + z**2) if hits < n else 1.0
