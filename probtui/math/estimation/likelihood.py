"""Log-likelihoods, and the parameters that maximise them."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.base import quietly
from probtui.math.distributions.real_line import Laplace, Normal
from probtui.math.moments.summaries import sample_mean
from probtui.math.numerics.arrays import Array, floats


@quietly
def gaussian_log_likelihood(points: ArrayLike, mu: ArrayLike, sigma: float) -> Array:
    """log L for each candidate mean: the points' log densities, added up."""
    errors = np.subtract.outer(floats(points), mu)
    return Normal(0, sigma).log_density(errors).sum(axis=0)


@quietly
def laplace_log_likelihood(points: ArrayLike, mu: ArrayLike, b: float) -> Array:
    errors = np.subtract.outer(floats(points), mu)
    return Laplace(0, b).log_density(errors).sum(axis=0)


@quietly
def bernoulli_log_likelihood(heads: int, tails: int, theta: ArrayLike) -> Array:
    """For one particular sequence of tosses."""
    theta = floats(theta)
    # A side that never came up adds nothing, even if its probability is 0.
    from_heads = np.where(heads > 0, heads * np.log(theta), 0)
    from_tails = np.where(tails > 0, tails * np.log1p(-theta), 0)
    return from_heads + from_tails


def log_area_under_likelihood(points: Array, sigma: float) -> float:
    """L(μ) is a bell of width σ/√n, so its area is peak × width × √(2π)."""
    log_peak = gaussian_log_likelihood(points, sample_mean(points), sigma)
    width = sigma / np.sqrt(points.size)
    return float(log_peak + np.log(width * np.sqrt(2 * np.pi)))


def fit_gaussian(points: Array) -> tuple[float, float]:
    """The mean, and σ dividing by n."""
    mu = sample_mean(points)
    # hypot is the root of the sum of squares, safe from underflow.
    return mu, float(np.hypot.reduce(points - mu) / np.sqrt(points.size))


def fit_laplace(points: Array) -> tuple[float, float]:
    """The median, and the mean distance from it."""
    mu = float(np.median(points))
    return mu, float(np.mean(np.abs(points - mu)))


def fit_bernoulli(heads: int, tails: int) -> float | None:
    """The share of heads. With no tosses every θ ties."""
    return heads / (heads + tails) if heads + tails else None
