"""What a file of any format offers: named columns, and a record of how they were read."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from probtui.data.cells import name_key
from probtui.data.columns import Column, NumberColumn
from probtui.data.files import Source
from probtui.model.phrase import InputError, excerpt, unknown_name


@dataclass(frozen=True)
class Reading:
    columns: Sequence[Column | NumberColumn]
    left_out: dict[str, list[int]]  # Rows, counted from 1, by the reason


class Table(ABC):
    source: Source
    names: dict[int, str]
    format: str  # The encoding, the sheet, or the name of a format of records
    is_named: bool  # Whether the file gives the names
    delimiter = ""
    header_row: int | None = None  # Counted from 1

    @abstractmethod
    def read(self, indexes: Sequence[int]) -> Reading: ...

    @abstractmethod
    def sample(self, index: int) -> Column | NumberColumn:
        """Enough of a column to tell what it holds."""

    @cached_property
    def numeric(self) -> list[int]:
        return [index for index in self.names if self.sample(index).is_numeric]

    def is_yes_or_no(self, index: int) -> bool:
        return self.sample(index).is_yes_or_no(self.source.missing or ())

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
        raise unknown_name("column", name, self.names.values())


def refuse_unused(source: Source, *options: str) -> None:
    if option := next((name for name in options if getattr(source, name) is not None), None):
        raise InputError("data:unused_option", option=option)


def rows_in(option: str, text: str | None, height: int) -> set[int]:
    """`2,5-7`, counted from 1."""
    rows: set[int] = set()
    for part in text.split(",") if text else ():
        ends = re.fullmatch(r"\s*([0-9]{1,9})(?:-([0-9]{1,9}))?\s*", part)
        if not ends or not 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= height:
            raise InputError("data:bad_rows", option=option, text=excerpt(part), height=height)
        rows.update(range(int(ends[1]) - 1, int(ends[2] or ends[1])))
    return rows
