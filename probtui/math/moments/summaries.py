"""Moments of samples and of finite distributions: centre, spread, lean and tails."""

import math

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.positive import Gamma
from probtui.math.numerics.arrays import Array, floats

MOMENTS = ("mean", "variance", "skewness", "kurtosis")
GAUSSIAN_KURTOSIS = 3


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


def sample_sd(sample: ArrayLike) -> float | None:
    """Dividing by n − 1, so undefined for a single value."""
    return math.sqrt(sample_variance(sample, ddof=1)) if np.size(sample) > 1 else None


def middle_two(samples: Array) -> tuple[Array, Array]:
    """Along the last axis. Everything between them is a median; they coincide when n is odd."""
    ordered, n = np.sort(samples), samples.shape[-1]
    return ordered[..., (n - 1) // 2], ordered[..., n // 2]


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


def variance(values: ArrayLike, probabilities: ArrayLike) -> float:
    """The expected squared distance from the mean."""
    deviations = floats(values) - expectation(values, probabilities)
    return expectation(deviations**2, probabilities)


def shortcut_variance(sample: ArrayLike) -> float:
    """E[X²] − E[X]²: right on paper, but ruined by rounding when the mean dwarfs the spread."""
    sample = floats(sample)
    return float(np.mean(sample**2) - np.mean(sample) ** 2)


def sd_of_sum(first: float, second: float) -> float:
    """For independent variables it is the variances that add, like the squares on a right triangle."""
    return math.hypot(first, second)


def variance_of_mean(variance_of_one: float, n: int) -> float:
    """Independent variances add up to n times one; dividing the sum by n divides that by n²."""
    return variance_of_one / n


def moment_function(moment: str, x: ArrayLike, mean: float, sd: float) -> Array:
    """The f(x) whose expectation is this moment."""
    x = floats(x)
    z = (x - mean) / sd
    return {"mean": x, "variance": (x - mean) ** 2, "skewness": z**3, "kurtosis": z**4}[moment]


def finite_moment(moment: str, values: ArrayLike, probabilities: ArrayLike) -> float:
    """One recipe for all four: weight f(x) by the probabilities and add."""
    mean = expectation(values, probabilities)
    sd = np.sqrt(variance(values, probabilities))
    return expectation(moment_function(moment, values, mean, sd), probabilities)


def gamma_moments(shape: float) -> dict[str, float]:
    """The four integrals in closed form, for a gamma distribution with rate 1."""
    excess = 6 / shape
    return {
        "mean": shape,
        "variance": shape,
        "skewness": 2 / math.sqrt(shape),
        "kurtosis": GAUSSIAN_KURTOSIS + excess,
        "excess_kurtosis": excess,
    }


def gamma_moments_below_mean(shape: float) -> dict[str, float]:
    """The part of each integral that comes from x below the mean."""
    gamma = Gamma(shape)
    # central[m] is E[(X − μ)ᵐ; X < μ]. Since (x·p)′ = (μ − x)·p, integrating by parts gives each from the last two.
    central = [float(gamma.cdf(shape)), -shape * float(gamma.density(shape))]
    for order in (2, 3, 4):
        central.append((order - 1) * (central[-1] + shape * central[-2]))
    return {
        "mean": central[1] + shape * central[0],
        "variance": central[2],
        "skewness": central[3] / shape**1.5,
        "kurtosis": central[4] / shape**2,
    }
