"""Running a CDF backwards, by a formula where there is one and by search where there is not."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.arrays import Array
from probtui.math.distributions import Exponential, Normal


def invert(cdf: Callable[[float], float], u: float, low: float, high: float) -> float:
    """The least x with cdf(x) ≥ u, found by halving an interval that holds it."""
    for _ in range(60):
        middle = (low + high) / 2
        if cdf(middle) >= u:
            high = middle
        else:
            low = middle
    return high


def pick(probabilities: ArrayLike, u: float) -> int:
    """The same rule for a list of probabilities: the first position whose running total reaches u."""
    return int(np.searchsorted(np.cumsum(probabilities), u))


@dataclass(frozen=True)
class TwoHumps:
    """A Gaussian around −centre with probability `weight`, and otherwise one around +centre."""

    weight: float
    centre: float
    sigma: float

    @property
    def mean(self) -> float:
        return self.centre * (1 - 2 * self.weight)

    @property
    def sd(self) -> float:
        return math.sqrt(self.sigma**2 + self.centre**2 - self.mean**2)

    def density(self, x: ArrayLike) -> Array:
        first, second = Normal(-self.centre, self.sigma), Normal(self.centre, self.sigma)
        return self.weight * first.density(x) + (1 - self.weight) * second.density(x)

    def cdf(self, x: ArrayLike) -> Array:
        return np.vectorize(self._at_most, otypes=[float])(x)

    def _at_most(self, x: float) -> float:
        first, second = (math.erfc((mu - x) / (self.sigma * math.sqrt(2))) / 2 for mu in (-self.centre, self.centre))
        return self.weight * first + (1 - self.weight) * second

    def quantile(self, u: float) -> float:
        if u > 0.999:  # A CDF this near 1 has few digits left, so search the mirror image's lower tail.
            return -TwoHumps(1 - self.weight, self.centre, self.sigma).quantile(1 - u)
        reach = self.centre + 40 * self.sigma
        return invert(self._at_most, u, -reach, reach)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        # One row for each draw, so that a larger n extends the same sample.
        chooser, noise = rng.standard_normal((n, 2)).T
        return np.where(chooser < NormalDist().inv_cdf(self.weight), -self.centre, self.centre) + self.sigma * noise


def inverse_cdf(source: Normal | Exponential | TwoHumps, u: float) -> float | None:
    """F⁻¹(u), or None at an end of [0, 1] that no finite x answers to."""
    if u == 1 or (u == 0 and not isinstance(source, Exponential)):
        return None
    if isinstance(source, Normal):  # The standard library spares the import of SciPy.
        return NormalDist(source.mu, source.sigma).inv_cdf(u)
    return float(source.quantile(u)) + 0.0
