"""The shape of the table, judged from its first rows: its width, its columns of numbers and its header."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence

from probtui.model.phrase import InputError
from probtui.tools.data.cells import NO_NUMBER, is_comment, looks_numeric, readings

Row = Sequence[str]
TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?|mean|average|합\s*계|총\s*계|소\s*계|총합|평균|계", re.IGNORECASE)
YEAR = re.compile(r"(19|20)\d\d")
# Not a number, but a spoilt value rather than a name: `#DIV/0!`, `inf`, `about 4.5`, `12kg`.
SPOILT = re.compile(r"^#\S+[!?]$|^[-+]?inf|(?<![\w.])\d+[.,]\d|^[-<>~]?\d+[a-z]{0,3}$", re.IGNORECASE)
UNIT = re.compile(r"[(\[](?![\d.,]+[)\]]).*[)\]]")  # But (5) is an accountant's −5
JUDGED_ROWS = 100


def filled(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row) if cell.strip()]


def name_key(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFC", name).casefold()).strip()


class Outline:
    """`header` is `yes`, `no` or None to judge; `wanted` are names that the user expects the header to have."""

    def __init__(self, preview: list[list[str]], header: str | None, wanted: Collection[str]) -> None:
        self._rows = {number: row for number, row in enumerate(preview) if filled(row) and not is_comment(row[0])}
        if not self._rows:
            raise InputError("data:empty")
        later = list(self._rows.values())[len(self._rows) // 3 :]  # Past any title
        self.width = Counter(map(len, later)).most_common(1)[0][0]
        self._sample = [row for row in later if len(row) == self.width][:JUDGED_ROWS]
        self.numeric = [index for index in range(self.width) if self._mostly_numbers(index)]
        self._single = max(len(filled(row)) for row in self._sample) == 1

        candidates = [number for number, row in self._rows.items() if not self._is_title(row)] or list(self._rows)
        found = None if header == "no" else self._find_header(candidates, set(map(name_key, wanted)))
        names_at = candidates[0] if found is None and header == "yes" else found
        self.header: Row = () if names_at is None else self._rows[names_at]
        self.first = candidates[0] if names_at is None else names_at + 1
        if names_at is not None and self.first in self._rows and self._is_units(self._rows[self.first]):
            self.first += 1
        self.lines_above = sum(number < self.first for number in self._rows) - bool(self.header)
        self.header = self._aligned(self.header)
        self.width = max(self.width, max(filled(self.header), default=0) + 1)

    @property
    def names(self) -> dict[int, str]:
        """For each column that holds anything. One without a name gets its position."""
        used = {index for row in self._rows.values() for index in filled(row) if index < self.width}
        header = [*self.header, *[""] * self.width]
        return {index: " ".join(header[index].split()) or str(index + 1) for index in sorted(used)}

    @property
    def decimal_marks(self) -> set[str]:
        """Those without which some number could not be read."""
        spellings = (readings(row[index]) for row in self._sample for index in self.numeric)
        return {marks[0] for marks in spellings if len(marks) == 1}

    def is_data(self, row: Row) -> bool:
        cells = [row[index].strip() for index in self.numeric if index < len(row)]
        values = sum(looks_numeric(cell) or bool(SPOILT.search(cell)) for cell in cells)
        numbers = sum(map(looks_numeric, cells))
        words = sum(cell.lower() not in NO_NUMBER for cell in cells) - values
        return values > 0 and values >= words and (len(row) >= self.width or numbers > 1)

    def is_total(self, row: Row) -> bool:
        label = row[0].strip()
        return self.width > 1 and bool(TOTAL.fullmatch(label)) and sum(one[0] == label for one in self._sample) < 2

    def _mostly_numbers(self, index: int) -> bool:
        cells = [row[index] for row in self._sample if row[index].lower() not in NO_NUMBER]
        return bool(cells) and 2 * sum(map(looks_numeric, cells)) >= len(cells)

    def _is_title(self, row: Row) -> bool:
        """One cell of words at the left, where the table has several."""
        return filled(row) == [0] and not self._single and not (len(row) >= self.width and looks_numeric(row[0]))

    def _is_units(self, row: Row) -> bool:
        cells = [row[index] for index in self.numeric if index < len(row)]
        return bool(cells) and all(map(UNIT.fullmatch, cells))

    def _find_header(self, candidates: list[int], wanted: set[str]) -> int | None:
        rows = self._rows
        for number in candidates[:20]:
            keys = set(map(name_key, rows[number]))
            if wanted and wanted <= keys and not all(map(looks_numeric, wanted)):
                return number
        if not self.numeric:
            above = [number for number in candidates[:10] if not self._recurs(rows[number])]
        else:
            first_data = next((number for number in candidates if self.is_data(rows[number])), candidates[-1] + 1)
            above = [number for number in candidates if number < first_data and not self._is_units(rows[number])]
            if not above and first_data in rows and self._names_are_numbers(rows[first_data]):
                return first_data
        above = [n for n in above if any(rows[n][index].lower() not in NO_NUMBER for index in self._telling(rows[n]))]
        if self._single and self.numeric:
            # The name is the last line of words, unless a lone word comes just before: then that one is the name.
            return next((n for n in above if " " not in "".join(rows[n]) and n + 1 in above), max(above, default=None))
        if self.numeric and (gaps := [number for number in above[1:] if number - 1 not in rows]):
            above = above[above.index(gaps[-1]) :]  # Whatever a blank line sets off is a title
        return max(above, key=lambda n: (len(filled(rows[n])) <= self.width, len(filled(rows[n]))), default=None)

    def _aligned(self, header: Row) -> Row:
        """A header with too few cells would put names over the wrong columns, unless rows are numbered as R does."""
        if not header or all(index < len(header) for row in self._sample for index in filled(row)):
            return header
        data = [row for number, row in self._rows.items() if number >= self.first]
        if len(header) == self.width - 1 and all(row[0] == str(count) for count, row in enumerate(data, 1)):
            return ["", *header]
        number = next(n for n, row in self._rows.items() if n >= self.first and filled(row)[-1] >= len(header))
        raise InputError("data:ragged", row=number + 1, cells=len(self._rows[number]), width=len(header))

    def _telling(self, row: Row) -> list[int]:
        """The cells that tell a header from a row of data whose numbers are all missing."""
        return [index for index in self.numeric if index < len(row)] if self.numeric else filled(row)

    def _recurs(self, row: Row) -> bool:
        """Whether its cells are categories that appear again further down."""
        others = [other for other in self._sample if other is not row]
        return len(row) == self.width and all(any(one[index] == row[index] for one in others) for index in filled(row))

    def _names_are_numbers(self, row: Row) -> bool:
        """Columns may be named by years, or 0, 1, 2… as pandas names them."""
        if len(row) != self.width or self.width == 1:
            return False
        others = [other[index] for other in self._sample if other is not row for index in self.numeric]
        numbers = [row[index] for index in self.numeric if looks_numeric(row[index])]
        if numbers and all(map(YEAR.fullmatch, numbers)) and not any(map(YEAR.fullmatch, others)):
            return True
        named = list(row[not row[0] :])
        return named == [str(index) for index in range(len(named))] and any("." in cell for cell in others)
