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
from probtui.tools.data.batches import SEPARATOR, BadRow, Batch
from probtui.tools.data.cells import COMMENTS, is_comment
from probtui.tools.data.files import PREVIEW_LINES, Source, rows_of
from probtui.tools.data.outline import Outline, filled, name_key

MOST_ROWS = 5_000_000


@dataclass
class Column:
    name: str
    batches: list[str] = field(default_factory=list)  # Each is many cells, joined
    row_numbers: list[Array] = field(default_factory=list)

    def add(self, cells: str, row_numbers: Array) -> None:
        if cells.count(SEPARATOR) >= row_numbers.size:
            raise InputError("data:nul", row=row_numbers[0])
        self.batches.append(cells)
        self.row_numbers.append(row_numbers)

    def __iter__(self) -> Iterator[tuple[str, Array]]:
        return zip(self.batches, self.row_numbers, strict=True)


class Table:
    def __init__(self, source: Source, wanted: Sequence[str] = ()) -> None:
        self.source, self.rows = source, rows_of(source)
        preview: list[list[str]] = []
        with self._reading(lambda: len(preview) + 1):
            preview.extend([cell.strip() for cell in row] for row in islice(self.rows.first, PREVIEW_LINES))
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
        done = self.outline.first
        with self._reading(lambda: done + 1):
            for batch, share_read in self.rows.after(done):
                cells, row_numbers = sieve.data_cells(batch, done + 1, indexes)
                for column, joined in zip(columns, cells, strict=False):
                    column.add(joined, row_numbers)
                done += batch.size
                if done - self.outline.first > MOST_ROWS:
                    raise InputError("data:too_many_rows", limit=MOST_ROWS)
                report(share_read)
        self.passed_over = dict(+sieve.passed_over)
        return columns

    @contextmanager
    def _reading(self, row: Callable[[], int]) -> Iterator[None]:
        try:
            yield
        except UnicodeError:
            raise InputError("data:undecodable", encoding=self.rows.format) from None
        except (csv.Error, BadRow) as error:
            raise InputError("data:bad_quotes", row=row() + getattr(error, "offset", 0), reason=str(error)) from None


class Sieve:
    """Keeps the rows of data. Raises InputError for any other row that cannot safely be passed over."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._footnote: tuple[int, int] | None = None  # Its row and its cells; no data may follow it
        self.passed_over = Counter({"above": outline.lines_above})

    def data_cells(self, batch: Batch, first: int, indexes: Sequence[int]) -> tuple[list[str], Array]:
        """Each wanted column's cells, joined, and their row numbers. No columns if the batch has no data."""
        row_numbers = np.arange(first, first + batch.size, dtype=np.int32)
        wanted = list(dict.fromkeys([0, *indexes]))
        # A quick look at the whole batch spares most rows a look of their own.
        if not self._footnote and (joined := batch.columns(wanted, self._outline.width)):
            labels = joined[0]
            last = labels.rsplit(SEPARATOR, 5)[-5:]
            if not any(mark in labels for mark in COMMENTS) and not any(self._outline.is_total([one]) for one in last):
                return [joined[wanted.index(index)] for index in indexes], row_numbers
        keep = [self._keeps(row, number) for number, row in enumerate(batch.rows, first)]
        kept = list(compress(batch.rows, keep))
        return [SEPARATOR.join(map(itemgetter(index), kept)) for index in indexes if kept], row_numbers[keep]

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
