"""Exponential waits from uniform numbers."""

import numpy as np

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.positive import Exponential
from probtui.math.numerics.arrays import Array
from probtui.model.lab import RNG, Lab


def exponential_waits(rate: float, n: int, rng: np.random.Generator) -> Array:
    return Exponential(rate).sample(n, rng)


def fixed_count(rate: float, n: int, rng: np.random.Generator) -> Array:
    return -np.log(1 - rng.random(10_000)) / rate


def times_rate(rate: float, n: int, rng: np.random.Generator) -> Array:
    return -np.log(1 - rng.random(n)) * rate


def no_minus(rate: float, n: int, rng: np.random.Generator) -> Array:
    return np.log(1 - rng.random(n)) / rate


def forward_cdf(rate: float, n: int, rng: np.random.Generator) -> Array:
    return 1 - np.exp(-rate * rng.random(n))


LAB = Lab(
    "inverse-transform",
    exponential_waits,
    {"plain": [(1.0, 10_000, RNG)], "other_rates": [(4.0, 2000, RNG), (0.01, 3000, RNG)]},
    (times_rate, no_minus, forward_cdf, fixed_count),
    source=(Distribution.sample, Exponential.quantile),
    cdf=lambda x, rate, *_: Exponential(rate).cdf(x),
)
