"""Measurements as the intervals that they were rounded from."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from probtui.math.distributions.base import Distribution, quietly
from probtui.math.numerics.arrays import Array

MOST_EXAMINED = 2000
MOST_DIGITS = 12
NARROW = 1e-4  # Of the spread, and of the distance to the support's end: the density is then flat across an interval


@dataclass(frozen=True)
class Rounded:
    """Each different value, how often it came, and the interval that it stands for."""

    values: Array
    counts: Array
    low: Array
    high: Array
    step: float | None  # The common width: 0 if the values are not rounded, None if to significant digits

    @cached_property
    def reached(self) -> Array:
        """How many there are up to and including each value."""
        return np.cumsum(self.counts)

    @property
    def size(self) -> int:
        return int(self.reached[-1])

    @property
    def spread(self) -> float:
        lower, upper = self.values[np.searchsorted(self.reached, [-(-self.size * k // 4) for k in (1, 3)])]
        return float(upper - lower)

    def log_likelihood(self, model: Distribution) -> float:
        """Each interval's probability over its width: for a count its mass, and for an exact value its density."""
        if model.discrete:
            return float(self.counts @ model.log_density(self.values))
        logs = model.log_density(self.values)
        if self.step != 0:
            widths, (first, last) = self.high - self.low, model.support
            wide = widths > NARROW * np.minimum(100 * np.minimum(self.values - first, last - self.values), self.spread)
            masses = log_masses(model, self.low[wide], self.high[wide]) - np.log(widths[wide])
            logs[wide] = np.where(np.isfinite(masses), masses, logs[wide])  # Far out, a tail may underflow
        return float(self.counts @ logs)

    def merged(self, most: int) -> "Rounded":
        """With neighbours joined into about `most` intervals, and the ends left as they are."""
        if self.values.size <= most:
            return self
        shares = (1 - np.cos(np.linspace(0, np.pi, most, endpoint=False))) / 2
        inner = np.searchsorted(self.reached, shares * self.size)
        first = np.unique(np.concatenate([np.arange(20), inner, self.values.size - 1 - np.arange(20)]))
        last = np.append(first[1:], self.values.size) - 1
        counts = np.add.reduceat(self.counts, first)
        return Rounded(self.values[(first + last) // 2], counts, self.low[first], self.high[last], None)

    def edges_near(self, places: Array) -> Array:
        """The nearest places at which one interval would give way to the next."""
        index = np.minimum(np.searchsorted(self.high, places), self.values.size - 1)
        width = (self.high - self.low)[index]
        return places if self.step == 0 else self.low[index] + width * np.round((places - self.low[index]) / width)


@quietly
def log_masses(model: Distribution, low: Array, high: Array) -> Array:
    """In the upper half the CDF is too near 1 to subtract, so the survival function is used."""
    below = model.cdf(low)
    split = np.count_nonzero(below < 0.5)
    upper = model.survival(low[split:]) - model.survival(high[split:])
    return np.log(np.concatenate([model.cdf(high[:split]) - below[:split], upper]))


@quietly
def as_rounded(x: Array, whole: bool = False) -> Rounded:
    """For sorted data with at least two different values. The values themselves show how they were rounded."""
    values, counts = _tally(x)
    if whole:
        return Rounded(values, counts, values - 0.5, values + 0.5, 1.0)
    sample = values[:: -(-values.size // MOST_EXAMINED)]
    written = _common_step(values, counts, _decimal_step(sample))
    if (widths := _significant_widths(values, counts, sample, written)) is not None:
        # Below a power of ten the digits are ten times as fine.
        under = np.where(np.isclose(np.log10(np.abs(values) + (values == 0)) % 1, 0, atol=1e-12), widths / 10, widths)
        below, above = np.where(values > 0, under, widths), np.where(values > 0, widths, under)
        return Rounded(values, counts, values - below / 2, values + above / 2, None)
    step = _heaped_step(values, counts, written) if written else 0.0
    if lattice := _even_spacing(values, counts, written):
        values, step = lattice
    elif step > written:  # A few values with more digits than the rest are rounded as the rest are
        values, counts = _tally(np.round(x / step) * step)
    return Rounded(values, counts, values - step / 2, values + step / 2, step)


def _tally(x: Array) -> tuple[Array, Array]:
    firsts = np.append(0, np.flatnonzero(x[1:] != x[:-1]) + 1)
    return x[firsts], np.diff(firsts, append=x.size)


def _are_multiples(values: Array | float, step: float | Array) -> Array:
    ratios = values / step
    return np.abs(ratios - np.round(ratios)) <= 1e-15 * np.abs(ratios) + 1e-9


def _decimal_step(values: Array) -> float:
    """The unit of the last digit, at most 1; or 0 if there are more digits than rounding leaves."""
    finest = math.floor(math.log10(np.abs(values).max())) - MOST_DIGITS
    steps = (10.0**power for power in range(min(0, finest + MOST_DIGITS), finest, -1))
    return next((step for step in steps if _are_multiples(values, step).all()), 0.0)


def _common_step(values: Array, counts: Array, unit: float) -> float:
    """A multiple of the last digit's unit, if all values keep to it, three are neighbours, and that is no chance."""
    if not unit or values.size < 3:
        return unit
    units = np.round(values / unit).astype(np.int64)
    common = int(np.gcd.reduce(units))
    is_shown = np.count_nonzero(np.diff(units) == common) > 1 and counts[units != 0].sum() * math.log(common) > 7
    return float(f"{common * unit:.15g}") if is_shown else unit


def _significant_widths(values: Array, counts: Array, sample: Array, written: float) -> Array | None:
    """If so many values have no more than a few significant digits that it cannot be chance."""

    def widths(x: Array, digits: int) -> Array:
        return 10.0 ** (np.floor(np.log10(np.maximum(np.abs(x), np.abs(x[x != 0]).min())) + 1e-13) - digits + 1)

    for digits in range(1, 7):
        if _are_multiples(sample, widths(sample, digits)).all():
            steps = np.maximum(widths(values, digits), written)
            coarser = counts[steps > 1.5 * steps.min()]
            return steps if coarser.size > 1 and coarser.sum() > 3 else None
    return None


def _heaped_step(values: Array, counts: Array, step: float) -> float:
    """The coarsest round step whose multiples come far more often than their neighbours do."""
    first, last = math.floor(math.log10(step) + 1e-9), math.ceil(math.log10(values[-1] - values[0]))
    if values.size > 20 * MOST_EXAMINED:
        values, counts = _tally(np.repeat(values, counts)[:: int(counts.sum()) // (10 * MOST_EXAMINED)])
    for coarser in (lead * 10.0**power for power in range(first, last) for lead in (2, 2.5, 5, 10)):
        on = (
            counts[_are_multiples(values, coarser) & (values != 0)]
            if coarser > step and _are_multiples(coarser, step)
            else counts[:0]
        )
        if on.size > 2 and on.sum() >= 0.2 * counts[values != 0].sum():
            beside = max(counts[_are_multiples(values + side * step, coarser)].sum() for side in (-1, 1))
            if on.sum() - on.max() >= 2 * beside + 10:  # Without the tallest, which may just be the mode
                step = coarser
    return step


def _even_spacing(values: Array, counts: Array, written: float) -> tuple[Array, float] | None:
    """Places a step apart that is not round, and that step: scores out of 7, or inches turned into centimetres."""
    gaps = np.diff(values)
    if values.size < 5 or counts.sum() < 2 * values.size or gaps.min() < 1.5 * written:
        return None
    multiples = np.round(gaps / gaps[gaps < 1.6 * gaps.min()].mean())
    positions = np.append(0, np.cumsum(multiples))
    step, first = np.polyfit(positions, values - values[0], 1)
    places = values[0] + first + step * positions
    is_even = np.abs(places - values).max() <= 0.7 * written + 1e-4 * step
    return (
        (places, float(step)) if is_even and np.count_nonzero(multiples == 1) >= 4 + 4 * (step < 4 * written) else None
    )
