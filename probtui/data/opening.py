"""Which reader a file needs, judged by its content and not by its name."""

import re
from collections.abc import Sequence

from probtui.data.dataset import Dataset
from probtui.data.files import WORKBOOKS, Source, decoded
from probtui.data.records import Records
from probtui.data.table import Table, refuse_unused

NPY = b"\x93NUMPY"
# Also with Python's quotes, or under a comment or a fence, so that those get JSON's message.
JSON = re.compile(rb"""(?:\s*+(?:#|//|```).*+)*+\s*+(\[\s*+)?\{\s*+["'}]""")
ONLY_FOR_CELLS = ("sheet", "delimiter", "quotes", "header")


def open_table(source: Source, wanted: Sequence[str] = ()) -> Table:
    """`wanted` are names that the user expects it to have."""
    content = source.content()
    if content.startswith(WORKBOOKS):
        return Dataset.of_workbook(source, content, wanted)
    if content.startswith(NPY):
        from probtui.data.npy import array_fields

        refuse_unused(source, "encoding", *ONLY_FOR_CELLS)
        return Records(source, "npy", *array_fields(content))
    content, encoding = decoded(content, source.encoding)
    if start := JSON.match(content):
        from probtui.data.json_records import json_fields

        refuse_unused(source, *ONLY_FOR_CELLS)
        return Records(source, "json" if start[1] else "jsonl", *json_fields(content.decode()))
    return Dataset.of_text(source, content, encoding, wanted)
