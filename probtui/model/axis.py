"""Axes that hold still while a slider moves, and jump to round limits when the data would leave them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats
from probtui.model.phrase import Words


def round_up(size: float) -> float:
    """The least of 1, 2 and 5 times a power of ten that is at least `size`."""
    exponent = math.floor(math.log10(size))
    return next(value for lead in (1, 2, 5, 10) if (value := float(f"{lead}e{exponent}")) >= size * (1 - 1e-9))


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: Words = ""
    log: bool = False
    whole: bool = False  # Ticks only at whole numbers
    ticks: Mapping[float, Words] | None = None  # In place of round numbers; empty for none

    def holding(self, *data: ArrayLike, zoom: bool = False) -> "Axis":
        """This axis, widened if the data leaves it.

        With `zoom`, data that would be a mere speck on it gets an axis of its own.
        """
        values = np.concatenate([floats(part).ravel() for part in data])
        values = values[np.isfinite(values) & ((values > 0) | (not self.log))]
        if not values.size:
            return self
        least, most = max(float(values.min()), -1e300), min(float(values.max()), 1e300)
        if self.log:
            low = self.low if least >= self.low else 10.0 ** math.floor(math.log10(max(least, 1e-300)))
            return replace(self, low=low, high=self.high if most <= self.high else 10.0 ** math.ceil(math.log10(most)))
        low, high = min(least, self.low), max(most, self.high)
        if zoom and most - least < (high - low) / 40 and (least < most or not self.low <= least <= self.high):
            spread = most - least or self.high - self.low
            unit = round_up(max(spread / 2, abs(most) * 1e-13, 1e-300))
            return replace(self, low=(math.floor(least / unit) - 1) * unit, high=(math.ceil(most / unit) + 1) * unit)
        unit = round_up((high - low) / 3)
        low = self.low if least >= self.low else math.floor(least / unit) * unit
        return replace(self, low=low, high=self.high if most <= self.high else math.ceil(most / unit) * unit)

    def up_to(self, *data: ArrayLike) -> "Axis":
        """A height axis from 0: raised if the data is taller, lowered if the data would lie flat on its floor."""
        values = np.concatenate([floats(part).ravel() for part in data])
        peak = min(float(values[np.isfinite(values)].max(initial=0)), 1e300)
        if peak < 1e-300 or self.high / 8 <= peak <= self.high:
            return self
        return replace(self, high=round_up(peak))

    def grid(self, count: int = 241) -> Array:
        """Evenly spaced places to evaluate a curve."""
        return (np.geomspace if self.log else np.linspace)(self.low, self.high, count)
