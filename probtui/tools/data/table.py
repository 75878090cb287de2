"""Reads columns of a file's table. Whatever is passed over is counted for the report."""

import csv
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import compress, islice
from operator import itemgetter

import numpy as np

from probtui.math.arrays import Array
from probtui.model.phrase import InputError, excerpt, unknown_name
from probtui.tools.data.cells import COMMENTS, is_comment
from probtui.tools.data.files import PREVIEW_LINES, Source, rows_of
from probtui.tools.data.outline import Outline, filled, name_key

MOST_ROWS = 5_000_000
CELLS_AT_A_TIME = 20_000
SEPARATOR = "\0"


@dataclass
class Column:
    """Cells are kept joined, a batch to a string: a million separate strings would take ten times the memory."""

    name: str
    batches: list[str] = field(default_factory=list)
    row_numbers: list[Array] = field(default_factory=list)

    def add(self, cells: list[str], row_numbers: Array) -> None:
        batch = SEPARATOR.join(cells)
        if batch.count(SEPARATOR) >= len(cells):
            raise InputError("data:nul", row=next(compress(row_numbers, (SEPARATOR in cell for cell in cells))))
        self.batches.append(batch)
        self.row_numbers.append(row_numbers)

    def __iter__(self) -> Iterator[tuple[str, Array]]:
        return zip(self.batches, self.row_numbers, strict=True)


class Table:
    def __init__(self, source: Source, wanted: Sequence[str] = ()) -> None:
        self.source, self.rows = source, rows_of(source)
        preview: list[list[str]] = []
        with self._reading(lambda: len(preview) + 1):
            preview.extend([cell.strip() for cell in row] for row in islice(self.rows.start()[0], PREVIEW_LINES))
        self.outline = Outline(preview, source.header, wanted)
        self.names, self.numeric = self.outline.names, self.outline.numeric
        self.passed_over: dict[str, int] = {}

    def find(self, name: str) -> int:
        """By its exact name, then ignoring case and spacing, then by its position from 1."""
        for key in (str, name_key):
            found = [index for index, other in self.names.items() if key(other) == key(name)]
            if len(found) > 1:
                raise InputError("data:two_columns_named", name=excerpt(name), positions=[index + 1 for index in found])
            if found:
                return found[0]
        if name.isdecimal() and len(name) < 9 and int(name) - 1 in self.names:
            return int(name) - 1
        if not self.outline.header and len(self.names) == 1:
            return next(iter(self.names))
        raise unknown_name("column", name, self.names.values())

    def read(self, indexes: Sequence[int], report: Callable[[float], None]) -> list[Column]:
        columns, sieve = [Column(self.names[index]) for index in indexes], Sieve(self.outline)
        rows, share_read = self.rows.start()
        done = self.outline.first
        batch: list[list[str]] = []
        with self._reading(lambda: done + len(batch) + 1):
            rows = islice(rows, done, None)
            while True:
                batch.extend(islice(rows, max(CELLS_AT_A_TIME // self.outline.width, 10)))
                if not batch:
                    break
                kept, row_numbers = sieve.data_rows(batch, done + 1, indexes[0])
                for column, index in zip(columns, indexes, strict=True) if kept else ():
                    column.add(list(map(itemgetter(index), kept)), row_numbers)
                done, batch = done + len(batch), []
                if done - self.outline.first > MOST_ROWS:
                    raise InputError("data:too_many_rows", limit=MOST_ROWS)
                report(share_read(done))
        self.passed_over = dict(+sieve.passed_over)
        return columns

    @contextmanager
    def _reading(self, row: Callable[[], int]) -> Iterator[None]:
        try:
            yield
        except UnicodeError:
            raise InputError("data:undecodable", encoding=self.rows.format) from None
        except csv.Error as error:
            raise InputError("data:bad_quotes", row=row(), reason=str(error)) from None


class Sieve:
    """Keeps the rows of data. Raises InputError for any other row that cannot safely be passed over."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._footnote: tuple[int, int] | None = None  # Its row and its cells; no data may follow it
        self.passed_over = Counter({"above": outline.lines_above})

    def data_rows(self, batch: list[list[str]], first: int, column: int) -> tuple[list[list[str]], Array]:
        row_numbers = np.arange(first, first + len(batch), dtype=np.int32)
        if self._all_plain(batch, column):
            return batch, row_numbers
        keep = [self._keeps(row, number) for number, row in enumerate(batch, first)]
        return list(compress(batch, keep)), row_numbers[keep]

    def _all_plain(self, batch: list[list[str]], column: int) -> bool:
        """A quick look at a whole batch, which spares most rows a look of their own."""
        if self._footnote or set(map(len, batch)) != {self._outline.width}:
            return False
        labels = "".join(map(itemgetter(0), batch))
        return (
            all(map(str.strip, map(itemgetter(column), batch)))
            and not any(mark in labels for mark in COMMENTS)
            and not any(map(self._outline.is_total, batch[-5:]))
        )

    def _keeps(self, row: list[str], number: int) -> bool:
        outline = self._outline
        if not "".join(row).strip() and (outline.width, row) != (1, [""]):  # In one column, "" is a missing cell
            self.passed_over["blank"] += 1
        elif is_comment(row[0]) or outline.is_total(row):
            self.passed_over["notes"] += 1
        elif len(row) < outline.width and len(filled(row)) == 1 and not outline.is_data([*row, *[""] * outline.width]):
            self.passed_over["notes"] += 1
            self._footnote = self._footnote or (number, len(row))
        elif len(row) < outline.width or "".join(row[outline.width :]).strip() or self._footnote:
            at, cells = self._footnote or (number, len(row))
            raise InputError("data:ragged", row=at, cells=cells, width=outline.width)
        else:
            return True
        return False
