"""Distributions on whole numbers."""

from __future__ import annotations  # Or they would load numpy.random

import math
from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.base import Distribution, quietly
from probtui.math.distributions.terms import gamma_tails, log_binomial_term, log_poisson_term
from probtui.math.numerics import special
from probtui.math.numerics.arrays import Array, floats

# A CDF that is exactly q on paper may come out an ulp or two below it.
ROUNDING = 1e-13


class Discrete(Distribution):
    """Subclasses give the mass and both tails at whole k inside the support; the edges are handled here."""

    discrete = True

    @abstractmethod
    def _log_mass(self, k: Array) -> Array: ...

    @abstractmethod
    def _at_most(self, k: Array) -> Array: ...

    @abstractmethod
    def _above(self, k: Array) -> Array: ...

    @quietly
    def log_density(self, x: ArrayLike) -> Array:
        x, (low, high) = floats(x), self.support
        possible = (x == np.floor(x)) & (low <= x) & (x <= high) & np.isfinite(x)
        return np.where(possible, 0.0 if low == high else self._log_mass(np.where(possible, x, low)), -np.inf)

    @quietly
    def cdf(self, x: ArrayLike) -> Array:
        k, (low, high) = np.floor(floats(x)), self.support
        inside = (low <= k) & (k < high)
        return np.where(inside, self._at_most(np.where(inside, k, low)), k >= high)

    @quietly
    def survival(self, x: ArrayLike) -> Array:
        k, (low, high) = np.floor(floats(x)), self.support
        inside = (low <= k) & (k < high)
        return np.where(inside, self._above(np.where(inside, k, low)), k < low)

    def quantile(self, q: ArrayLike) -> Array:
        q, (low, high) = floats(q), self.support

        def reached(k: Array) -> Array:
            upper = self.survival(k) <= (1 - q) * (1 + ROUNDING) + np.finfo(float).eps / 2
            return np.where(q <= 0.5, self.cdf(k) >= q * (1 - ROUNDING), upper)

        below, above = np.full(q.shape, low - 1.0), np.full(q.shape, float(low))
        while not (done := reached(above)).all():
            below, above = np.where(done, below, above), np.where(done, above, 2 * above - low + 1)
        while ((middle := np.floor((below + above) / 2)) > below)[middle < above].any():
            done = reached(middle) & (middle > below)
            below, above = np.where(done, below, middle), np.where(done, middle, above)
        return np.where(q == 1, high, np.minimum(above, high))

    @property
    def entropy(self) -> float:
        first, last = self.quantile([1e-18, 1 - 1e-16])
        last = min(self.support[1], last + (last - first) // 4 + 20)
        # Beyond a million terms the summand is smooth, so every stride-th term stands for its neighbours.
        head = np.arange(first, min(last, first + 500_000) + 1)
        stride = 2 * ((last - first) // 1_000_000) + 1
        rest = np.arange(head[-1] + (stride + 1) / 2, last + 1, stride)
        log_mass = self.log_density(np.concatenate([head, rest]))
        terms = -np.exp(log_mass) * log_mass
        return float(terms[: head.size].sum() + stride * terms[head.size :].sum()) + 0.0


@dataclass(frozen=True)
class Binomial(Discrete):
    n: int
    p: float

    @property
    def support(self) -> tuple[float, float]:
        return self.n if self.p == 1 else 0, 0 if self.p == 0 else self.n

    def _log_mass(self, k: Array) -> Array:
        return log_binomial_term(k, self.n - k, self.p, 1 - self.p)

    def _at_most(self, k: Array) -> Array:
        return special.betaincc(k + 1, self.n - k, self.p)

    def _above(self, k: Array) -> Array:
        return special.betainc(k + 1, self.n - k, self.p)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return floats(rng.binomial(self.n, self.p, n))

    @property
    def mean(self) -> float:
        return self.n * self.p

    @property
    def variance(self) -> float:
        return self.n * self.p * (1 - self.p)

    @property
    def skewness(self) -> float | None:
        return (1 - 2 * self.p) / math.sqrt(self.variance) if self.variance else None


def bernoulli(p: float) -> Binomial:
    return Binomial(1, p)


@dataclass(frozen=True)
class Geometric(Discrete):
    """The number of trials up to and including the first success."""

    p: float

    @property
    def support(self) -> tuple[float, float]:
        return 1, 1 if self.p == 1 else math.inf

    @quietly
    def log_survival(self, x: ArrayLike) -> Array:
        k = np.floor(floats(x))
        return np.where(k >= 1, k * np.log1p(-self.p), 0.0)

    def _log_mass(self, k: Array) -> Array:
        return self.log_survival(k - 1) + math.log(self.p)

    def _at_most(self, k: Array) -> Array:
        return -np.expm1(self.log_survival(k))

    def _above(self, k: Array) -> Array:
        return np.exp(self.log_survival(k))

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return floats(rng.geometric(self.p, n))

    @property
    def mean(self) -> float:
        return 1 / self.p

    @property
    def variance(self) -> float:
        return (1 - self.p) / self.p**2

    @property
    def skewness(self) -> float | None:
        return (2 - self.p) / math.sqrt(1 - self.p) if self.p < 1 else None

    @property
    def entropy(self) -> float:
        return float(-special.xlog1py(1 - self.p, -self.p) / self.p - math.log(self.p)) + 0.0


@dataclass(frozen=True)
class NegativeBinomial(Discrete):
    """The number of failures before success number r."""

    r: float
    p: float

    @property
    def support(self) -> tuple[float, float]:
        return 0, 0 if self.p == 1 else math.inf

    def _log_mass(self, k: Array) -> Array:
        return log_binomial_term(self.r, k, self.p, 1 - self.p) - np.log1p(k / self.r)

    def _at_most(self, k: Array) -> Array:
        return special.betainc(self.r, k + 1, self.p)

    def _above(self, k: Array) -> Array:
        return special.betaincc(self.r, k + 1, self.p)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return floats(rng.negative_binomial(self.r, self.p, n))

    @property
    def mean(self) -> float:
        return self.r * (1 - self.p) / self.p

    @property
    def variance(self) -> float:
        return self.mean / self.p

    @property
    def skewness(self) -> float | None:
        return (2 - self.p) / math.sqrt(self.r * (1 - self.p)) if self.p < 1 else None


@dataclass(frozen=True)
class Poisson(Discrete):
    rate: float

    @property
    def support(self) -> tuple[float, float]:
        return 0, math.inf if self.rate else 0

    def _log_mass(self, k: Array) -> Array:
        return log_poisson_term(k, self.rate)

    def _at_most(self, k: Array) -> Array:
        return gamma_tails(k + 1, self.rate)[1]

    def _above(self, k: Array) -> Array:
        return gamma_tails(k + 1, self.rate)[0]

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return floats(rng.poisson(self.rate, n))

    @property
    def mean(self) -> float:
        return self.rate

    @property
    def variance(self) -> float:
        return self.rate

    @property
    def skewness(self) -> float | None:
        return 1 / math.sqrt(self.rate) if self.rate else None


@dataclass(frozen=True)
class Hypergeometric(Discrete):
    population: int
    successes: int
    draws: int

    @property
    def support(self) -> tuple[float, float]:
        return max(0, self.draws + self.successes - self.population), min(self.draws, self.successes)

    def _log_mass(self, k: Array) -> Array:
        failures, left = self.population - self.successes, self.population - self.draws
        p, q = self.draws / self.population, left / self.population
        ways = log_binomial_term(k, self.successes - k, p, q)
        ways = ways + log_binomial_term(self.draws - k, failures - self.draws + k, p, q)
        return ways - log_binomial_term(self.draws, left, p, q)

    @cached_property
    def _summed(self) -> tuple[Array, Array, Array]:
        """Every k whose mass a float can hold, with the sums up to it and from it."""
        reach = 40 * math.sqrt(self.variance) + 400
        low, high = self.support
        k = np.arange(max(low, math.floor(self.mean - reach)), min(high, math.ceil(self.mean + reach)) + 1)
        mass = self.density(k)
        mass /= mass.sum()
        return k, np.append(0, np.cumsum(mass)), np.append(np.cumsum(mass[::-1])[::-1], 0)

    def _at_most(self, k: Array) -> Array:
        values, up_to, _ = self._summed
        return np.minimum(up_to[np.searchsorted(values, k, side="right")], 1)

    def _above(self, k: Array) -> Array:
        values, _, onward = self._summed
        return np.minimum(onward[np.searchsorted(values, k, side="right")], 1)

    @property
    def mean(self) -> float:
        return self.draws * self.successes / self.population

    @property
    def variance(self) -> float:
        total = self.population
        return self.mean * (total - self.successes) * (total - self.draws) / (total * max(total - 1, 1))

    @property
    def skewness(self) -> float | None:
        total = self.population
        if not self.variance:
            return None
        lean = (total - 2 * self.successes) * (total - 2 * self.draws)
        return lean / (total * (total - 2) * math.sqrt(self.variance)) if lean else 0.0


@dataclass(frozen=True)
class DiscreteUniform(Discrete):
    """Both ends are included."""

    low: int
    high: int

    @property
    def support(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def count(self) -> int:
        return self.high - self.low + 1

    def _log_mass(self, k: Array) -> Array:
        return np.full(k.shape, -math.log(self.count))

    def _at_most(self, k: Array) -> Array:
        return (k - self.low + 1) / self.count

    def _above(self, k: Array) -> Array:
        return (self.high - k) / self.count

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return self.low + np.floor(rng.random(n) * self.count)

    @property
    def mean(self) -> float:
        return (self.low + self.high) / 2

    @property
    def variance(self) -> float:
        return (self.count**2 - 1) / 12

    @property
    def skewness(self) -> float | None:
        return 0.0 if self.count > 1 else None

    @property
    def entropy(self) -> float:
        return math.log(self.count)
