"""Continuous distributions of positive quantities."""

from __future__ import annotations  # Or they would load numpy.random

import math
from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.base import Distribution, quietly
from probtui.math.distributions.real_line import Normal
from probtui.math.distributions.terms import (
    beta_entropy,
    digamma_gap,
    gamma_tails,
    log_binomial_term,
    log_poisson_term,
)
from probtui.math.numerics import special
from probtui.math.numerics.arrays import Array, floats


class Positive(Distribution):
    @property
    def support(self) -> tuple[float, float]:
        return 0.0, math.inf


class Lifetime(Positive):
    """A distribution whose log survival function has a closed form."""

    @abstractmethod
    def log_survival(self, x: ArrayLike) -> Array: ...

    def survival(self, x: ArrayLike) -> Array:
        return np.exp(self.log_survival(x))

    def cdf(self, x: ArrayLike) -> Array:
        return 0.0 - np.expm1(self.log_survival(x))


def log_density_at_zero(power: float, log_factor: float) -> float:
    """The limit at 0 of a density that starts as factor · x^power."""
    return log_factor if power == 0 else math.copysign(math.inf, -power)


@dataclass(frozen=True)
class Exponential(Lifetime):
    rate: float = 1.0

    def log_density(self, x: ArrayLike) -> Array:
        x = floats(x)
        return np.where(x >= 0, np.log(self.rate) - self.rate * x, -np.inf)

    def log_survival(self, x: ArrayLike) -> Array:
        return -self.rate * np.maximum(floats(x), 0)

    @quietly
    def quantile(self, q: ArrayLike) -> Array:
        return -np.log1p(-floats(q)) / self.rate

    @property
    def mean(self) -> float:
        return 1 / self.rate

    @property
    def variance(self) -> float:
        return 1 / self.rate**2

    @property
    def skewness(self) -> float:
        return 2.0

    @property
    def entropy(self) -> float:
        return 1 - math.log(self.rate)


@dataclass(frozen=True)
class Gamma(Positive):
    shape: float
    rate: float = 1.0

    @quietly
    def log_density(self, x: ArrayLike) -> Array:
        x = floats(x)
        inside = log_poisson_term(self.shape, self.rate * x) + np.log(self.shape) - np.log(x)
        return np.select([x > 0, x == 0], [inside, log_density_at_zero(self.shape - 1, math.log(self.rate))], -np.inf)

    def cdf(self, x: ArrayLike) -> Array:
        return gamma_tails(self.shape, self.rate * np.maximum(floats(x), 0))[0]

    def survival(self, x: ArrayLike) -> Array:
        return gamma_tails(self.shape, self.rate * np.maximum(floats(x), 0))[1]

    @quietly
    def quantile(self, q: ArrayLike) -> Array:
        # Near 0 the CDF is a plain power, which goes on where the CDF itself has no floats left to be checked with.
        log_unscaled = (np.log(q) + math.lgamma(self.shape + 1)) / self.shape
        is_tiny = log_unscaled < -600
        found = self.confirmed(special.gammaincinv(self.shape, q) / self.rate, np.where(is_tiny, 0, q))
        return np.where(is_tiny, np.exp(log_unscaled - math.log(self.rate)), found)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return rng.standard_gamma(self.shape, n) / self.rate

    @property
    def mean(self) -> float:
        return self.shape / self.rate

    @property
    def variance(self) -> float:
        return self.shape / self.rate**2

    @property
    def skewness(self) -> float:
        return 2 / math.sqrt(self.shape)

    @property
    def entropy(self) -> float:
        shape = self.shape
        spread = (shape - 1) * digamma_gap(shape)
        return float(spread - log_poisson_term(shape, shape) - math.log(self.rate))


def chi_squared(df: float) -> Gamma:
    return Gamma(df / 2, 0.5)


