"""Figures made of words and symbols: sheets, token strips and crowds."""

import math

import numpy as np

from probtui.model.figures import Crowd, Sheet, Tokens
from probtui.model.phrase import Phrase
from probtui.render.canvas import BOLD, REVERSE, Canvas, NoRoom
from probtui.render.cells import width_of
from probtui.render.heading import paint_heading
from probtui.render.look import Look
from probtui.render.palette import Ink, ink_of
from probtui.render.pointing import Pointed
from probtui.render.prose import paint_rows, wrap

GAP = 2


def paint_sheet(canvas: Canvas, sheet: Sheet, look: Look) -> None:
    canvas = paint_heading(canvas, look, look.words(sheet.title))
    lines = [[look.words(cell) for cell in row] for row in ([sheet.header] if sheet.header else []) + list(sheet.rows)]
    indent = 2 * (sheet.lit is not None)
    widths = [max(map(width_of, column)) for column in zip(*lines, strict=True)]
    while sum(widths) + GAP * (len(widths) - 1) + indent > canvas.width and max(widths) > 2:
        widths[widths.index(max(widths))] -= 1
    numeric = [not all(isinstance(cell, str | Phrase) for cell in column) for column in zip(*sheet.rows, strict=True)]
    y = 0
    for index, line in enumerate(lines, -1 if sheet.header else 0):
        ink = Ink.DIM if index < 0 else Ink.ACCENT | BOLD if index == sheet.lit else Ink.TEXT
        if index == sheet.lit:
            canvas.write(0, y, look.glyphs.pointer, ink)
        x, below = indent, y
        for text, width, right in zip(line, widths, numeric or [False] * len(widths), strict=True):
            padding = max(width - width_of(text), 0) * right
            below = max(below, paint_rows(canvas.region(x + padding, 0), wrap(text, width, ink), y))
            x += width + GAP
        y = below


def paint_tokens(canvas: Canvas, tokens: Tokens, look: Look) -> None:
    canvas = paint_heading(canvas, look, look.words(tokens.title))
    x = y = 0
    for position, (word, value) in enumerate(zip(map(look.words, tokens.words), tokens.values, strict=True), 1):
        number = look.words(value, ".2f")
        width = max(width_of(word) + 2, width_of(number))
        if x + width > canvas.width:
            x, y = 0, y + 2
        box, reached = canvas.region(x, y, width, 2), position <= tokens.current
        box.region(0, 0, None, 1).fill(paper=Ink.SELECTED if reached else Ink.PANEL)
        ink = Ink.ACCENT | BOLD | REVERSE if position == tokens.current else Ink.TEXT if reached else Ink.DIM
        box.write(width // 2, 0, f" {word} ", ink, align="centre")
        if reached:
            box.write(width // 2, 1, number, Ink.TEXT if position == tokens.current else Ink.DIM, align="centre")
        box.button(Pointed(tokens.edits, (position,)))
        x += width + 1


def paint_crowd(canvas: Canvas, crowd: Crowd, look: Look) -> None:
    roles, people = list(dict.fromkeys(group.role for group in crowd.groups)), look.glyphs.people
    symbols = [people[(2 * roles.index(group.role) + (not group.filled)) % len(people)] for group in crowd.groups]
    inks = [ink_of(group.role) for group in crowd.groups]
    legend = [
        ((symbol, ink), look.words(group.label)) for symbol, ink, group in zip(symbols, inks, crowd.groups, strict=True)
    ]
    canvas = paint_heading(canvas, look, look.words(crowd.title), legend)
    counts = [group.count for group in crowd.groups]
    total = sum(counts)
    if total > canvas.width * canvas.height:
        raise NoRoom
    # Columns fill from the top, and the tidiest height that fits makes them easy to count.
    heights = [height for height in range(canvas.height, 0, -1) if math.ceil(total / height) <= canvas.width]
    height = next((height for height in heights if height % 5 == 0), heights[0])
    pitch = 2 if 2 * math.ceil(total / height) <= canvas.width else 1
    column, row = np.divmod(np.arange(total), height)
    column = column * pitch + (canvas.width - pitch * math.ceil(total / height)) // 2
    canvas.glyph[row, column] = np.repeat([ord(symbol) for symbol in symbols], counts)
    canvas.ink[row, column] = np.repeat(inks, counts)
