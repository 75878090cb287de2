"""A die made continuous: each face's probability is spread over a triangle that reaches its neighbours."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.moments.summaries import expectation
from probtui.math.numerics.arrays import Array, floats

TENT_VARIANCE = 1 / 6


@dataclass(frozen=True, eq=False)
class Tents:
    """The density that joins the probabilities of 1, 2, …, k by straight lines, and is 0 at 0 and at k + 1."""

    probabilities: Array

    @property
    def faces(self) -> Array:
        return np.arange(1.0, self.probabilities.size + 1)

    @property
    def end(self) -> int:
        return self.probabilities.size + 1

    def density(self, x: ArrayLike) -> Array:
        return np.interp(floats(x), np.arange(self.end + 1), np.pad(self.probabilities, 1))

    def density_of_square(self, y: ArrayLike) -> Array:
        """Squaring stretches a strip at x by 2x, so it gets that much lower. Below 1, p(x)/x is constant."""
        x = np.maximum(np.sqrt(floats(y)), 1)
        return self.density(x) / (2 * x)

    def cdf(self, x: float) -> float:
        reach = np.clip(x - self.faces, -1, 1)
        return expectation(0.5 + reach - reach * np.abs(reach) / 2, self.probabilities)

    @property
    def mean(self) -> float:
        """Each triangle balances on its own face."""
        return expectation(self.faces, self.probabilities)

    @property
    def mean_square(self) -> float:
        return expectation(self.faces**2, self.probabilities) + TENT_VARIANCE


def spread_out(rolls: Array, rng: np.random.Generator) -> Array:
    """Rolls of the die, as draws from its tents. The difference of two uniform numbers is triangular."""
    first, second = rng.random((rolls.size, 2)).T
    return rolls + first - second
