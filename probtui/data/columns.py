"""A column's cells as numbers or as categories."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import compress, count

import msgspec
import numpy as np

from probtui.data.cells import ABSENT, AS_PYTHON, TRUTHS, UNITS, is_number, is_word, readings, tidy_name, to_number
from probtui.data.grid import Grid
from probtui.data.threads import each
from probtui.math.numerics.arrays import Array
from probtui.model.phrase import InputError, excerpt

LARGEST = 1e100
BATCH_ROWS = 1 << 15
MASKS = np.array([256**size - 1 for size in range(9)], "<u8")
FIXED_DECIMALS_FROM = 20  # This many values that all end in .ddd are a program's output, not thousands
Cells = tuple[list[bytes], Array | slice]  # Spellings, and which of them each cell has


class Column:
    """Cells are judged by their shape, in which digits are 9s: a million numbers have only a handful of shapes."""

    def __init__(self, grid: Grid, index: int, rows: Array, name: str = "", kept: Array | None = None) -> None:
        self.name, self._rows, self._grid, self._index = name, rows, grid, index
        self.kept = np.ones(rows.size, bool) if kept is None else kept
        self.mark = ""
        self.values: Array | None = None
        self.missing: Counter[str] = Counter()  # How each missing cell was written
        parts = [rows[at : at + BATCH_ROWS] for at in range(0, rows.size, BATCH_ROWS)]
        self._batches = list(each(partial(grid.column, index), parts))
        self._shapes, self._shape_of = self._distinct(lambda batch: _cells_of(_shaped(batch)))

    def _distinct(self, cells_of: Callable[[Array], Cells]) -> tuple[list[str], Array]:
        seen: dict[bytes, int] = defaultdict(count().__next__)
        split = each(cells_of, self._batches)
        codes = [np.fromiter(map(seen.__getitem__, cells), np.int32)[which] for cells, which in split]
        return [self._grid.clean(cell.decode()) for cell in seen], np.concatenate([np.empty(0, np.int32), *codes])

    def where(self, holds: Callable[[str], object]) -> Array:
        """The kept cells whose shape passes a test."""
        passes = np.array([bool(holds(shape)) for shape in self._shapes], bool)
        return self.kept & (passes.any() if passes.all() or not passes.any() else passes.take(self._shape_of))

    def _having(self, sign: str) -> Array:
        return self.where(lambda shape: sign in shape and is_number(shape))

    @property
    def is_numeric(self) -> bool:
        return bool(0 < self.where(is_number).sum() >= self.where(is_word).sum())

    def is_yes_or_no(self, markers: Collection[str]) -> bool:
        """Mostly, so that a stray cell is named as the fault."""
        truths = self.where(lambda shape: shape.lower() in TRUTHS and shape not in markers)
        others = self.where(lambda x: (is_word(x) or is_number(x)) and x not in markers and x[0] != "\0") & ~truths
        return bool(0 < truths.sum() >= others.sum())

    def truths(self, markers: Collection[str]) -> Array:
        """The kept cells as 1, 0 or NaN."""
        self._set_aside(markers)
        known = np.array([TRUTHS.get(shape.lower(), np.nan) for shape in self._shapes], float)[self._shape_of]
        filled = self.where(lambda shape: (is_word(shape) or is_number(shape)) and shape[0] != "\0")
        self._refuse("data:not_yes_or_no", filled & np.isnan(known))
        self.mark = ""
        self._count_missing(known)
        return known[self.kept]

    def _count_missing(self, values: Array) -> None:
        spellings = [shape.lstrip("\0") for shape in self._shapes]
        self.missing = _tally(spellings, self._shape_of[np.isnan(values) & self.kept])

    def _refuse(self, key: str, where: Array) -> None:
        if where.any():
            row = int(self._rows[where.argmax()])
            text = excerpt(self._grid.row(row)[self._index])
            raise InputError(key, row=row + 1, column=excerpt(self.name), text=text, mark=self.mark, limit=LARGEST)

    def convert(self, mark: str | None, marks_elsewhere: Collection[str], markers: Collection[str]) -> Array:
        """Sets `values`, with NaN for whatever is not a number or is one of the user's markers for a missing one."""
        self._set_aside(markers)
        self.mark = mark or self._find_mark(marks_elsewhere)
        readable, self.values = self.where(lambda x: self.mark in readings(x)), np.full(self._rows.size, np.nan)
        for at, batch in zip(count(0, BATCH_ROWS), self._batches):
            cells, part = batch.tobytes().decode().translate(AS_PYTHON[self.mark]), readable[at : at + BATCH_ROWS]
            listed = (
                cells[:-1].replace("\0", ",") if part.all() else ",".join(compress(cells.split("\0"), part.tolist()))
            )
            self.values[at : at + BATCH_ROWS][part] = np.fromiter(_floats(listed), float)
        self.values[self._having("%")] /= 100
        return self.values

    def _set_aside(self, markers: Collection[str]) -> None:
        if markers:
            spellings, codes = self._distinct(_cells_of)
            for marker in filter(None, markers):
                same = [
                    x == marker or (is_number(x) and is_number(marker) and to_number(x) == to_number(marker))
                    for x in spellings
                ]
                self._shapes.append(f"\0{marker}")  # No cell has such a shape
                self._shape_of[np.array(same)[codes]] = len(self._shapes) - 1

    def _find_mark(self, elsewhere: Collection[str]) -> str:
        """From the first cell that can be read only one way; failing that, from the other columns."""
        if (telling := self.where(lambda shape: len(readings(shape)) == 1)).any():
            return readings(self._shapes[self._shape_of[telling.argmax()]])[0]
        points, delimiter = self._having("."), self._grid.delimiter
        # Against what the delimiter suggests, another column proves nothing: it may hold dates, or lists such as 1,2.
        if len(elsewhere) == 1 and (delimiter, *elsewhere) not in ((",", ","), (";", ".")):
            return next(iter(elsewhere))
        if self.where(re.compile("[$£¥₩원]").search).any() and delimiter != ";":
            return "."
        is_fixed = delimiter != ";" and FIXED_DECIMALS_FROM <= points.sum() == self.where(is_number).sum()
        self._refuse("data:which_mark", self._having(",") | points & (not is_fixed and delimiter != ","))
        return "."

    def numbers(self) -> Array:
        """The kept values, once every cell is known to mean what it was read as. NaN is a missing one."""
        assert self.values is not None
        values, words = self.values, self.where(lambda shape: is_word(shape) and shape[0] != "\0")
        self._refuse("data:name_or_value" if words[0] and not self._grid.delimiter else "data:not_a_number", words)
        self._refuse("data:other_mark", self.where(is_number) & np.isnan(values))
        self._refuse("data:too_big", (np.abs(values) > LARGEST) & self.kept)
        self._count_missing(values)
        # A sum of money may go without its sign, but 12 beside 12% could be 0.12.
        for unit in (unit for unit in UNITS if any(unit in shape for shape in self._shapes)):
            if (signed := self._having(unit)).any():
                rivals = self.where(lambda x: set(x) & set(UNITS)) if unit != "%" else np.abs(values) > 0
                self._refuse("data:mixed_units", rivals & self.kept & ~signed)
        return values[self.kept]

    def categories(self, most: int, markers: Collection[str] | None) -> tuple[list[str], Array]:
        """The names, and each kept cell's index among them, or −1 if it is missing."""
        spellings, codes = self._distinct(_cells_of)
        names, codes, self.missing = _categories(self.name, spellings, codes[self.kept], most, markers)
        return names, codes


