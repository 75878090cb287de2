"""How far running means stray, and how far they may."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.arrays import Array, floats


def chebyshev_bound(variance: float, n: ArrayLike, epsilon: float) -> Array:
    """The most that P(|mean of n draws − μ| ≥ ε) can be."""
    return np.minimum(variance / (floats(n) * epsilon**2), 1)


def is_outside(distance: ArrayLike, epsilon: float) -> Array:
    """Whether a distance from μ is ε or more."""
    # The edge counts, and in floating point 0.6 − 0.5 falls just short of 0.1.
    return floats(distance) >= epsilon * (1 - 1e-9)


def worst_from_here(distances: Array) -> Array:
    """At each step of a run, the greatest distance from that step onward."""
    return np.maximum.accumulate(distances[::-1])[::-1]
