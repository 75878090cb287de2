"""Figures made of words and symbols: sheets, token strips and crowds."""

import math
import re
from functools import partial

import numpy as np
from rich.table import Table
from rich.text import Text

from probtui.model.figures import Crowd, Sheet, Tokens
from probtui.model.layers import Role
from probtui.model.phrase import Words
from probtui.plot.canvas import Canvas, NoRoom
from probtui.plot.cells import width_of
from probtui.plot.heading import paint_heading
from probtui.plot.look import Look
from probtui.plot.palette import Ink, ink_of
from probtui.plot.pointing import Pointed
from probtui.plot.styles import BOLD, REVERSE

NUMBER = re.compile(r"[-−]?[\d,.]+(e[-−]?\d+)?%?")


def paint_sheet(canvas: Canvas, sheet: Sheet, look: Look) -> None:
    canvas = paint_heading(canvas, look, look.words(sheet.title))
    canvas.print(sheet_table(sheet, look))


def sheet_table(sheet: Sheet, look: Look) -> Table:
    """Columns of numbers are set flush right. Where room is short, the widest columns wrap."""
    rows = [[look.words(cell) for cell in row] for row in sheet.rows]
    table = Table(
        box=None, show_header=bool(sheet.header), header_style="ink-dim", padding=(0, 2, 0, 0), pad_edge=False
    )
    for index, cells in enumerate(zip(*rows, strict=True)):
        numeric = all(map(NUMBER.fullmatch, cells)) or not all(isinstance(row[index], Words) for row in sheet.rows)
        heading = Text(look.words(sheet.header[index]) if sheet.header else "")
        table.add_column(heading, justify="right" if numeric else "left", overflow="fold", vertical="top")
    for index, row in enumerate(rows):
        if sheet.lit is not None:
            row[0] = f"{look.glyphs.pointer if index == sheet.lit else ' '} {row[0]}"
        table.add_row(*map(Text, row), style="heading" if index == sheet.lit else None)
    return table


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
        box.on_click(partial(_token_at, tokens, position))
        x += width + 1


def _token_at(tokens: Tokens, position: int, _column: int, _row: int) -> Pointed:
    return Pointed(tokens.edits, (position,))


def paint_crowd(canvas: Canvas, crowd: Crowd, look: Look) -> None:
    roles, people = list(dict.fromkeys(group.role for group in crowd.groups)), look.glyphs.people
    pairs = [2 if group.role is Role.PRIOR else roles.index(group.role) for group in crowd.groups]  # The quietest
    symbols = [people[(2 * x + (not one.filled)) % len(people)] for x, one in zip(pairs, crowd.groups, strict=True)]
    inks = [Ink.FAINT if group.faded else ink_of(group.role) for group in crowd.groups]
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
