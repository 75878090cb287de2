"""Heatmap grids, with the number in each cell and sums in the margins."""

import math
from dataclasses import dataclass

import numpy as np

from probtui.math.numerics.arrays import Array, floats
from probtui.model.figures import Grid, Margin
from probtui.model.layers import Role
from probtui.plot.bars import ASKED, bar_ink, level_bar
from probtui.plot.canvas import Canvas, NoRoom
from probtui.plot.cells import SPACE, shortened, width_of
from probtui.plot.heading import paint_heading
from probtui.plot.look import Look
from probtui.plot.palette import LEVELS, Ink, ink_of, tint_of
from probtui.plot.pointing import Cursor, Pointed
from probtui.plot.styles import BOLD, REVERSE

WIDEST_CELL, TALLEST_CELL, NARROWEST_CELL = 10, 3, 4
SIDE_NUMBER, SIDE_BAR, BOTTOM_BAR = 7, 12, 4
ROOMY_CELL = 6  # Four characters, and two blanks so that neighbours do not run together
BARE_SIDE = 5  # A side margin of numbers without bars


@dataclass(frozen=True)
class Layout:
    left: int
    top: int
    cell_width: int
    cell_height: int
    rows: int
    columns: int

    def x(self, column: int) -> int:
        return self.left + column * self.cell_width

    def y(self, row: int) -> int:
        return self.top + row * self.cell_height

    def middle(self, row: int) -> int:
        return self.y(row) + (self.cell_height - 1) // 2


