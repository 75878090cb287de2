"""Logarithms turn products into sums, and the exponential function turns them back."""

import math

from probtui.math.numerics.rational import as_fraction


def logarithm(x: float, base: float = math.e) -> float | None:
    """The power of the base that gives x. No power gives 0 or less."""
    return in_base(math.log(x), base) if x > 0 else None


def in_base(natural_log: float, base: float) -> float:
    """Changing the base only changes the unit."""
    return natural_log / math.log(base) + 0.0


def log_of_product(a: float, b: float) -> float | None:
    """log(ab) = log a + log b, which works even where ab is too large or too small for a computer."""
    exact = as_fraction(a) * as_fraction(b)
    if exact <= 0:
        return None
    if 0.5 < exact < 2:  # The two logs nearly cancel, and would leave only their rounding
        return math.log1p(exact - 1)
    return math.log(abs(a)) + math.log(abs(b))


def compounded(n: int) -> float:
    """Growth of 100%, paid in n equal parts that each grow in their turn. It closes in on e."""
    return (1 + 1 / n) ** n


def log_sum_exp(first: float, second: float) -> float:
    """log(x + y) from log x and log y. Taking out the larger keeps exp within range."""
    larger, smaller = max(first, second), min(first, second)
    return larger + math.log1p(math.exp(smaller - larger))