class NumberColumn:
    """A column that its file holds as numbers, with NaN for a missing one. It answers as a `Column` does."""

    mark = ""

    def __init__(self, name: str, values: Array, kept: Array) -> None:
        self.name, self._all, self.kept = name, values, kept
        self.values: Array | None = None
        self.missing: Counter[str] = Counter()
        self._marked: dict[str, Array] = {}

    @property
    def is_numeric(self) -> bool:
        return not np.isnan(self._all).all()

    def is_yes_or_no(self, markers: Collection[str]) -> bool:
        return False

    def convert(self, mark: str | None, marks_elsewhere: Collection[str], markers: Collection[str]) -> Array:
        self.values, self._marked = self._all, {"": np.isnan(self._all)}
        for marker in filter(is_number, dict.fromkeys(markers)):
            self._marked[marker] = self.values == to_number(marker)
            self.values = np.where(self._marked[marker], np.nan, self.values)
        return self.values

    def numbers(self) -> Array:
        assert self.values is not None
        self.missing = +Counter({x: int(np.count_nonzero(where & self.kept)) for x, where in self._marked.items()})
        return self.values[self.kept]

    def categories(self, most: int, markers: Collection[str] | None) -> tuple[list[str], Array]:
        self.convert(None, (), markers or ())
        values = self.numbers()
        distinct = np.unique(values)
        spellings = [repr(x + 0.0).removesuffix(".0").replace("nan", "") for x in distinct[: most + 2].tolist()]
        codes = np.minimum(np.searchsorted(distinct, values), len(spellings) - 1)
        return _categories(self.name, spellings, codes, most, None)[:2]


def _categories(
    column: str, spellings: list[str], codes: Array, most: int, markers: Collection[str] | None
) -> tuple[list[str], Array, Counter[str]]:
    counts = _tally(cells := list(map(tidy_name, spellings)), codes)
    names = {x for x in counts if not (x.lower() in ABSENT if markers is None else x in ("", *markers))}
    if not 2 <= len(names) <= most:
        key = "data:too_many_categories" if len(names) > most else "data:one_category"
        raise InputError(key, column=excerpt(column), most=most)
    missing = Counter({cell: times for cell, times in counts.items() if cell not in names})
    numeric = all(map(is_number, names))
    ordered = sorted(names, key=lambda name: (to_number(name) if numeric else 0, name.casefold(), name))
    return ordered, np.array([ordered.index(cell) if cell in names else -1 for cell in cells])[codes], missing


def _tally(cells: list[str], codes: Array) -> Counter[str]:
    tally: Counter[str] = Counter()
    for cell, times in zip(cells, np.bincount(codes).tolist(), strict=False):
        tally[cell] += times
    return +tally


def _floats(listed: str) -> Iterable[float]:
    """A JSON reader is five times as fast as `float`, but does not take .5 or +1."""
    try:
        return msgspec.json.decode(f"[{listed}]", type=list[float])
    except msgspec.DecodeError:
        return map(float, listed.split(","))


def _cells_of(batch: Array) -> Cells:
    """Cells that fit in a machine word are told apart by numpy."""
    ends = np.flatnonzero(batch == 0)
    if (sizes := np.diff(ends, prepend=-1) - 1).max() > 8:
        return batch[:-1].tobytes().split(b"\0"), slice(None)
    windows = np.ndarray(batch.size, "<u8", batch.tobytes() + bytes(8), strides=1)
    words = windows[ends - sizes] & MASKS[sizes]
    distinct = np.unique(words)
    return distinct.view("S8").tolist(), np.searchsorted(distinct, words)


def _shaped(codes: Array) -> Array:
    """A leading 0 stays, as it shows that 0,125 has no thousands."""
    digits = codes - ord("0") < 10
    return np.where(digits & ((codes != ord("0")) | np.roll(digits, 1)), np.uint8(ord("9")), codes)
