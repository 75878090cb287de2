"""Ways to draw from a distribution: running its CDF backwards, rejection, and a Metropolis walk."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.positive import Exponential
from probtui.math.distributions.real_line import Normal
from probtui.math.numerics.arrays import Array

Place = TypeVar("Place", float, Array)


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


TWO_HUMPS_AREA = 3 * math.sqrt(math.pi)
TWO_HUMPS_ABOVE_ZERO = 1 - float(TwoHumps(weight=1 / 3, centre=2, sigma=0.5**0.5).cdf(0))


def two_humps(x: Place) -> Place:
    """The target. Its area is not 1, and neither sampler needs to know it."""
    return math.e ** -((x + 2) ** 2) + 2 * math.e ** -((x - 2) ** 2)


def rejection(
    f: Callable[[Array], Array], reach: float, ceiling: float, n: int, rng: np.random.Generator
) -> tuple[Array, Array, Array]:
    """Throw n darts at a box around f. The x of those under f are the sample."""
    across, up = rng.random((n, 2)).T
    x, height = reach * (2 * across - 1), ceiling * up
    return x, height, height < f(x)


def metropolis(f: Callable[[float], float], start: float, jumps: Array, uniforms: Array) -> Array:
    """The start, then the position after each proposed jump."""
    x, height = start, f(start)
    chain = [x]
    for jump, u in zip(jumps.tolist(), uniforms.tolist(), strict=True):
        proposed = f(x + jump)
        if u < proposed / height:
            x, height = x + jump, proposed
        chain.append(x)  # After a refusal the old x counts again
    return np.array(chain)


def acceptance_probability(height: float, proposed: float) -> float:
    return min(1.0, proposed / height)


def crossings(chain: Array) -> int:
    """How often a chain passes from the heart of one hump to that of the other."""
    sides = np.sign(chain[np.abs(chain) > 1])
    return int(np.count_nonzero(np.diff(sides)))
