"""A Laplace distribution against the Gaussian of the same variance."""

import math

from numpy.typing import ArrayLike

from probtui.math.distributions.real_line import Laplace, Normal
from probtui.math.numerics.arrays import Array


def matching_gaussian(laplace: Laplace) -> Normal:
    """The Gaussian with the same mean and the same variance, 2b²."""
    return Normal(laplace.mu, math.sqrt(2) * laplace.b)


def both_tails(noise: Laplace | Normal, distance: float) -> float:
    """P(|X − μ| > distance): by symmetry, twice the upper tail."""
    return 2 * float(noise.survival(noise.mu + distance))


def loss_rise(noise: Laplace | Normal, x: ArrayLike) -> Array:
    """−log p(x) without its constant term, so that it is 0 at μ."""
    return noise.log_density(noise.mu) - noise.log_density(x)


def loss_slope(noise: Laplace | Normal, x: float) -> float | None:
    """The slope of −log p: how hard a point at x pulls on μ."""
    error = x - noise.mu
    if isinstance(noise, Normal):
        return error / noise.variance
    if error == 0:
        return None  # The kink: −1/b on one side and 1/b on the other.
    return math.copysign(1 / noise.b, error)
