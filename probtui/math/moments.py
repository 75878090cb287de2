"""Moments of samples and of finite distributions."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.arrays import Array, floats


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


def running_mean(sample: ArrayLike) -> Array:
    """The mean of the first 1, 2, 3, … draws, along the last axis."""
    sample = floats(sample)
    return np.cumsum(sample, axis=-1) / np.arange(1, sample.shape[-1] + 1)


def centred(sample: ArrayLike) -> Array:
    """Each point's deviation from the sample mean."""
    sample = floats(sample)
    # Measuring from one of the points keeps large, close values accurate.
    shifted = sample - sample[0]
    return shifted - shifted.mean()


def sample_covariance(x: ArrayLike, y: ArrayLike, ddof: int = 0) -> float:
    """The mean product of deviations, dividing by n − ddof."""
    products = centred(x) * centred(y)
    return float(np.sum(products) / (products.size - ddof))


def sample_correlation(x: ArrayLike, y: ArrayLike) -> float | None:
    """Covariance in units of the two standard deviations; undefined if either variable is constant."""
    dx, dy = centred(x), centred(y)
    if not (dx.any() and dy.any()):
        return None
    # Rescaling changes nothing but keeps the squares from overflowing or vanishing.
    dx, dy = dx / np.abs(dx).max(), dy / np.abs(dy).max()
    return float(np.clip(np.sum(dx * dy) / np.sqrt(np.sum(dx**2) * np.sum(dy**2)), -1, 1))
