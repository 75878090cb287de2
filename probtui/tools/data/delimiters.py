"""How a text file separates its cells, judged from its first lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from probtui.model.phrase import InputError, excerpt
from probtui.tools.data.cells import NO_NUMBER, is_comment, looks_numeric, readings

# Besides real delimiters: one value on each line, and numbers that run on regardless of lines.
Delimiter = Literal["\t", ";", "|", ",", " ", "lines", "list"]
DELIMITERS: tuple[Delimiter, ...] = ("\t", ";", "|", ",", " ")
LIST_ITEM = re.compile(r"[^\s,;\[\]]+")
LINE_CHECKED, ITEMS_CHECKED = 6000, 200
AGREEMENT = 0.6  # The share of lines that must split into the same number of cells


def split_rows(lines: Iterable[str], delimiter: Delimiter, strict: bool = True) -> Iterator[list[str]]:
    if delimiter == "list":
        return ([item[0]] for line in lines for item in LIST_ITEM.finditer(line))
    if delimiter == "lines":
        return csv.reader(lines, delimiter="\0", strict=strict)
    lines = map(str.strip, lines) if delimiter == " " else lines
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def find_delimiter(first_lines: list[str], decimal: str | None) -> Delimiter:
    lines = [line for line in map(str.rstrip, first_lines) if line and not is_comment(line)]
    if not lines or _one_number_a_line(lines, decimal):
        return "lines"
    if _runs_on(lines):
        return "list"
    body = [line[: csv.field_size_limit()] for line in lines[len(lines) // 3 :]]  # Past any title
    for delimiter in DELIMITERS:
        rows = list(split_rows(body, delimiter, strict=False))
        width, count = Counter(map(len, rows)).most_common(1)[0]
        only_words = delimiter == " " and not any(map(looks_numeric, rows[-1]))
        if width > 1 and count >= AGREEMENT * len(rows) and not only_words:
            return delimiter
    return "lines"


def _one_number_a_line(lines: list[str], decimal: str | None) -> bool:
    """Also decides whether lines such as `1,5` or `1 234` are one number each or two columns."""
    cells = [line.strip().strip('"') for line in lines]
    start = next((index for index, cell in enumerate(cells) if looks_numeric(cell)), len(cells))
    if any(_only_numbers(_items(line)) for line in lines[:start] if _items(line)[1:]):
        return False
    filled = [index for index in range(start, len(cells)) if cells[index].lower() not in NO_NUMBER]
    numbers = [cells[index] for index in filled if looks_numeric(cells[index])]
    if not numbers or len(numbers) < 0.9 * len(filled):
        return False
    separator = next((mark for mark in ", " if all(mark in number for number in numbers)), None)
    if separator is None or lines[start].startswith('"'):
        return True
    if start:  # The header has a name for each column
        return len(lines[start - 1].split(separator)) != len(numbers[0].split(separator))
    if decimal is None:
        raise InputError("data:one_or_two", text=excerpt(numbers[0]))
    return all(decimal in readings(number) for number in numbers)


def _items(line: str) -> list[str]:
    return LIST_ITEM.findall(line[:LINE_CHECKED])[:ITEMS_CHECKED]


def _only_numbers(items: list[str]) -> bool:
    return all(looks_numeric(item) or item.lower() in NO_NUMBER for item in items)


def _runs_on(lines: list[str]) -> bool:
    """`1, 2, 3` or `[1 2 3]`, on one line or wrapped over several. Lines of equal length are a table instead."""
    items = [_items(line) for line in lines]
    if not all(map(_only_numbers, items)):
        return False
    # A list holds neither empty cells nor decimal commas, and tabs or semicolons on several lines make a table.
    tabular = r",,|;;|\t\t|\d,\d+ +[-\d]|,.*[;\t]|[;\t].*," + r"|[;\t]" * (len(lines) > 1)
    if any(re.search(tabular, line[:LINE_CHECKED]) for line in lines):
        return False
    lengths = Counter(map(len, items))
    nearly_a_table = lengths.most_common(1)[0][1] > 0.9 * len(lines) and max(lengths) < 5
    return len(lines) == 1 or lines[0].lstrip().startswith("[") or (len(lengths) > 1 and not nearly_a_table)
