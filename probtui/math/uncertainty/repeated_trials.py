"""A test of two groups, seen whole: every split of a small trial, and the p-values of many trials."""

from itertools import combinations

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator


def every_split(n: int) -> Array:
    """One row for each way to put 2n values into two groups of n: the first group's positions, then the second's."""
    everyone = range(2 * n)
    return np.array([[*first, *sorted(set(everyone) - set(first))] for first in combinations(everyone, n)])


def draw_trials(trials: int, n: int, effect: float, seed: int) -> Array:
    """Each trial is two groups of standard Gaussian noise, with the effect added to the second."""
    noise = generator(seed, 1).standard_normal((n, 2, trials)).T  # Raising n extends the same trials
    return noise + np.array([[0], [effect]])


def p_values(trials: Array, orders: Array) -> Array:
    """Each trial's two-sided p-value. A difference of means is a signed sum, so one product does every shuffle."""
    n = trials.shape[-1]
    signs = np.where(np.argsort(orders, axis=1) < n, -1.0, 1.0)
    shuffled, observed = trials.reshape(-1, 2 * n) @ signs.T, np.diff(trials.sum(axis=-1))
    extreme = np.abs(shuffled) >= np.abs(observed) * (1 - 1e-9)
    return (extreme.sum(axis=1) + 1) / (len(orders) + 1)
