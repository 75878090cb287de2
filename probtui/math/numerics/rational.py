"""Typed numbers as exact fractions, for sums in which 0.1 + 0.2 − 0.3 has to be 0."""

from collections.abc import Sequence
from fractions import Fraction


def as_fraction(value: float) -> Fraction:
    """The number that was meant: 1/10 for 0.1, and 1/3 for 0.3333333333333333."""
    simple = Fraction(value).limit_denominator(10**6)
    return simple if float(simple) == value else Fraction(repr(float(value)))


def exact_mean(points: Sequence[float]) -> float:
    """The mean of a few numbers as they were typed: 0, not 1e−17, for 0.1, 0.2 and −0.3."""
    return float(sum(map(as_fraction, points)) / len(points))