@dataclass(frozen=True)
class LogNormal(Positive):
    mu: float = 0.0
    sigma: float = 1.0

    @property
    def _of_log(self) -> Normal:
        return Normal(self.mu, self.sigma)

    @staticmethod
    @quietly
    def _log(x: ArrayLike) -> Array:
        return np.log(np.maximum(floats(x), 0))

    @quietly
    def log_density(self, x: ArrayLike) -> Array:
        log_x = self._log(x)
        return np.where(floats(x) > 0, self._of_log.log_density(log_x) - log_x, -np.inf)

    def cdf(self, x: ArrayLike) -> Array:
        return self._of_log.cdf(self._log(x))

    def survival(self, x: ArrayLike) -> Array:
        return self._of_log.survival(self._log(x))

    def log_cdf(self, x: ArrayLike) -> Array:
        return self._of_log.log_cdf(self._log(x))

    def log_survival(self, x: ArrayLike) -> Array:
        return self._of_log.log_survival(self._log(x))

    @quietly
    def quantile(self, q: ArrayLike) -> Array:
        return np.exp(self._of_log.quantile(q))

    @property
    def mean(self) -> float:
        return math.exp(self.mu + self.sigma**2 / 2)

    @property
    def variance(self) -> float:
        return self.sd**2

    @property
    def sd(self) -> float:
        return math.exp(self.mu + self.sigma**2 + math.log(-math.expm1(-(self.sigma**2))) / 2)

    @property
    def skewness(self) -> float:
        spread = math.sqrt(math.expm1(self.sigma**2))
        return spread**3 + 3 * spread

    @property
    def entropy(self) -> float:
        return self.mu + self._of_log.entropy


@dataclass(frozen=True)
class Weibull(Lifetime):
    shape: float
    scale: float = 1.0

    @quietly
    def log_density(self, x: ArrayLike) -> Array:
        x = floats(x)
        inside = math.log(self.shape / self.scale) + (self.shape - 1) * np.log(x / self.scale) + self.log_survival(x)
        at_zero = log_density_at_zero(self.shape - 1, -math.log(self.scale))
        return np.select([(x > 0) & np.isfinite(x), x == 0], [inside, at_zero], -np.inf)

    @quietly
    def log_survival(self, x: ArrayLike) -> Array:
        return -((np.maximum(floats(x), 0) / self.scale) ** self.shape)

    @quietly
    def quantile(self, q: ArrayLike) -> Array:
        return self.scale * (-np.log1p(-floats(q))) ** (1 / self.shape)

    def _log_moment(self, order: int) -> float:
        """log(E[X^order] / E[X]^order), which stays accurate when the distribution is narrow."""
        step = 1 / self.shape
        if step > 0.05:
            return math.lgamma(1 + order * step) - order * math.lgamma(1 + step)
        k = np.arange(2, 30)  # The series of log Γ(1 + x), whose linear terms cancel here
        return float(np.sum((1 + special.zetac(k)) * (-step) ** k * (float(order) ** k - order) / k))

    @property
    def _log_mean(self) -> float:
        return math.log(self.scale) + math.lgamma(1 + 1 / self.shape)

    @property
    def _log_relative_variance(self) -> float:
        return self._log_moment(2) + math.log(-math.expm1(-self._log_moment(2)))

    @property
    def mean(self) -> float:
        return self.scale * math.gamma(1 + 1 / self.shape) if self.shape > 0.01 else math.exp(self._log_mean)

    @property
    def variance(self) -> float:
        return self.sd**2

    @property
    def sd(self) -> float:
        return math.exp(self._log_mean + self._log_relative_variance / 2)

    @property
    def skewness(self) -> float:
        second, third = self._log_moment(2), self._log_moment(3)
        if third > 100:  # The third moment is then all that counts, and may not fit in a float
            return math.exp(third - 1.5 * self._log_relative_variance)
        if second < 1e-8:  # The leading terms cancel, so they are taken out
            zeta_2, zeta_3, zeta_4 = 1 + special.zetac([2, 3, 4])
            cubic = -2 * zeta_3 / self.shape**3 + (9 * zeta_4 + 3 * zeta_2**2) / self.shape**4
            return float(cubic / second**1.5)
        return (math.expm1(third) - 3 * math.expm1(second)) / math.expm1(second) ** 1.5

    @property
    def entropy(self) -> float:
        return np.euler_gamma * (1 - 1 / self.shape) + math.log(self.scale / self.shape) + 1


