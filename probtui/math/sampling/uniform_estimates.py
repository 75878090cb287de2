"""Monte Carlo estimates from uniform numbers that have been drawn already."""

from probtui.math.numerics.arrays import Array
from probtui.math.numerics.quadrature import Function


def estimated_integral(f: Function, a: float, b: float, u: Array) -> float:
    """Width × mean height. The width keeps its sign, so reversed limits negate the integral."""
    heights = f(a + (b - a) * u)
    return float((b - a) * heights.mean())
