"""Continuous distributions on the whole real line."""

from __future__ import annotations  # Or they would load numpy.random

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.base import Distribution, quietly
from probtui.math.distributions.terms import digamma_gap
from probtui.math.numerics import special
from probtui.math.numerics.arrays import Array, floats

# The standard library's erfc spares the Gaussian lessons the import of SciPy.
erfc = np.vectorize(math.erfc, otypes=[float])
POWER_LAW_FROM = 1e12


@dataclass(frozen=True)
class Normal(Distribution):
    mu: float = 0.0
    sigma: float = 1.0

    def z_score(self, x: ArrayLike) -> Array:
        """How many standard deviations x lies from the mean."""
        return (floats(x) - self.mu) / self.sigma

    @quietly
    def log_density(self, x: ArrayLike) -> Array:
        z = self.z_score(x)
        return -(z**2) / 2 - np.log(self.sigma * np.sqrt(2 * np.pi))

    @quietly
    def cdf(self, x: ArrayLike) -> Array:
        return erfc(-self.z_score(x) / np.sqrt(2)) / 2

    @quietly
    def survival(self, x: ArrayLike) -> Array:
        return erfc(self.z_score(x) / np.sqrt(2)) / 2

    def log_cdf(self, x: ArrayLike) -> Array:
        return special.log_ndtr(self.z_score(x))

    def log_survival(self, x: ArrayLike) -> Array:
        return special.log_ndtr(-self.z_score(x))

    def quantile(self, q: ArrayLike) -> Array:
        return self.mu + self.sigma * special.ndtri(q)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return self.mu + self.sigma * rng.standard_normal(n)

    @property
    def mean(self) -> float:
        return self.mu

    @property
    def variance(self) -> float:
        return self.sigma**2

    @property
    def skewness(self) -> float:
        return 0.0

    @property
    def entropy(self) -> float:
        return math.log(self.sigma * math.sqrt(2 * math.pi * math.e))


@dataclass(frozen=True)
class Laplace(Distribution):
    mu: float = 0.0
    b: float = 1.0

    def log_density(self, x: ArrayLike) -> Array:
        return -np.abs(floats(x) - self.mu) / self.b - np.log(2 * self.b)

    @quietly
    def _log_below(self, distance: Array) -> Array:
        z = distance / self.b
        return np.where(z < 0, z - math.log(2), np.log1p(-np.exp(-z) / 2))

    def log_cdf(self, x: ArrayLike) -> Array:
        return self._log_below(floats(x) - self.mu)

    def log_survival(self, x: ArrayLike) -> Array:
        return self._log_below(self.mu - floats(x))

    def cdf(self, x: ArrayLike) -> Array:
        return np.exp(self.log_cdf(x))

    def survival(self, x: ArrayLike) -> Array:
        return np.exp(self.log_survival(x))

    @quietly
    def quantile(self, q: ArrayLike) -> Array:
        q = floats(q)
        return self.mu + self.b * np.where(q < 0.5, np.log(2 * q), -np.log(2 * (1 - q)))

    @property
    def mean(self) -> float:
        return self.mu

    @property
    def variance(self) -> float:
        return 2 * self.b**2

    @property
    def skewness(self) -> float:
        return 0.0

    @property
    def entropy(self) -> float:
        return 1 + math.log(2 * self.b)


@dataclass(frozen=True)
class Logistic(Distribution):
    location: float = 0.0
    scale: float = 1.0

    def log_density(self, x: ArrayLike) -> Array:
        return self.log_cdf(x) + self.log_survival(x) - math.log(self.scale)

    def log_cdf(self, x: ArrayLike) -> Array:
        return -np.logaddexp(0, (self.location - floats(x)) / self.scale)

    def log_survival(self, x: ArrayLike) -> Array:
        return -np.logaddexp(0, (floats(x) - self.location) / self.scale)

    def cdf(self, x: ArrayLike) -> Array:
        return np.exp(self.log_cdf(x))

    def survival(self, x: ArrayLike) -> Array:
        return np.exp(self.log_survival(x))

    def quantile(self, q: ArrayLike) -> Array:
        return self.location + self.scale * special.logit(q)

    @property
    def mean(self) -> float:
        return self.location

    @property
    def variance(self) -> float:
        return (math.pi * self.scale) ** 2 / 3

    @property
    def skewness(self) -> float:
        return 0.0

    @property
    def entropy(self) -> float:
        return math.log(self.scale) + 2


