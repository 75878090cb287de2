"""Figures and text on standard output."""

import sys

from rich.segment import Segment

from probtui.model.figures import Figure, Panels
from probtui.plot.canvas import Canvas
from probtui.plot.look import Look
from probtui.plot.picture import paint_picture
from probtui.plot.prose import Paragraph
from probtui.plot.styles import plain_lines
from probtui.terminal.pen import RESET, Pen

FIGURE_HEIGHT = 17


def print_picture(picture: Figure | Panels, look: Look, width: int) -> None:
    """Without colour, as in a pipe, there are no escape codes at all."""
    if isinstance(picture, Panels) and width < 78:
        for part in picture.parts:
            print_picture(part, look, width)
        return
    print(*lines_of(picture, look, width, FIGURE_HEIGHT, coloured=bool(look.depth) and sys.stdout.isatty()), sep="\n")


def lines_of(picture: Figure | Panels, look: Look, width: int, height: int, coloured: bool = False) -> list[str]:
    for rows in (height, 2 * height):
        canvas = Canvas(width, rows)
        paint_picture(canvas, picture, look)
        if not canvas.clipped:
            break
    lines = canvas.lines()
    used = max((index + 1 for index, line in enumerate(lines) if line), default=0)
    if coloured:
        lines = [_coloured(row, Pen(look.theme, look.depth)) for row in canvas.segments(look.theme)]
    return lines[:used]


def _coloured(row: list[Segment], pen: Pen) -> str:
    return "".join(pen.switch(pen.attributes(style)) + text for text, style, _ in row) + RESET


def print_wrapped(text: str, width: int, hang: int = 0) -> None:
    print(*plain_lines(Paragraph(text, hang=hang), width), sep="\n")
