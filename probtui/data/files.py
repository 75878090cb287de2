"""A file's bytes as UTF-8 text."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from probtui.model.phrase import InputError, excerpt

MOST_MIB = 200
PENGUINS = Path(__file__).with_name("penguins.csv")
ENCODINGS = ("utf-8", "utf-16", "cp949", "cp1252")
TELLING = re.compile(rb"[A-Za-z ()]{0,12}+[\x80-\xff][A-Za-z ()\x80-\xff]*")  # A word with a byte beyond ASCII
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
OTHER_FORMATS = {
    "gzip": (b"\x1f\x8b",), "bzip2": (b"BZh9",), "xz": (b"\xfd7zXZ",), "Zstandard": (b"(\xb5/\xfd",),
    "7-Zip": (b"7z\xbc\xaf",), "Parquet": (b"PAR1\x15",), "Arrow": (b"ARROW1\0",),
    "HDF5": (b"\x89HDF",), "SQLite": (b"SQLite format",), "pickle": (b"\x80\x03", b"\x80\x04", b"\x80\x05"),
    "SPSS": (b"$FL2", b"$FL3"), "Stata": (b"<stata_dta>",), "MATLAB": (b"MATLAB 5", b"MATLAB 7"), "PDF": (b"%PDF-",),
    "PNG": (b"\x89PNG",), "JPEG": (b"\xff\xd8\xff",), "RTF": (b"{\\rtf",), "XML": (b"<?xml",),
    "HTML": (b"<!DOCTYPE", b"<!doctype", b"<html", b"<HTML", b"<table", b"<TABLE"),
}  # fmt: skip


@dataclass(frozen=True)
class Source:
    """A file, `-` for standard input or None for the penguins, and the options that say how to read it."""

    path: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    delimiter: str | None = None
    quotes: str | None = None
    decimal: str | None = None
    header: str | None = None
    skip: str | None = None
    keep: str | None = None
    missing: Sequence[str] | None = None
    kind: str | None = None

    @property
    def name(self) -> str:
        return PENGUINS.name if self.path is None else "stdin" if self.path == "-" else Path(self.path).name

    def content(self) -> bytes:
        limit, path = MOST_MIB * 2**20, PENGUINS if self.path is None else Path(self.path)
        try:
            with sys.stdin.buffer if self.path == "-" else path.open("rb") as file:
                if (self.path != "-" and path.stat().st_size > limit) or len(content := file.read(limit + 1)) > limit:
                    raise InputError("data:too_large", limit=MOST_MIB)
        except OSError as error:
            raise InputError("data:cannot_open", path=self.path, reason=error) from None
        return _unpacked(content, limit) if content.startswith(OTHER_FORMATS["gzip"]) else content


def _unpacked(packed: bytes, limit: int) -> bytes:
    """The size that gzip declares covers only its last member and may be false, so any more is counted, not kept."""
    declared = int.from_bytes(packed[-4:], "little")
    try:
        with gzip.open(io.BytesIO(packed)) as file:
            if declared <= limit and len(content := file.read(declared + 1)) <= declared:
                return content
            content = b""
            if (size := file.seek(limit + 1)) > limit:
                raise InputError("data:too_large_gzip", limit=MOST_MIB)
            file.seek(0)
            return file.read(size)
    except (OSError, EOFError, zlib.error):
        raise InputError("data:bad_gzip") from None


def decoded(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """With plain line ends, and the encoding that it had."""
    start = content[:200].removeprefix(codecs.BOM_UTF8)
    for name, signatures in OTHER_FORMATS.items():
        if start.startswith(signatures) or b"".join(start.split()).startswith(signatures):
            raise InputError("data:other_format", name=name)
    try:
        encoding = codecs.lookup(encoding or _detected(content)).name.removesuffix("-sig")
        is_ready = encoding == "utf-8" and content.isascii()
        text = content if is_ready else content.decode(encoding).removeprefix("\ufeff").encode()
    except LookupError:
        raise InputError("data:unknown_encoding", name=excerpt(encoding or "")) from None
    except ValueError as error:
        row = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError("data:undecodable", encoding=encoding, row=row) from None
    if b"\0" in text:
        raise InputError("data:nul", row=text.count(b"\n", 0, text.index(b"\0")) + 1)
    for ending in (b"\r\n", b"\r"):
        text = text.replace(ending, b"\n") if b"\r" in text else text
    return text if text.endswith(b"\n") else text + b"\n", encoding


def _detected(content: bytes) -> str:
    """chardet is shown each telling word once: among digits and repeats, it takes Korean for CP1252 half the time."""
    import chardet

    highest = content.find(np.frombuffer(content, np.uint8).max(initial=0))
    start, stop = content.rfind(b"\n", 0, max(highest - 50_000, 0)) + 1, content.find(b"\n", highest + 50_000)
    words = dict.fromkeys(TELLING.findall(content[start : stop if stop > 0 else None]))
    sample = content[:2] if content.startswith((codecs.BOM_LE, codecs.BOM_BE)) else b" ".join(words)
    return chardet.detect(sample, include_encodings=ENCODINGS)["encoding"] or "utf-8"
