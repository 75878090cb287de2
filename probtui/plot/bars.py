"""Level bars with their numbers: in lists, and in the margins of grids."""

import math

import numpy as np

from probtui.math.numerics.arrays import Array, floats
from probtui.model.figures import BarList, BarSeries
from probtui.model.layers import Role
from probtui.plot.canvas import Canvas
from probtui.plot.cells import shortened, width_of
from probtui.plot.heading import paint_heading
from probtui.plot.look import Look
from probtui.plot.palette import Ink, ink_of, tint_of
from probtui.plot.pointing import Cursor, Pointed
from probtui.plot.styles import BOLD, REVERSE

LEFT_EIGHTHS = " ▏▎▍▌▋▊▉"
LONGEST_NAME = 24
ASKED = ink_of(Role.FOCUS) | BOLD


def bar_ink(role: Role, look: Look) -> int:
    return tint_of(role, 15) if look.tinted and not look.ascii else ink_of(role)


def level_bar(length: float, look: Look) -> str:
    if look.ascii:
        return "#" * round(length)
    whole, eighths = divmod(round(length * 8), 8)
    return "█" * whole + LEFT_EIGHTHS[eighths].strip()


def leftward_bar(length: float, look: Look) -> str:
    whole, half = divmod(round(length * 2), 2)
    return level_bar(round(length), look) if look.ascii else ("▐" if half else "" if whole else "▕") + "█" * whole


def aligned_numbers(values: Array, look: Look) -> list[str]:
    """Numbers that share their decimal places, except those that would then look like 0 or be very long."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    whole = bool((values == np.round(values)).all()) and largest > 1
    decimals = 0 if whole or largest >= 1000 else 3 if largest <= 1 else 2 if largest < 100 else 1
    return [
        "-" if math.isnan(value)
        else look.words(value, "1" if 0 < abs(value) < 0.5 * 10**-decimals else f".{decimals}f")
        for value in values.tolist()
    ]  # fmt: skip


def paint_bar_list(canvas: Canvas, figure: BarList, look: Look, cursor: Cursor | None) -> None:
    canvas = paint_heading(canvas, look, look.words(figure.title))
    longest = min(LONGEST_NAME, canvas.width // 3)
    names = [shortened(look.words(name), longest, look.ascii) for name in (figure.heading, *figure.names)]
    name_width, count = max(map(width_of, names)) + 1, len(figure.names)
    pitch = 2 if canvas.height >= 2 * count + 1 else 1
    rows = [pitch + pitch * index for index in range(count)]
    canvas.write(name_width, 0, names[0], Ink.DIM, align="right")
    for index, (row, name) in enumerate(zip(rows, names[1:], strict=True)):
        ink = Ink.ACCENT | BOLD if index == figure.lit else Ink.TEXT
        at_cursor = cursor is not None and cursor.control in figure.edits and cursor.place == index
        canvas.write(name_width, row, name, ink | REVERSE * at_cursor, align="right")
        if index == figure.lit:
            canvas.write(0, row, look.glyphs.pointer, Ink.ACCENT)
    width = (canvas.width - name_width) // len(figure.series)
    for index, series in enumerate(figure.series):
        _paint_series(canvas.region(name_width + 2 + index * width, 0, width - 2), series, rows, look)
    if figure.edits:
        canvas.region(0, pitch, None, pitch * count).on_click(lambda _, y: Pointed(figure.edits, (y // pitch,)))


def _paint_series(canvas: Canvas, series: BarSeries, rows: list[int], look: Look) -> None:
    values = floats(series.values)
    numbers = ["?" if index in series.asked else text for index, text in enumerate(aligned_numbers(values, look))]
    start = max(map(width_of, numbers)) + 1
    finite = values[np.isfinite(values)]
    scale = max(series.full_scale or 0, np.abs(finite).max(initial=0)) or 1
    room = max(canvas.width - start, 0) // (2 if (values < 0).any() else 1)
    zero = start + room * bool((values < 0).any())
    canvas.write(0, 0, look.words(series.label), ink_of(series.role) | BOLD)
    for row, value, number in zip(rows, np.nan_to_num(values).tolist(), numbers, strict=True):
        canvas.write(start - 1, row, number, ASKED if number == "?" else Ink.TEXT, align="right")
        if number == "?":
            continue
        length, ink = room * min(abs(value), scale) / scale, bar_ink(series.role, look)
        if value < 0:
            canvas.write(zero, row, leftward_bar(length, look), ink, align="right")
        else:
            canvas.write(zero, row, level_bar(length, look), ink)
