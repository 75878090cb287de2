"""A Beta belief about a coin, after some tosses."""

import numpy as np

from probtui.math.distributions.bounded import Beta
from probtui.math.estimation.bayes import updated
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab


def beta_update(a: float, b: float, tosses: Array) -> tuple[float, float, float]:
    heads = int(tosses.sum())
    belief = updated(Beta(a, b), heads, len(tosses) - heads)
    return belief.a, belief.b, belief.mean


def all_tosses(a: float, b: float, tosses: Array) -> tuple[float, float, float]:
    a, b = a + tosses.sum(), b + len(tosses)
    return a, b, a / (a + b)


def swapped(a: float, b: float, tosses: Array) -> tuple[float, float, float]:
    a, b = a + (1 - tosses).sum(), b + tosses.sum()
    return a, b, a / (a + b)


def no_prior(a: float, b: float, tosses: Array) -> tuple[float, float, float]:
    a, b = tosses.sum(), (1 - tosses).sum()
    return a, b, a / (a + b)


def mode(a: float, b: float, tosses: Array) -> tuple[float, float, float]:
    a, b = a + tosses.sum(), b + (1 - tosses).sum()
    return a, b, (a - 1) / (a + b - 2)


def share_of_heads(a: float, b: float, tosses: Array) -> tuple[float, float, float]:
    a, b = a + tosses.sum(), b + (1 - tosses).sum()
    return a, b, tosses.sum() / len(tosses)


def prior_mean(a: float, b: float, tosses: Array) -> tuple[float, float, float]:
    return a + tosses.sum(), b + (1 - tosses).sum(), a / (a + b)


LAB = Lab(
    "beta-update",
    beta_update,
    {
        "plain": [(2, 2, np.array([1, 1, 0, 1])), (3, 7, generator(0).integers(2, size=11))],
        "one_side": [(1, 1, np.array([1, 1, 1])), (0.5, 0.5, np.array([0, 0]))],
        "no_tosses": [(2, 6, np.array([], int))],
    },
    (all_tosses, swapped, no_prior, mode, share_of_heads, prior_mean),
    source=(updated, vars(Beta)["mean"].fget),
    parts=("a", "b", "mean"),
)
