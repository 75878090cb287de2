"""A regression problem with one-sided noise, in which the mean and the median of Y given x differ."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.positive import Exponential
from probtui.math.numerics.arrays import Array, floats


@dataclass(frozen=True)
class SkewedRegression:
    """Y = 1 + x²/4 + noise × E, where E is exponential with mean 1."""

    noise: float

    def least(self, x: ArrayLike) -> Array:
        return 1 + floats(x) ** 2 / 4

    def mean(self, x: ArrayLike) -> Array:
        return self.least(x) + self.noise

    def median(self, x: ArrayLike) -> Array:
        return self.least(x) + self.noise * math.log(2)

    def sample(self, x: Array, rng: np.random.Generator) -> Array:
        return self.least(x) + self.noise * Exponential().sample(x.size, rng)

    @np.errstate(over="ignore")
    def relative_density(self, x: float, y: ArrayLike) -> Array:
        """p(y|x) as a share of its peak, for a noise above 0."""
        return Exponential().density((floats(y) - self.least(x)) / self.noise)

    def squared_loss(self, x: float, guess: ArrayLike) -> Array:
        """E[(Y − guess)² | x]: the variance, plus the squared bias."""
        return self.noise**2 + (floats(guess) - self.mean(x)) ** 2

    def absolute_loss(self, x: float, guess: ArrayLike) -> Array:
        """E[|Y − guess| | x]: the mean miss on each side of the guess."""
        guess = floats(guess)
        too_low = self.noise * self.share_above(x, guess) + np.maximum(self.least(x) - guess, 0)
        too_high = too_low + guess - self.mean(x)
        return too_low + too_high

    @np.errstate(over="ignore")
    def share_above(self, x: float, guess: ArrayLike) -> Array:
        """P(Y > guess | x)."""
        gap = floats(guess) - self.least(x)
        return Exponential().survival(gap / self.noise) if self.noise else floats(gap < 0)
