"""Exact facts about counts and means, to set beside a bound or a bell."""

import math

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.discrete import Binomial
from probtui.math.distributions.positive import Gamma
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.limit_theorems import is_outside


def expected_heads(streak: int, tosses: ArrayLike) -> Array:
    """For a fair coin that opens with `streak` heads. The later tosses know nothing of them."""
    tosses = floats(tosses)
    return np.minimum(tosses, streak) + np.maximum(tosses - streak, 0) / 2


def coin_miss_chance(n: int, epsilon: float) -> float:
    """The probability that the share of heads in n fair tosses is ε or more from a half."""
    heads = np.arange(n + 1)
    return float(Binomial(n, 0.5).density(heads)[is_outside(np.abs(heads / n - 0.5), epsilon)].sum())


def exponential_z_density(z: ArrayLike, n: int) -> Array:
    """Of the standardised mean of n exponential draws. Their sum is a gamma with mean n and variance n."""
    return math.sqrt(n) * Gamma(n).density(n + floats(z) * math.sqrt(n))


def exponential_z_tail(z: float, n: int) -> float:
    """The probability that the standardised mean of n exponential draws is above z."""
    return float(Gamma(n).survival(n + z * math.sqrt(n)))
