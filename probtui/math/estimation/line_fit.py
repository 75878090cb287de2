"""Straight lines through points. The arrays may hold floats, or fractions for results without rounding."""

from typing import Any

import numpy as np

from probtui.math.numerics.arrays import Array

Scalar = Any  # A float or a Fraction, like the arrays
POWERS = {"squared": 2, "absolute": 1}


def total_loss(x: Array, y: Array, slope: Scalar, intercept: Scalar, power: int) -> Scalar:
    """The sum of squared residuals, or with power 1 of their sizes."""
    residuals = y - (slope * x + intercept)
    return np.sum(np.abs(residuals) ** power, axis=-1)


def least_squares(x: Array, y: Array) -> tuple[Scalar, Scalar]:
    """The slope and intercept with the least squared loss. The x must not all be equal."""
    mean_x, mean_y = x.sum() / len(x), y.sum() / len(y)
    slope = np.sum((x - mean_x) * (y - mean_y)) / np.sum((x - mean_x) ** 2)
    return slope, mean_y - slope * mean_x


def r_squared(x: Array, y: Array) -> Scalar | None:
    """How much of a level line's squared loss the best line removes, if there is any to remove."""
    level = total_loss(x, y, 0, y.sum() / len(y), 2)
    best = total_loss(x, y, *least_squares(x, y), 2)
    return 1 - best / level if level > 0 else None


def least_absolute(x: Array, y: Array) -> tuple[Scalar, Scalar]:
    """A line with the least absolute loss. One such line passes through two of the points, so try every pair."""
    dx, dy = (x - x[0]).astype(float), (y - y[0]).astype(float)
    left, right = np.nonzero(dx[:, None] < dx)
    slopes = (dy[right] - dy[left]) / (dx[right] - dx[left])
    intercepts = dy[left] - slopes * dx[left]
    best = total_loss(dx, dy, slopes[:, None], intercepts[:, None], 1).argmin()
    i, j = left[best], right[best]
    slope = (y[j] - y[i]) / (x[j] - x[i])
    return slope, y[i] - slope * x[i]
