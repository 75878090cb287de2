"""A column's cells as numbers or as categories."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from probtui.math.arrays import Array
from probtui.model.phrase import InputError, excerpt
from probtui.tools.data.batches import SEPARATOR
from probtui.tools.data.cells import ABSENT, GRAMMARS, MARKS, NO_NUMBER, readings, to_number
from probtui.tools.data.table import Column, Table

LARGEST = 1e100
PLAIN = {mark: f"0123456789eE+- {mark}" for mark in MARKS}


def numbers_in(column: Column, table: Table) -> Array:
    """NaN stands for a missing cell."""
    mark = table.source.decimal or _decimal_mark(column, table)
    parts = [_converted(batch, rows, column, mark) for batch, rows in column]
    return np.concatenate(parts) if parts else np.empty(0)


def _converted(batch: str, rows: Array, column: Column, mark: str) -> Array:
    cells = batch.split(SEPARATOR)
    plain, respelt = PLAIN[mark], cells if mark == "." else batch.replace(",", ".").split(SEPARATOR)

    def closer_look(index: int) -> float:
        return _number(cells[index].strip(), int(rows[index]), column, mark)

    # numpy reads cells that are nothing but digits; any other gets a closer look.
    entries: Sequence[str | float] = respelt
    if batch.translate(dict.fromkeys(map(ord, plain + SEPARATOR))) or "" in cells:
        entries = [
            closer_look(index) if cell.strip(plain) or not cell else respelt[index] for index, cell in enumerate(cells)
        ]
    try:
        values = np.array(entries, dtype=float)
    except ValueError:  # Such as "-" or "1 234"
        values = np.array([closer_look(index) for index in range(len(cells))])
    if (beyond := np.abs(values) > LARGEST).any():
        raise InputError(
            "data:too_big", row=int(rows[beyond.argmax()]), text=excerpt(cells[beyond.argmax()]), limit=LARGEST
        )
    return values


def _number(cell: str, row: int, column: Column, mark: str) -> float:
    if GRAMMARS[mark].fullmatch(cell):
        return to_number(cell, mark)
    if cell.lower() in NO_NUMBER:
        return np.nan
    first = row == column.row_numbers[0][0]
    key = "data:other_mark" if readings(cell) else "data:name_or_value" if first else "data:not_a_number"
    raise InputError(key, row=row, column=excerpt(column.name), text=excerpt(cell), mark=mark)


def _decimal_mark(column: Column, table: Table) -> str:
    """From the first cell that can be read only one way; failing that, from the other columns."""
    elsewhere, doubtful = table.outline.decimal_marks, None
    has_commas = any("," in batch for batch in column.batches)
    if not has_commas and "," not in elsewhere and table.rows.delimiter != ";":
        return "."  # Nothing suggests that 1.234 is over a thousand
    for batch, rows in column:
        if "," in batch or "." in batch:
            for cell, row in zip(map(str.strip, batch.split(SEPARATOR)), rows.tolist(), strict=True):
                if ("," in cell or "." in cell) and (marks := readings(cell)):
                    if len(marks) == 1:
                        return marks[0]
                    doubtful = doubtful or (cell, row)
    if doubtful and len(elsewhere) != 1:
        raise InputError("data:which_mark", row=doubtful[1], text=excerpt(doubtful[0]))
    return elsewhere.pop() if doubtful else "."


def _clean_names(column: Column, most: int) -> tuple[dict[str, str], set[str]]:
    """Each spelling's name, and the names that are not missing. Stops looking once there are far too many."""
    spellings: set[str] = set()
    for batch in column.batches:
        spellings.update(batch.split(SEPARATOR))
        if len(spellings) > 100 * most:
            break
    clean = {cell: " ".join(unicodedata.normalize("NFC", cell).split()) for cell in spellings}
    names = {name for name in clean.values() if name.lower() not in ABSENT}
    return clean, names if len(spellings) <= 100 * most else spellings


def has_few_values(column: Column, most: int) -> bool:
    return len(_clean_names(column, most)[1]) <= most


def categories_in(column: Column, most: int) -> tuple[list[str], Array]:
    """The names, and each cell's index among them, or −1 if it is missing."""
    clean, names = _clean_names(column, most)
    if not 2 <= len(names) <= most:
        key = "data:too_many_categories" if len(names) > most else "data:one_category"
        raise InputError(key, column=excerpt(column.name), most=most)
    numeric = all("." in readings(name) for name in names)
    ordered = sorted(names, key=lambda name: (to_number(name, ".") if numeric else 0, name.casefold(), name))
    codes = {cell: ordered.index(name) if name in names else -1 for cell, name in clean.items()}
    cells = (batch.split(SEPARATOR) for batch in column.batches)
    return ordered, np.concatenate([np.fromiter(map(codes.__getitem__, batch), np.int8) for batch in cells])
