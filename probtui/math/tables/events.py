"""The rules for two events, in exact fractions."""

from fractions import Fraction


def complement(p_a: Fraction) -> Fraction:
    """P(not A): whatever A leaves of the whole."""
    return 1 - p_a


def union(p_a: Fraction, p_b: Fraction, p_both: Fraction) -> Fraction:
    """P(A or B). Adding counts the overlap twice, so it is taken off once."""
    return p_a + p_b - p_both


def given(p_both: Fraction, p_b: Fraction) -> Fraction | None:
    """P(A | B): the share of B that is also A. Undefined if B never happens."""
    return p_both / p_b if p_b > 0 else None


def overlap_range(p_a: Fraction, p_b: Fraction) -> tuple[Fraction, Fraction]:
    """P(A and B) cannot exceed either event, and must take up whatever they claim beyond 1."""
    return max(p_a + p_b - 1, Fraction(0)), min(p_a, p_b)
