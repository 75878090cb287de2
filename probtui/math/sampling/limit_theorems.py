"""Means of many draws: how far they stray, how far they may, and how they are spread."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.discrete import DiscreteUniform, bernoulli
from probtui.math.distributions.positive import Exponential
from probtui.math.distributions.real_line import Cauchy
from probtui.math.moments.summaries import running_mean
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.seeds import generator

SOURCES: dict[str, Distribution] = {
    "coin": bernoulli(0.5),
    "die": DiscreteUniform(1, 6),
    "exponential": Exponential(1),
    "cauchy": Cauchy(),
}
BLOCK = 200
SINGLE_DRAWS = 1000
MOST_DRAWS = 20_000_000  # A fraction of a second's work


def chebyshev_bound(variance: float, n: ArrayLike, epsilon: float) -> Array:
    """The most that P(|mean of n draws − μ| ≥ ε) can be."""
    return np.minimum(variance / (floats(n) * epsilon**2), 1)


def is_outside(distance: ArrayLike, epsilon: float) -> Array:
    """Whether a distance from μ is ε or more."""
    # The edge counts, and in floating point 0.6 − 0.5 falls just short of 0.1.
    return floats(distance) >= epsilon * (1 - 1e-9)


def worst_from_here(distances: Array) -> Array:
    """At each step of a run, the greatest distance from that step onward."""
    return np.maximum.accumulate(distances[::-1])[::-1]


def centre_of(source: Distribution) -> float:
    """The mean, or the median if there is no mean."""
    return source.median if source.mean is None else source.mean


def running_means(source: Distribution, runs: int, steps: tuple[int, ...], seed: int) -> tuple[Array, Array]:
    """At these steps of each run: its mean, and the furthest that it strays from there to the last step."""
    kept, centre, means, worst = np.array(steps) - 1, centre_of(source), [], []
    for run in range(runs):
        path = running_mean(source.sample(steps[-1], generator(seed, run)))
        means.append(path[kept])
        worst.append(worst_from_here(np.maximum.reduceat(np.abs(path - centre), kept)))
    return np.array(means), np.array(worst)


def sample_blocks(source: Distribution, n: int, repeats: int, seed: int) -> Iterator[Array]:
    """Samples of size n, one to a row. Raising n lengthens the same rows, and raising `repeats` adds rows."""
    for stream, start in enumerate(range(0, repeats, BLOCK)):
        draws, rng = np.empty((n, BLOCK)), generator(seed, stream)
        for part in np.array_split(draws, 1 + n // 2000):  # In parts, to bound the memory that drawing takes
            part[:] = source.sample(part.size, rng).reshape(part.shape)
        yield draws.T[: repeats - start]


def sample_means(samples: Array) -> Array:
    """One mean for each row. n is the length of a row, not the number of rows."""
    return samples.mean(axis=1)


def standardised(means: ArrayLike, mu: float, sigma: float, n: int) -> Array:
    """How many standard errors each mean of n draws lies from μ."""
    return (floats(means) - mu) / (sigma / np.sqrt(n))


def standard_normal_means(n: int, repeats: int, rng: np.random.Generator) -> Array:
    """`repeats` means, each of n draws from N(0, 1)."""
    totals = rng.standard_normal((min(n, SINGLE_DRAWS), repeats)).sum(axis=0)
    if n > SINGLE_DRAWS:  # The sum of the remaining draws is exactly Gaussian, so one draw can stand for it.
        totals += np.sqrt(n - SINGLE_DRAWS) * rng.standard_normal(repeats)
    return totals / n
