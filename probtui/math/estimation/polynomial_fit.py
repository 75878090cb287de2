"""Polynomials fitted to noisy readings of a wave, and the exact parts of their error."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats


class ErrorParts(NamedTuple):
    bias_squared: float
    variance: float
    test_error: float


def wave(x: ArrayLike) -> Array:
    """The true curve, for x from −1 to 1."""
    return np.sin(np.pi * floats(x))


def even_places(n: int) -> Array:
    """The middles of n equal parts of the range."""
    return floats((2 * np.arange(n) + 1 - n) / n)


@cache
def averaging_rule() -> tuple[Array, Array]:
    """Places and weights that average over the range, exactly for polynomials up to degree 95."""
    places, weights = np.polynomial.legendre.leggauss(48)
    return places, weights / 2


def influence(x: Array, degree: int, strength: float, places: Array) -> Array:
    """The matrix that turns readings at x into the fit's heights at these places.

    The fit minimises ∑ r² + λ ∑ w². If λ is 0 and the degree is n or more, many
    polynomials have no residuals at all, and this is the one with the least ∑ w².
    """
    left, sizes, right = np.linalg.svd(np.vander(x, degree + 1), full_matrices=False)
    kept = sizes / (sizes**2 + strength)  # Ridge, along each direction
    return floats((np.vander(places, degree + 1) @ right.T * kept) @ left.T)


def error_parts(n: int, degree: int, strength: float, noise: float) -> ErrorParts:
    """Expected over all samples, and averaged over x. A fit is linear in its readings, so nothing is simulated."""
    x, (places, weights) = even_places(n), averaging_rule()
    shares = influence(x, degree, strength, places)
    mean_fit = shares @ wave(x)  # The noise averages 0
    bias_squared = without_dust(weights @ (mean_fit - wave(places)) ** 2)
    variance = noise**2 * float(weights @ (shares**2).sum(axis=1))
    return ErrorParts(bias_squared, variance, bias_squared + variance + noise**2)


def mean_squared_error(predicted: Array, readings: Array) -> float:
    return without_dust(np.mean((readings - predicted) ** 2))


def without_dust(square: float) -> float:
    """A smaller mean square than this is mostly rounding."""
    return float(square) if square > 1e-14 else 0.0
