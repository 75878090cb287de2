"""Array types and conversions shared by the maths."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def floats(values: ArrayLike) -> Array:
    return np.asarray(values, dtype=np.float64)


def normalised(weights: ArrayLike) -> Array:
    """Non-negative weights, not all zero, as probabilities."""
    weights = floats(weights)
    return weights / weights.sum()


def log_spaced(n: int, most: int) -> Array:
    """At most this many whole numbers from 1 to n, evenly spread on a log axis."""
    return np.unique(np.geomspace(1, n, most).round().astype(int))
