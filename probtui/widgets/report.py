"""A data report, typeset. Nothing in it is read as markup: names and cells are the user's."""

from probtui.model.figures import Sheet
from probtui.render.canvas import BOLD
from probtui.render.look import Look
from probtui.render.palette import Ink
from probtui.render.prose import Row, wrap
from probtui.render.sheets import sheet_rows
from probtui.tools.data.report import report
from probtui.tools.data.study import Study

WIDE = 70


def report_rows(study: Study, look: Look, width: int) -> list[Row]:
    rows: list[Row] = []
    for section in report(study, wide=width >= WIDE):
        rows += wrap(look.words(section.heading), width, Ink.ACCENT | BOLD)
        for part in section.parts:
            rows += sheet_rows(part, look, width) if isinstance(part, Sheet) else wrap(look.words(part), width)
        rows.append(())
    return rows[:-1]
