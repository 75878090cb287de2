"""Turns each frame into the escape codes for only the cells that differ from the last one."""

import numpy as np

from probtui.math.arrays import Array
from probtui.render.ansi import Pen
from probtui.render.canvas import REVERSE, Canvas
from probtui.render.cells import CONTINUATION, SPACE, WIDE
from probtui.render.look import Look

RESET = "\x1b[0m"
BRIDGE = 3  # Up to this many unchanged blanks are cheaper to write again than to jump over


class CellWriter:
    def __init__(self) -> None:
        self._shown: Array | None = None
        self._style: tuple[str, int] | None = None
        self._pen = Pen(Look())
        self._cursor = (-1, -1)

    def forget(self) -> None:
        """Something else has written to the terminal, so the next frame is sent whole."""
        self._shown = None

    def frame(self, canvas: Canvas, look: Look) -> str:
        canvas.mend()
        blank = (canvas.glyph == SPACE) & (canvas.ink & REVERSE == 0)
        paper = canvas.paper if look.tinted else np.zeros_like(canvas.paper)
        cells = canvas.glyph.astype(np.int64) << 24 | np.where(blank, 0, canvas.ink).astype(np.int64) << 8 | paper
        parts = []
        if self._shown is None or self._shown.shape != cells.shape or self._style != (look.theme, look.depth):
            self._shown, self._style = np.full(cells.shape, -1), (look.theme, look.depth)
            self._pen, self._cursor = Pen(look), (-1, -1)
            parts.append(RESET)
        rows, columns = np.nonzero((cells != self._shown) & (canvas.glyph != CONTINUATION))
        self._shown = cells
        draw = self._pen.draw
        last = -1
        for y, x, cell in zip(rows.tolist(), columns.tolist(), cells[rows, columns].tolist(), strict=True):
            if self._cursor != (x, y):
                gap = x - self._cursor[0]
                same_paper = SPACE << 24 | last & 255
                if (
                    self._cursor[1] == y
                    and 0 < gap <= BRIDGE
                    and last >= 0
                    and (cells[y, x - gap : x] == same_paper).all()
                ):
                    parts.append(draw(SPACE, 0, last & 255) + " " * (gap - 1))
                else:
                    parts.append(self._move(x, y))
            parts.append(draw(cell >> 24, cell >> 8 & 0xFFFF, cell & 255))
            following, last = x + 1 + bool(cell >> 24 & WIDE), cell
            self._cursor = (following, y) if following < canvas.width else (-1, -1)
        if canvas.carets and self._cursor != canvas.carets[-1]:
            parts.append(self._move(*canvas.carets[-1]))
            self._cursor = canvas.carets[-1]
        return "".join(parts)

    def _move(self, x: int, y: int) -> str:
        if self._cursor[1] == y and x > self._cursor[0]:
            return f"\x1b[{x - self._cursor[0]}C"
        return f"\x1b[{y + 1};{x + 1}H"
