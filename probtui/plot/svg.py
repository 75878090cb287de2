"""A picture as SVG. It is laid out in cells as on the screen, but curves, fills and bars become true shapes."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, pairwise

import numpy as np

from probtui.math.numerics.arrays import Array, floats
from probtui.model.figures import Figure, Panels, figures_in
from probtui.model.layers import Area, Bars, Cloud, Field, Layer, Line, Marks, Note, Rug, Rule, Segments
from probtui.plot.axes import Scale, Ticks
from probtui.plot.canvas import Canvas
from probtui.plot.cells import CONTINUATION, decode
from probtui.plot.curves import ends_of
from probtui.plot.layers import depth, wash
from probtui.plot.look import Look
from probtui.plot.palette import Ink, ink_of, rgb_of, tint_of
from probtui.plot.picture import paint_picture
from probtui.plot.styles import BOLD

WIDE, TALL = 12, 24  # A cell's size
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Noto Sans CJK KR', 'Malgun Gothic', monospace"
# Characters that are drawn and not set, so that they join up in any font: paths, and boxes as shares of a cell.
STROKES = {"│": "m6 0v24", "─": "m0 12h12"}
BLOCKS = {
    **{block: (0, 1 - eighths / 8, 1, eighths / 8) for eighths, block in enumerate("▁▂▃▄▅▆▇", 1)},
    **{block: (0, 0, eighths / 8, 1) for eighths, block in enumerate("▏▎▍▌▋▊▉█", 1)},
    "▐": (0.5, 0, 0.5, 1),
    "▕": (0.875, 0, 0.125, 1),
}


def picture_as_svg(picture: Figure | Panels, look: Look, columns: int, rows: int) -> str:
    canvas = Canvas(columns, rows)
    canvas.vectors = []
    paint_picture(canvas, picture, look)
    rows = max((index + 1 for index, line in enumerate(canvas.lines()) if line), default=1)
    rows = max([rows, *(area.top + area.height + 2 for area, *_ in canvas.vectors)])
    colours = ["#{:02x}{:02x}{:02x}".format(*colour) for colour in rgb_of(look.theme)]
    size = (
        f'viewBox="{-TALL} {-TALL} {columns * WIDE + 2 * TALL} {(rows + 2) * TALL}" width="{columns * WIDE + 2 * TALL}"'
    )
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONTS}" font-size="20" text-anchor="middle">',
        f"<title>{escape(' '.join(look.words(figure.about) for figure in figures_in(picture)))}</title>",
        _box(-TALL, -TALL, (columns + 4) * WIDE, (rows + 2) * TALL, colours[Ink.PAGE]),
        *_cells(canvas, colours),
    ]
    for area, x, y, ticks, layers in canvas.vectors:
        width, height = area.width * WIDE, area.height * TALL
        parts.append(f'<g transform="translate({area.left * WIDE} {area.top * TALL})">')
        parts += _axes(width, height, ticks[0], ticks[1], colours) if ticks else ()
        # Clipped a little outside the area, so that a mark on its edge is whole.
        parts.append(f'<svg x="-8" y="-8" width="{width + 16}" height="{height + 16}"><g transform="translate(8 8)">')
        parts += [shape for layer in sorted(layers, key=depth) for shape in _Shapes(x, y, look, colours).of(layer)]
        parts.append("</g></svg></g>")
    return "\n".join([*parts, "</svg>\n"])


def _axes(width: int, height: int, across: Ticks, upward: Ticks, colours: Sequence[str]) -> Iterator[str]:
    """Ticks stand at their exact places, where a terminal rounds them to a cell."""
    path, ink = f"M0 0V{height}H{width}", colours[Ink.DIM]
    for place, label in across:
        path += f"M{place * WIDE:.1f} {height}v6"
        yield f'<text x="{place * WIDE:.1f}" y="{height + 45}" fill="{ink}">{escape(label)}</text>'
    for place, label in upward:
        path += f"M0 {height - place * TALL:.1f}h-6"
        place = min(place, height / TALL - 0.3)  # Clear of the heading
        yield f'<text x="-10" y="{height - place * TALL + 7:.1f}" fill="{ink}" text-anchor="end">{escape(label)}</text>'
    yield f'<path d="{path}" stroke="{ink}" fill="none"/>'


def _box(x: float, y: float, width: float, height: float, fill: str, more: str = 'shape-rendering="crispEdges"') -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{fill}" {more}/>'


def _cells(canvas: Canvas, colours: Sequence[str]) -> Iterator[str]:
    for (row, column), paper in np.ndenumerate(canvas.paper):
        if paper != Ink.PAGE:
            yield _box(column * WIDE, row * TALL, WIDE, TALL, colours[int(paper)])
    for row, (glyphs, inks) in enumerate(zip(canvas.glyph.tolist(), canvas.ink.tolist(), strict=True)):
        top = row * TALL
        cells = [(x, decode(code).replace("⠢", "•"), inks[x]) for x, code in enumerate(glyphs) if code != CONTINUATION]
        for (ink, is_set), run in groupby(cells, lambda cell: (cell[2], cell[1] not in (*STROKES, *BLOCKS, " "))):
            colour, members = colours[ink & 255], list(run)
            if is_set:
                last = members[-1][0] + 1 + (glyphs[members[-1][0] + 1 :][:1] == [CONTINUATION])
                text, weight = escape("".join(cell[1] for cell in members)), "bold" if ink & BOLD else "normal"
                middle = (members[0][0] + last) * WIDE / 2
                yield f'<text x="{middle}" y="{top + 18}" fill="{colour}" font-weight="{weight}">{text}</text>'
            for x, character, _ in members:
                if character in STROKES:
                    yield f'<path d="M{x * WIDE} {top}{STROKES[character]}" stroke="{colour}" fill="none"/>'
                elif character in BLOCKS:
                    left, down, width, height = BLOCKS[character]
                    yield _box((x + left) * WIDE, top + down * TALL, width * WIDE, height * TALL, colour)


class _Shapes:
    def __init__(self, x: Scale, y: Scale, look: Look, colours: Sequence[str]) -> None:
        self._x, self._y, self._look, self._colours = x, y, look, colours

    def _scaled(self, across: Array, up: Array) -> Array:
        """From cells to the drawing's units, as rows of x and y; without the points that are undefined."""
        across, up = np.broadcast_arrays(across * WIDE, (self._y.cells - up) * TALL)
        return np.column_stack([across.ravel(), up.ravel()]).round(1)

    def _points(self, x: object, y: object) -> list[list[float]]:
        points = self._scaled(self._x.place(x), self._y.place(y))  # type: ignore[arg-type]
        return points[np.isfinite(points).all(axis=1)].tolist()

    def of(self, layer: Layer) -> Iterator[str]:
        ink, fill = self._colours[ink_of(layer.role)], self._colours[wash(layer)]
        across, up, pen = self._x.axis, self._y.axis, f'stroke="{ink}" fill="none" stroke-linecap="round"'
        pen += ' stroke-linejoin="round"'
        match layer:
            case Line() | Segments():
                ends, path, at = ends_of(layer, self._x, self._y), "", None
                pieces = np.hstack([self._scaled(*ends[:2]), self._scaled(*ends[2:])])
                for x0, y0, x1, y1 in pieces[np.isfinite(pieces).all(axis=1)].tolist():
                    path, at = path + (f"M{x0} {y0}" if at != (x0, y0) else "") + f"L{x1} {y1}", (x1, y1)
                many = np.size(layer.x0) > 30 if isinstance(layer, Segments) else np.ndim(layer.y) > 1
                dashes = "6 8" if layer.dashed else "none"
                yield f'<path d="{path}" {pen} stroke-width="{1.5 if many else 3}" stroke-dasharray="{dashes}"/>'
            case Rule():
                span = (layer.x, [up.low, up.high]) if layer.y is None else ([across.low, across.high], layer.y)
                path = "L".join(f"{x} {y}" for x, y in self._points(*span))
                yield f'<path d="M{path}" {pen} stroke-width="1.5" stroke-dasharray="2 5"/>'
            case Area():
                along, edge, base = np.broadcast_arrays(floats(layer.x), floats(layer.y), floats(layer.base))
                corners = self._points(np.append(along, along[::-1]), np.append(edge, base[::-1]))
                yield f'<polygon points="{" ".join(f"{x},{y}" for x, y in corners)}" fill="{fill}"/>'
            case Bars():
                for x, height in np.broadcast(floats(layer.x), floats(layer.height)):
                    corners = self._points([x - layer.width / 2, x + layer.width / 2], [max(height, 0), min(height, 0)])
                    for (left, top), (right, bottom) in pairwise(corners):
                        yield _box(
                            left, top, max(right - left, 1), bottom - top, fill, f'stroke="{ink}" stroke-width="0.5"'
                        )
            case Cloud():
                path = "".join(f"M{x} {y}h0" for x, y in self._points(layer.x, layer.y))
                yield f'<path d="{path}" {pen} stroke-width="4" opacity="0.7"/>'
            case Rug():
                path = "".join(f"M{x} {y}v-10" for x, y in self._points(np.ravel(layer.x)[:2000], up.low))
                yield f'<path d="{path}" {pen} opacity="0.7"/>'
            case Marks() | Note():
                words = (
                    self._look.words(layer.text) if isinstance(layer, Note) else self._look.glyphs.shapes[layer.shape]
                )
                anchor = {"left": "start", "right": "end"}.get(getattr(layer, "align", ""), "middle")
                for x, y in self._points(layer.x, layer.y):
                    y = max(y + 6 - TALL * getattr(layer, "rows_up", 0), 8)
                    yield f'<text x="{x}" y="{y:.1f}" fill="{ink}" text-anchor="{anchor}">{escape(words)}</text>'
            case Field():
                strength = np.clip(np.nan_to_num(floats(layer.strength)), 0, 1)[::-1]
                height, width = np.array([self._y.cells * TALL, self._x.cells * WIDE]) / strength.shape
                colour = self._colours[tint_of(layer.role, 15)]
                for (row, column), value in np.ndenumerate(strength):
                    if value > 0.02:
                        more = f'opacity="{value:.2f}" shape-rendering="crispEdges"'
                        yield _box(column * width, row * height, width + 0.05, height + 0.05, colour, more)
