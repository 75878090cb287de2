"""The distribution of a sum: by convolution if its parts are independent, and its mean by indicators if not."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats


def pair_chances(first: ArrayLike, second: ArrayLike, total: int) -> dict[int, float]:
    """P(X = x) P(Y = total − x), for each x that has a partner. Both lists are the probabilities of 1, 2, 3, …"""
    p_x, p_y = (dict(enumerate(floats(masses).tolist(), 1)) for masses in (first, second))
    return {x: p_x[x] * p_y[total - x] for x in p_x if total - x in p_y}


def convolution(first: ArrayLike, second: ArrayLike) -> Array:
    """The probabilities of X + Y = 1, 2, 3, …: for each total, add up the pairs that make it."""
    totals = range(1, np.size(first) + np.size(second) + 1)
    return floats([sum(pair_chances(first, second, total).values()) for total in totals])


def visit_chance(places: int, draws: int) -> float:
    """The mean of one place's indicator: 1 minus the chance that every draw misses it."""
    return 1 - (1 - 1 / places) ** draws


def expected_visited(places: int, draws: int) -> float:
    """The indicators are dependent, but their means add all the same."""
    return places * visit_chance(places, draws)


def visited_distribution(places: int, draws: int) -> Array:
    """The probabilities that 0, 1, 2, … places are visited. Each draw repeats an old place or opens a new one."""
    masses, repeat = np.eye(1, places + 1)[0], np.arange(places + 1) / places
    for _ in range(draws):
        opened = masses * (1 - repeat)
        masses = masses * repeat
        masses[1:] += opened[:-1]
    return masses
