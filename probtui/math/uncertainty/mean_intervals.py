"""Confidence intervals for a mean, and how often they hold it."""

from statistics import NormalDist

import numpy as np

from probtui.math.distributions.real_line import StudentT
from probtui.math.numerics.arrays import Array


def critical_t(level: float, n: int) -> float:
    """How many estimated standard errors to go each way, leaving (1 − level) / 2 in each tail."""
    return abs(float(StudentT(df=n - 1).quantile((1 - level) / 2)))


def critical_z(level: float) -> float:
    """The multiplier that would be right if σ were known."""
    return NormalDist().inv_cdf((1 + level) / 2)


def means_and_errors(samples: Array) -> tuple[Array, Array]:
    """For each row, the sample mean and its estimated standard error s / √n."""
    n = samples.shape[1]
    return samples.mean(axis=1), samples.std(axis=1, ddof=1) / np.sqrt(n)


def covers(means: Array, errors: Array, critical: float, mu: float) -> Array:
    """Whether each interval holds μ: a plain yes or no. The level is the long-run share of yeses."""
    low, high = means - critical * errors, means + critical * errors
    return (low <= mu) & (mu <= high)
