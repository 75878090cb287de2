"""A Poisson process: its arrivals, their counts and gaps, and waits that have no memory."""

import math

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.positive import Exponential
from probtui.math.numerics.arrays import Array, floats


def count_chance(mean: float, k: int) -> float:
    """P(X = k), where the mean is rate × duration. For a huge k, `Poisson` works in logs instead."""
    return mean**k * math.exp(-mean) / math.factorial(k)


def arrival_times(rate: float, arrivals: int, rng: np.random.Generator) -> Array:
    """Each comes an independent exponential gap after the one before."""
    return np.cumsum(Exponential(rate).sample(arrivals, rng))


def window_counts(times: Array, duration: float, windows: int) -> Array:
    """How many arrive in each of the first windows, laid end to end from time 0."""
    return np.diff(np.searchsorted(times, duration * np.arange(windows + 1)))


def still_waiting(wait: Distribution, waited: float, more: ArrayLike) -> Array:
    """P(W > waited + more | W > waited): one tail divided by another, in logs so that neither underflows."""
    return np.exp(wait.log_survival(waited + floats(more)) - wait.log_survival(waited))


def gap_around(rate: float) -> tuple[float, float]:
    """The mean gap, and the mean of the gap that holds a chosen instant: E[W²] / E[W], as long gaps catch more."""
    gap = Exponential(rate)
    return gap.mean, (gap.variance + gap.mean**2) / gap.mean
