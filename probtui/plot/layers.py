"""Paints a plot's layers inside its axes."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats
from probtui.model.layers import Area, Bars, Cloud, Field, Layer, Line, Marks, Note, Role, Rug, Rule, Segments
from probtui.plot.axes import Scale
from probtui.plot.canvas import Canvas
from probtui.plot.cells import SPACE, width_of
from probtui.plot.heading import Swatch
from probtui.plot.look import Look
from probtui.plot.palette import LEVELS, Ink, ink_of, tint_of
from probtui.plot.strokes import GLYPHS, dots, stamp
from probtui.plot.styles import BOLD, REVERSE

ORDER = {Field: 0, Area: 1, Bars: 1, Rule: 2, Cloud: 3, Rug: 4, Line: 5, Segments: 5, Marks: 6, Note: 7}
LOWER_EIGHTHS = 0x2580  # Add 1 to 8 for the blocks ▁ to █
SPARSE_MARKERS = "+ox"  # For the clouds inside an outline
CELLS_PER_POINT, FEWEST_POINTS = 5, 12  # Of those


class Styles:
    """The character for each layer. Without colour, each series of a plot needs one of its own."""

    def __init__(self, layers: Sequence[Layer], look: Look) -> None:
        self.look = look
        self._fills = list(dict.fromkeys(self._key(one) for one in layers if isinstance(one, Area | Bars | Field)))
        strokes = [one for one in layers if isinstance(one, Line | Segments | Cloud)]
        self._strokes = list(dict.fromkeys(map(self._key, sorted(strokes, key=lambda one: not isinstance(one, Cloud)))))
        self._rules = list(dict.fromkeys(one.role for one in layers if isinstance(one, Rule)))
        # In whole characters a cloud fuses into a blot. If a closed line gives its shape, a few points are enough.
        is_coarse = (look.ascii or not look.tinted) and any(isinstance(one, Cloud) for one in layers)
        self.outline = next((one for one in layers if is_coarse and isinstance(one, Line) and _is_closed(one)), None)

    @staticmethod
    def _key(layer: Layer) -> object:
        return layer.role, getattr(layer, "faint", False), isinstance(layer, Cloud)

    def pattern(self, layer: Layer) -> str:
        patterns = self.look.glyphs.patterns
        return patterns[self._fills.index(self._key(layer)) % len(patterns)]

    def marker(self, layer: Layer) -> str | None:
        """None where the layer can be drawn in braille."""
        index, glyphs = self._strokes.index(self._key(layer)), self.look.glyphs
        if self.outline and isinstance(layer, Cloud):
            return SPARSE_MARKERS[index % len(SPARSE_MARKERS)]
        if self.outline and self._key(layer) == self._key(self.outline):
            return "." if self.look.ascii else None
        if not self.look.ascii:
            return None if self.look.tinted or not index else glyphs.markers[(index - 1) % len(glyphs.markers)]
        return "." if isinstance(layer, Cloud) and not index else glyphs.markers[index % len(glyphs.markers)]

    def rule(self, layer: Rule) -> str:
        rules = self.look.glyphs.level_rules if layer.x is None else self.look.glyphs.upright_rules
        return rules[self._rules.index(layer.role) % len(rules)]

    def swatch(self, layer: Layer) -> Swatch:
        glyphs, ink = self.look.glyphs, ink_for(layer)
        match layer:
            case Area() | Bars() | Field() if not self.look.tinted:
                return self.pattern(layer), ink
            case Area() | Bars() | Field():
                return (" ", wash(layer) | REVERSE) if self.look.ascii else ("▇", wash(layer))
            case Line() | Segments():
                return self.marker(layer) or ("╌" if layer.dashed else "━"), ink
            case Cloud():
                return self.marker(layer) or chr(GLYPHS[self.look.curves][0x22]), ink
            case Rule():
                return self.rule(layer), ink
            case Marks():
                return glyphs.shapes[layer.shape], ink
        return glyphs.rug[1], ink


def ink_for(layer: Layer) -> int:
    return tint_of(layer.role, LEVELS - 1) if layer.faded else ink_of(layer.role)


def wash(layer: Layer) -> int:
    return tint_of(layer.role, (5 if getattr(layer, "faint", False) else 11) // (1 + layer.faded))


class LayerPainter:
    def __init__(self, canvas: Canvas, x: Scale, y: Scale, styles: Styles) -> None:
        self.canvas, self.x, self.y, self.styles, self.look = canvas, x, y, styles, styles.look
        self._strongest = np.zeros((canvas.height, canvas.width))
        self._low_bars = np.zeros(canvas.width, bool)  # Bars so low that a line over them would wipe them out
        self._bar_at = np.zeros(canvas.width, np.intp)  # For each column, the number of its bar from 1
        self._dots = np.zeros((canvas.height, canvas.width), np.uint8)

    def paint(self, layers: Sequence[Layer], curves: Mapping[Layer, Array]) -> None:
        """`curves` has the dots of each line and of each set of segments."""
        share = self._share_of_points(layers)
        for layer in sorted(layers, key=depth):
            match layer:
                case Field():
                    self._field(layer)
                case Area():
                    self._area(layer)
                case Bars():
                    self._bars(layer)
                case Rule():
                    self._rule(layer)
                case Cloud():
                    x, y = self._placed(layer.x, layer.y)
                    count = round(share * x.size)
                    self._stroke(layer, dots(x[:count], y[:count], self.canvas))
                case Rug():
                    self._rug(layer)
                case Line() | Segments():
                    self._stroke(layer, curves[layer])
                case Marks():
                    where = dots(*self._placed(layer.x, layer.y), self.canvas) > 0
                    self._overprint(where)
                    stamp(self.canvas, where, self.look.glyphs.shapes[layer.shape], ink_for(layer) | BOLD)
                case Note():
                    self._note(layer)

    def _share_of_points(self, layers: Sequence[Layer]) -> float:
        """How much of each cloud to draw. It is the same for all, so that they keep their proportions."""
        if (outline := self.styles.outline) is None:
            return 1
        x, y = self._placed(outline.x, outline.y)
        room = abs(float(np.trapezoid(y, x))) / CELLS_PER_POINT
        total = sum(np.size(layer.x) for layer in layers if isinstance(layer, Cloud))
        return min(max(FEWEST_POINTS, room) / max(total, 1), 1)

    def _placed(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        across, up = np.broadcast_arrays(self.x.place(x), self.y.place(y))
        return across.ravel(), up.ravel()

    def _stroke(self, layer: Layer, bits: Array) -> None:
        bits[-1, self._low_bars] = 0
        self._overprint(bits > 0)
        if marker := self.styles.marker(layer):
            # A line that only clips a cell's corner would look twice as thick as it is.
            where = bits > 0 if isinstance(layer, Cloud) else _thinned(bits)
            stamp(self.canvas, where, marker, ink_for(layer))
        else:
            touched, glyphs = bits > 0, GLYPHS[self.look.curves]
            self._dots[touched] |= bits[touched]
            self.canvas.glyph[touched], self.canvas.ink[touched] = glyphs[self._dots[touched]], ink_for(layer)

    def _overprint(self, where: Array) -> None:
        """A partly filled cell cannot also hold a mark, so it becomes wholly filled or empty."""
        if self.look.tinted:
            glyph = self.canvas.glyph
            partial = (self._dots == 0) & (glyph > LOWER_EIGHTHS) & (glyph < LOWER_EIGHTHS + 8)
            rows, columns = np.nonzero(where & partial & (self._bar_at > 0))
            crossed = np.zeros((self.canvas.height, self._bar_at.max() + 1), bool)
            crossed[rows, self._bar_at[columns]] = True
            rounded = partial & (where | crossed[:, self._bar_at])  # All along a bar, so that its top stays flat
            mostly = rounded & (glyph > LOWER_EIGHTHS + 3)
            self.canvas.paper[mostly], glyph[rounded] = self.canvas.ink[mostly], SPACE

    def _area(self, layer: Area) -> None:
        x, top, base = np.broadcast_arrays(self.x.place(layer.x), self.y.place(layer.y), self.y.place(layer.base))
        if not x.size or not np.isfinite(x).all() or x[-1] <= x[0]:
            return
        centres = np.arange(self.canvas.width) + 0.5
        covered = (x[0] <= centres) & (centres <= x[-1])
        if not covered.any():  # Narrower than a cell
            covered = np.floor(centres) == np.floor((x[0] + x[-1]) / 2)
        top, base = np.interp(centres, x, top), np.interp(centres, x, base)
        if top.max() == top.min():  # A level top stays level, like a bar's
            self._bar_at[covered] = self._bar_at.max() + 1
        self._fill(layer, np.where(covered, np.minimum(top, base), 0), np.where(covered, np.maximum(top, base), 0))

    def _bars(self, layer: Bars) -> None:
        x, height = (part.ravel() for part in np.broadcast_arrays(floats(layer.x), floats(layer.height)))
        left, right, middle = (self.x.place(x + side * layer.width / 2) for side in (-1, 1, 0))
        first, last = np.round(left + 1e-3), np.round(right + 1e-3)  # Edges in mid-cell all go the same way
        if x.size > 1 and layer.width < 0.99 * np.abs(np.diff(x)).min():  # Separate bars are all equally wide
            first = np.round(middle - np.round(right - left) / 2 + 1e-3)
            last = first + np.round(right - left)
        thin = last <= first
        first, last = np.where(thin, np.floor(middle), first), np.where(thin, np.floor(middle) + 1, last)
        shown = (last > 0) & (first < self.canvas.width) & ~np.isnan(height)
        first, last = (np.clip(end[shown], 0, self.canvas.width).astype(np.intp) for end in (first, last))
        counts = last - first
        columns = np.repeat(first - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        tops = np.repeat(self.y.place(height[shown]), counts)
        low, high = (np.full(self.canvas.width, float(self.y.place(0))) for _ in range(2))
        np.minimum.at(low, columns, tops)
        np.maximum.at(high, columns, tops)
        self._bar_at[columns] = np.repeat(np.arange(counts.size), counts) + self._bar_at.max() + 1
        self._fill(layer, low, high)
        if counts.size > 1 and np.median(counts) >= 2 and (first[1:] == last[:-1]).all():  # Or they would fuse
            self._shade(layer, columns[self._bar_at[columns] % 2 == 0])
        self._low_bars |= (low < 0.01) & (high >= 1 / 16) & (high < 0.5)

    def _shade(self, layer: Layer, columns: Array) -> None:
        for colours in (self.canvas.paper, self.canvas.ink):
            colours[:, columns] -= (colours[:, columns] == wash(layer)).view(np.uint8) * 2

    def _fill(self, layer: Layer, low: Array, high: Array) -> None:
        """Fill each column between two heights."""
        canvas = self.canvas
        floor = np.arange(canvas.height - 1, -1, -1)[:, None]
        started = (np.round(low) <= floor) & (high > low)
        eighths = np.round(np.clip(np.nan_to_num(high) - floor, 0, 1) * 8).astype(np.uint32) * started
        if not self.look.tinted:
            stamp(canvas, eighths >= 4, self.styles.pattern(layer), ink_for(layer))
            stamp(canvas, (eighths > 0) & (eighths < 4) & (floor == 0), "_", ink_for(layer))
            return
        full = eighths >= (4 if self.look.ascii else 8)
        canvas.glyph[full], canvas.paper[full] = SPACE, wash(layer)
        if not self.look.ascii:
            partial = (eighths > 0) & ~full
            canvas.glyph[partial], canvas.ink[partial] = LOWER_EIGHTHS + eighths[partial], wash(layer)

    def _field(self, layer: Field) -> None:
        canvas, field = self.canvas, np.nan_to_num(floats(layer.strength))
        rows = ((np.arange(canvas.height)[::-1] + 0.5) * field.shape[0] / canvas.height).astype(np.intp)
        columns = ((np.arange(canvas.width) + 0.5) * field.shape[1] / canvas.width).astype(np.intp)
        strength = np.clip(field[np.ix_(rows, columns)], 0, 1)
        shows = strength > self._strongest
        self._strongest = np.maximum(strength, self._strongest)
        if self.look.tinted:
            canvas.paper[shows] = tint_of(layer.role) + np.round(strength[shows] * (LEVELS - 1))
        else:  # The stronger the field, the more of its cells carry its pattern
            dither = np.array([[0.1, 0.6], [0.85, 0.35]])[
                np.ix_(np.arange(canvas.height) % 2, np.arange(canvas.width) % 2)
            ]
            canvas.glyph[shows] = SPACE
            stamp(canvas, shows & (strength > dither), self.styles.pattern(layer), ink_for(layer))

    def _rule(self, layer: Rule) -> None:
        where = np.zeros((self.canvas.height, self.canvas.width), bool)
        if layer.x is not None and 0 <= (column := self.x.place(layer.x)) < self.canvas.width:
            where[:, int(column)] = True
        if layer.y is not None and 0 <= (row := self.y.place(layer.y)) < self.canvas.height:
            where[-1 - int(row)] = True
        where &= (self.canvas.glyph <= LOWER_EIGHTHS) | (self.canvas.glyph >= LOWER_EIGHTHS + 8)  # Spare bars' tops
        stamp(self.canvas, where, self.styles.rule(layer), ink_for(layer))

    def _rug(self, layer: Rug) -> None:
        x = self.x.place(layer.x).ravel()
        counts = np.bincount(x[(x >= 0) & (x < self.canvas.width)].astype(np.intp), minlength=self.canvas.width)
        crowding = np.minimum(3 * (counts - 1) // max(counts.max(), 3), 2)[counts > 0]
        self.canvas.glyph[-1, counts > 0] = np.array([ord(tick) for tick in self.look.glyphs.rug])[crowding]
        self.canvas.ink[-1, counts > 0] = ink_for(layer)

    def _note(self, layer: Note) -> None:
        canvas, x, y = self.canvas, float(self.x.place(layer.x)), float(self.y.place(layer.y))
        if not (0 <= x < canvas.width and 0 <= y < canvas.height):
            return
        text = self.look.words(layer.text)
        size = width_of(text)
        left = int(x) - {"left": 0, "centre": size // 2, "right": size - 1}[layer.align]
        row = min(max(canvas.height - 1 - int(y) - layer.rows_up, 0), canvas.height - 1)
        left = max(min(left, canvas.width - size), 0)
        on_wash = (canvas.paper[row, left : left + size] != Ink.PAGE).any()
        canvas.write(left, row, text, Ink.TEXT if on_wash else ink_for(layer))


def depth(layer: Layer) -> int:
    """A quiet reference line goes under the data, as a rule does."""
    return ORDER[Rule if isinstance(layer, Line | Segments) and layer.role is Role.PRIOR else type(layer)]


def _is_closed(line: Line) -> bool:
    x, y = floats(line.x), floats(line.y)
    if x.ndim != 1 or x.shape != y.shape or x.size < 4 or not np.isfinite([x, y]).all():
        return False
    return all(abs(part[-1] - part[0]) <= 1e-9 * np.abs(part).max() for part in (x, y))


def _thinned(bits: Array) -> Array:
    touched, firm = bits > 0, np.bitwise_count(bits) > 1
    beside = np.zeros_like(firm)
    beside[1:] |= firm[:-1]
    beside[:-1] |= firm[1:]
    return firm | (touched & ~beside)
