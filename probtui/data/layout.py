"""Where the table starts, and which row names its columns."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import takewhile

import numpy as np

from probtui.data.cells import TRUTHS, is_number, is_word, name_key, readings, tidy_name, to_number
from probtui.data.grid import Grid
from probtui.model.phrase import InputError, excerpt

ROWS_JUDGED, CELLS_JUDGED = 50, 24
COMMENT = re.compile(r'"?(#(?!N/A|[A-Z/0]+[!?])|```|sep=)')  # But not a spreadsheet's #DIV/0!
# Not a number, but a spoilt value rather than a name: `#DIV/0!`, `inf`, `about 4.5`, `12kg`, `(5)`.
SPOILT = re.compile(
    r"#\S+[!?]|[-+]?inf(inity)?|(\w+ )?\W{0,2}\d+[.,]\d+( #.*|.{0,4})|\W{1,2}\d+\W?|\d+ ?[a-z*-]{1,3}", re.I
)
UNIT_OR_RULE = re.compile(r"[(\[][^\d$].*[)\]]|:?[-=]{3,}:?")
YEAR = re.compile(r"(19|20)\d\d(\.[01]\d)?")  # Or a month, as in 2024.01


class Layout:
    """`header` is `yes`, `no` or None to judge; `wanted` are names that the user expects the header to have."""

    def __init__(self, grid: Grid, header: str | None, wanted: Collection[str], skip: set[int], keep: set[int]) -> None:
        self._grid = grid
        used = np.setdiff1d(np.flatnonzero(np.diff(grid.starts) > grid.widths), list(skip), assume_unique=True)
        hashed = grid.first_bytes(used) == ord("#")
        judged = [*used[hashed][-ROWS_JUDGED:], *used[~hashed][:ROWS_JUDGED], *used[:: used.size // ROWS_JUDGED + 1]]
        judged = [row for row in sorted(map(int, judged)) if grid.line(row).strip(f' \t"{grid.delimiter}')]
        self._rows = {row: grid.row(row, CELLS_JUDGED) for row in judged}
        if not (lines := [row for row in self._rows if not COMMENT.match(grid.line(row))] or list(self._rows)):
            raise InputError("data:empty")
        later = lines[len(lines) // 3 :]  # Past any title
        self.width = Counter(sorted(grid.widths[later].tolist(), reverse=True)).most_common(1)[0][0]
        self.sample = np.array([row for row in later if grid.widths[row] == self.width])
        self._columns = list(zip(*(self._rows[row] for row in self.sample), strict=True))
        self._numeric = [i for i, x in enumerate(self._columns) if 0 < sum(map(is_number, x)) >= sum(map(is_word, x))]
        table = [row for row in self._rows if row in keep or not (self.is_comment(row) or self._is_title(row))] or lines
        self.header_row = None if header == "no" else self._find_header(table, wanted, header == "yes", keep)
        self.first, self.header = table[0], []
        if self.header_row is not None:
            self.first = self.header_row + 1 + self._is_units(self.header_row + 1)
            body = [row for row in table if row >= self.first]
            self.header = self._aligned(self.header_row, body)
            if body and body[0] not in keep and self._is_second_header(body):
                raise InputError("data:second_header", row=body[0] + 1, text=excerpt(grid.line(body[0])))
        filled = {index for row in self.sample[-3:] for index, cell in enumerate(grid.row(row)) if cell}
        filled |= {index for cells in (self.header, map(any, self._columns)) for index, x in enumerate(cells) if x}
        names = dict(enumerate(map(tidy_name, self.header)))
        self.names = {index: names.get(index) or str(index + 1) for index in sorted(filled)}
        self.width = max(self.names) + 1

    @property
    def decimal_marks(self) -> set[str]:
        """Those without which some number could not be read."""
        return {readings(cell)[0] for i in self._numeric for cell in self._columns[i] if len(readings(cell)) == 1}

    def is_comment(self, row: int) -> bool:
        """A line that starts with # is still data if it has the table's cells, with no word where a number belongs."""
        line, cells = self._grid.line(row), self._grid.row(row, CELLS_JUDGED)
        fits = len(cells) >= min(self.width, CELLS_JUDGED) and "#" in line[:2]
        return bool(COMMENT.match(line)) and not (fits and not any(map(is_word, self._where_numbers_belong(cells))))

    def _where_numbers_belong(self, cells: list[str]) -> list[str]:
        return [cells[index] for index in self._numeric if index < len(cells)]

    def _is_title(self, row: int) -> bool:
        """Words in one cell, no further right than the table's first column, where the table has several."""
        used = [index for index, column in enumerate(self._columns) if any(column)]
        (index, cell), *more = [(index, cell) for index, cell in enumerate(self._rows[row]) if cell] or [(0, "")]
        return len(used) > 1 and not more and index <= used[0] and is_word(cell)

    def _is_units(self, row: int) -> bool:
        cells = self._rows.get(row, [])
        cells = self._where_numbers_belong(cells) or [cell for cell in cells if "--" in cell]
        return any(cells) and all(UNIT_OR_RULE.fullmatch(cell) for cell in cells if cell)

    def _has_names(self, row: int) -> bool:
        """Words where numbers belong; or, in a table of words, none that comes again."""
        cells = self._rows[row]
        if not self._numeric:
            if all(cell.lower() in TRUTHS or not is_word(cell) for cell in cells) and any(map(is_word, cells)):
                return False
            others = (other for number, other in self._rows.items() if number > row)
            return not any(cell and cell == one for other in others for cell, one in zip(cells, other, strict=False))
        words = list(filter(is_word, self._where_numbers_belong(cells) or cells))
        return not all(map(SPOILT.fullmatch, words)) or 1 < len(words) == len(self._numeric)

    def _find_header(self, table: list[int], wanted: Collection[str], certain: bool, keep: set[int]) -> int | None:
        grid, first = self._grid, table[0]
        above = list(
            takewhile(lambda row: row not in keep and self._has_names(row), table[: 20 if self._numeric else 3])
        )
        for row in (row for row in self._rows if row < first + 20 and any(map(is_word, wanted))):
            if set(map(name_key, wanted)) <= set(map(name_key, grid.row(row))):
                return row
        if above := [row for row in above if not self._is_units(row)]:
            start = max((row for row in above if row - 1 not in self._rows and self._numeric), default=0)  # Past a gap
            fullness = {row: sum(map(bool, self._rows[row])) for row in above if row >= start}
            whole = (row for row in fullness if all(self._where_numbers_belong(self._rows[row]) or [""]))
            fullest = max(fullness, key=lambda row: fullness[row] * (fullness[row] <= self.width))
            return next((row for row in whole if fullness[fullest] - 1 <= fullness[row] <= self.width), fullest)
        if first - 1 in self._rows and grid.widths[first - 1] == self.width and "#" in grid.line(first - 1)[:2]:
            return first - 1
        if certain or first in keep or not self._stands_out(table):
            return first if certain else None
        cells = self._rows[first]
        counted = cells[not cells[0] :] == [str(index) for index in range(len(cells) - (not cells[0]))]
        is_asked_for = any(name in cells and YEAR.fullmatch(name) for name in wanted)
        # pandas counts columns from 0.
        if (counted and (len(cells) > 2 or not cells[0])) or _are_years(cells) or is_asked_for:
            return first
        raise InputError("data:header_or_data", row=first + 1, text=excerpt(grid.line(first)))

    def _stands_out(self, table: list[int]) -> bool:
        """Whether a first row of numbers differs from all the others, as a header would."""
        first, *others = (self._rows[row] for row in table)
        others = [cells for cells in others if len(cells) == len(first)]
        if len(others) < 2 or not any(map(is_number, first)):
            return False
        is_scale = sum(map(is_number, first)) > 2 and _rises(first) and 3 * sum(map(_rises, others)) < len(others)
        if first in (["0"], ["0", "1"]) and all(_is_far_from_zero(column) for column in zip(*others, strict=True)):
            return True  # As pandas names columns that have no name
        is_whole = all(cell.isdecimal() or YEAR.fullmatch(cell) for cell in first if is_number(cell))
        cells = zip(first, *others, strict=True)
        return is_scale or any(_is_unlike(cell, column) for cell, *column in cells if is_whole or not is_number(cell))

    def _is_second_header(self, body: list[int]) -> bool:
        names, cells = self.header[min(self._numeric, default=0) : len(self._columns)], self._rows[body[0]]
        is_incomplete = len(set(names)) < len(names) or "" in names[1:] or cells[0] in ("", self.header[0])
        return (is_incomplete or _are_years(cells)) and self._stands_out(body)

    def _aligned(self, at: int, body: list[int]) -> list[str]:
        """A short header would put names over the wrong columns, unless the rows are numbered or named as R does."""
        grid, header = self._grid, self._grid.row(at)
        longer = next((row for row in body if len(header) < self.width and any(grid.row(row)[len(header) :])), None)
        if longer is None:
            return header
        firsts = [self._rows[row][0] for row in body]
        numbered = (
            all(map(str.isdecimal, firsts))
            and _rises(firsts)
            and (grid.delimiter != "," or grid.line(body[0])[0] == '"')
        )
        named = grid.delimiter != "," and all(grid.line(row)[0] == '"' for row in [at, *body])
        if len(header) != self.width - 1 or not (numbered or named):
            raise InputError("data:ragged", row=longer + 1, cells=grid.widths[longer], width=len(header))
        return ["", *header]


