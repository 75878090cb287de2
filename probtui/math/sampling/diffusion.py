"""A diffusion on a Gaussian mixture, whose score is known exactly. Each point is a column of coordinates."""

import math
from dataclasses import dataclass

import numpy as np

from probtui.math.numerics.arrays import Array

LAST = 1000
BETAS = np.append(0, np.linspace(1e-4, 0.02, LAST))  # Indexed by t: there is no step 0
ALPHA_BARS = np.cumprod(1 - BETAS)


def alpha_bar(t: int) -> float:
    """The product of 1 − β over steps 1 to t."""
    return float(ALPHA_BARS[t])


def snr(t: int) -> float:
    """Before the first step there is no noise at all."""
    return alpha_bar(t) / (1 - alpha_bar(t)) if t else math.inf


@dataclass(frozen=True, eq=False)
class Heaps:
    """A mixture of round Gaussians that share one variance."""

    centres: Array
    weights: Array
    variance: float

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        centres = self.centres[:, rng.choice(self.weights.size, n, p=self.weights)]
        return centres + math.sqrt(self.variance) * rng.standard_normal(centres.shape)

    def at(self, t: int) -> "Heaps":
        """After t steps it is still a mixture: each heap has moved inward and widened."""
        kept = alpha_bar(t)
        return Heaps(math.sqrt(kept) * self.centres, self.weights, kept * self.variance + 1 - kept)

    def density(self, x: Array) -> Array:
        squares = ((x[:, None, :] - self.centres[:, :, None]) ** 2).sum(axis=0)
        return self.weights @ np.exp(-squares / (2 * self.variance)) / (2 * math.pi * self.variance) ** (len(x) / 2)

    def score(self, x: Array) -> Array:
        """The gradient of the log density in x: each heap's pull, weighted by its responsibility."""
        # log(weight × density) for each heap, without the x² that all of them share
        offsets = np.log(self.weights) - (self.centres**2).sum(axis=0) / (2 * self.variance)
        terms = (self.centres.T / self.variance) @ x + offsets[:, None]
        shares = np.exp(terms - terms.max(axis=0))
        return (self.centres @ shares / shares.sum(axis=0) - x) / self.variance


def forward_step(x: Array, beta: float, rng: np.random.Generator) -> Array:
    """β and 1 − β are shares of the variance, so the values take their roots."""
    return math.sqrt(1 - beta) * x + math.sqrt(beta) * rng.standard_normal(x.shape)


def reverse_step(data: Heaps, x: Array, t: int, rng: np.random.Generator, steps: int = 1) -> Array:
    """From step t to step t − steps: a few steps are one with a larger β. The last adds no noise."""
    beta = 1 - alpha_bar(t) / alpha_bar(t - steps)
    mean = (x + beta * data.at(t).score(x)) / math.sqrt(1 - beta)
    return mean + math.sqrt(beta) * rng.standard_normal(x.shape) if t > steps else mean


def best_guess(data: Heaps, x: Array, t: int) -> Array:
    """The mean of the clean points that could have become x (Tweedie's formula)."""
    return (x + (1 - alpha_bar(t)) * data.at(t).score(x)) / math.sqrt(alpha_bar(t))
