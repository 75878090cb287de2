"""Counts of several outcomes: the multinomial likelihood, and the Dirichlet belief that is conjugate to it."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats, normalised


def orderings(counts: Sequence[int]) -> int:
    """N! / (n₁! n₂! …): how many sequences have these counts."""
    return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))


def multinomial(counts: Sequence[int], theta: Sequence[float]) -> float:
    """The probability of a few counts: that of one sequence, times the number of sequences."""
    return orderings(counts) * math.prod(p**n for p, n in zip(theta, counts, strict=True))


def dirichlet_posterior(counts: ArrayLike, alpha: float) -> Array:
    """Prior times likelihood adds the exponents, so each count is added to the prior's alpha."""
    return floats(counts) + alpha


def dirichlet_log_density(a: Array, theta: Array) -> Array:
    """log(constant × ∏ θₖ to the power aₖ − 1), inside the simplex. Outcomes lie along the last axis."""
    log_constant = math.lgamma(a.sum()) - sum(map(math.lgamma, a))
    return log_constant + np.log(theta) @ (a - 1)


def dirichlet_mean(a: Array) -> Array:
    """Of a posterior, this is also the probability of each outcome next time."""
    return a / a.sum()


def dirichlet_mode(counts: ArrayLike, alpha: float) -> Array | None:
    """The posterior's peak. There is none if it is flat, or if a negative exponent makes it infinite at an edge."""
    exponents = floats(counts) + (alpha - 1)
    if (exponents < 0).any() or not exponents.any():
        return None
    return normalised(exponents)


def dirichlet_sd(a: Array) -> Array:
    """Each θₖ on its own is Beta(aₖ, the sum of the others)."""
    total, others = a.sum(), (1 - np.eye(a.size)) @ a  # Subtracting from the total would lose a tiny rest
    return np.sqrt(a * others / (total + 1)) / total
