"""Any distribution as layers of a plot."""

import math
from collections.abc import Sequence

import numpy as np

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.intervals import Interval
from probtui.math.numerics.arrays import Array
from probtui.model.axis import Axis
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Role
from probtui.model.phrase import Words, say

MOST_BARS = 150
MOST_MARKS = 40


def bulk(variable: Distribution) -> tuple[float, float]:
    """The range worth drawing: all but half a percent at each end, unless a heavy tail would dwarf the rest."""
    first, lower, upper, last = np.clip(variable.quantile([0.005, 0.25, 0.75, 0.995]), -1e150, 1e150).tolist()
    reach, edge = 4 * (upper - lower) + 3 * variable.discrete, float(variable.discrete)
    return max(first, lower - reach) - edge, min(last, upper + reach) + edge


def axis_for(
    variables: Sequence[Distribution], home: tuple[float, float] | None = None, also: Sequence[float] = ()
) -> Axis:
    ends = [*(end for variable in variables for end in bulk(variable)), *filter(math.isfinite, also)]
    if home is None:
        margin = (max(ends) - min(ends)) / 10 or max(abs(ends[0]) * 1e-9, 1e-100)
        home = (min(ends) - margin, max(ends) + margin)
    return Axis(*home, "x", whole=variables[0].discrete).holding(ends, zoom=True)


def places(variable: Distribution, axis: Axis, within: Interval = (-math.inf, math.inf)) -> Array:
    """Where to evaluate it: whole numbers if it is discrete, and on both sides of the ends of its support if not."""
    low, high = max(axis.low, within[0]), min(axis.high, within[1])
    if variable.discrete:
        low, high = float(np.ceil(max(low, variable.support[0]))), float(np.floor(min(high, variable.support[1])))
        return np.unique(np.linspace(low, high, int(np.clip(high - low + 1, 0, MOST_BARS))).round())
    nudge = (axis.high - axis.low) / 2000
    edges = [end + side * nudge for end in variable.support for side in (-1, 1)]
    x = np.union1d(axis.grid(), [low, high, variable.median, *edges])
    return x[(low <= x) & (x <= high)]


def height_axis(variables: Sequence[Distribution], axis: Axis, home: float = 0.5) -> Axis:
    """Tall enough for each peak, but not for a density that climbs to infinity at an end."""
    peaks = []
    for variable in variables:
        x = places(variable, axis)
        if not variable.discrete:
            margin = (bulk(variable)[1] - bulk(variable)[0]) / 60
            x = x[(x > variable.support[0] + margin) & (x < variable.support[1] - margin)]
        peaks.append(variable.density(x))
    return Axis(0, home, say("common:labels.probability" if variables[0].discrete else "common:labels.density")).up_to(
        *peaks
    )


def curve(variable: Distribution, axis: Axis, role: Role, label: Words = "") -> Layer:
    """The density as a line, or the masses as marks."""
    x = places(variable, axis)
    if variable.discrete and x.size <= MOST_MARKS:
        return Marks(x, variable.density(x), "diamond" if role is Role.CONTRAST else "dot", role=role, label=label)
    return Line(x, variable.density(x), role=role, label=label)


def shading(
    variable: Distribution,
    axis: Axis,
    intervals: Sequence[Interval],
    role: Role,
    label: Words = "",
    faint: bool = False,
) -> list[Layer]:
    layers: list[Layer] = []
    for interval in intervals:
        x = places(variable, axis, interval)
        if variable.discrete and axis.high - axis.low <= MOST_BARS:
            layers.append(Bars(x, variable.density(x), 0.7, faint, role=role, label=label))
        else:
            layers.append(Area(x, variable.density(x), faint=faint, role=role, label=label))
    return layers


def whole(variable: Distribution, axis: Axis, label: Words = "") -> list[Layer]:
    """The distribution itself, for shading to go on."""
    if variable.discrete:
        return shading(variable, axis, [variable.support], Role.PRIOR, label, faint=False)
    return [curve(variable, axis, Role.TRUTH, label)]


def cdf_line(variable: Distribution, axis: Axis, role: Role, label: Words = "") -> Line:
    x = places(variable, axis)
    if not variable.discrete:
        return Line(x, variable.cdf(x), role=role, label=label)
    levels = variable.cdf(np.append(axis.low, x))
    return Line(
        np.concatenate([[axis.low], np.repeat(x, 2), [axis.high]]), np.repeat(levels, 2), role=role, label=label
    )
