"""Random variables on a few outcomes, and the distributions that they leave behind."""

from __future__ import annotations  # Or they would load numpy.random

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats


def distribution_of(numbers: ArrayLike) -> tuple[Array, Array]:
    """The values of X and their probabilities, from the number that X gives each equally likely outcome."""
    values, arrows = np.unique(floats(numbers), return_counts=True)
    return values, arrows / arrows.sum()


def lands_between(numbers: ArrayLike, a: float, b: float) -> Array:
    """The event a ≤ X ≤ b: which outcomes belong to it."""
    numbers = floats(numbers)
    return (a <= numbers) & (numbers <= b)


def zero_or_one(p: float) -> Array:
    """Bernoulli(p): the probabilities of 0 and of 1."""
    return np.array([1 - p, p])


def loaded_die(p_six: float) -> Array:
    """The probabilities of faces 1 to 6, when the first five share what the six leaves."""
    return np.append(np.full(5, (1 - p_six) / 5), p_six)


def same_distribution(p: Array, q: Array) -> bool:
    """Whether every value has the same probability under both, rounding aside."""
    return bool(np.allclose(p, q, rtol=1e-12, atol=0))


def agreement(p: Array, q: Array) -> float:
    """P(X = Y) for independent X and Y: both take the first value, or both the second, and so on."""
    return float(np.sum(p * q))


def roll(probabilities: Array, n: int, rng: np.random.Generator) -> Array:
    """n faces: for each uniform number, the first face whose CDF exceeds it."""
    cdf = np.cumsum(probabilities)
    return 1 + np.searchsorted(cdf / cdf[-1], rng.random(n), side="right")
