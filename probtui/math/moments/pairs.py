"""Two variables together: the products of their deviations, and the spread of their sum."""

from numpy.typing import ArrayLike

from probtui.math.moments.summaries import centred
from probtui.math.numerics.arrays import Array


def deviation_products(x: ArrayLike, y: ArrayLike) -> Array:
    """For equally likely pairs, the mean of these is the covariance."""
    return centred(x) * centred(y) + 0.0


def variance_of_sum(sigma_x: float, sigma_y: float, rho: float) -> float:
    """Var(X) + Var(Y) + 2 Cov(X, Y), arranged so that rounding cannot make it negative."""
    return (sigma_x - sigma_y) ** 2 + 2 * (1 + rho) * sigma_x * sigma_y
