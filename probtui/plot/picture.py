"""Shares the room among a scene's figures and paints each."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from probtui.model.figures import BarList, Crowd, Figure, Grid, Panels, Plot, Sheet, Tokens
from probtui.plot.bars import paint_bar_list
from probtui.plot.canvas import Canvas, NoRoom
from probtui.plot.grid import paint_grid
from probtui.plot.look import Look
from probtui.plot.plot import LEAST_MARGIN, margin_for, paint_plot
from probtui.plot.pointing import Cursor
from probtui.plot.prose import Paragraph
from probtui.plot.sheets import paint_crowd, paint_sheet, paint_tokens

ROWS_TO_STACK = 11  # For each figure


def paint_picture(
    canvas: Canvas,
    picture: Figure | Panels,
    look: Look,
    cursor: Cursor | None = None,
    stack: Sequence[Plot] = (),
    margin: int = LEAST_MARGIN,
) -> None:
    if isinstance(picture, Panels):
        parts = list(zip(picture.parts, _rooms(canvas, picture), strict=True))
        stacked = [(part, room) for part, room in parts if isinstance(part, Plot) and room.width == canvas.width]
        margin = max([LEAST_MARGIN, *(margin_for(plot, look, room.height) for plot, room in stacked)])
        for part, room in parts:
            paint_picture(room, part, look, cursor, [plot for plot, _ in stacked], margin)
        return
    try:
        _paint_figure(canvas, picture, look, cursor, stack, margin)
    except NoRoom:
        canvas.clipped.append(picture.about.key)
        canvas.fill()
        canvas.print(Paragraph(look.words.text("screens:no_room", about=picture.about), "ink-dim"))


def _paint_figure(
    canvas: Canvas, picture: Figure, look: Look, cursor: Cursor | None, stack: Sequence[Plot], margin: int
) -> None:
    match picture:
        case Plot():
            paint_plot(canvas, picture, look, cursor, stack, margin)
        case Grid():
            paint_grid(canvas, picture, look, cursor)
        case BarList():
            paint_bar_list(canvas, picture, look, cursor)
        case Sheet():
            paint_sheet(canvas, picture, look)
        case Tokens():
            paint_tokens(canvas, picture, look)
        case Crowd():
            paint_crowd(canvas, picture, look)


def _rooms(canvas: Canvas, panels: Panels) -> list[Canvas]:
    count = len(panels.parts)
    tall = canvas.height >= ROWS_TO_STACK * count and canvas.width < 5 * canvas.height
    down = panels.direction == "down" or (panels.direction == "auto" and tall)
    gap = int(canvas.height > 12 * count) if down else 2
    weights = np.cumsum([0, *((down and panels.weights_down) or panels.weights or [1] * count)])
    edges = np.round(weights / weights[-1] * ((canvas.height if down else canvas.width) + gap)).astype(int).tolist()
    spans = [(start, end - start - gap) for start, end in pairwise(edges)]
    return [canvas.region(0, start, None, size) if down else canvas.region(start, 0, size) for start, size in spans]
