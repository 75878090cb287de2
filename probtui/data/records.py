"""A table whose file gives the names and the types, so that there is no layout to find."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from probtui.data.cells import as_cell, is_word, tidy_name
from probtui.data.columns import Column, NumberColumn
from probtui.data.files import Source
from probtui.data.grid import MOST_CELLS, MOST_ROWS, Grid
from probtui.data.table import Reading, Table, refuse_unused, rows_in
from probtui.data.totals import is_label, summary_rows
from probtui.math.numerics.arrays import Array
from probtui.model.phrase import InputError, excerpt

MOST_COLUMNS = 100_000
EXACT_BELOW = 2**53  # Larger whole numbers could fall together as floats
CELLS_SAMPLED, ROWS_AT_FOOT = 100, 8
Part = Array | list[Any]


@dataclass
class Field:
    """A column in stretches, each under its first row. Whatever lies between them is missing."""

    name: str
    parts: dict[int, Part] = field(default_factory=dict)
    compound_row: int | None = None  # The first that holds something other than one plain value


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise InputError("data:too_many_rows", limit=MOST_ROWS)
    if columns > MOST_COLUMNS:
        raise InputError("data:too_many_columns", limit=MOST_COLUMNS)
    if rows * columns > MOST_CELLS:
        raise InputError("data:too_many_cells", limit=MOST_CELLS)


class Records(Table):
    def __init__(self, source: Source, format: str, fields: list[Field], height: int) -> None:
        if not (fields and height):
            raise InputError("data:empty")
        self.source, self.format, self._fields, self._height = source, format, fields, height
        self.names = {index: tidy_name(one.name) or str(index + 1) for index, one in enumerate(fields)}
        self.is_named = any(one.name for one in fields)
        self._skip, self._keep = (rows_in(name, getattr(source, name), height) for name in ("skip", "keep"))
        if source.decimal and all(_are_numbers(part) for i in self.numeric for part in fields[i].parts.values()):
            refuse_unused(source, "decimal")

    def sample(self, index: int) -> Column | NumberColumn:
        """Filled cells, as a log may give some keys only now and then."""
        parts, cells = self._fields[index].parts.values(), list[Any]()
        if all(map(_are_numbers, parts)):
            return NumberColumn("", np.zeros(int(any(not np.isnan(x).all() for x in parts))), np.ones(1, bool))
        for part in parts:
            if len(cells) < CELLS_SAMPLED:
                cells += filter(None, _cells(part[:5000]))
        return _text_column("", cells[:CELLS_SAMPLED] or [""])

    def read(self, indexes: Sequence[int]) -> Reading:
        kept = np.ones(self._height, bool)
        kept[list(skipped := self._skip - self._keep)] = False
        columns = [self._column(index, kept) for index in indexes]
        if not kept.any():
            raise InputError("data:no_values", column=excerpt(columns[0].name))
        for column in columns:
            if len(columns) == 1 or (column.is_numeric and self.source.kind != "categories"):
                column.convert(self.source.decimal, (), self.source.missing or ())
        totals = self._totals(np.flatnonzero(kept), [one.values for one in columns if one.values is not None])
        kept[totals] = False
        left_out = {"skipped": sorted(skipped), "total": totals}
        return Reading(columns, {why: [row + 1 for row in rows] for why, rows in left_out.items() if rows})

    def _column(self, index: int, kept: Array) -> Column | NumberColumn:
        one, name = self._fields[index], self.names[index]
        if one.compound_row is not None:
            raise InputError("data:not_a_value", row=one.compound_row + 1, column=excerpt(name))
        if all(map(_are_numbers, one.parts.values())):
            values = np.full(self._height, np.nan)
            for start, part in one.parts.items():
                values[start : start + len(part)] = part
            if not (np.abs(values) >= EXACT_BELOW).any():
                return NumberColumn(name, values, kept)
        cells = [""] * self._height
        for start, part in one.parts.items():
            cells[start : start + len(part)] = _cells(part)
        return _text_column(name, cells, kept)

    def _totals(self, rows: Array, numbers: list[Array]) -> list[int]:
        """A spreadsheet's total outlives its export. Only last rows that are labelled as such are suspected."""
        labels: dict[int, str] = {}
        for one in self._fields if numbers and rows.size > 2 else ():
            start, part = next(reversed(one.parts.items()), (0, []))
            if _are_numbers(part):
                continue
            cells = dict(enumerate(_cells(part[-5000:]), start + max(len(part) - 5000, 0)))
            for place in range(rows.size - 1, max(rows.size - ROWS_AT_FOOT, 1), -1):
                cell = cells.get(rows[place], "")
                if not (is_word(cell) and is_label(cell)) or list(cells.values()).count(cell) > 1:
                    break
                labels[place] = cell
        if not labels:
            return []
        found = summary_rows(np.column_stack(numbers)[rows], labels, np.inf)
        sure, doubtful = ([x for x in places if x in labels and rows[x] not in self._keep] for places in found)
        if doubtful:
            listed = ",".join(str(rows[place] + 1) for place in sorted(doubtful))
            first = min(doubtful)
            raise InputError("data:total_or_data", row=rows[first] + 1, text=excerpt(labels[first]), rows=listed)
        return sorted(rows[sure].tolist())


def _are_numbers(part: Part) -> bool:
    return isinstance(part, np.ndarray) and part.dtype.kind in "iuf"


def _cells(part: Part) -> list[str]:
    if isinstance(part, np.ndarray):
        part = (part.astype(str) if part.dtype.kind == "M" else part).tolist()
    assert isinstance(part, list)
    kinds = set(map(type, part))
    if kinds <= {bool, type(None)}:
        return list(map({True: "true", False: "false", None: ""}.__getitem__, part))
    return part if kinds == {str} else list(map(_cell, part))


def _cell(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None or value != value else as_cell(value)


def _text_column(name: str, cells: list[str], kept: Array | None = None) -> Column:
    """By way of CSV, so that `"12%"` and `"NA"` mean what they do there."""
    text = "\n".join(cells)
    if "," in text or '"' in text or text.count("\n") >= len(cells):
        text = "\n".join('"{}"'.format(cell.replace('"', '""')) for cell in cells)
    grid = Grid(f"{text}\n".replace("\0", "\\0").encode(errors="backslashreplace"), ",")
    return Column(grid, 0, np.arange(len(cells), dtype=np.int32), name, kept)
