"""Figures and text on standard output."""

import sys

from probtui.model.figures import Figure, Panels
from probtui.render.ansi import coloured_lines
from probtui.render.canvas import Canvas
from probtui.render.look import Look
from probtui.render.picture import paint_picture
from probtui.render.prose import plain_lines, wrap

FIGURE_HEIGHT = 17


def print_picture(picture: Figure | Panels, look: Look, width: int) -> None:
    """Without colour, as in a pipe, there are no escape codes at all."""
    if isinstance(picture, Panels) and width < 78:
        for part in picture.parts:
            print_picture(part, look, width)
        return
    for height in (FIGURE_HEIGHT, 2 * FIGURE_HEIGHT):
        canvas = Canvas(width, height)
        paint_picture(canvas, picture, look)
        if not canvas.clipped:
            break
    lines = canvas.lines()
    used = max((index + 1 for index, line in enumerate(lines) if line), default=0)
    if look.depth and sys.stdout.isatty():
        lines = coloured_lines(canvas, look)
    print(*lines[:used], sep="\n")


def print_wrapped(text: str, width: int, hang: int = 0) -> None:
    print(*plain_lines(wrap(text, width, hang=hang)), sep="\n")
