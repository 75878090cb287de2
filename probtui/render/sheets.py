"""Figures made of words and symbols: sheets, token strips and crowds."""

import math
import re
from itertools import zip_longest

import numpy as np

from probtui.model.figures import Crowd, Sheet, Tokens
from probtui.model.phrase import Phrase
from probtui.render.canvas import BOLD, REVERSE, Canvas, NoRoom
from probtui.render.cells import width_of
from probtui.render.heading import paint_heading
from probtui.render.look import Look
from probtui.render.palette import Ink, ink_of
from probtui.render.pointing import Pointed
from probtui.render.prose import Row, paint_rows, plain_lines, wrap

GAP = 2
NUMBER = re.compile(r"[-−]?[\d,.]+(e[-−]?\d+)?%?")


def paint_sheet(canvas: Canvas, sheet: Sheet, look: Look) -> None:
    canvas = paint_heading(canvas, look, look.words(sheet.title))
    paint_rows(canvas, sheet_rows(sheet, look, canvas.width))


def sheet_rows(sheet: Sheet, look: Look, width: int) -> list[Row]:
    """Columns of numbers are set flush right. Where room is short, the widest columns wrap."""
    lines = [[look.words(cell) for cell in row] for row in ([sheet.header] if sheet.header else []) + list(sheet.rows)]
    indent = 2 * (sheet.lit is not None)
    widths = [max(map(width_of, column)) for column in zip(*lines, strict=True)]
    while sum(widths) + GAP * (len(widths) - 1) + indent > width and max(widths) > 2:
        widths[widths.index(max(widths))] -= 1
    numeric = [
        not all(isinstance(row[index], str | Phrase) for row in sheet.rows)
        or all(NUMBER.fullmatch(line[index]) for line in lines[bool(sheet.header) :])
        for index in range(len(widths))
    ]
    rows: list[Row] = []
    for index, line in enumerate(lines, -1 if sheet.header else 0):
        ink = Ink.DIM if index < 0 else Ink.ACCENT | BOLD if index == sheet.lit else Ink.TEXT
        lead = (look.glyphs.pointer if index == sheet.lit else "").ljust(indent)
        wrapped = [plain_lines(wrap(text, size)) for text, size in zip(line, widths, strict=True)]
        for pieces in zip_longest(*wrapped, fillvalue=""):
            cells = []
            for piece, size, right in zip(pieces, widths, numeric, strict=True):
                padding = " " * (size - width_of(piece))
                cells.append(padding + piece if right else piece + padding)
            rows.append((((lead + (" " * GAP).join(cells)).rstrip(), ink),))
            lead = " " * indent
    return rows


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
