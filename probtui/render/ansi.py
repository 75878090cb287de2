"""Cells to escape codes, sending only the attributes that change from one cell to the next."""

from probtui.render.canvas import BOLD, REVERSE, Canvas
from probtui.render.cells import SPACE, decode
from probtui.render.look import Look
from probtui.render.palette import colour_codes


class Pen:
    """Remembers the terminal's current attributes, starting from its defaults."""

    def __init__(self, look: Look) -> None:
        self._inks, self._papers = colour_codes(look.theme, look.depth)
        self._ink = "39" if look.depth else ""
        self._paper = ""
        self._flags = 0

    def draw(self, glyph: int, ink: int, paper: int) -> str:
        changes = []
        if self._papers[paper] != self._paper:
            self._paper = self._papers[paper]
            changes.append(self._paper)
        if glyph != SPACE or (ink | self._flags) & REVERSE:
            if flipped := (ink & (BOLD | REVERSE)) ^ self._flags:
                self._flags ^= flipped
                changes += ["1" if ink & BOLD else "22"] * bool(flipped & BOLD)
                changes += ["7" if ink & REVERSE else "27"] * bool(flipped & REVERSE)
            if self._inks[ink & 255] != self._ink:
                self._ink = self._inks[ink & 255]
                changes.append(self._ink)
        return f"\x1b[{';'.join(changes)}m{decode(glyph)}" if changes else decode(glyph)


def coloured_lines(canvas: Canvas, look: Look) -> list[str]:
    """The canvas as lines to print in a terminal."""
    canvas.mend()
    rows = zip(canvas.glyph.tolist(), canvas.ink.tolist(), canvas.paper.tolist(), strict=True)
    return ["".join(map(Pen(look).draw, *row)) + "\x1b[0m" for row in rows]