@dataclass(frozen=True)
class Cauchy(Distribution):
    location: float = 0.0
    scale: float = 1.0

    def log_density(self, x: ArrayLike) -> Array:
        z = (floats(x) - self.location) / self.scale
        return -2 * np.log(np.hypot(1, z)) - math.log(math.pi * self.scale)

    def cdf(self, x: ArrayLike) -> Array:
        return np.arctan2(self.scale, self.location - floats(x)) / np.pi

    def survival(self, x: ArrayLike) -> Array:
        return np.arctan2(self.scale, floats(x) - self.location) / np.pi

    @quietly
    def quantile(self, q: ArrayLike) -> Array:
        q = floats(q)
        tail = np.minimum(q, 1 - q)
        z = np.where(tail < 0.25, np.sign(q - 0.5) / np.tan(np.pi * tail), np.tan(np.pi * (q - 0.5)))
        return self.location + self.scale * z

    @property
    def mean(self) -> None:
        return None

    @property
    def variance(self) -> None:
        return None

    @property
    def skewness(self) -> None:
        return None

    @property
    def entropy(self) -> float:
        return math.log(4 * math.pi * self.scale)


@dataclass(frozen=True)
class StudentT(Distribution):
    df: float

    @property
    def _log_constant(self) -> float:
        return math.log(special.poch(self.df / 2, 0.5)) - math.log(math.pi * self.df) / 2

    @quietly
    def log_density(self, x: ArrayLike) -> Array:
        log_ratio = 2 * np.log(np.abs(floats(x))) - math.log(self.df)
        return self._log_constant - (self.df + 1) / 2 * np.logaddexp(0, log_ratio)

    @property
    def _log_tail_factor(self) -> float:
        """Beyond POWER_LAW_FROM a tail is factor / |x|^df to the last digit. SciPy squares x, which overflows."""
        return self._log_constant + (self.df - 1) / 2 * math.log(self.df)

    @quietly
    def cdf(self, x: ArrayLike) -> Array:
        x = floats(x)
        tail = np.exp(self._log_tail_factor - self.df * np.log(np.abs(x)))
        # Near 0 SciPy's own function rounds to exactly a half.
        central = (1 + np.sign(x) * special.betainc(0.5, self.df / 2, x**2 / (self.df + x**2))) / 2
        ranges = [x**2 < min(self.df, 0.1), np.abs(x) < POWER_LAW_FROM, x < 0]
        return np.select(ranges, [central, special.stdtr(self.df, x), tail], 1 - tail)

    def survival(self, x: ArrayLike) -> Array:
        return self.cdf(-floats(x))

    @quietly
    def quantile(self, q: ArrayLike) -> Array:
        q = floats(q)
        tail = np.minimum(q, 1 - q)
        far = np.exp((self._log_tail_factor - np.log(tail)) / self.df)
        flat = np.abs(q - 0.5) / math.exp(self._log_constant)  # Near the middle, two terms of a series are exact
        near, is_near = flat * (1 + flat**2 * (1 + 1 / self.df) / 6), flat < 3e-3 * min(math.sqrt(self.df), 1)
        between = np.where(is_near | (far > POWER_LAW_FROM), 0, tail)
        checked = self.confirmed(special.stdtrit(self.df, between), between)
        return np.copysign(np.select([is_near, far > POWER_LAW_FROM], [near, far], checked), q - 0.5)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return rng.standard_t(self.df, n)

    @property
    def mean(self) -> float | None:
        return 0.0 if self.df > 1 else None

    @property
    def variance(self) -> float | None:
        if self.df <= 1:
            return None
        return self.df / (self.df - 2) if self.df > 2 else math.inf

    @property
    def skewness(self) -> float | None:
        return 0.0 if self.df > 3 else None

    @property
    def entropy(self) -> float:
        half = self.df / 2
        return (half + 0.5) * (
            math.log1p(0.5 / half) + digamma_gap(half) - digamma_gap(half + 0.5)
        ) - self._log_constant
