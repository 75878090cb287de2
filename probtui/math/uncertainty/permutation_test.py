"""Permutation tests for groups of equal size. The last two axes of `groups` are the group and the member."""

from collections.abc import Callable

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator


def draw_groups(groups: int, n: int, effect: float, seed: int) -> Array:
    """Standard Gaussian noise, one group to a row, with the effect added to the last."""
    data = np.array([generator(seed, 1 + group).standard_normal(n) for group in range(groups)])
    data[-1] += effect
    return data


def shuffled_orders(size: int, shuffles: int, rng: np.random.Generator) -> Array:
    """Each row is a random order of the pooled values; cutting it into equal parts deals the groups anew."""
    return rng.permuted(np.tile(np.arange(size, dtype=np.int32), (shuffles, 1)), axis=1)


def mean_difference(groups: Array) -> Array:
    """The second group's mean less the first's."""
    means = groups.mean(axis=-1)
    return means[..., 1] - means[..., 0]


def mean_squares(groups: Array) -> tuple[Array, Array]:
    """Two estimates of the noise variance: from the spread between group means, and from that within groups."""
    n = groups.shape[-1]
    between = n * groups.mean(axis=-1).var(axis=-1, ddof=1)
    within = groups.var(axis=-1, ddof=1).mean(axis=-1)
    return between, within


def f_statistic(groups: Array) -> Array:
    between, within = mean_squares(groups)
    return between / within


def null_distribution(statistic: Callable[[Array], Array], groups: Array, orders: Array) -> Array:
    """The statistic after each shuffle. Working in parts bounds the memory that large groups take."""
    pooled = groups.ravel()
    return np.concatenate([statistic(pooled[part].reshape(-1, *groups.shape)) for part in np.array_split(orders, 9)])


def as_extreme(shuffled: Array, observed: float) -> Array:
    """Which shuffles lie at least as far from 0. Ties count, even if rounding has split them."""
    return np.abs(shuffled) >= abs(observed) * (1 - 1e-9)


def p_value(extreme: int, shuffles: int) -> float:
    """The real grouping is one more arrangement, and as extreme as itself, so p is never 0."""
    return (extreme + 1) / (shuffles + 1)
