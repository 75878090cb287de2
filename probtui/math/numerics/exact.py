"""Arithmetic on columns of numbers that stays exact for as long as it can.

A column holds machine integers, or Python's integers and fractions, or floats. What has no value is NaN.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.tables.counting import choices, factorials

Number = int | Fraction | float
SAFE = 2**62
MOST_BITS = 200_000  # In one number
MOST_FRACTIONS = 50_000  # In one column
DUST = 1e-13  # By which floats that are equal on paper may differ


def column_of(*numbers: Number) -> Array:
    if any(isinstance(number, float) for number in numbers):
        return np.array([as_float(number) for number in numbers])
    if (whole := [*map(int, numbers)]) == [*numbers]:
        return np.array(whole, np.int64 if min(whole) > -SAFE and max(whole) < SAFE else object)
    return np.array(numbers, object)


def is_exact(column: Array) -> bool:
    return column.dtype.kind != "f"


def as_float(number: Number) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def inexact(column: Array) -> Array:
    return np.array([*map(as_float, column)]) if column.dtype == object else column.astype(float, copy=False)


def _bits(column: Array) -> int:
    if column.dtype != object:
        return int(np.abs(column).max(initial=1)).bit_length()
    return max(max(abs(x.numerator), x.denominator).bit_length() for x in column)


def _each(function: Callable[..., Any], *columns: Array) -> Array:
    return column_of(*map(function, *(column.tolist() for column in np.broadcast_arrays(*columns))))


def _affordable(bits: float, *columns: Array) -> bool:
    size = max(column.size for column in columns)
    return 0 < size <= MOST_FRACTIONS and bits <= MOST_BITS and bits * size <= 100 * MOST_BITS


def _are_whole(column: Array) -> bool:
    return column.dtype.kind == "i" or (is_exact(column) and all(x.denominator == 1 for x in column))


def ring(operator: np.ufunc, a: Array, b: Array) -> Array:
    """Adds, subtracts or multiplies, or takes the least or the greatest."""
    if is_exact(a) and is_exact(b):
        bits = _bits(a) + _bits(b)
        if a.dtype == b.dtype != object and bits < 62:
            return operator(a, b)
        if _affordable(bits, a, b):
            return column_of(*operator(a.astype(object), b.astype(object)))
    return operator(inexact(a), inexact(b))


def divide(a: Array, b: Array) -> Array:
    if is_exact(a) and is_exact(b) and b.all() and _affordable(_bits(a) + _bits(b), a, b):
        return _each(Fraction, a, b)
    return np.where(b != 0, inexact(a) / inexact(b), np.nan)


def remainder(a: Array, b: Array) -> Array:
    return a % b if is_exact(a) and is_exact(b) and b.all() else inexact(a) % inexact(b)


def power(a: Array, b: Array) -> Array:
    if is_exact(a) and _are_whole(b) and not ((a == 0) & (b < 0)).any():
        bits = _bits(a) * as_float(np.abs(b).max(initial=0))
        if a.dtype == b.dtype != object and bits < 62 and (b >= 0).all():
            return a**b
        if _affordable(bits, a, b):
            return _each(lambda base, exponent: Fraction(base) ** int(exponent), a, b)
    return np.where((a == 0) & (b < 0), np.nan, inexact(a) ** inexact(b))


def root(a: Array) -> Array:
    if a.size == 1 and is_exact(a) and (square := Fraction(a.tolist()[0])) >= 0:
        side = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
        if side**2 == square:
            return column_of(side)
    return np.sqrt(inexact(a))


def floor(a: Array) -> Array:
    if is_exact(a):
        return _each(math.floor, a) if a.dtype == object else a
    nearest = np.round(a)
    return np.where(np.abs(a - nearest) <= DUST * np.abs(a), nearest, np.floor(a))


def factorial(n: Array) -> Array:
    if _are_whole(n) and (n >= 0).all() and _affordable(as_float(n.max(initial=0)) * _bits(n), n):
        return _each(lambda count: math.factorial(int(count)), n)
    return factorials(inexact(n))


def choose(n: Array, k: Array) -> Array:
    if _are_whole(n) and _are_whole(k) and (n >= 0).all() and (k >= 0).all():
        factors = as_float(np.minimum(k, np.maximum(n - k, 0)).max(initial=0))
        if _affordable(factors * _bits(n), n, k):
            return _each(lambda count, chosen: math.comb(int(count), int(chosen)), n, k)
    return choices(inexact(n), inexact(k))


def compare(operator: np.ufunc, a: Array, b: Array, dust: float = DUST) -> Array:
    """1 or 0."""
    if is_exact(a) and is_exact(b):
        return operator(a, b).astype(np.int64)
    a, b = inexact(a), inexact(b)
    gap = np.where((a == b) | (np.abs(a - b) < dust * np.minimum(np.abs(a), np.abs(b))), 0, a - b)
    holds, undefined = operator(gap, 0), np.isnan(gap)
    return np.where(undefined, np.nan, holds) if undefined.any() else holds.astype(np.int64)


def truth(a: Array) -> Array:
    return (a != 0).astype(np.int64) if is_exact(a) else compare(np.not_equal, a, np.zeros(1))


def tidied(column: Array) -> Array:
    """Floats that are equal on paper become equal."""
    if is_exact(column):
        return column
    mantissa, exponent = np.frexp(column)
    rough = np.ldexp(np.round(mantissa * 2.0**42) / 2.0**42, exponent)
    _, first, group = np.unique(rough, return_index=True, return_inverse=True)
    return column[first][group]


def tangent(angle: Array) -> Array:
    """Infinite where only the rounding of π keeps it from being so."""
    value = np.tan(inexact(angle))
    return np.where(np.abs(value) > 1e15, np.inf, value)
