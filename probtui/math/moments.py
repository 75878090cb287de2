"""Moments of samples and of finite distributions."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.arrays import floats


def expectation(values: ArrayLike, probabilities: ArrayLike) -> float:
    """Each value weighted by its probability."""
    return float(np.sum(floats(values) * floats(probabilities)))


def sample_mean(sample: ArrayLike) -> float:
    sample = floats(sample)
    # Measuring from one of the points makes the mean of equal points exact.
    return float(sample[0] + np.mean(sample - sample[0]))


def sample_variance(sample: ArrayLike, ddof: int = 0) -> float:
    """The mean squared deviation, dividing by n − ddof."""
    sample = floats(sample)
    # E[X²] − E[X]² would cancel to nonsense for large values that lie close together.
    shifted = sample - sample[0]
    deviations = shifted - shifted.mean()
    return float(np.sum(deviations**2) / (sample.size - ddof))


def standard_error(sd: float, n: int) -> float:
    """The standard deviation of the mean of n independent draws."""
    return float(sd / np.sqrt(n))
