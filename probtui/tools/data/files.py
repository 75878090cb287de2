"""A file's bytes as rows of cells."""

import codecs
import io
import sys
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TextIO

from probtui.model.phrase import InputError, excerpt
from probtui.tools.data.batches import BATCH_ROWS, Batch, in_batches, text_batches
from probtui.tools.data.delimiters import Delimiter, find_delimiter, split_rows

MOST_MIB = 200
ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
PREVIEW_LINES = 300
PENGUINS = Path(__file__).with_name("penguins.csv")


@dataclass(frozen=True)
class Source:
    """A file, `-` for standard input or None for the penguins, and the options that say how to read it."""

    path: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    header: str | None = None
    kind: str | None = None

    @property
    def name(self) -> str:
        return PENGUINS.name if self.path is None else "stdin" if self.path == "-" else Path(self.path).name


Batches = Iterator[tuple[Batch, float]]


@dataclass(frozen=True)
class Rows:
    """`after` gives batches of the rows that follow a number of them, each with the share of the file read."""

    first: Iterator[list[str]]  # For a look at the top
    after: Callable[[int], Batches]
    format: str  # The encoding or the sheet, for the report
    delimiter: Delimiter = ","


def rows_of(source: Source) -> Rows:
    content = _content(source)
    if not content.startswith(WORKBOOK_SIGNATURES):
        return _text_rows(content, source)
    from probtui.tools.data.workbooks import open_sheet, sheet_rows

    sheet = open_sheet(content, source.sheet)

    def after(skipped: int) -> Batches:
        for count, batch in enumerate(in_batches(islice(sheet_rows(sheet), skipped, None))):
            yield batch, count * BATCH_ROWS / (sheet.total_height + 1)

    return Rows(sheet_rows(sheet), after, sheet.name)


def _content(source: Source) -> bytes:
    limit = MOST_MIB * 2**20
    path = PENGUINS if source.path is None else Path(source.path)
    try:
        if source.path != "-" and path.stat().st_size > limit:
            raise InputError("data:too_large", limit=MOST_MIB)
        with sys.stdin.buffer if source.path == "-" else path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError("data:cannot_open", path=source.path, reason=error.strerror) from None
    if len(content) > limit:
        raise InputError("data:too_large", limit=MOST_MIB)
    return content


def _text_rows(content: bytes, source: Source) -> Rows:
    encoding = source.encoding or _detected_encoding(content)

    def opened(raw: io.BytesIO) -> TextIO:
        # Python's UTF-16 codec drops a byte order mark, but its UTF-8 one has to be told to.
        return io.TextIOWrapper(raw, "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding)

    def after(skipped: int) -> Batches:
        text = opened(raw := io.BytesIO(content))
        rows = split_rows(iter(text.readline, ""), delimiter)
        deque(islice(rows, skipped), maxlen=0)
        for batch in in_batches(rows) if delimiter == "list" else text_batches(text, delimiter):
            yield batch, raw.tell() / len(content)

    try:
        preview = list(islice(opened(io.BytesIO(content)), PREVIEW_LINES))
    except LookupError:
        raise InputError("data:unknown_encoding", name=excerpt(encoding)) from None
    except UnicodeError:
        raise InputError("data:undecodable", encoding=encoding) from None
    if nul := next((number for number, line in enumerate(preview, 1) if "\0" in line), None):
        raise InputError("data:nul", row=nul)
    delimiter = find_delimiter(preview, source.decimal)
    return Rows(split_rows(opened(io.BytesIO(content)), delimiter), after, codecs.lookup(encoding).name, delimiter)


def _detected_encoding(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Columns of codes and symbols look like noise to the default threshold.
    if (best := from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0).best()) is None:
        raise InputError("data:not_text")
    return best.encoding
