"""Strips that close in on an area, chords that close in on a tangent, and a walk to the top of a hill."""

import math
from collections.abc import Callable

import numpy as np

from probtui.math.numerics.arrays import Array, floats

Function = Callable[[Array], Array]

RATE, LONGEST_STEP, LEVEL = 0.2, 0.2, 1e-4


def strip_starts(a: float, b: float, n: int) -> Array:
    """Where each of n equal strips from a to b begins."""
    # Rounded, so that a strip which starts at 0 on paper does not start a hair beside it.
    starts = a + (b - a) * np.arange(n) / n
    return np.where(np.abs(starts) < 1e-15 * abs(a), 0, starts)


@np.errstate(all="ignore")
def total(terms: Array) -> float | None:
    """∑: add them all. None if one is undefined."""
    size = float(np.abs(terms).sum())
    if not size < 1e300:
        return None
    result = math.fsum(terms)
    return result if abs(result) > 1e-14 * size else 0.0


@np.errstate(all="ignore")
def product(factors: Array) -> float | None:
    """∏: multiply them all. None if one is undefined, or the result is too large or small for a computer."""
    if not np.isfinite(factors).all():
        return None
    if not factors.all():
        return 0.0
    log_size = math.fsum(np.log(np.abs(factors)))  # A running product could overflow on the way
    return float(np.prod(np.sign(factors))) * math.exp(log_size) if abs(log_size) < 700 else None


def strip_sum(f: Function, a: float, b: float, n: int) -> float | None:
    """∑ f(xᵢ)·Δx, with each strip as tall as the curve where it starts."""
    heights = total(f(strip_starts(a, b, n)))
    return None if heights is None else heights * (b - a) / n + 0.0


def chord_slope(f: Function, x: float, run: float) -> float:
    """Rise over run. As the run shrinks, it closes in on the derivative."""
    return float(f(floats(x + run)) - f(floats(x))) / run


def step_uphill(f: Function, x: float, slope: float) -> float | None:
    """A step in proportion to the slope, shortened until it gains height. None at a top, or on level ground."""
    step = min(max(RATE * slope, -LONGEST_STEP), LONGEST_STEP)
    while abs(step) > RATE * LEVEL:
        there = round(x + step, 6) + 0.0
        if f(floats(x)) < f(floats(there)) < math.inf:
            return there
        step /= 2
    return None
