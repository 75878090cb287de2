"""A file's table: its columns, and the rows that are data. Every other row is left out on evidence, and listed."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import dropwhile, islice, takewhile
from operator import not_

import numpy as np

from probtui.data.cells import is_word
from probtui.data.columns import Column
from probtui.data.delimiters import grid_of
from probtui.data.files import Source
from probtui.data.grid import Grid
from probtui.data.layout import Layout
from probtui.data.table import Reading, Table, refuse_unused, rows_in
from probtui.data.totals import CERTAIN, LONGEST_FOOT, POSSIBLE, is_label, summary_rows
from probtui.math.numerics.arrays import Array
from probtui.model.phrase import InputError, excerpt

CELLS_SUMMED = 60_000  # Besides the chosen columns, as many others are checked for totals as fit in this
MOST_FOOTNOTES, NEAR_AN_END = 50, 300


class Dataset(Table):
    def __init__(self, source: Source, grid: Grid, format: str, delimiter: str, wanted: Sequence[str]) -> None:
        self.source, self.format, self.delimiter, self.markers = source, format, delimiter, source.missing
        self._skip, self._keep = (rows_in(name, getattr(source, name), grid.widths.size) for name in ("skip", "keep"))
        header = source.header or ("no" if self.delimiter == "list" else None)
        self._grid, self.layout = grid, Layout(grid, header, wanted, self._skip, self._keep)
        self.names, self.is_named = self.layout.names, bool(self.layout.header)
        self.header_row = None if self.layout.header_row is None else self.layout.header_row + 1

    @classmethod
    def of_workbook(cls, source: Source, content: bytes, wanted: Sequence[str]) -> "Dataset":
        from probtui.data.workbooks import sheet_as_text

        refuse_unused(source, "encoding", "delimiter", "quotes")
        text, sheet = sheet_as_text(content, source.sheet)
        return cls(source, Grid(text, "\t"), sheet, "", wanted)

    @classmethod
    def of_text(cls, source: Source, text: bytes, encoding: str, wanted: Sequence[str]) -> "Dataset":
        refuse_unused(source, "sheet")
        grid, delimiter = grid_of(text, source)
        if (row := grid.doubtful_quote()) is not None and (source.quotes is None or row == grid.widths.size):
            raise InputError("data:bad_quotes", row=row + 1)
        return cls(source, grid, encoding, delimiter, wanted)

    def sample(self, index: int) -> Column:
        return Column(self._grid, index, self.layout.sample)

    def read(self, indexes: Sequence[int]) -> Reading:
        grid, layout, left_out = self._grid, self.layout, {}
        body = np.arange(layout.first, grid.widths.size, dtype=np.int32)
        kept = np.ones(body.size, bool)
        columns = [Column(grid, index, body, self.names[index], kept) for index in indexes]

        def leave_out(reason: str, rows: Iterable[int]) -> None:
            rows = [row for row in rows if row not in self._keep and (row < layout.first or kept[row - layout.first])]
            kept[[row - layout.first for row in rows if row >= layout.first]] = False
            left_out[reason] = sorted(int(row) + 1 for row in rows)

        leave_out("skipped", self._skip)
        above = (row for row in range(layout.first) if row != layout.header_row and row not in self._skip)
        leave_out("above", (row for row in above if any(grid.row(row))))
        leave_out("comment", filter(layout.is_comment, body[np.isin(grid.first_bytes(body), list(b"#`"))]))
        blank = self._empty_from(0, body[columns[0].where(not_)])
        leave_out("blank", blank[(grid.first_bytes(blank) != ord('"')) | (layout.width > 1)].tolist())  # "" is a cell
        leave_out("footnote", self._footnotes(body[kept], blank))
        if not kept.any():
            raise InputError("data:no_values", column=excerpt(columns[0].name))
        self._check_widths(body[kept])
        for column in columns:
            if len(columns) == 1 or (column.is_numeric and self.source.kind != "categories"):
                column.convert(self.source.decimal, layout.decimal_marks, self.markers or ())
        leave_out("total", self._totals(body[kept], dict(zip(indexes, columns, strict=True))))
        return Reading(columns, {reason: rows for reason, rows in left_out.items() if rows})

    def _empty_from(self, index: int, rows: Array) -> Array:
        """Those of the rows that have nothing in this column or after it."""
        while (longer := rows[self._grid.widths[rows] > index]).size:
            filled = longer[Column(self._grid, index, longer).where(bool)]
            rows, index = np.setdiff1d(rows, filled, assume_unique=True), index + 1
        return rows

    def _footnotes(self, rows: Array, blank: Array) -> list[int]:
        """Last lines of words, if they have only one of the table's cells or a blank row sets them off."""
        grid, width = self._grid, self.layout.width

        def is_prose(row: int) -> bool:
            cells = grid.row(row)
            is_lone = width > 1 and not any(cells[1:])
            return any(cells) and all(map(is_word, filter(None, cells))) and (is_lone or bool(self.numeric))

        last = list(takewhile(is_prose, rows[: -MOST_FOOTNOTES - 1 : -1].tolist()))[::-1]
        return list(dropwhile(lambda row: not (row - 1 in blank or grid.widths[row] == 1 < width), last))

    def _check_widths(self, rows: Array) -> None:
        widths, width = self._grid.widths, self.layout.width
        longer = rows[widths[rows] > width]
        if (
            ragged := np.append(rows[widths[rows] < width], np.setdiff1d(longer, self._empty_from(width, longer)))
        ).size:
            key = "data:ragged" if self.layout.header or len(self.numeric) < width else "data:ragged_or_list"
            raise InputError(key, row=ragged.min() + 1, cells=widths[ragged.min()], width=width)

    def _ends_are_ordinary(self, rows: Array, indexes: Collection[int]) -> bool:
        """In columns of categories, a summary would stand out: blank, labelled, or unlike the rows around it."""
        near = [self._grid.row(row, max(indexes) + 1) for row in np.union1d(rows[:NEAR_AN_END], rows[-NEAR_AN_END:])]
        for cells in ([row[index] for row in near] for index in indexes):
            counts, outermost = Counter(cells), cells[:LONGEST_FOOT] + cells[-LONGEST_FOOT:]
            if any(map(is_label, counts)) or any(counts[cell] < 3 for cell in outermost) or "" in (cells[0], cells[-1]):
                return False
        return True

    def _totals(self, rows: Array, chosen: dict[int, Column]) -> list[int]:
        grid, numbers = self._grid, [one.values[one.kept] for one in chosen.values() if one.values is not None]
        others = (index for index in self.names if index not in chosen and self.sample(index).is_numeric)
        needs_one = not (numbers or self._ends_are_ordinary(rows, chosen))
        for index in islice(others, max(min(CELLS_SUMMED // (rows.size + 1), 12), needs_one)):
            mark = self.source.decimal or max(self.layout.decimal_marks, default=".")  # Only their sums matter
            numbers.append(Column(grid, index, rows).convert(mark, (), self.markers or ()))
        filled = np.flatnonzero(np.isfinite(numbers[0]) if numbers and self.delimiter != "list" else False)
        if len(filled) < 2:
            return []
        rows = rows[: filled[-1] + 1]  # Other columns may go on further
        # A whole column is searched for labels only if there is one near either end.
        ends = list(zip(*(grid.row(row, 40) for row in np.union1d(rows[:100], rows[-20:])), strict=False))
        labels = {
            place: grid.row(rows[place], index + 1)[index]
            for index, cells in enumerate(ends)
            if any(map(is_label, filter(is_word, cells)))
            for place in np.flatnonzero(Column(grid, index, rows).where(is_label)).tolist()
        }
        # A last row with no label at all is a summary on less evidence; among bare numbers, it takes more.
        has_gap, has_words = any(all(x[:-1]) and not x[-1] for x in ends), any(is_word(x[0]) for x in ends)
        certain = POSSIBLE if has_gap else CERTAIN if has_words else 2.5 * CERTAIN
        sure, doubtful = summary_rows(np.array(numbers).T[: rows.size], labels, certain)
        if ends and [": " in cell for cell in ends[0]] == [*[False] * (len(ends[0]) - 1), True]:
            doubtful.append(rows.size - 1)  # Such as Source: the census, 2024
        if asked := sorted(set(rows[doubtful].tolist()) - self._keep):
            listed = ",".join(str(row + 1) for row in asked)
            raise InputError("data:total_or_data", row=asked[0] + 1, text=excerpt(grid.line(asked[0])), rows=listed)
        return rows[sure].tolist()
