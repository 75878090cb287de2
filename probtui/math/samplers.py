"""Sampling from a density that is known only up to a constant factor."""

import math
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from probtui.math.arrays import Array
from probtui.math.distributions import Normal

Place = TypeVar("Place", float, Array)

TWO_HUMPS_AREA = 3 * math.sqrt(math.pi)
TWO_HUMPS_ABOVE_ZERO = float(Normal(-2, 0.5**0.5).survival(0) + 2 * Normal(2, 0.5**0.5).survival(0)) / 3


def two_humps(x: Place) -> Place:
    """The target. Its area is not 1, and neither sampler needs to know it."""
    return math.e ** -((x + 2) ** 2) + 2 * math.e ** -((x - 2) ** 2)


def rejection(
    f: Callable[[Array], Array], reach: float, ceiling: float, n: int, rng: np.random.Generator
) -> tuple[Array, Array, Array]:
    """Throw n darts at a box around f. The x of those under f are the sample."""
    across, up = rng.random((n, 2)).T
    x, height = reach * (2 * across - 1), ceiling * up
    return x, height, height < f(x)


def metropolis(f: Callable[[float], float], start: float, jumps: Array, uniforms: Array) -> Array:
    """The start, then the position after each proposed jump."""
    x, height = start, f(start)
    chain = [x]
    for jump, u in zip(jumps.tolist(), uniforms.tolist(), strict=True):
        proposed = f(x + jump)
        if u < proposed / height:
            x, height = x + jump, proposed
        chain.append(x)  # After a refusal the old x counts again
    return np.array(chain)


def acceptance_probability(height: float, proposed: float) -> float:
    return min(1.0, proposed / height)


def crossings(chain: Array) -> int:
    """How often a chain passes from the heart of one hump to that of the other."""
    sides = np.sign(chain[np.abs(chain) > 1])
    return int(np.count_nonzero(np.diff(sides)))
