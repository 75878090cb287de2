"""A scrolling pane of typeset rows."""

from collections.abc import Sequence

from probtui.render.canvas import Canvas
from probtui.render.look import Look
from probtui.render.palette import Ink
from probtui.render.prose import Row, paint_rows
from probtui.widgets.commands import Command


def paint_scrollbar(canvas: Canvas, look: Look, top: int, total: int) -> None:
    """In the canvas's last column, if there is more than fits."""
    if total > canvas.height > 0:
        size = max(canvas.height**2 // total, 1)
        start = round(top / (total - canvas.height) * (canvas.height - size))
        canvas.region(canvas.width - 1, 0).fill(look.glyphs.upright, Ink.FAINT)
        canvas.region(canvas.width - 1, start, 1, size).fill(look.glyphs.thumb, Ink.DIM)


def window_on(selected: int, top: int, height: int, total: int) -> int:
    """The first row to show, moved as little as possible to keep the selected one in view."""
    return max(min(top, selected, total - height), selected - height + 1, 0)


class Scroller:
    def __init__(self) -> None:
        self._top = 0
        self._total = 0
        self._height = 20  # A guess, for a key that comes before the first paint

    def scroll(self, rows: int) -> None:
        self._top = max(self._top + rows, 0)

    def paging(self) -> Command:
        page = max(self._height - 2, 1)
        return Command("page", "PgDn", {"pageup": lambda: self.scroll(-page), "pagedown": lambda: self.scroll(page)})

    def paint(self, canvas: Canvas, look: Look, rows: Sequence[Row]) -> None:
        if self._total and self._total != len(rows):  # Another language or width: stay at the same part of the text
            self._top = round(self._top * len(rows) / self._total)
        self._total, self._height = len(rows), canvas.height
        self._top = max(min(self._top, len(rows) - canvas.height), 0)
        paint_rows(canvas, rows[self._top : self._top + canvas.height])
        paint_scrollbar(canvas, look, self._top, len(rows))
