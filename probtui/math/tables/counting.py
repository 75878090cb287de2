"""The ways to draw k times from n things, as exact integers, and the chance of a repeat."""

import math
from decimal import MAX_EMAX, Decimal, localcontext

import numpy as np

from probtui.math.numerics.arrays import Array


def sequences(n: int, k: int) -> int:
    """Order matters, repeats allowed: n choices, k times over."""
    return n**k


def permutations(n: int, k: int) -> int:
    """Order matters, no repeats: n × (n − 1) × … for k factors. It is 0 if k > n."""
    return math.prod(n - taken for taken in range(k))


def combinations(n: int, k: int) -> int:
    """No order, no repeats: each set was counted once for each of its k! orders."""
    return permutations(n, k) // math.factorial(k)


def factorials(n: Array) -> Array:
    """NaN for what is not a count, and infinite past the largest float."""
    is_count = (n >= 0) & (n % 1 == 0)
    table = np.array([*map(math.factorial, range(171)), math.inf], float)
    return np.where(is_count, table[np.where(is_count, np.minimum(n, 171), 0).astype(int)], np.nan)


def choices(n: Array, k: Array) -> Array:
    """`combinations`, with the same limits as `factorials`."""

    def one(n: float, k: float) -> float:
        if not (n >= 0 and k >= 0 and n % 1 == k % 1 == 0):
            return math.nan
        count = math.comb(int(n), int(k)) if min(k, n - k) < 600 else math.inf
        return float(count) if count < 1e308 else math.inf

    return np.vectorize(one, otypes=[float])(n, k)


def multisets(n: int, k: int) -> int:
    """No order, repeats allowed: choose places for k stars in a row with n − 1 bars."""
    return combinations(n + k - 1, k)


def collision(n: int, k: int) -> float:
    """The share of all sequences that hold a repeat."""
    return (sequences(n, k) - permutations(n, k)) / sequences(n, k)


def rounded_counts(n: int, k: int) -> tuple[dict[str, Decimal], float, float]:
    """The four counts to 50 digits, then `collision` and `hit_chance`, where whole integers would be too long."""
    with localcontext(prec=50, Emax=MAX_EMAX):
        every, orders = Decimal(n) ** k, _rising(1, k)
        fresh = _rising(n - k + 1, k) if k <= n else Decimal(0)
        bags = _rising(n, k) / orders
        counts = {"sequences": every, "permutations": fresh, "multisets": bags, "combinations": fresh / orders}
        return counts, float(1 - fresh / every), float(1 - Decimal(n - 1) ** k / every)


def _rising(first: int, factors: int) -> Decimal:
    return math.prod(map(Decimal, range(first, first + factors)), start=Decimal(1))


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
