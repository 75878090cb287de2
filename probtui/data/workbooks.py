"""A sheet of a workbook as text with tabs.

calamine runs in a child process, because a small file can make it abort or fill the memory.
"""

import csv
import io
import json
import subprocess
import sys
import zipfile
from collections import defaultdict
from contextlib import suppress
from typing import Any, NoReturn

from probtui.data.cells import as_cell
from probtui.model.phrase import InputError, excerpt, unknown_name

MOST_UNPACKED_MIB = 200
SPARE_BYTES, BYTES_PER_BYTE = 150 * 2**20, 30  # The memory that it may use: enough for cells that the file really holds


def sheet_as_text(content: bytes, name: str | None) -> tuple[bytes, str]:
    """The named sheet, or the only one that has anything in it; and its name."""
    size = len(content)
    with suppress(Exception):  # Not an archive, or a damaged one, which calamine will say
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
    if size > MOST_UNPACKED_MIB * 2**20:
        raise InputError("data:too_large_unpacked", limit=MOST_UNPACKED_MIB)
    command = [sys.executable, "-P", "-m", __name__, str(SPARE_BYTES + BYTES_PER_BYTE * size), name or ""]
    child = subprocess.run(command, input=content, capture_output=True)
    if child.returncode:
        raise InputError("data:too_spread_out")
    result = json.loads(child.stderr.splitlines()[-1])
    if "names" in result and name:
        raise unknown_name("sheet", name, result["names"])
    if "fault" in result:
        raise InputError(f"data:{result.pop('fault')}", **result)
    return child.stdout, result["sheet"]


def _convert(memory: int, name: str) -> dict[str, Any]:
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported

    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [one for one in workbook.sheet_names if not name or one.casefold() == name.casefold()]
    if len(names) > 1:
        names = [one for one in names if workbook.get_sheet_by_name(one, load_merged_cells=False).height] or names[:1]
    if len(names) != 1:
        return {"fault": "which_sheet", "names": names or workbook.sheet_names}
    merged = defaultdict(list)  # For each row, the columns where a cell above it reaches down
    try:
        sheet = workbook.get_sheet_by_name(names[0], load_merged_cells=True)
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            for row in range(top + 1, min(bottom, sheet.end[0] if sheet.end else 0) + 1):
                merged[row].append(left)
    except MergedCellsNotSupported:
        sheet = workbook.get_sheet_by_name(names[0], load_merged_cells=False)
    writer, margin, above = (
        csv.writer(sys.stdout, delimiter="\t", lineterminator="\n"),
        [""] * (sheet.start or (0, 0))[1],
        [""],
    )
    for row, cells in enumerate(sheet.iter_rows() if sheet.height else ()):
        line = [*margin, *map(as_cell, cells)]
        for column in merged.get(row, ()) if any(line) else ():  # A row with nothing of its own is no new record
            line[column : column + 1] = above[column : column + 1]
        writer.writerow(line if any(line) else [])
        above = line if any(line) else above
    return {"sheet": sheet.name}


def _main() -> NoReturn:
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, "utf-8", "replace", newline="")
    try:
        result = _convert(int(sys.argv[1]), sys.argv[2])
    except MemoryError:
        raise
    except BaseException as error:  # A Rust panic is not an Exception
        is_date = isinstance(error, OverflowError) or "TimeDelta" in str(error)
        result = {"fault": "bad_date" if is_date else "bad_workbook", "reason": excerpt(str(error), 80)}
    print(f"\n{json.dumps(result)}", file=sys.stderr)
    sys.exit()


if __name__ == "__main__":
    _main()
