"""Where the cells of a text are. They are found with numpy, so that only those asked for become strings."""

import re
from functools import cached_property
from itertools import pairwise

import numpy as np

from probtui.data.bitmap import Bitmap
from probtui.math.numerics.arrays import Array
from probtui.model.phrase import InputError

MOST_ROWS, MOST_CELLS = 5_000_000, 100_000_000
BLOCK_BYTES = 1 << 17  # Fits the processor's cache
NEWLINE, QUOTE, SPACE = b'\n" '


class Grid:
    """`text` is UTF-8 and ends in a line break. A quotation mark counts only at the start of a cell, as in Excel."""

    def __init__(self, text: bytes, delimiter: str, quotes: bool = True) -> None:
        self.text, self.delimiter, self.quotes = text, delimiter, quotes and b'"' in text
        self._codes = np.frombuffer(text, np.uint8)
        self._ends = Bitmap(len(text))
        self._inside = False
        self._stray_quotes: list[int] = []
        self._hidden_lines: list[int] = []
        starts, start, cells, rows = [np.zeros(1, np.intp)], 0, 0, 0
        while start < len(text):
            stop = text.find(b"\n", start + BLOCK_BYTES) + 1 or len(text)
            breaks, newlines = self._ends_in(start, stop)
            cells, rows = cells + int(np.count_nonzero(breaks)), rows + int(np.count_nonzero(newlines))
            if rows > MOST_ROWS + 1:
                raise InputError("data:too_many_rows", limit=MOST_ROWS)
            if cells > MOST_CELLS:
                raise InputError("data:too_many_cells", limit=MOST_CELLS)
            self._ends.add(start, breaks)
            starts.append(np.flatnonzero(newlines) + (start + 1))
            start = stop
        self._stray_quotes += [len(text) - 1] * self._inside
        self.starts = np.concatenate(starts, dtype=np.int32)  # With one more, for the end of the last row
        self._firsts = self._ends.count_before(self.starts)
        self.widths = np.diff(self._firsts)

    def _ends_in(self, start: int, stop: int) -> tuple[Array, Array]:
        """Which bytes end a cell, and which a row."""
        block = self._codes[start:stop]
        newlines = block == NEWLINE
        breaks = block == ord(self.delimiter or "\n")
        if self.delimiter == " ":  # Of a run of spaces, only the last
            breaks[:-1] &= block[1:] > SPACE
        breaks |= newlines
        if self.quotes and (self._inside or self.text.find(b'"', start, stop) >= 0):
            quoted = self._quoted(block, breaks, start)
            self._hidden_lines += (np.flatnonzero(newlines & quoted) + start).tolist()
            breaks, newlines = breaks & ~quoted, newlines & ~quoted
        return breaks, newlines

    def _quoted(self, block: Array, breaks: Array, start: int) -> Array:
        """Which bytes stand between quotation marks."""
        was_inside, is_mark = int(self._inside), block == QUOTE
        marks, edges = np.flatnonzero(is_mark), is_mark | breaks
        if not (edges[marks[was_inside::2] - 1].all() and edges[marks[1 - was_inside :: 2] + 1].all()):
            marks = self._real_marks(block.tobytes(), start)
        self._inside = (marks.size + was_inside) % 2 == 1
        stretches = np.zeros(marks.size + 1, bool)
        stretches[1 - was_inside :: 2] = True
        bounds = np.concatenate([[0], marks, [block.size]])
        return np.repeat(stretches, bounds[1:] - bounds[:-1])

    def _real_marks(self, block: bytes, start: int) -> Array:
        """Those that open and close a cell, where others stand in the middle of one."""
        marks, breaks = [], re.escape(f"{self.delimiter}\n".encode())
        cells = re.compile(rb'(?<![^%b]) *+(")(?:[^"]++|"")*+("?)(?=( *[%b])?)' % (breaks, breaks))
        for cell in cells.finditer(b'"' * self._inside + block):
            marks += [cell.start(group) - self._inside for group in (1, 2) if cell[group]]
            if cell[2] and not cell[3] and (marks[-2] < 0 or re.search(b"[%b]" % breaks, cell[0])):
                self._stray_quotes.append(start + marks[-1])
        return np.array(marks[self._inside :], int)

    def doubtful_quote(self) -> int | None:
        """The first row with a quotation that does not end with its cell, or that holds what look like whole rows."""
        stray, joined = (np.searchsorted(self.starts, x, "right") - 1 for x in (self._stray_quotes, self._hidden_lines))
        for row in np.unique(joined[joined < self.widths.size]).tolist():
            lines = self.line(row).split("\n")
            if self.delimiter and all(line.count(self.delimiter) == self.widths[row] - 1 for line in lines if line):
                stray = np.append(stray, row)
        return int(stray.min()) if stray.size else None

    def line(self, row: int) -> str:
        return self.text[self.starts[row] : self.starts[row + 1] - 1].decode()

    def row(self, row: int, most: int = MOST_CELLS) -> list[str]:
        start, stop = self.starts[row : row + 2].tolist()
        ends = [start - 1, *self._ends.between(start, stop)[:most].tolist()]
        return [self.clean(self.text[start + 1 : end].decode()) for start, end in pairwise(ends)]

    def clean(self, cell: str) -> str:
        cell = cell.strip()
        return cell[1:-1].replace('""', '"').strip() if self.quotes and cell[:1] == '"' == cell[1:][-1:] else cell

    def first_bytes(self, rows: Array) -> Array:
        return self._first_bytes[rows]

    @cached_property
    def _first_bytes(self) -> Array:
        return self._codes.take(self.starts[:-1])

    def column(self, index: int, rows: Array) -> Array:
        """The bytes of these cells, each followed by a NUL. A row that is too short gives an empty cell."""
        present = index < self.widths[rows]
        cells = self._firsts[rows] + index * present
        starts = np.where(present, self._ends.nth(cells - 1) + 1, 0) if index else self.starts[rows]
        ends = self._ends.nth(cells) if self.delimiter else self.starts[rows + 1] - 1
        sizes = (ends - starts) * present + 1
        reached = np.cumsum(sizes, dtype=np.int32)
        joined = self._codes.take(np.repeat(starts - reached + sizes, sizes) + np.arange(reached[-1], dtype=np.int32))
        joined[reached - 1] = 0
        return joined
