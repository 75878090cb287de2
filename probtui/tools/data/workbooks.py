"""A sheet of a workbook as rows of text."""

import io
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from probtui.model.phrase import InputError, excerpt, unknown_name

MOST_UNPACKED_MIB = 200
MOST_CELLS = 20_000_000


def open_sheet(content: bytes, name: str | None) -> CalamineSheet:
    """The named sheet, or the only one that has anything in it."""
    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in parts) > MOST_UNPACKED_MIB * 2**20:
                raise InputError("data:too_large_unpacked", limit=MOST_UNPACKED_MIB)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [one for one in workbook.sheet_names if name is None or one.casefold() == name.casefold()]
        if name is not None and not names:
            raise unknown_name("sheet", name, workbook.sheet_names)
        sheets = (workbook.get_sheet_by_name(one, load_merged_cells=False) for one in names)
        filled = [sheet for sheet in sheets if sheet.height]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError("data:bad_workbook", reason=excerpt(str(error), 80)) from None
    if not filled:
        raise InputError("data:empty")
    if len(filled) > 1:
        raise InputError("data:which_sheet", names=[sheet.name for sheet in filled])
    if (filled[0].total_height + 1) * (filled[0].total_width + 1) > MOST_CELLS:
        raise InputError("data:too_many_cells", limit=MOST_CELLS)
    return filled[0]


def sheet_rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    return (list(map(_as_text, row)) for row in sheet.iter_rows())


def _as_text(cell: object) -> str:
    """A number with three decimals gets a fourth, so that they cannot be taken for thousands."""
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    return text + "0" if len(text.partition(".")[2]) == 3 and "e" not in text else text
