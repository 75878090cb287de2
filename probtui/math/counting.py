"""The ways to draw k times from n things, as exact integers, and the chance of a repeat."""

import math

import numpy as np

from probtui.math.arrays import Array


def sequences(n: int, k: int) -> int:
    """Order matters, repeats allowed: n choices, k times over."""
    return n**k


def permutations(n: int, k: int) -> int:
    """Order matters, no repeats: n × (n − 1) × … for k factors. It is 0 if k > n."""
    return math.prod(n - taken for taken in range(k))


def combinations(n: int, k: int) -> int:
    """No order, no repeats: each set was counted once for each of its k! orders."""
    return permutations(n, k) // math.factorial(k)


def multisets(n: int, k: int) -> int:
    """No order, repeats allowed: choose places for k stars in a row with n − 1 bars."""
    return combinations(n + k - 1, k)


def collision(n: int, k: int) -> float:
    """The share of all sequences that hold a repeat."""
    return (sequences(n, k) - permutations(n, k)) / sequences(n, k)


def collision_curve(n: int, most: int) -> Array:
    """The chance of a repeat after 0, 1, …, `most` draws."""
    fresh = np.maximum(1 - np.arange(most) / n, 0)
    return 1 - np.cumprod(np.append(1.0, fresh))


def hit_chance(n: int, k: int) -> float:
    """The chance that k draws include one value named beforehand."""
    return (sequences(n, k) - sequences(n - 1, k)) / sequences(n, k)


def hit_curve(n: int, most: int) -> Array:
    """The chance of that value after 0, 1, …, `most` draws."""
    return 1 - (1 - 1 / n) ** np.arange(most + 1)