def paint_grid(canvas: Canvas, grid: Grid, look: Look, cursor: Cursor | None) -> None:
    words, (rows, columns) = look.words, np.shape(floats(grid.cells))
    canvas = paint_heading(canvas, look, words(grid.title))
    row_names, left, cell_width = _across(grid, canvas.width - (SIDE_NUMBER + 3 if grid.side else 0), look)
    needed = max(ROOMY_CELL, *(width_of(words(name)) + 2 for name in grid.columns))
    if grid.side and cell_width < min(needed, WIDEST_CELL):  # The margin's bars give way to the cells
        bare = max(BARE_SIDE, width_of(words(grid.side.label)) + 1)
        row_names, left, cell_width = _across(grid, canvas.width - bare, look)
    spare = canvas.height - 2 - (2 if grid.bottom else 0)
    if cell_width < NARROWEST_CELL - 1 or spare < rows:
        raise NoRoom
    cell_height = min(max((spare - bool(grid.bottom)) // rows, 1), TALLEST_CELL, max(cell_width // 2, 1))
    side_width = min(canvas.width - left - columns * cell_width, SIDE_NUMBER + SIDE_BAR) if grid.side else 0
    bottom_height = min(canvas.height - 2 - rows * cell_height, 1 + BOTTOM_BAR) if grid.bottom else 0
    canvas = canvas.region((canvas.width - left - columns * cell_width - side_width) // 2, 0)
    layout = Layout(left, 2, cell_width, cell_height, rows, columns)

    title = shortened(words(grid.column_title), columns * cell_width, look.ascii)
    canvas.write(layout.x(0) + columns * cell_width // 2, 0, title, Ink.DIM, align="centre")
    canvas.write(left - 1, 1, row_names[0], Ink.DIM, align="right")
    for column, name in enumerate(grid.columns):
        _centred(
            canvas, layout, column, 1, shortened(words(name), cell_width - 1, look.ascii), column == grid.lit_column
        )
    for row, name in enumerate(row_names[1:]):
        canvas.write(left - 1, layout.middle(row), name, _name_ink(row == grid.lit_row), align="right")
    _paint_cells(canvas, grid, layout, look, cursor.place if cursor and cursor.control in grid.edits else None)
    if grid.side:
        _paint_side(canvas.region(layout.x(columns) + 1, 0, side_width - 1), grid.side, grid.lit_row, layout, look)
    if grid.bottom:
        _paint_bottom(canvas.region(0, layout.y(rows), None, bottom_height), grid.bottom, grid.lit_column, layout, look)
    if grid.edits:
        body = canvas.region(left, layout.top, columns * cell_width, rows * cell_height)
        body.on_click(lambda x, y: Pointed(grid.edits, ((y // cell_height, x // cell_width),)))


def _across(grid: Grid, room: int, look: Look) -> tuple[list[str], int, int]:
    """The row title and names, the width that they take, and the width of a cell."""
    columns = len(grid.columns)
    longest = max(min(14, room - columns * (NARROWEST_CELL + 1) - 1), 2)
    names = [shortened(look.words(name), longest, look.ascii) for name in (grid.row_title, *grid.rows)]
    left = max(max(map(width_of, names)) + 1, width_of(look.words(grid.bottom.label)) if grid.bottom else 0)
    if grid.bottom and (room - left) // columns < ROOMY_CELL:  # Its first number might touch the margin's label
        left = max(left, width_of(look.words(grid.bottom.label)) + 1)
    return names, left, min((room - left) // columns, WIDEST_CELL)


def _name_ink(lit: bool) -> int:
    return Ink.ACCENT | BOLD | REVERSE if lit else Ink.DIM


def _centred(canvas: Canvas, layout: Layout, column: int, y: int, text: str, lit: bool) -> None:
    canvas.write(layout.x(column) + (layout.cell_width - width_of(text) + 1) // 2, y, text, _name_ink(lit))


def decimals_for(values: Array) -> int:
    """0 for counts, 2 for whole percentages, otherwise 3."""
    known = np.nan_to_num(values)
    return next((places for places in (0, 2) if np.allclose(known, known.round(places), rtol=1e-12, atol=0)), 3)


def cell_text(value: float, room: int, decimals: int, look: Look) -> str:
    """With as many of the decimals as fit. A value too small for them is not shown as 0.

    The leading zero is written only if that still leaves a blank to spare.
    """
    if math.isnan(value):
        return "-"
    if not decimals or value in (0, 1):
        return look.words(round(value))
    for places, zero in ((decimals, "0."), (decimals, "."), (2, "."), (1, ".")):
        if abs(value) < 0.5 * 10**-places:
            return "~0" if look.ascii else "≈0"
        text = look.words(value, f".{places}f")
        text = text.replace("0.", zero, 1) if abs(value) < 1 else text
        if len(text) <= room - (zero == "0."):
            break
    return text


def _paint_cells(canvas: Canvas, grid: Grid, layout: Layout, look: Look, cursor: object) -> None:
    cells = floats(grid.cells)
    sizes = np.abs(np.nan_to_num(cells))
    strengths = np.minimum(sizes / (grid.full_scale or sizes.max() or 1), 1)
    decimals = decimals_for(cells)
    # A column is kept for the minus sign, so that both signs get the same digits.
    room = layout.cell_width - 1 - (grid.diverging and layout.cell_width > 4)
    for (row, column), value in np.ndenumerate(cells):
        if (row, column) in grid.asked:
            canvas.write(layout.x(column) + layout.cell_width // 2, layout.middle(row), "?", ASKED)
            continue
        # A lit row and a lit column together pick out the cell where they cross.
        dimmed = grid.lit_row not in (None, row) or grid.lit_column not in (None, column)
        role = Role.PRIOR if dimmed else Role.TRUTH if grid.diverging and value > 0 else grid.role
        strength = float(strengths[row, column])
        x, y = layout.x(column), layout.y(row)
        ink: int = Ink.DIM if dimmed else Ink.TEXT
        block = np.s_[y : y + layout.cell_height, x : x + layout.cell_width]
        if look.tinted:
            canvas.paper[block] = tint_of(role, round(strength * (5 if dimmed else LEVELS - 1)))
        elif not dimmed:
            canvas.glyph[block] = ord((" " + look.glyphs.shades)[math.ceil(strength * 4 - 1e-9)])
            canvas.ink[block] = ink_of(role)
        text = cell_text(float(value), room + (grid.diverging and value < 0), decimals, look)
        start = x + (layout.cell_width - len(text) + 1) // 2
        if cursor == (row, column):
            ink = Ink.TEXT | BOLD | REVERSE
            if len(text) + 2 <= layout.cell_width:
                text, start = f"[{text}]", min(start - 1, x + layout.cell_width - len(text) - 2)
        elif not look.tinted:  # Keep the shading off the digits
            reach = 1 if layout.cell_height == 1 else layout.cell_width
            canvas.glyph[
                layout.middle(row), max(start - reach, x) : min(start + len(text) + reach, x + layout.cell_width)
            ] = SPACE
        canvas.write(start, layout.middle(row), text, ink)


def _paint_side(canvas: Canvas, margin: Margin, lit: int | None, layout: Layout, look: Look) -> None:
    values = np.nan_to_num(floats(margin.values))
    canvas.write(0, 1, look.words(margin.label), ink_of(margin.role) | BOLD)
    for row, value in enumerate(values.tolist()):
        if row in margin.asked:
            canvas.write(1, layout.middle(row), "?", ASKED)
            continue
        y, room = layout.middle(row), min(SIDE_NUMBER - 1, canvas.width + 1)
        canvas.write(0, y, cell_text(value, room, decimals_for(values), look))
        if canvas.width > SIDE_NUMBER:
            length = value / _full_bar(values.max()) * (canvas.width - SIDE_NUMBER + 1)
            canvas.write(SIDE_NUMBER - 1, y, level_bar(length, look), _margin_ink(margin, lit, row, look))


def _paint_bottom(canvas: Canvas, margin: Margin, lit: int | None, layout: Layout, look: Look) -> None:
    values, height = np.nan_to_num(floats(margin.values)), canvas.height - 1
    label = look.words(margin.label)
    canvas.write(max(layout.left - 1 - width_of(label), 0), height, label, ink_of(margin.role) | BOLD)
    steps = look.glyphs.rising
    for column, value in enumerate(values.tolist()):
        if column in margin.asked:
            canvas.write(layout.x(column) + layout.cell_width // 2, height, "?", ASKED)
            continue
        text = cell_text(value, layout.cell_width - 1, decimals_for(values), look)
        canvas.write(layout.x(column) + (layout.cell_width - len(text) + 1) // 2, height, text)
        for row in range(height):
            share = min(max(value / _full_bar(values.max()) * height - row, 0), 1)
            bar = steps[round(share * (len(steps) - 1))] * (layout.cell_width - 2)
            canvas.write(layout.x(column) + 1, height - 1 - row, bar, _margin_ink(margin, lit, column, look))


def _margin_ink(margin: Margin, lit: int | None, index: int, look: Look) -> int:
    return bar_ink(margin.role, look) if lit in (None, index) else Ink.FAINT


def _full_bar(largest: float) -> float:
    """The scale holds still at 0.4 while it can, so that editing a cell visibly moves its bar."""
    return max(0.4, 1.1 * largest)
