"""What every distribution offers."""

from __future__ import annotations  # Or they would load numpy.random

import math
from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats

# Outside a support or far in a tail, 0 and ±inf are the right results rather than accidents.
quietly = np.errstate(divide="ignore", over="ignore", under="ignore", invalid="ignore")
CLOSE = 1e-11


class Distribution(ABC):
    """A moment is `None` where it is undefined and `inf` where it is infinite."""

    discrete: ClassVar[bool] = False

    @property
    def support(self) -> tuple[float, float]:
        return -math.inf, math.inf

    @abstractmethod
    def log_density(self, x: ArrayLike) -> Array:
        """The log of the density, or of the mass where the distribution is discrete."""

    @abstractmethod
    def cdf(self, x: ArrayLike) -> Array:
        """P(X ≤ x)."""

    @abstractmethod
    def survival(self, x: ArrayLike) -> Array:
        """P(X > x), computed directly: 1 − cdf loses the far tail."""

    @abstractmethod
    def quantile(self, q: ArrayLike) -> Array:
        """The least x of the support with cdf(x) ≥ q."""

    @property
    @abstractmethod
    def mean(self) -> float | None: ...

    @property
    @abstractmethod
    def variance(self) -> float | None: ...

    @property
    @abstractmethod
    def skewness(self) -> float | None: ...

    @property
    @abstractmethod
    def entropy(self) -> float:
        """In nats."""

    @property
    def sd(self) -> float | None:
        variance = self.variance
        return None if variance is None else math.sqrt(variance)

    @property
    def median(self) -> float:
        return float(self.quantile(0.5))

    @quietly
    def density(self, x: ArrayLike) -> Array:
        return np.exp(self.log_density(x))

    @quietly
    def log_cdf(self, x: ArrayLike) -> Array:
        return np.log(self.cdf(x))

    @quietly
    def log_survival(self, x: ArrayLike) -> Array:
        return np.log(self.survival(x))

    @quietly
    def confirmed(self, x: ArrayLike, q: ArrayLike) -> Array:
        """Quantiles as SciPy gives them, if the CDF agrees; otherwise found by bisection."""
        x, q = (np.array(part) for part in np.broadcast_arrays(floats(x), floats(q)))

        def reaches(x: Array, q: Array) -> Array:
            upper, reached = q > 0.5, np.empty(q.shape, bool)
            reached[upper], reached[~upper] = self.survival(x[upper]) <= 1 - q[upper], self.cdf(x[~upper]) >= q[~upper]
            return reached

        margin = CLOSE * np.abs(x)
        wrong = (reaches(x - margin, q) | ~reaches(x + margin, q)) & (q > 0) & (q < 1)
        if wrong.any():
            # Positive floats are in the same order as their bits.
            sign = np.where(reaches(np.zeros(q.shape), q), -1.0, 1.0)[wrong]
            inner, outer = (np.full(sign.size, end).view(np.int64) for end in (0.0, math.inf))
            for _ in range(63):
                middle = inner + (outer - inner) // 2
                is_past = reaches(sign * middle.view(float), q[wrong]) == (sign > 0)
                inner, outer = np.where(is_past, inner, middle), np.where(is_past, middle, outer)
            x[wrong] = np.where(inner > 0, sign * outer.view(float), 0)
        return x

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        """Inverse-transform sampling: uniform numbers, passed backwards through the CDF."""
        return self.quantile(rng.random(n))

    def between(self, low: float, high: float) -> float:
        """P(low ≤ X ≤ high)."""
        if self.discrete:
            low = float(np.ceil(low)) - 1
        if high <= low:
            return 0.0
        if self.cdf(low) > 0.5:
            return max(0.0, float(self.survival(low) - self.survival(high)))
        return max(0.0, float(self.cdf(high) - self.cdf(low)))
