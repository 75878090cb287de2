"""JSON Lines, or an array of objects, as columns. A batch at a time, as objects take ten times their text's memory."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat
from types import NoneType
from typing import Any

import msgspec
import numpy as np

from probtui.data.records import EXACT_BELOW, Field, Part, check_size
from probtui.model.phrase import InputError, excerpt

BATCH_CHARACTERS = 1 << 16
DEEPEST = 32
SPACE = re.compile(r"\s*")
NEXT_ITEM, NEXT_LINE = re.compile(r"\}\s*+,\s*+(?=\{)"), re.compile(r"\n(?=\{)")
Record = dict[str, Any]
Fields = dict[tuple[str, ...], Field]


def json_fields(text: str) -> tuple[list[Field], int]:
    """And the number of records."""
    fields: Fields = {}
    height, is_array = 0, text.startswith("[", _past_space(text, 0))
    for batch in _batches(text, is_array):
        _gather(batch, (), height, fields)
        height += len(batch)
        check_size(height, len(fields))
    # One object of lists or of objects is a table in some other arrangement, as pandas writes by default.
    if height == 1 and not is_array and any(len(x) > 1 or one.compound_row is not None for x, one in fields.items()):
        raise InputError("data:not_records")
    parents = {path[:depth] for path in fields for depth in range(1, len(path))}
    return [one for path, one in fields.items() if one.parts or path not in parents], height


def _gather(records: list[Record], parent: tuple[str, ...], start: int, fields: Fields) -> None:
    keys = records[0] if set().union(*records) == records[0].keys() else dict.fromkeys(chain.from_iterable(records))
    check_size(start + len(records), len(keys))
    if len(parent) > DEEPEST:
        raise InputError("data:too_deep", limit=DEEPEST)
    for key in keys:
        path, values = (*parent, key), list(map(dict.get, records, repeat(key)))
        if path not in fields:
            fields[path] = Field(".".join(path).encode(errors="backslashreplace").decode())
        field, kinds = fields[path], set(map(type, values)) - {NoneType}
        if dict in kinds:
            _gather([value if type(value) is dict else {} for value in values], path, start, fields)
        if kinds & {dict, list}:
            if field.compound_row is None:
                field.compound_row = start + next(row for row, x in enumerate(values) if type(x) in (dict, list))
            values = [None if type(value) in (dict, list) else value for value in values] if kinds != {dict} else []
        if kinds - {dict}:
            field.parts[start] = _compact(values) if kinds <= {int, float} else values


def _compact(values: list[Any]) -> Part:
    with suppress(OverflowError):
        if not (np.abs(numbers := np.array(values, float)) >= EXACT_BELOW).any():
            return numbers
    return values


def _batches(text: str, is_array: bool) -> Iterator[list[Record]]:
    at, end = _past_space(text, 0), len(text)
    if is_array:
        at, end = _past_space(text, at + 1), len(text.rstrip()) - 1
        if text[end] != "]":
            raise _invalid(text, end + 1)
    while at < end:
        # A guess at where a record ends. If it is inside one, the batch will not parse.
        edge = (NEXT_ITEM if is_array else NEXT_LINE).search(text, at + BATCH_CHARACTERS, end)
        stop, following = (edge.start() + 1, edge.end()) if edge else (end, end)
        if not (batch := _quickly(text[at:stop], is_array)):
            batch, following = _carefully(text, at, stop, end, is_array)
        yield batch
        at = following


_FAST_ITEMS, _FAST_LINES = msgspec.json.Decoder(list[Record]), msgspec.json.Decoder(Record)


def _quickly(piece: str, is_array: bool) -> list[Record] | None:
    try:
        batch = _FAST_ITEMS.decode(f"[{piece}]") if is_array else _FAST_LINES.decode_lines(piece)
        colons = piece.count(":")  # One goes astray if a key is repeated, of which only the last value would be kept
        return batch if colons == sum(map(len, batch)) or colons == msgspec.json.encode(batch).count(b":") else None
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None


def _carefully(text: str, at: int, stop: int, end: int, is_array: bool) -> tuple[list[Record], int]:
    """Python's parser takes the NaN that Python writes, and can say where a fault is."""

    def once_each(pairs: list[tuple[str, Any]]) -> Record:
        if len(record := dict(pairs)) < len(pairs):
            name = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise InputError("data:repeated_key", line=text.count("\n", 0, at) + 1, name=excerpt(name))
        return record

    batch, decoder = [], json.JSONDecoder(object_pairs_hook=once_each)
    while at < stop:
        if text[at] != "{":
            raise _invalid(text, at, "data:not_an_object")
        try:
            record, after = decoder.raw_decode(text, at)
        except RecursionError:
            raise InputError("data:too_deep", limit=DEEPEST) from None
        except ValueError as error:
            fault, line_end = getattr(error, "pos", at), text.find("\n", at)
            is_cut_short = not is_array and text.startswith("{", line_end + 1)  # The parser has run on to the next
            raise _invalid(text, min(fault, line_end if is_cut_short else len(text) - 1)) from None
        batch.append(record)
        at = _past_space(text, after)
        if is_array and at != end:
            has_comma = text.startswith(",", at)
            at = _past_space(text, at + has_comma)
            if not has_comma or at >= end:
                raise _invalid(text, at)
    return batch, at


def _past_space(text: str, at: int) -> int:
    return space.end() if (space := SPACE.match(text, at)) else at


def _invalid(text: str, at: int, key: str = "data:bad_json") -> InputError:
    return InputError(key, line=text.count("\n", 0, at) + 1, place=at - text.rfind("\n", 0, at))
