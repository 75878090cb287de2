"""Seeded random numbers, and shares of a sample."""

from __future__ import annotations  # Or they would load numpy.random

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.random_variables import lands_between


def generator(seed: int, stream: int = 0) -> np.random.Generator:
    """Independent streams for one seed. Drawing more from a stream extends the same sample."""
    return np.random.default_rng([seed, stream])


def share_between(sample: ArrayLike, low: float, high: float) -> float:
    return float(lands_between(sample, low, high).mean())
