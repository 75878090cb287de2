"""Distributions over curves: a Gaussian prior with mean 0, conditioned on noisy readings."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats
from probtui.math.numerics.rational import as_fraction

Posterior = Callable[[Array], tuple[Array, Array]]  # From places to the curve's mean and covariance matrix there
WORST_CONDITION = 1e10  # Beyond it, rounding would reach the digits on show


class NoPosterior(ValueError):
    """Its argument is the reason: "two_heights", "no_line" or "rounding"."""


def linear_kernel(u: ArrayLike, v: ArrayLike) -> Array:
    """Cov(wu + b, wv + b), for independent w and b from N(0, 1)."""
    return floats(1 + np.multiply.outer(floats(u), floats(v)))


def rbf_kernel(u: ArrayLike, v: ArrayLike, length: float) -> Array:
    """1 at the same place, and fading with the distance."""
    distance = np.subtract.outer(floats(u), floats(v))
    return floats(np.exp(-((distance / length) ** 2) / 2))


def predictive_sd(curve_sd: ArrayLike, noise: float) -> Array:
    """A new reading is the curve plus independent noise, so their variances add."""
    return floats(np.hypot(floats(curve_sd), noise))


def line_posterior(x: Sequence[float], y: Sequence[float], noise: float) -> Posterior:
    """Condition (b, w) on one reading after another, in exact fractions."""
    zero, one = Fraction(0), Fraction(1)
    mean, covariance = np.array([zero, zero]), np.array([[one, zero], [zero, one]])
    for place, reading in zip(x, y, strict=True):
        inputs = np.array([one, as_fraction(place)])
        link = covariance @ inputs  # Of b and w with this reading
        variance = inputs @ link + as_fraction(noise) ** 2
        miss = as_fraction(reading) - inputs @ mean
        if variance:
            mean = mean + link * miss / variance
            covariance = covariance - np.outer(link, link) / variance
        elif miss:  # The reading was certain to be something else
            raise NoPosterior("no_line")
    if abs(mean[1]) > 1e100:  # Exact readings at all but the same place
        raise NoPosterior("rounding")
    (of_b, of_both), (_, of_w) = covariance
    pivot = -of_both / of_w if of_w else zero  # Where the line's height is independent of its slope

    def at(places: Array) -> tuple[Array, Array]:
        arm = places - float(pivot)
        heights = float(mean[0]) + float(mean[1]) * places
        return heights, float(of_b + pivot * of_both) + float(of_w) * np.outer(arm, arm)

    return at


def pooled(x: Sequence[float], y: Sequence[float], noise: float) -> tuple[Array, Array, Array]:
    """Readings at one place say just what their mean does. Gives the places, the means and their noise variances."""
    if noise == 0 and len(set(zip(x, y, strict=True))) > len(set(x)):
        raise NoPosterior("two_heights")
    places, group, counts = np.unique(floats(x), return_inverse=True, return_counts=True)
    return places, np.bincount(group, floats(y), len(places)) / counts, noise**2 / counts


def curve_posterior(x: Sequence[float], y: Sequence[float], noise: float, length: float) -> Posterior:
    """With C = K + σ²I, the mean is kᵀC⁻¹y, and the covariance is the prior's less kᵀC⁻¹k."""
    seen, readings, noise_variances = pooled(x, y, noise)
    among_readings = rbf_kernel(seen, seen, length) + np.diag(noise_variances)
    if seen.size and np.linalg.cond(among_readings) > WORST_CONDITION:
        raise NoPosterior("rounding")

    def at(places: Array) -> tuple[Array, Array]:
        link = rbf_kernel(seen, places, length)
        shares = np.linalg.solve(among_readings, link)
        if noise == 0:  # Where there is an exact reading, it has the whole share: keep rounding out of that
            same = seen[:, None] == places
            shares = np.where(same.any(axis=0), same, shares)
        return readings @ shares, rbf_kernel(places, places, length) - link.T @ shares

    return at


def spread_of(covariance: Array) -> Array:
    """Standard deviations. Rounding can leave a variance of 0 just below it."""
    return floats(np.sqrt(np.maximum(np.diag(covariance), 0)))


def draw_curves(mean: Array, covariance: Array, count: int, rng: np.random.Generator) -> Array:
    """One curve in each row. The symmetric root needs no inverse, and changes smoothly with the covariance."""
    variances, directions = np.linalg.eigh(covariance)
    root = directions * np.sqrt(np.maximum(variances, 0)) @ directions.T
    return floats(mean + rng.standard_normal((count, mean.size)) @ root)
