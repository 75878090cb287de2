"""Lays out a plot: heading, axes and the room for its layers."""

from dataclasses import replace

from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Area, Bars, Marks, Role, Rule
from probtui.render.axes import Scale, Ticks, frame
from probtui.render.canvas import Canvas, NoRoom
from probtui.render.cells import width_of
from probtui.render.heading import paint_heading
from probtui.render.layers import LayerPainter, Styles
from probtui.render.look import Look
from probtui.render.palette import Ink
from probtui.render.pointing import Cursor, Pointed

CELL_ASPECT = 2  # A cell is about twice as tall as it is wide
LEAST_MARGIN = 3


def paint_plot(canvas: Canvas, plot: Plot, look: Look, cursor: Cursor | None, margin: int) -> None:
    words, layers = look.words, list(plot.layers)
    if cursor and cursor.control in plot.edits and isinstance(cursor.place, float):
        layers += [Rule(x=cursor.place, role=Role.FOCUS), Marks(cursor.place, plot.y.high, "down", role=Role.FOCUS)]
    styles = Styles(layers, look)
    legend = {words(layer.label): styles.swatch(layer) for layer in layers if layer.label}
    title = words(plot.title or plot.y.label)
    canvas = paint_heading(canvas, look, title, [(swatch, label) for label, swatch in legend.items()])
    if canvas.height < 4 or canvas.width < 16:
        raise NoRoom
    area, x, y = (
        _framed(canvas, plot, look, margin) if plot.framed else (canvas, *_scales(plot, canvas.width, canvas.height))
    )
    LayerPainter(area, x, y, styles).paint(layers)
    if plot.edits:
        area.on_click(lambda column, row: Pointed(plot.edits, (x.value_at(column), y.value_at(area.height - 1 - row))))


def margin_for(plot: Plot, look: Look, height: int) -> int:
    """The room that its y labels are likely to need, so that plots in a stack can share the widest."""
    ticks = _upward_ticks(Scale(plot.y, max(height - 3, 1)), look) if plot.framed and not plot.equal else ()
    return max([LEAST_MARGIN, *(width_of(label) for _, label in ticks)])


def _upward_ticks(y: Scale, look: Look) -> Ticks:
    return y.ticks(look.words, spacing=min(max(y.cells / 4, 1.5), 3), level=False)


def _framed(canvas: Canvas, plot: Plot, look: Look, margin: int) -> tuple[Canvas, Scale, Scale]:
    height, margin = canvas.height - 2, min(margin, canvas.width - 10)
    while True:  # With equal units the y ticks depend on the width, which depends on their labels
        width = canvas.width - margin - 1
        width -= 1 - width % 2  # An odd width has a middle column, so symmetric curves look symmetric
        x, y = _scales(plot, width, height)
        upward = _upward_ticks(y, look)
        needed = max((width_of(label) for _, label in upward), default=0)
        if needed > canvas.width - 10:
            upward = ()
        elif needed > margin:
            margin = needed
            continue
        break
    across = x.ticks(look.words, spacing=6, level=True)
    canvas.paste(frame(margin + 1 + width, canvas.height, margin, across, upward, look.ascii))
    if label := look.words(plot.x.label):
        canvas.write(margin + 1 + width, height, f" {label}", Ink.DIM, align="right")
    return canvas.region(margin + 1, 0, width, height), x, y


def _scales(plot: Plot, width: int, height: int) -> tuple[Scale, Scale]:
    x, y = plot.x, plot.y
    if plot.equal:
        per_column = max((x.high - x.low) / width, (y.high - y.low) / (height * CELL_ASPECT))
        x, y = _widened(x, per_column * width), _widened(y, per_column * height * CELL_ASPECT)
    elif y.low < 0 < y.high and y.ticks is None and any(isinstance(layer, Area | Bars) for layer in plot.layers):
        y = _with_zero_between_rows(y, height)
    return Scale(x, width), Scale(y, height)


def _with_zero_between_rows(axis: Axis, rows: int) -> Axis:
    """A fill can end part-way up a cell but cannot start there, so its base has to be a row's edge."""
    below = min(max(round(rows * axis.low / (axis.low - axis.high)), 1), rows - 1)
    per_row = max(-axis.low / below, axis.high / (rows - below))
    return replace(axis, low=-(below + 1e-4) * per_row, high=(rows - below) * per_row)


def _widened(axis: Axis, span: float) -> Axis:
    extra = max(span - (axis.high - axis.low), 0) / 2
    return replace(axis, low=axis.low - extra, high=axis.high + extra)
