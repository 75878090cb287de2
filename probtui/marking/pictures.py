"""A learner's results, plotted over the right ones."""

import numpy as np

from probtui.marking.judging import Verdict, expected
from probtui.marking.values import numbers_in, written_call
from probtui.math.numerics.arrays import Array, floats
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.lab import Lab
from probtui.model.layers import Bars, Layer, Line, Marks, Role
from probtui.model.phrase import Words, excerpt, say

BINS, MOST_ENTRIES = 20, 24
RIGHT, YOURS = say("labs:plot.right"), say("labs:plot.yours")


def picture_of(lab: Lab, verdict: Verdict) -> Plot:
    """Of the call that failed, where that makes a picture."""
    failed = verdict.failure.call if verdict.failure and not verdict.is_blank else None
    if lab.cdf:
        return _draws(lab, verdict, failed or 0)
    if lab.sweep:
        places = range(len(lab.calls) - len(lab.sweep.x), len(lab.calls))
        right = np.array([numbers_in(expected(lab, at)) for at in places])
        yours = np.array([_like(numbers_in(verdict.results[at]), row) for at, row in zip(places, right, strict=True)])
        x = floats(lab.sweep.x)
        layers = [Line(x, right.T, role=Role.TRUTH, label=RIGHT), _marks(np.repeat(x, right.shape[1]), yours.ravel())]
        return _plot(Axis(x[0], x[-1], "x"), right, yours, layers, say(f"lab-{lab.id}:sweep"))
    index = len(next(iter(lab.checks.values()))) - 1 if failed is None else failed
    right = numbers_in(expected(lab, index))
    yours, right = _like(numbers_in(verdict.results[index]), right)[:MOST_ENTRIES], right[:MOST_ENTRIES]
    x, title = np.arange(right.size), excerpt(written_call(lab, lab.calls[index]), 46)
    layers = [Bars(x, right, role=Role.TRUTH, faint=True, label=RIGHT), _marks(x, yours)]
    return _plot(Axis(-0.7, right.size - 0.3, say("labs:plot.entry"), whole=True), right, yours, layers, title)


def _like(yours: Array, right: Array) -> Array:
    return yours if yours.size == right.size else np.full(right.size, np.nan)


def _marks(x: Array, y: Array) -> Marks:
    return Marks(x, np.where(np.isfinite(y), y, np.nan), "diamond", role=Role.DATA, label=YOURS)


def _plot(across: Axis, right: Array, yours: Array, layers: list[Layer], title: Words) -> Plot:
    """The axis makes room for the learner's values, unless they would flatten the right ones."""
    finite = np.append(right[np.isfinite(right)], 0)
    low, high = finite.min(), finite.max() if np.ptp(finite) else 1
    near = np.clip(yours[np.isfinite(yours)], low - 4 * (high - low), high + 4 * (high - low))
    upward = Axis(low, high + (high - low) / 20).holding(near)
    return Plot(across, upward, layers, title=title, about=say("labs:plot.about"))


def _draws(lab: Lab, verdict: Verdict, index: int) -> Plot:
    assert lab.cdf
    ours, yours = numbers_in(expected(lab, index)), numbers_in(verdict.results[index])
    yours = yours[np.isfinite(yours)]
    low, high = np.quantile(ours, [0.002, 0.99])
    reach = high - low or 1.0
    if yours.size:
        ends = np.clip(np.quantile(yours, [0.002, 0.99]), low - 2 * reach, high + 2 * reach)
        low, high = min(low, ends[0]), max(high, ends[1])
    is_whole = bool((ours % 1 == 0).all()) and high - low <= 2 * BINS
    edges = (
        np.arange(np.floor(low) - 0.5, high + 1)
        if is_whole
        else np.linspace(low - reach / 50, high + reach / 50, BINS + 1)
    )
    x, right = (edges[1:] + edges[:-1]) / 2, np.diff(lab.cdf(edges, *lab.calls[index]))
    shares = np.histogram(yours, edges)[0] / yours.size if yours.size else np.full(x.size, np.nan)
    width = (edges[1] - edges[0]) * (0.7 if is_whole else 1)
    layers = [Bars(x, right, width, faint=True, role=Role.TRUTH, label=RIGHT), _marks(x, shares)]
    return _plot(Axis(edges[0], edges[-1], whole=is_whole), right, shares, layers, say("labs:plot.shares"))