def _are_years(cells: list[str]) -> bool:
    numbers = list(filter(is_number, cells))
    return len(numbers) > 1 and all(map(YEAR.fullmatch, numbers))


def _rises(cells: list[str]) -> bool:
    values = [to_number(cell) for cell in cells if is_number(cell)]
    return values == sorted(set(values))


def _is_far_from_zero(column: Collection[str]) -> bool:
    values = [to_number(one) for one in column if is_number(one)]
    return len(values) >= 10 and min(values) > max(2, (max(values) - min(values)) / 5)


def _is_unlike(cell: str, column: list[str]) -> bool:
    values = [to_number(one) for one in column if is_number(one)]
    if not (is_number(cell) and values):
        traits = (bool, re.compile(r"\d").search, re.compile("[A-Z]").match, lambda one: column.count(one) > 1)
        return not (values and cell) and any(all(map(has, column)) and not has(cell) for has in traits)
    reach = 2 * (max(values) - min(values)) + 1
    is_far = len(values) > 2 and not min(values) - reach <= float(cell) <= max(values) + reach
    is_lone_year = bool(YEAR.fullmatch(cell)) and 3 * sum(map(bool, map(YEAR.fullmatch, column))) < len(column)
    return is_far or is_lone_year or (cell.isdecimal() and not any(one.lstrip("-").isdecimal() for one in column))
