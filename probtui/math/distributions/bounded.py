"""Continuous distributions on a finite interval."""

from __future__ import annotations  # Or they would load numpy.random

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.base import Distribution, quietly
from probtui.math.distributions.positive import log_density_at_zero
from probtui.math.distributions.terms import beta_entropy, log_binomial_term
from probtui.math.numerics import special
from probtui.math.numerics.arrays import Array, floats


@dataclass(frozen=True)
class Uniform(Distribution):
    low: float = 0.0
    high: float = 1.0

    @property
    def support(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def width(self) -> float:
        return self.high - self.low

    def density(self, x: ArrayLike) -> Array:
        x = floats(x)
        return np.where((self.low <= x) & (x <= self.high), 1 / self.width, 0.0)

    @quietly
    def log_density(self, x: ArrayLike) -> Array:
        return np.log(self.density(x))

    def cdf(self, x: ArrayLike) -> Array:
        return np.clip((floats(x) - self.low) / self.width, 0, 1)

    def survival(self, x: ArrayLike) -> Array:
        return np.clip((self.high - floats(x)) / self.width, 0, 1)

    def quantile(self, q: ArrayLike) -> Array:
        q = floats(q)
        return np.where(q == 1, self.high, self.low + q * self.width)

    @property
    def mean(self) -> float:
        return (self.low + self.high) / 2

    @property
    def variance(self) -> float:
        return self.width**2 / 12

    @property
    def skewness(self) -> float:
        return 0.0

    @property
    def entropy(self) -> float:
        return math.log(self.width)


@dataclass(frozen=True)
class Beta(Distribution):
    a: float
    b: float

    @property
    def support(self) -> tuple[float, float]:
        return 0.0, 1.0

    @quietly
    def log_density(self, x: ArrayLike) -> Array:
        x, a, b = floats(x), self.a, self.b
        inside = log_binomial_term(a, b, x, 1 - x) + math.log(a * b / (a + b)) - np.log(x) - np.log1p(-x)
        at_zero, at_one = log_density_at_zero(a - 1, math.log(b)), log_density_at_zero(b - 1, math.log(a))
        return np.select([(x > 0) & (x < 1), x == 0, x == 1], [inside, at_zero, at_one], -np.inf)

    def cdf(self, x: ArrayLike) -> Array:
        return special.betainc(self.a, self.b, np.clip(floats(x), 0, 1))

    def survival(self, x: ArrayLike) -> Array:
        return special.betaincc(self.a, self.b, np.clip(floats(x), 0, 1))

    def quantile(self, q: ArrayLike) -> Array:
        return self.confirmed(special.betaincinv(self.a, self.b, q), q)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return rng.beta(self.a, self.b, n)

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    @property
    def variance(self) -> float:
        total = self.a + self.b
        return self.a * self.b / (total**2 * (total + 1))

    @property
    def skewness(self) -> float:
        a, b = self.a, self.b
        return 2 * (b - a) * math.sqrt(a + b + 1) / ((a + b + 2) * math.sqrt(a * b))

    @property
    def entropy(self) -> float:
        return beta_entropy(self.a, self.b)
