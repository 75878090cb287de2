"""The variance of a finite distribution, and of an average."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.arrays import Array, floats
from probtui.math.moments import expectation

SINGLE_DRAWS = 1000


def variance(values: ArrayLike, probabilities: ArrayLike) -> float:
    """The expected squared distance from the mean."""
    deviations = floats(values) - expectation(values, probabilities)
    return expectation(deviations**2, probabilities)


def shortcut_variance(sample: ArrayLike) -> float:
    """E[X²] − E[X]²: right on paper, but ruined by rounding when the mean dwarfs the spread."""
    sample = floats(sample)
    return float(np.mean(sample**2) - np.mean(sample) ** 2)


def variance_of_mean(variance_of_one: float, n: int) -> float:
    """Independent variances add up to n times one; dividing the sum by n divides that by n²."""
    return variance_of_one / n


def standard_normal_means(n: int, repeats: int, rng: np.random.Generator) -> Array:
    """`repeats` means, each of n draws from N(0, 1)."""
    totals = rng.standard_normal((min(n, SINGLE_DRAWS), repeats)).sum(axis=0)
    if n > SINGLE_DRAWS:  # The sum of the remaining draws is exactly Gaussian, so one draw can stand for it.
        totals += np.sqrt(n - SINGLE_DRAWS) * rng.standard_normal(repeats)
    return totals / n
