"""Many independent samples of one size, and how their means are spread."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.arrays import Array, floats
from probtui.math.distributions import Distribution
from probtui.math.sampling import generator

BLOCK = 200
MOST_DRAWS = 20_000_000  # A fraction of a second's work


def sample_blocks(source: Distribution, n: int, repeats: int, seed: int) -> Iterator[Array]:
    """Samples of size n, one to a row. Raising n lengthens the same rows, and raising `repeats` adds rows."""
    for stream, start in enumerate(range(0, repeats, BLOCK)):
        draws = source.sample(n * BLOCK, generator(seed, stream))
        yield draws.reshape(n, BLOCK).T[: repeats - start]


def sample_means(samples: Array) -> Array:
    """One mean for each row. n is the length of a row, not the number of rows."""
    return samples.mean(axis=1)


def standardised(means: ArrayLike, mu: float, sigma: float, n: int) -> Array:
    """How many standard errors each mean of n draws lies from μ."""
    return (floats(means) - mu) / (sigma / np.sqrt(n))
