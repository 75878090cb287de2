"""A plot's axes and curves: the one use of plotext.

plotext aborts the process on NaN and stalls on distant points, so numpy first clips and thins what it gets.
"""

import re
import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from types import ModuleType
from typing import Any

import numpy as np

from probtui.math.numerics.arrays import Array, floats
from probtui.model.layers import Layer, Line, Segments
from probtui.plot.axes import Scale, Ticks
from probtui.plot.canvas import Canvas
from probtui.plot.layers import depth
from probtui.plot.look import Look
from probtui.plot.palette import Ink
from probtui.plot.strokes import GLYPHS, dots, outline, trace

Curve = tuple[tuple[float, ...], tuple[float, ...], tuple[int, ...]]  # x, y, and the points that start a stroke
MOST_POINTS = 120  # A layer that needs more is a bundle or a scribble, which numpy paints
MARKERS = {"fine": "braille", "bold": "hd"}
FIRST_COLOUR = 16  # plotext draws each curve in a colour of its own, by which its cells are told apart
RUN = re.compile(r"(?:\x1b\[38;5;(\d+)m)?(?:\x1b\[48;5;\d+m)?([^\x1b]+)|\x1b\[0m")
DOTS_OF = {style: {int(glyph): bits for bits, glyph in enumerate(glyphs)} for style, glyphs in GLYPHS.items()}
ASCII_FRAME = str.maketrans("│┤└─┬", "|++-+")


def draw_axes_and_curves(
    canvas: Canvas, x: Scale, y: Scale, ticks: tuple[Ticks, Ticks] | None, layers: Sequence[Layer], look: Look
) -> dict[Layer, Array]:
    """Paints the axes, if there are ticks. Returns each curve's dots, to be painted over what lies under it."""
    area, found, curves = Canvas(x.cells, y.cells), {}, {}
    for layer in sorted(layers, key=depth):
        if isinstance(layer, Line | Segments):
            across, up = trace(ends_of(layer, x, y), area, layer.dashed, joined=isinstance(layer, Line))
            across, up = np.clip(across, 1e-6, x.cells - 1e-6), np.clip(up, 1e-6, y.cells - 1e-6)
            if across.size and (thinned := outline(across, up, MOST_POINTS)):
                corners, starts = thinned
                curves[layer] = (tuple(across[corners]), tuple(up[corners]), tuple(np.flatnonzero(starts).tolist()))
            else:
                found[layer] = dots(across, up, area)
    marks = ticks and tuple(tuple(int(place) for place, _ in axis) for axis in ticks)
    style = look.curves if look.tinted and not look.ascii else "fine"  # Markers are thinned from the finest dots
    lines, bits, owners = _build(x.cells, y.cells, marks, tuple(curves.values()), style)
    if ticks:
        for row, line in enumerate(lines):
            line = line[: 1 if row < y.cells else None]
            canvas.write(0, row, line.translate(ASCII_FRAME) if look.ascii else line, Ink.FAINT)
    return found | {layer: bits * (owners == number) for number, layer in enumerate(curves, FIRST_COLOUR)}


def ends_of(layer: Line | Segments, x: Scale, y: Scale) -> list[Array]:
    """Where each straight piece starts and ends, in cells."""
    if isinstance(layer, Line):
        across, up = np.broadcast_arrays(x.place(layer.x), y.place(layer.y))
        return [part.ravel() for part in (across[..., :-1], up[..., :-1], across[..., 1:], up[..., 1:])]
    ends = np.broadcast_arrays(*map(floats, (layer.x0, layer.y0, layer.x1, layer.y1)))
    return [scale.place(end).ravel() for scale, end in zip((x, y, x, y), ends, strict=True)]


@cache
def load_plotext() -> Any:
    """Three quarters of plotext's import is its manual, its tests and Pillow, so empty modules stand in for them."""
    empty = ModuleType("unused")
    vars(empty).update(docs=None, test=None)
    absent = [name for name in ("plotext._doc.doc", "plotext._tests.run", "PIL") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(absent, empty))
    import plotext

    for name in absent:
        del sys.modules[name]
    plotext.terminal.limit(False, False)
    return plotext


@lru_cache(maxsize=1)
def _set_axes(width: int, height: int, across: tuple[int, ...], upward: tuple[int, ...]) -> None:
    """plotext has one figure, which keeps its axes until they are set again."""
    figure = load_plotext().figure
    for axis, cells, ticks in ((0, width, across), (1, height, upward)):
        figure.axes(False, axis=axis, side=1)
        ruler = figure.ruler(axis)
        ruler.lim(0, cells).alignment(lim="edge").ticks([cell + 0.5 for cell in ticks], ["."] * len(ticks))
    figure.plot_size(1 + bool(upward) + width, height + 1 + bool(across))


@lru_cache(maxsize=32)
def _build(
    width: int, height: int, marks: tuple[tuple[int, ...], ...] | None, curves: tuple[Curve, ...], style: str
) -> tuple[list[str], Array, Array]:
    """The lines of the drawing; and inside the axes, each cell's dots and the colour of the curve that it shows."""
    plotext = load_plotext()
    figure, (across, upward) = plotext.figure, marks or ((), ())
    figure.clear.data()
    _set_axes(width, height, across, upward)
    left = 1 + bool(upward)
    for colour, (x, y, starts) in enumerate(curves, FIRST_COLOUR):
        signal = figure.signal(x, y, marker=plotext.marker(MARKERS[style], plotext.pixel(colour))).lines()
        for start in starts:
            signal.line(start, False)
        figure.draw(signal)
    runs = [run for run in RUN.findall(figure.build().string()) if run[1]]
    text = "".join(run[1] for run in runs)
    owners = np.repeat([int(run[0] or 0) for run in runs], [len(run[1]) for run in runs])
    codes, bits = np.frombuffer(text.encode("utf-32-le"), np.uint32), np.zeros(len(text), np.uint8)
    drawn = np.flatnonzero(owners >= FIRST_COLOUR)
    bits[drawn] = [DOTS_OF[style].get(code, 0) for code in codes[drawn].tolist()]
    inside = np.add.outer(np.arange(height) * (left + width + 1), np.arange(left, left + width))
    return [line[left - 1 :] for line in text.split("\n")[: height + 1]], bits[inside], owners[inside]
