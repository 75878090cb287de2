"""The slope of a typed function, by the rules of calculus: only its trustworthy digits, or the reason for none.

A difference quotient would not do. Taken across the corner of |x| it gives a slope of 0, where there is none.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

import numpy as np

from probtui.math.numerics.arrays import Array, floats

Function = Callable[[Any], Any]  # Made of numpy's functions, so that it can be given a Dual
Trouble = Literal["no_value", "edge", "corner", "steep", "unsettled"]

COPIES = 8  # Pairs of them, besides the one that is left alone
SHAKE = 1e-15  # A few times the rounding of one operation
SETTLED = 1e-7
DUST = 1e-11
NEAR, FAR = 1e-12, 1e-9  # Distances from which a rough point is examined

# For each operation, its slope with respect to each argument.
RULES: dict[np.ufunc, tuple[Callable[..., Any], ...]] = {
    np.add: (lambda u, v: 1, lambda u, v: 1),
    np.subtract: (lambda u, v: 1, lambda u, v: -1),
    np.multiply: (lambda u, v: v, lambda u, v: u),
    np.divide: (lambda u, v: 1 / v, lambda u, v: -u / v / v),
    np.power: (
        lambda u, v: np.where((u == 0) & (v % 1 != 0), np.nan, v * u ** (v - 1)),
        lambda u, v: u**v * np.log(u),
    ),
    np.negative: (lambda u: -1,),
    np.positive: (lambda u: 1,),
    np.exp: (np.exp,),
    np.log: (lambda u: 1 / u,),
    np.log2: (lambda u: 1 / (u * math.log(2)),),
    np.log10: (lambda u: 1 / (u * math.log(10)),),
    np.sqrt: (lambda u: 0.5 / np.sqrt(u),),
    np.abs: (lambda u: np.nan if u.min() <= 0 <= u.max() else np.sign(u),),
    np.sin: (np.cos,),
    np.cos: (lambda u: -np.sin(u),),
    np.tan: (lambda u: np.cos(u) ** -2,),
    np.arctan: (lambda u: 1 / (1 + u**2),),
    np.tanh: (lambda u: np.cosh(u) ** -2,),
}


@dataclass(frozen=True)
class Dual:
    """A value and its slope, carried through a formula by the chain rule.

    Each is held in several copies, shaken in their last digits at every operation. Digits on which the
    copies still agree owe nothing to rounding.
    """

    value: Array
    slope: Array
    rng: Random

    def __array_ufunc__(self, operation: np.ufunc, _method: str, *arguments: Any) -> "Dual":
        if operation not in RULES:
            raise TypeError(operation)
        values = [one.value if isinstance(one, Dual) else one for one in arguments]
        parts = zip(RULES[operation], arguments, strict=True)
        slope = sum(shaken(rule(*values) * one.slope, self.rng) for rule, one in parts if isinstance(one, Dual))
        value = operation(*values)
        # What has once divided by zero stays undefined, although numpy has values for atan(∞) and NaN⁰.
        is_defined = np.isfinite(value) & np.isfinite(values[0]) & np.isfinite(values[-1])
        return Dual(shaken(np.where(is_defined, value, np.nan), self.rng), floats(slope), self.rng)


@dataclass(frozen=True)
class Point:
    height: float | None
    slope: float | None
    trouble: Trouble | None = None


def shaken(copies: Array | float, rng: Random) -> Array:
    nudges = [rng.uniform(-SHAKE, SHAKE) for _ in range(COPIES)]
    return copies * (1 + np.array([0, *nudges, *(-nudge for nudge in nudges)]))


def agreed(copies: Array) -> float | None:
    """The digits that the copies share."""
    first, spread = float(copies[0]), float(np.ptp(copies))
    if not math.isfinite(spread):
        return None
    if spread <= SETTLED * abs(first):
        return (round(first, -math.ceil(math.log10(spread))) if spread else first) + 0.0
    if spread > DUST:
        return None
    return 0.0 if abs(first) <= spread else round(first, -math.ceil(math.log10(spread))) + 0.0


def carried(f: Function, x: float) -> Dual:
    rng = Random(0)
    start = Dual(shaken(x, rng), np.ones(2 * COPIES + 1), rng)
    result = f(start)
    return result if isinstance(result, Dual) else Dual(result * start.slope, 0 * start.slope, rng)


@np.errstate(all="ignore")
def slope_at(f: Function, x: float) -> Point:
    try:
        here = carried(f, x)
    except TypeError:  # A factorial, which has values at whole numbers only
        value = float(f(floats(x)))
        return Point(value, None, "unsettled") if math.isfinite(value) else Point(None, None, "no_value")
    height, slope = agreed(here.value), agreed(here.slope)
    if height is None:
        return Point(None, None, "no_value")
    return _from_both_sides(f, x, height) if slope is None else Point(height, slope)


def _from_both_sides(f: Function, x: float, height: float) -> Point:
    """Where a rule fails, the curve may still be smooth, as x·|x| is at 0."""
    sides = [[carried(f, x + side * reach * (abs(x) or 1)) for side in (-1, 1)] for reach in (NEAR, FAR)]
    heights = np.array([one.value[0] for one in sides[0]])
    if not np.isfinite(heights).all():
        return Point(height, None, "edge")
    slopes = np.array([[one.slope for one in pair] for pair in sides])
    noise, (near, far) = float(np.ptp(slopes, axis=2).max()), slopes[:, :, 0]
    drift, gap = float(np.abs(near - far).max()), abs(near[1] - near[0])
    if noise + drift < gap / 100:
        return Point(height, None, "corner")
    if (np.abs(near) > np.maximum(2 * np.abs(far), 10 * noise + 1)).any():
        return Point(height, None, "steep")
    doubt = noise + drift + gap + float(np.abs(heights - height).max())
    if doubt < SETTLED:
        return Point(height, round(float(near.mean()), -math.ceil(math.log10(2 * doubt + 1e-15))) + 0.0)
    return Point(height, None, "unsettled")
