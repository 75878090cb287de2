"""What every distribution offers."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.arrays import Array

# Outside a support or far in a tail, 0 and ±inf are the right results rather than accidents.
quietly = np.errstate(divide="ignore", over="ignore", under="ignore", invalid="ignore")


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
