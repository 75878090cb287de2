"""From probabilities to densities, and a variable that has some of each."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.base import Distribution
from probtui.math.numerics.arrays import Array, floats


@dataclass(frozen=True)
class Floored:
    """X = max(floor, Z) for a continuous Z. Whatever Z puts below the floor lands exactly on it."""

    z: Distribution
    floor: float = -math.inf

    def cdf(self, x: ArrayLike) -> Array:
        return np.where(floats(x) >= self.floor, self.z.cdf(x), 0.0)

    def density(self, x: ArrayLike) -> Array:
        """The slope of the CDF, leaving out its jump."""
        return np.where(floats(x) >= self.floor, self.z.density(x), 0.0)

    def point_probability(self, x: float) -> float:
        """P(X = x): the size of the CDF's jump at x."""
        return float(self.z.cdf(x)) if x == self.floor else 0.0

    def between(self, a: float, b: float) -> float:
        """P(a ≤ X ≤ b): the area under the density, plus the floor's own probability if it is included."""
        area = self.z.between(max(a, self.floor), b)
        return area + (self.point_probability(self.floor) if a <= self.floor <= b else 0.0)


def bin_probabilities(variable: Floored, left: ArrayLike, delta: float) -> Array:
    """The area under the density from each left edge to left + Δ. It shrinks to 0 with Δ."""
    start, end = np.maximum([floats(left), floats(left) + delta], variable.floor)
    return variable.cdf(end) - variable.cdf(start)


def bin_heights(variable: Floored, left: ArrayLike, delta: float) -> Array:
    """Probability per unit of length. As Δ shrinks, this tends to the density."""
    return bin_probabilities(variable, left, delta) / delta
