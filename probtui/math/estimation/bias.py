"""Why the maximum-likelihood variance comes out too small."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats


def mean_square_from(points: ArrayLike, centre: ArrayLike) -> Array:
    """For each centre. It is least at the points' own mean, where it is the fitted variance."""
    return floats((np.subtract.outer(floats(points), centre) ** 2).mean(axis=0))


def expected_fitted_variance(variance: float, n: ArrayLike) -> Array:
    """The true variance, less that of the mean of n values."""
    return variance - variance / floats(n)