@dataclass(frozen=True)
class Pareto(Lifetime):
    shape: float
    scale: float = 1.0

    @property
    def support(self) -> tuple[float, float]:
        return self.scale, math.inf

    @quietly
    def log_density(self, x: ArrayLike) -> Array:
        x = floats(x)
        return np.where(x >= self.scale, np.log(self.shape / x) + self.log_survival(x), -np.inf)

    @quietly
    def log_survival(self, x: ArrayLike) -> Array:
        return -self.shape * np.log1p(np.maximum(floats(x) - self.scale, 0) / self.scale)

    @quietly
    def quantile(self, q: ArrayLike) -> Array:
        return self.scale * np.exp(-np.log1p(-floats(q)) / self.shape)

    @property
    def mean(self) -> float:
        return self.shape * self.scale / (self.shape - 1) if self.shape > 1 else math.inf

    @property
    def variance(self) -> float | None:
        if self.shape <= 1:
            return None
        return self.mean**2 / (self.shape * (self.shape - 2)) if self.shape > 2 else math.inf

    @property
    def skewness(self) -> float | None:
        shape = self.shape
        if shape <= 2:
            return None
        return 2 * (1 + shape) / (shape - 3) * math.sqrt(1 - 2 / shape) if shape > 3 else math.inf

    @property
    def entropy(self) -> float:
        return math.log(self.scale / self.shape) + 1 / self.shape + 1


@dataclass(frozen=True)
class FisherF(Positive):
    df1: float
    df2: float

    @quietly
    def log_density(self, x: ArrayLike) -> Array:
        x, a, b = floats(x), self.df1 / 2, self.df2 / 2
        term = log_binomial_term(a, b, a * x / (a * x + b), b / (a * x + b))
        inside = term + math.log(a * b / (a + b)) - np.log(x)
        return np.select([(x > 0) & np.isfinite(x), x == 0], [inside, log_density_at_zero(a - 1, 0.0)], -np.inf)

    def cdf(self, x: ArrayLike) -> Array:
        return special.fdtr(self.df1, self.df2, np.maximum(floats(x), 0))

    def survival(self, x: ArrayLike) -> Array:
        return special.fdtrc(self.df1, self.df2, np.maximum(floats(x), 0))

    @quietly
    def quantile(self, q: ArrayLike) -> Array:
        a, b = self.df1 / 2, self.df2 / 2
        share = special.betaincinv(a, b, q)
        return self.confirmed(b * share / (a * np.where(share < 0.5, 1 - share, special.betainccinv(b, a, q))), q)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return rng.f(self.df1, self.df2, n)

    @property
    def mean(self) -> float:
        return self.df2 / (self.df2 - 2) if self.df2 > 2 else math.inf

    @property
    def variance(self) -> float | None:
        m, n = self.df1, self.df2
        if n <= 2:
            return None
        return 2 * self.mean**2 * (m + n - 2) / (m * (n - 4)) if n > 4 else math.inf

    @property
    def skewness(self) -> float | None:
        m, n = self.df1, self.df2
        if n <= 4:
            return None
        return (2 * m + n - 2) / (n - 6) * math.sqrt(8 * (n - 4) / (m * (m + n - 2))) if n > 6 else math.inf

    @property
    def entropy(self) -> float:
        a, b = self.df1 / 2, self.df2 / 2
        stretch = math.log1p(a / b) - digamma_gap(a + b) + digamma_gap(b)  # −E[log(1 − B)] for the underlying beta
        return beta_entropy(a, b) + math.log(b / a) + 2 * stretch
