"""Seeded random numbers and histograms."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.arrays import Array, floats


def generator(seed: int, stream: int = 0) -> np.random.Generator:
    """Independent streams for one seed. Drawing more from a stream extends the same sample."""
    return np.random.default_rng([seed, stream])


def histogram_density(sample: ArrayLike, edges: ArrayLike) -> Array:
    """Bar heights whose areas are shares of the whole sample, even if some of it misses the bins."""
    sample, edges = floats(sample), floats(edges)
    counts, _ = np.histogram(sample, edges)
    return counts / (sample.size * np.diff(edges))


def share_between(sample: ArrayLike, low: float, high: float) -> float:
    sample = floats(sample)
    return float(np.mean((low <= sample) & (sample <= high)))
