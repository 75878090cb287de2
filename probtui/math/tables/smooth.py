"""A joint density of two continuous variables, and its slices."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats


def bell(offset: ArrayLike, peak: float) -> Array:
    """The bell-shaped density with this height at 0. Its area is 1."""
    return peak * np.exp(-math.pi * (peak * floats(offset)) ** 2)


@dataclass(frozen=True)
class Hill:
    """X is a bell around `x`, and given X, Y is a bell around a line through (x, y).

    The bells are set by their heights, so that a lesson can have round numbers to divide.
    """

    x: float
    y: float
    slope: float
    x_peak: float
    y_peak: float

    def marginal(self, x: ArrayLike) -> Array:
        """p(x): the area of the slice at x."""
        return bell(floats(x) - self.x, self.x_peak)

    def conditional(self, x: ArrayLike, y: ArrayLike) -> Array:
        """p(y|x): the slice at x, divided by its area."""
        return bell(floats(y) - self.y - self.slope * (floats(x) - self.x), self.y_peak)

    def density(self, x: ArrayLike, y: ArrayLike) -> Array:
        """p(x, y)."""
        return self.marginal(x) * self.conditional(x, y)
