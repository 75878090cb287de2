"""Lays out a plot: heading, axes and the room for its layers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from probtui.math.numerics.arrays import floats
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Area, Bars, Marks, Role, Rule
from probtui.plot.axes import Scale, Ticks, paint_labels
from probtui.plot.canvas import Canvas, NoRoom
from probtui.plot.cells import width_of
from probtui.plot.curves import draw_axes_and_curves
from probtui.plot.heading import paint_heading
from probtui.plot.layers import LayerPainter, Styles
from probtui.plot.look import Look
from probtui.plot.palette import Ink
from probtui.plot.pointing import Cursor, Pointed

CELL_ASPECT = 2  # A cell is about twice as tall as it is wide
LEAST_MARGIN = 3


def paint_plot(
    canvas: Canvas, plot: Plot, look: Look, cursor: Cursor | None, stack: Sequence[Plot], margin: int
) -> None:
    """Plots in a `stack` share a margin, and those on the same x axis keep it the same."""
    words, layers = look.words, list(plot.layers)
    alike = (one for one in (*stack, plot) if (one.x.low, one.x.high) == (plot.x.low, plot.x.high))
    pitch = next(filter(None, map(bar_pitch, alike)), None)
    if cursor and cursor.control in plot.edits and isinstance(cursor.place, float):
        layers += [Rule(x=cursor.place, role=Role.FOCUS), Marks(cursor.place, plot.y.high, "down", role=Role.FOCUS)]
    styles = Styles(layers, look)
    legend = {words(layer.label): styles.swatch(layer) for layer in layers if layer.label}
    title = words(plot.title or plot.y.label)
    canvas = paint_heading(canvas, look, title, [(swatch, label) for label, swatch in legend.items()])
    if canvas.height < 4 or canvas.width < 16:
        raise NoRoom
    ticks, area, (x, y) = None, canvas, _scales(plot, canvas.width, canvas.height)
    if plot.framed:
        margin, x, y = _fitted(canvas, plot, look, margin)
    x = Scale(_with_whole_pitch(x.axis, pitch, x.cells), x.cells)
    if plot.framed:
        ticks = x.ticks(words, spacing=6, level=True), _upward_ticks(y, look, margin)
        canvas = canvas.region(0, 0, margin + 1 + x.cells)
        area = canvas.region(margin + 1, 0, None, y.cells)
    if canvas.vectors is None:
        if ticks:
            paint_labels(canvas, margin, *ticks)
        curves = draw_axes_and_curves(canvas.region(margin if ticks else 0, 0), x, y, ticks, layers, look)
        LayerPainter(area, x, y, styles).paint(layers, curves)
    else:
        canvas.vectors.append((area, x, y, ticks, layers))
    if plot.framed and (label := words(plot.x.label)):
        canvas.write(canvas.width, y.cells, f" {label}", Ink.DIM, align="right")
    if plot.edits:
        area.on_click(lambda column, row: Pointed(plot.edits, (x.value_at(column), y.value_at(area.height - 1 - row))))


def margin_for(plot: Plot, look: Look, height: int) -> int:
    """The room that its y labels are likely to need, so that plots in a stack can share the widest."""
    ticks = _upward_ticks(Scale(plot.y, max(height - 3, 1)), look) if plot.framed and not plot.equal else ()
    return max([LEAST_MARGIN, *(width_of(label) for _, label in ticks)])


def _upward_ticks(y: Scale, look: Look, room: int = 100) -> Ticks:
    ticks = y.ticks(look.words, spacing=min(max(y.cells / 4, 1.5), 3), level=False)
    return ticks if all(width_of(label) <= room for _, label in ticks) else ()


def _fitted(canvas: Canvas, plot: Plot, look: Look, margin: int) -> tuple[int, Scale, Scale]:
    """The columns for the y labels, and the scales in the room that is left."""
    margin = min(margin, canvas.width - 10)
    while True:  # With equal units the y ticks depend on the width, which depends on their labels
        width = canvas.width - margin - 1
        width -= 1 - width % 2  # An odd width has a middle column, so symmetric curves look symmetric
        x, y = _scales(plot, width, canvas.height - 2)
        needed = max((width_of(label) for _, label in _upward_ticks(y, look, canvas.width - 10)), default=0)
        if needed <= margin:
            return margin, x, y
        margin = needed


def _scales(plot: Plot, width: int, height: int) -> tuple[Scale, Scale]:
    x, y = plot.x, plot.y
    if plot.equal:
        per_column = max((x.high - x.low) / width, (y.high - y.low) / (height * CELL_ASPECT))
        x, span = _widened(x, per_column * width), per_column * height * CELL_ASPECT
        y = replace(y, high=span) if y.low == 0 and plot.framed else _widened(y, span)  # What stands on the floor stays
    elif y.low < 0 < y.high and y.ticks is None and any(isinstance(layer, Area | Bars) for layer in plot.layers):
        y = _with_zero_between_rows(y, height)
    return Scale(x, width), Scale(y, height)


def bar_pitch(plot: Plot) -> float | None:
    """The distance between its bars, if they are evenly spaced."""
    for bars in (layer for layer in plot.layers if isinstance(layer, Bars) and not (plot.x.log or plot.equal)):
        gaps = np.diff(floats(bars.x).ravel())
        if gaps.size > 1 and np.allclose(gaps, gaps[0], atol=0):
            return float(gaps[0])
    return None


def _with_whole_pitch(axis: Axis, pitch: float | None, columns: int) -> Axis:
    """Widened a little, so that bars are a whole number of columns apart and come out equally wide."""
    cells = (pitch or 0) / (axis.high - axis.low) * columns
    return _widened(axis, pitch / np.floor(cells) * columns) if pitch and 1 <= cells < 1.5 * np.floor(cells) else axis


def _with_zero_between_rows(axis: Axis, rows: int) -> Axis:
    """A fill can end part-way up a cell but cannot start there, so its base has to be a row's edge."""
    below = min(max(round(rows * axis.low / (axis.low - axis.high)), 1), rows - 1)
    per_row = max(-axis.low / below, axis.high / (rows - below))
    return replace(axis, low=-(below + 1e-4) * per_row, high=(rows - below) * per_row)


def _widened(axis: Axis, span: float) -> Axis:
    extra = max(span - (axis.high - axis.low), 0) / 2
    return replace(axis, low=axis.low - extra, high=axis.high + extra)
