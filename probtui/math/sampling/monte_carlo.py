"""Integrals estimated by averaging a function at random points."""

import numpy as np

from probtui.math.moments.summaries import running_mean
from probtui.math.numerics.arrays import Array
from probtui.math.numerics.quadrature import Function


def uniform_points(a: float, b: float, n: int, rng: np.random.Generator) -> Array:
    """n independent points between a and b, whichever is the larger."""
    return min(a, b) + abs(b - a) * rng.random(n)


def running_integral(f: Function, a: float, b: float, n: int, rng: np.random.Generator) -> Array:
    """One run: width × mean height, after 1, 2, …, n points."""
    heights = f(uniform_points(a, b, n, rng))
    # The width keeps its sign, so reversed limits negate the integral.
    return (b - a) * running_mean(heights)


def root_mean_square_error(estimates: Array, truth: float) -> Array:
    """The typical miss, with one run in each row."""
    return np.sqrt(np.mean((estimates - truth) ** 2, axis=0))
