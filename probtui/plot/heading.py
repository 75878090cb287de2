"""A figure's title and legend: one line where they fit, and never over the data."""

from collections.abc import Sequence

from probtui.plot.canvas import Canvas
from probtui.plot.cells import shortened, width_of
from probtui.plot.look import Look
from probtui.plot.palette import Ink
from probtui.plot.prose import Paragraph

Swatch = tuple[str, int]  # A character and its ink
GAP, TITLE_GAP = 2, 3


def paint_heading(canvas: Canvas, look: Look, title: str, legend: Sequence[tuple[Swatch, str]] = ()) -> Canvas:
    """Returns the room that is left below."""
    row = canvas.print(Paragraph(title, "strong")) - 1 if title else 0
    x = (width_of(title) + TITLE_GAP if row == 0 else canvas.width) if title else 0
    entries = [(swatch, shortened(label, canvas.width - 2, look.ascii)) for swatch, label in legend]
    total = sum(2 + width_of(label) + GAP for _, label in entries) - GAP
    if x + total > canvas.width:  # Close up, or else keep the legend together on a line of its own
        x = x - 1 if x - 1 + total <= canvas.width or total > canvas.width else canvas.width
    for (mark, ink), label in entries:
        if x > 0 and x + 2 + width_of(label) > canvas.width:
            row, x = row + 1, 0
        canvas.write(max(x, 0), row, mark, ink)
        x = canvas.write(max(x, 0) + 2, row, label, Ink.DIM) + GAP
    return canvas.region(0, row + 1 if title or legend else 0)
