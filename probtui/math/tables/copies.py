"""Sums of independent variables, by convolution, and the extremes of independent copies."""

import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.numerics.effort import TooLarge, checkpoint
from probtui.math.numerics.exact import as_float, column_of, ring, tidied
from probtui.math.tables.elimination import EXACT_BITS, MOST_ROWS, ExactTable, Table, lost_together, table_of

MOST_PRODUCTS = 2e9  # In one convolution
PACKED_BITS = 400_000  # In an exact one
SHORT = 8  # Values; up to here, packing integers costs more than it saves


def _dense(table: Table, step: int) -> tuple[int, Array]:
    (values,) = table.columns.values()
    least = int(values.min())
    if (size := (int(values.max()) - least) // step + 1) > MOST_ROWS:
        raise TooLarge
    weights = np.zeros(size, table.weights.dtype)
    np.add.at(weights, (values - least) // step, table.weights)
    return least, weights


def convolved(name: str, one: Table, other: Table) -> Table:
    """The sum of two independent variables, each the only column of its table."""
    checkpoint()
    (x,), (y,) = one.columns.values(), other.columns.values()
    step, lengths = 0, [0, 0]  # Of the lattice that the values lie on
    if x.dtype == y.dtype == np.int64 and x.size * y.size:
        step = int(np.gcd.reduce(np.concatenate([x - x[0], y - y[0]]))) or 1
        lengths = [int(values.max() - values.min()) // step + 1 for values in (x, y)]
    if not step or math.prod(lengths) > 200 * x.size * y.size:
        pairs = Table({"x": x}, one.weights, one.log_scale, one.log_lost).times(replace(other, columns={"y": y}))
        return pairs.having(name, tidied(ring(np.add, *pairs.columns.values()))).keeping([name])
    width = int(one.bits + other.bits) // 8 + 1  # Bytes that hold any weight of the sum
    if not (one.is_exact and other.is_exact and 8 * width * sum(lengths) <= PACKED_BITS):
        one, other = one.in_floats(), other.in_floats()
    (first, a), (second, b) = _dense(one, step), _dense(other, step)
    if a.size * b.size > MOST_PRODUCTS:
        raise TooLarge
    weights = _exact_convolution(a, b, width + 1) if one.is_exact and min(lengths) > SHORT else np.convolve(a, b)
    values = first + second + step * np.arange(weights.size)
    return Table({name: values}, weights, one.log_scale + other.log_scale, lost_together(one, other)).where(
        weights != 0
    )


def _exact_convolution(a: Array, b: Array, width: int) -> Array:
    """Written as the digits of two long integers, the weights are convolved by one multiplication."""
    x, y = (int.from_bytes(b"".join([w.to_bytes(width, "little") for w in part.tolist()]), "little") for part in (a, b))
    return _digits(x * y, width, a.size + b.size - 1)


def _digits(number: int, width: int, count: int) -> Array:
    digits = number.to_bytes(width * count, "little")
    return np.array([int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width)], object)


def sum_of_copies(table: Table, count: int) -> Table:
    """By repeated doubling."""
    ((name, values),) = table.columns.items()
    if values.dtype == object and (unit := math.lcm(*(x.denominator for x in values))) * np.abs(values).max() < 2**30:
        whole = sum_of_copies(replace(table, columns={name: (values * unit).astype(np.int64)}), count)
        if len(whole) > 50_000:
            return replace(whole, columns={name: whole.columns[name] / unit})
        return replace(whole, columns={name: column_of(*(Fraction(x, unit) for x in whole.columns[name].tolist()))})
    if count * (len(table) - 1) > MOST_ROWS or count * as_float(np.abs(values).max()) > 2**61:
        raise TooLarge
    total: Table | None = None
    for digit in f"{count:b}" if count else "":
        total = convolved(name, total, total) if total else None
        if digit == "1":
            total = convolved(name, total, table) if total else table
    return with_denominator(total, table, count) if total else table_of(name, [0], [1])


def extreme_of_copies(table: Table, count: int, greatest: bool) -> Table:
    """The greatest is at most x when all of them are."""
    table_in_order = table.keeping(table.columns)
    ordered = table_in_order if greatest else table_in_order.where(np.arange(len(table_in_order))[::-1])
    if table.is_exact and table.bits * count <= EXACT_BITS:
        weights = np.diff(np.cumsum(ordered.weights) ** count, prepend=0)
        return with_denominator(Table(ordered.columns, weights, table.log_scale * count), table, count)
    ordered = ordered.in_floats()
    chances = ordered.weights / ordered.weights.sum()
    at_most, beyond = np.cumsum(chances), np.append(np.cumsum(chances[::-1])[-2::-1], 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        log_at_most = np.where(beyond < 0.5, np.log1p(-beyond), np.log(at_most))
        weights = np.exp(count * log_at_most) * -np.expm1(count * np.log1p(-np.minimum(chances / at_most, 1)))
    return Table(ordered.columns, np.nan_to_num(weights), 0, ordered.log_lost + math.log(count)).in_floats()


def drawn_from_urn(name: str, urn: Mapping[int | Fraction, int], count: int, join: str) -> Table:
    """The "sum", "max" or "min" of draws without replacement, by counting the hands that give each result."""
    hands, values = math.comb(sum(urn.values()), count), sorted(urn, reverse=join == "min")
    if join != "sum":
        within = [math.comb(held, count) for held in accumulate((urn[x] for x in values), initial=0)]
        return table_of(name, values, [after - before for before, after in pairwise(within)], hands)
    unit, width = math.lcm(*(x.denominator for x in values)), hands.bit_length() // 8 + 1
    size = int((values[-1] - values[0]) * unit) * count + 1
    if size * width * count * sum(min(held, count) for held in urn.values()) > MOST_PRODUCTS or size > MOST_ROWS:
        raise TooLarge
    ways = [1] + [0] * count  # For each number of cards, with a digit for each sum
    for value in values:
        shift = 8 * width * int((value - values[0]) * unit)
        for cards in range(count, 0, -1):
            copies = range(1, min(urn[value], cards) + 1)
            ways[cards] += sum(math.comb(urn[value], k) * ways[cards - k] << k * shift for k in copies)
    sums = [count * values[0] + (Fraction(step, unit) if unit > 1 else step) for step in range(size)]
    return table_of(name, sums, _digits(ways[count], width, size).tolist(), hands)


def with_denominator(result: Table, one: Table, count: int) -> Table:
    if result.is_exact and isinstance(one, ExactTable):
        return ExactTable(result.columns, result.weights, result.log_scale, result.log_lost, one.denominator**count)
    return result
