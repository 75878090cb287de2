"""Where values fall among a plot's cells, and round ticks with their labels."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats
from probtui.model.axis import Axis, round_up
from probtui.plot.canvas import Canvas
from probtui.plot.cells import width_of
from probtui.plot.palette import Ink
from probtui.text.wording import Wording

Ticks = tuple[tuple[float, str], ...]  # Each one's distance from the low end, in cells, and its label
FAR = 1e6  # In cells: beyond any screen, yet safe to subtract and multiply


@dataclass(frozen=True)
class Scale:
    """An axis laid over a number of cells."""

    axis: Axis
    cells: int

    def place(self, values: ArrayLike) -> Array:
        """The distance from the low end, in cells."""
        values, low, high = floats(values), self.axis.low, self.axis.high
        with np.errstate(all="ignore"):
            if self.axis.log:
                values, low, high = np.log(np.maximum(values, 0)), math.log(low), math.log(high)
            # The ends are drawn just inside, so that a point on either of them is visible.
            return np.clip((values - low) / (high - low) * (self.cells - 2e-6) + 1e-6, -FAR, FAR)

    def value_at(self, cell: float) -> float:
        share, low, high = min(max((cell + 0.5) / self.cells, 0), 1), self.axis.low, self.axis.high
        return (
            math.exp((1 - share) * math.log(low) + share * math.log(high))
            if self.axis.log
            else low + share * (high - low)
        )

    def ticks(self, words: Wording, spacing: float, level: bool) -> Ticks:
        """Labelled cells about `spacing` apart; on a `level` axis, as many as have room for their labels."""
        if self.axis.ticks is not None:
            ticks = self.placed({value: words(label) for value, label in self.axis.ticks.items()})
            return next(some for every in range(1, len(ticks) + 2) if _apart(some := ticks[::every], level))
        return _round_ticks(Scale(replace(self.axis, label=""), self.cells), words, spacing, level)

    def placed(self, labels: dict[float, str]) -> Ticks:
        places = zip(self.place(list(labels)).tolist(), labels.values(), strict=True)
        return tuple(sorted((place, label) for place, label in places if 0 <= place < self.cells))


@lru_cache(maxsize=64)
def _round_ticks(scale: Scale, words: Wording, spacing: float, level: bool) -> Ticks:
    most = max(2, int(scale.cells / spacing))
    if len(_round_values(scale.axis, most)[0]) < 2:  # A lone tick gives no scale
        most = 5
    for count in range(most, 0, -1):
        values, spec = _round_values(scale.axis, count)
        ticks = scale.placed({value: _label(value, spec, words) for value in values})
        if _apart(ticks, level):
            return ticks
    return ticks[:1]


def _round_values(axis: Axis, count: int) -> tuple[list[float], str]:
    if axis.log:
        first, last = math.ceil(math.log10(axis.low) - 1e-9), math.floor(math.log10(axis.high) + 1e-9)
        if last > first:
            every = max(1, int(round_up((last - first) / (count + 1))))
            return [10.0**power for power in range(first, last + 1) if power % every == 0], ""
    step = max(round_up((axis.high - axis.low) / count), axis.whole)
    multiples = range(math.ceil(axis.low / step - 1e-9), math.floor(axis.high / step + 1e-9) + 1)
    digits = math.floor(math.log10(max(abs(axis.low), abs(axis.high), step))) - math.floor(math.log10(step)) + 1
    return [float(f"{multiple * step:.15g}") for multiple in multiples], str(min(digits, 15))


def _label(value: float, spec: str, words: Wording) -> str:
    mantissa, _, exponent = f"{value:.2e}".partition("e")
    if abs(value) >= 1e6 and (not spec or int(spec) <= 3):
        return words.spelt(f"{float(mantissa):g}e{int(exponent)}".replace("-", "−"))
    return words(value, spec)


def _apart(ticks: Ticks, level: bool) -> bool:
    return all(
        int(after) - int(before) >= (max(width_of(left), width_of(right)) + 2 if level else 1)
        for (before, left), (after, right) in pairwise(ticks)
    )


def paint_labels(canvas: Canvas, margin: int, across: Ticks, upward: Ticks) -> None:
    """plotext would drop those at the edges, and miscounts combining marks."""
    for place, label in upward:
        canvas.write(margin, canvas.height - 3 - int(place), label, Ink.DIM, align="right")
    for place, label in across:
        size = width_of(label)
        left = min(max(margin + 1 + int(place) - size // 2, 0), canvas.width - size)
        canvas.write(left, canvas.height - 1, label, Ink.DIM)
