"""A die with faces 1, 2, … and any probabilities."""

import numpy as np

from probtui.math.arrays import Array


def roll(probabilities: Array, n: int, rng: np.random.Generator) -> Array:
    """n faces: for each uniform number, the first face whose CDF exceeds it."""
    cdf = np.cumsum(probabilities)
    return 1 + np.searchsorted(cdf / cdf[-1], rng.random(n), side="right")
