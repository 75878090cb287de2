"""Joint tables as lists of their possible rows, with the operations of variable elimination."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.numerics.effort import TooLarge, checkpoint
from probtui.math.numerics.exact import Number, column_of, inexact, is_exact

MOST_ROWS = 3_000_000
MOST_CELLS = 30_000_000
EXACT_BITS, EXACT_WORK = 4000, 2e7  # In one weight, and in them all
LOG_SMALLEST = math.log(1e-290)
Key = TypeVar("Key")


@dataclass(frozen=True)
class Table:
    """A row's probability is its weight times exp(log_scale). Weights are Python's integers, or else floats up to 1."""

    columns: dict[str, Array] = field(default_factory=dict)
    weights: Array = field(default_factory=lambda: np.array([1], object))
    log_scale: float = 0.0
    log_lost: float = -math.inf  # At most this much has been cut from far tails, or has underflowed

    def __len__(self) -> int:
        return self.weights.size

    @property
    def is_exact(self) -> bool:
        return is_exact(self.weights)

    @property
    def bits(self) -> float:
        return -self.log_scale / math.log(2)

    @property
    def log_total(self) -> float:
        return math.log(total) + self.log_scale if (total := self.weights.sum()) else -math.inf

    def in_floats(self) -> "Table":
        peak = self.weights.max() if len(self) else 0
        if not peak:
            return replace(self.where(np.zeros(len(self), bool)), weights=np.empty(0))
        weights, log_scale, lost = (self.weights / peak).astype(float), self.log_scale + math.log(peak), self.log_lost
        if weights.min() < 1e-140:  # Or a product of two could underflow
            lost = float(np.logaddexp(lost, log_scale + LOG_SMALLEST))
        return Table(self.columns, weights, log_scale, lost)

    def where(self, rows: Array) -> "Table":
        columns = {name: column[rows] for name, column in self.columns.items()}
        return Table(columns, self.weights[rows], self.log_scale, self.log_lost)

    def renamed(self, name: str) -> "Table":
        """Of one column."""
        (column,) = self.columns.values()
        return replace(self, columns={name: column})

    def having(self, name: str, column: Array) -> "Table":
        column = column if column.size == len(self) else np.repeat(column, len(self))
        return Table({**self.columns, name: column}, self.weights, self.log_scale, self.log_lost)

    def keeping(self, names: Collection[str]) -> "Table":
        """The others are summed out. Rows come in the order of their values."""
        columns = {name: self.columns[name] for name in names}
        order, starts = sorted_groups(columns.values(), len(self))
        columns = {name: column[order[starts]] for name, column in columns.items()}
        weights = np.add.reduceat(self.weights[order], starts) if len(self) else self.weights
        return Table(columns, weights, self.log_scale, self.log_lost)

    def times(self, other: "Table") -> "Table":
        """With an independent table."""
        return self.extended([other], np.zeros(len(self), np.intp))

    def extended(self, cases: Sequence["Table"], case_of_row: Array) -> "Table":
        """Each row is followed by every row of its case: a table of new variables, given that row."""
        checkpoint()
        stacked, sizes = _stacked(cases), np.array([len(case) for case in cases])
        counts = sizes[case_of_row]
        if (size := int(counts.sum())) > MOST_ROWS or size * (len(self.columns) + len(stacked.columns)) > MOST_CELLS:
            raise TooLarge
        left = np.arange(len(self)).repeat(counts)
        right = np.arange(size) + (sizes.cumsum()[case_of_row] - counts.cumsum())[left]
        bits = self.bits + stacked.bits
        stays_exact = self.is_exact and stacked.is_exact and bits <= EXACT_BITS and (bits + 60) * size <= EXACT_WORK
        first, second = (self, stacked) if stays_exact else (self.in_floats(), stacked.in_floats())
        if not (len(first) and len(second)):
            left = right = left[:0]
        return Table(
            {name: x[left] for name, x in first.columns.items()}
            | {name: x[right] for name, x in second.columns.items()},
            first.weights[left] * second.weights[right],
            first.log_scale + second.log_scale,
            lost_together(first, second),
        )


def lost_together(one: Table, other: Table) -> float:
    if one.log_lost == other.log_lost == -math.inf:
        return -math.inf
    return float(
        np.logaddexp(one.log_lost + max(other.log_scale, 0), other.log_lost + max(one.log_total, one.log_lost))
    )


def sorted_groups(columns: Iterable[Array], size: int) -> tuple[Array, Array]:
    """An order of the rows in which equal ones are together, and where each group starts in it."""
    key, span, columns = np.zeros(size, np.int64), 1, list(columns) if size else []
    for column in map(_quick_to_sort, columns):
        if len(columns) == 1:
            key = column
            break
        if column.dtype.kind == "i" and (count := int(column.max()) - (least := int(column.min())) + 1) < 2**30:
            codes = column - least
        else:
            distinct, codes = np.unique(column, return_inverse=True)
            count = distinct.size
        if span * count >= 2**62:
            key, span = np.unique(key, return_inverse=True)[1], size
        key, span = key * count + codes, span * count
    order = key.argsort(kind="stable")
    key, is_first = key[order], np.ones(size, bool)
    is_first[1:] = key[1:] != key[:-1]
    return order, is_first.nonzero()[0]


def _quick_to_sort(column: Array) -> Array:
    """In the same order. Fractions compare slowly, but their numerators over one denominator do not."""
    if column.dtype != object:
        return column
    ratios, common = [number.as_integer_ratio() for number in column.tolist()], 1
    for denominator in {denominator for _, denominator in ratios}:
        if (common := math.lcm(common, denominator)).bit_length() > EXACT_BITS:
            return column
    return column_of(*(numerator * (common // denominator) for numerator, denominator in ratios))


def distinct_rows(columns: Mapping[Key, Array], size: int) -> tuple[dict[Key, Array], Array]:
    """Each different row once, in order; and for every row, which of those it is."""
    order, starts = sorted_groups(columns.values(), size)
    index = np.empty(size, np.intp)
    index[order] = starts.searchsorted(np.arange(size), "right") - 1
    return {name: column[order[starts]] for name, column in columns.items()}, index


def joined(columns: Sequence[Array]) -> Array:
    """End to end."""
    return np.concatenate(columns if all(map(is_exact, columns)) else [inexact(column) for column in columns])


@dataclass(frozen=True)
class ExactTable(Table):
    """One that knows its denominator, so that several can be brought to the same one."""

    denominator: int = 1


def table_of(name: str, values: Sequence[Number], weights: Sequence[Number], total: Number = 1) -> Table:
    """The probability of each value is its weight over the total."""
    values, weights = (
        zip(*((x, w) for x, w in zip(values, weights, strict=True) if w), strict=True) if any(weights) else ((), ())
    )
    columns = {name: column_of(*values) if values else np.empty(0, np.int64)}
    if any(isinstance(number, float) for number in (total, *weights)):
        return Table(columns, np.array([float(weight / total) for weight in weights]))
    unit = math.lcm(*(number.denominator for number in (total, *weights) if not isinstance(number, float)))
    denominator = int(total * unit)
    whole = np.array([int(weight * unit) for weight in weights], object)
    return ExactTable(columns, whole, -math.log(denominator), denominator=denominator)


def _stacked(cases: Sequence[Table]) -> Table:
    """One after another, on one scale."""
    if len(cases) == 1:
        return cases[0]
    columns = {name: joined([case.columns[name] for case in cases]) for name in cases[0].columns}
    lost = max(case.log_lost for case in cases)
    exact = [case for case in cases if isinstance(case, ExactTable)]
    if len(exact) == len(cases):
        common = 1
        for denominator in {case.denominator for case in exact}:
            if (common := math.lcm(common, denominator)).bit_length() > EXACT_BITS:
                break
        else:
            factors = np.array([common // case.denominator for case in exact], object)
            weights = np.concatenate([case.weights for case in exact]) * factors.repeat([*map(len, exact)])
            return Table(columns, weights, -math.log(common), lost)
    rounded = [case.in_floats() if case.weights.any() else case for case in cases]
    scale = max((case.log_scale for case in rounded if case.weights.any()), default=0.0)
    weights = np.concatenate([inexact(case.weights) * math.exp(min(case.log_scale - scale, 0)) for case in rounded])
    return Table(columns, weights, scale, max(case.log_lost for case in rounded))
