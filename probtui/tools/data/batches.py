"""Rows a batch at a time. Cells are handed on joined into one string: separate ones take ten times the memory."""

import csv
import io
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter
from typing import TextIO

import numpy as np

from probtui.math.arrays import Array
from probtui.tools.data.delimiters import Delimiter, split_rows

SEPARATOR = "\0"
BLOCK_CHARACTERS = 1 << 18
BATCH_ROWS = 5000
NEWLINE, QUOTE = ord("\n"), ord('"')
WIDE_SPACES = (0xC2, 0xE1, 0xE2, 0xE3)  # The first bytes in UTF-8 of the spaces beyond ASCII


class BadRow(Exception):
    def __init__(self, offset: int, reason: str) -> None:
        super().__init__(reason)
        self.offset = offset  # Rows before it in its batch


class Batch:
    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows

    @cached_property
    def size(self) -> int:
        return len(self.rows)

    def columns(self, indexes: Sequence[int], width: int) -> list[str] | None:
        """Those columns, joined; None unless every row is this wide and none is blank."""
        if set(map(len, self.rows)) != {width}:
            return None
        if not all(map(str.strip, map(itemgetter(0), self.rows))) and not all(map(str.strip, map("".join, self.rows))):
            return None
        return [SEPARATOR.join(map(itemgetter(index), self.rows)) for index in indexes]


class TextBatch(Batch):
    """Whole rows, still as text. If they are regular, numpy cuts out columns without a string for every cell."""

    def __init__(self, text: str, delimiter: Delimiter) -> None:
        self._text, self._delimiter = text, delimiter
        self._codes = codes = np.frombuffer(text.encode(), np.uint8)
        self._breaks = codes == NEWLINE
        if delimiter != "lines":
            self._breaks |= codes == ord(delimiter)
        self._ends = self._cell_ends()

    def _cell_ends(self) -> Array | None:
        """None unless quotation marks only ever stand round whole cells."""
        ends = np.flatnonzero(self._breaks)
        if '"' not in self._text:
            return ends
        quotes = np.flatnonzero(self._codes == QUOTE)
        if not (self._breaks[quotes[::2] - 1].all() and self._breaks[quotes[1::2] + 1].all()):
            return None
        return ends[np.searchsorted(quotes, ends) % 2 == 0]

    @cached_property
    def rows(self) -> list[list[str]]:  # type: ignore[override]
        return _listed(split_rows(io.StringIO(self._text), self._delimiter))

    @cached_property
    def size(self) -> int:
        return len(self.rows) if self._ends is None else int(np.count_nonzero(self._codes[self._ends] == NEWLINE))

    def columns(self, indexes: Sequence[int], width: int) -> list[str] | None:
        codes, ends = self._codes, self._ends
        if ends is None:
            return super().columns(indexes, width)
        if ends.size != self.size * width or (codes[ends[width - 1 :: width]] != NEWLINE).any():
            return None
        starts = np.append(0, ends[:-1] + 1).reshape(-1, width)
        heads = starts[:, [0, width // 2, -1]]
        heads += codes[heads] == QUOTE
        if (self._breaks[heads] | (codes[heads] <= QUOTE) | np.isin(codes[heads], WIDE_SPACES)).all(axis=1).any():
            return super().columns(indexes, width)  # A row may be blank
        joined = []
        for index in indexes:
            lengths = ends[index::width] - starts[:, index] + 1
            reached = np.cumsum(lengths)
            cells = codes[np.repeat(starts[:, index] - reached + lengths, lengths) + np.arange(reached[-1])]
            cells[reached - 1] = ord(SEPARATOR)
            joined.append(cells[:-1].tobytes().decode().replace('"', ""))
        return joined


def in_batches(rows: Iterator[list[str]]) -> Iterator[Batch]:
    while batch := _listed(islice(rows, BATCH_ROWS)):
        yield Batch(batch)


def text_batches(text: TextIO, delimiter: Delimiter) -> Iterator[Batch]:
    """The rest of a file that was opened with universal newlines."""
    while block := text.read(BLOCK_CHARACTERS) + text.readline():
        if delimiter != " " and ('"' not in block or block.count('"') % 2 == 0):
            yield TextBatch(block.removesuffix("\n") + "\n", delimiter)
        else:
            yield Batch(_listed(_rows_starting_in(io.StringIO(block), len(block), text, delimiter)))


def _rows_starting_in(block: io.StringIO, size: int, rest: TextIO, delimiter: Delimiter) -> Iterator[list[str]]:
    for row in split_rows(chain(block, rest), delimiter):  # A quoted cell may run on past the block's end
        yield row
        if block.tell() == size:
            return


def _listed(rows: Iterator[list[str]]) -> list[list[str]]:
    listed: list[list[str]] = []
    try:
        listed.extend(rows)
    except csv.Error as error:
        raise BadRow(len(listed), str(error)) from None
    return listed
