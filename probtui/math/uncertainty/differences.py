"""The first of two means less the second, with its interval and its two-sided p-value."""

import math
from dataclasses import dataclass

import numpy as np

from probtui.math.distributions.real_line import StudentT
from probtui.math.moments.summaries import sample_mean
from probtui.math.numerics.arrays import Array
from probtui.math.uncertainty.mean_intervals import critical_z
from probtui.math.uncertainty.sample_intervals import Interval, at_most, error_of_mean, t_interval


@dataclass(frozen=True)
class TTest:
    method: str
    mean: float
    error: float | None
    df: float

    @property
    def p_value(self) -> float | None:
        return 2 * float(StudentT(self.df).cdf(-abs(self.mean) / self.error)) if self.error else None

    def interval(self, level: float) -> Interval | None:
        return t_interval(self.mean, self.error, self.df, level) if self.error else None


@dataclass(frozen=True)
class McNemar:
    """Pairs of 0 and 1, counted by which of the two is 1."""

    both: int
    only_first: int
    only_second: int
    neither: int
    method = "mcnemar_exact"

    @property
    def n(self) -> int:
        return self.both + self.only_first + self.only_second + self.neither

    @property
    def mean(self) -> float:
        return (self.only_first - self.only_second) / self.n

    @property
    def p_value(self) -> float:
        """With no difference, each pair that disagrees is a toss of a fair coin."""
        return min(2 * at_most(min(self.only_first, self.only_second), self.only_first + self.only_second, 0.5), 1.0)

    def interval(self, level: float) -> Interval:
        """Tango's score interval, which has width even if no pair disagrees."""
        z = critical_z(level)
        return self._last_accepted(-1.0, z), self._last_accepted(1.0, z)

    def _last_accepted(self, outside: float, z: float) -> float:
        b, c, n, inside = self.only_first, self.only_second, self.n, self.mean
        for _ in range(80):
            gap = (inside + outside) / 2
            slope = (2 * n - b + c) * gap - b - c
            # The likeliest share of pairs in which only the second is 1, given this difference.
            share = (math.sqrt(max(slope**2 + 8 * n * c * gap * (1 - gap), 0)) - slope) / (4 * n)
            accepted = (b - c - n * gap) ** 2 <= z**2 * n * (2 * share + gap * (1 - gap))
            inside, outside = (gap, outside) if accepted else (inside, gap)
        return inside


Difference = TTest | McNemar


def mcnemar(first: Array, second: Array) -> McNemar:
    return McNemar(*np.bincount((2 * first + second).astype(int), minlength=4)[::-1].tolist())


def paired_t(first: Array, second: Array) -> TTest:
    differences = first - second
    # 0.3 − 0.2 and 0.2 − 0.1 differ only by rounding, which is no spread to test against.
    dust = 2 * np.spacing(np.maximum(np.abs(first), np.abs(second)))
    is_constant = first.size > 1 and (differences - dust).max() <= (differences + dust).min()
    error = 0.0 if is_constant else error_of_mean(differences)
    return TTest("paired_t", sample_mean(differences), error, first.size - 1)


def welch_t(first: Array, second: Array) -> TTest:
    # Means near 1e9 would be rounded before they were subtracted.
    mean = sample_mean(first - first[0]) - sample_mean(second - second[0]) + float(first[0] - second[0])
    one, other = error_of_mean(first), error_of_mean(second)
    if one is None or other is None:
        return TTest("welch_t", mean, None, 0)
    if not (error := math.hypot(one, other)):
        return TTest("welch_t", mean, 0.0, 0)
    df = 1 / ((one / error) ** 4 / (first.size - 1) + (other / error) ** 4 / (second.size - 1))
    return TTest("welch_t", mean, error, df)
