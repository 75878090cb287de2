"""A learner's results, drawn with the right ones."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from probtui.marking.judging import Verdict, expected
from probtui.marking.values import Value, are_close, as_python, has_same_shape, numbers_in, written_call
from probtui.math.numerics.arrays import Array, floats
from probtui.model.axis import Axis
from probtui.model.figures import Figure, Grid, Panels, Plot, Sheet
from probtui.model.lab import Lab, Sweep
from probtui.model.layers import Bars, Layer, Line, Marks, Note, Role
from probtui.model.phrase import Words, say

BINS, LONGEST_TITLE = 20, 52
MOST_ROWS, MOST_COLUMNS, LARGEST_CELL = 6, 5, 1000  # What half of the picture can hold
VISIBLE = 0.15  # Of a sweep's height: about one row
RIGHT, YOURS, ABOUT = say("labs:plot.right"), say("labs:plot.yours"), say("labs:plot.about")


def picture_of(lab: Lab, verdict: Verdict) -> Figure | Panels:
    """Of the call that failed, or else of the task's example. A sweep stands for either, unless it hides a failure."""
    failed = verdict.failure.call if verdict.failure and not verdict.is_blank else None
    index = failed or 0
    if lab.cdf:
        return _draws(lab, verdict, index)
    if lab.sweep:
        plot, shows_a_gap = _sweep(lab, lab.sweep, verdict)
        if failed is None or shows_a_gap:
            return plot
    right, yours = expected(lab, index), verdict.results[index]
    case = say("labs:plot.example" if failed is None else "labs:plot.failing")
    if (table := _as_table(right)) is not None:
        return _tables(lab, table, yours, case)
    call = written_call(lab, lab.calls[index])
    title = call if len(call) <= LONGEST_TITLE else case
    if numbers_in(right).size == 1:
        return _number(right, yours, title)
    return _entries(lab, right, yours, title, failed is not None)


def _sweep(lab: Lab, sweep: Sweep, verdict: Verdict) -> tuple[Plot, bool]:
    places = range(len(lab.calls) - len(sweep.x), len(lab.calls))
    x, right = floats(sweep.x), np.concatenate([numbers_in(expected(lab, at)) for at in places])
    yours = np.concatenate([_like(verdict.results[at], expected(lab, at)) for at in places])
    layers = [Line(x, right, role=Role.TRUTH, label=RIGHT), _marks(x, yours)]
    plot = _plot(Axis(x[0], x[-1], "x"), right, yours, layers, say(f"lab-{lab.id}:sweep"))
    is_drawn = (plot.y.low <= yours) & (yours <= plot.y.high)
    return plot, bool((np.abs(yours - right)[is_drawn] > VISIBLE * (plot.y.high - plot.y.low)).any())


def _number(wanted: Value, got: Value, title: Words) -> Plot:
    right, yours = numbers_in(wanted), _like(got, wanted)
    theirs = as_python(numbers_in(got)[0]) if numbers_in(got).size == 1 else say("labs:plot.no_number")
    ticks = {0.0: _labelled(RIGHT, as_python(right[0])), 1.0: _labelled(YOURS, theirs)}
    layers = [Bars([0], _finite(right), role=Role.TRUTH, faint=True), Bars([1], _finite(yours), role=Role.DATA)]
    return _plot(Axis(-0.7, 1.7, ticks=ticks), right, yours, layers, title)


def _entries(lab: Lab, wanted: Value, got: Value, title: Words, has_failed: bool) -> Plot:
    """The learner's first wrong number is written out, since it may be too near or too far to see."""
    right, yours = numbers_in(wanted), _like(got, wanted)
    x, label = np.arange(right.size), "" if lab.parts else say("labs:plot.entry")
    across = Axis(-0.7, right.size - 0.3, label, ticks=dict(enumerate(lab.parts or map(str, x))))
    layers = [Bars(x, _finite(right), role=Role.TRUTH, faint=True, label=RIGHT), _marks(x, yours)]
    plot = _plot(across, right, yours, layers, title)
    wrong = [at for at in range(right.size) if not are_close(yours[at : at + 1], right[at : at + 1])]
    if not (has_failed and wrong and has_same_shape(got, wanted)):
        return plot
    at = wrong[0]
    height = float(np.clip(np.nan_to_num(yours[at]), plot.y.low, plot.y.high))
    return replace(plot, layers=[*layers, Note(at, height, _labelled(YOURS, as_python(yours[at])), rows_up=1)])


def _labelled(label: Words, value: Words) -> Words:
    return say("labs:plot.labelled", label=label, value=value)


def _finite(heights: Array) -> Array:
    return np.where(np.isfinite(heights), heights, 0)


def _as_table(value: Value) -> Array | None:
    """Rows of unlike length are filled out with nan, and further axes become more rows."""
    if isinstance(value, list) and all(isinstance(row, np.ndarray) and row.ndim == 1 for row in value):
        value = np.array([*zip_longest(*map(numbers_in, value), fillvalue=np.nan)]).T
    if isinstance(value, np.ndarray) and value.ndim >= 2 and value.size:
        return value.reshape(-1, value.shape[-1])
    return None


def _tables(lab: Lab, right: Array, got: Value, case: Words) -> Panels:
    """On one scale of colour. Theirs keeps its own shape, and has question marks until there is one."""
    yours = np.full(right.shape, np.nan) if got is None else _as_table(got)
    if yours is not None and (
        len(yours) > MOST_ROWS or yours.shape[1] > MOST_COLUMNS or (np.abs(yours) >= LARGEST_CELL).any()
    ):
        yours = None
    known = np.nan_to_num(right if yours is None else np.append(right, yours))
    is_signed = bool((known < 0).any())

    def grid(cells: Array, title: Words, role: Role, is_asked: bool = False) -> Grid:
        rows, columns = ([*map(str, range(size))] for size in cells.shape)
        return Grid(
            cells,
            lab.parts if len(lab.parts) == len(rows) else rows,
            columns,
            *lab.axes,
            role=Role.CONTRAST if is_signed else role,
            diverging=is_signed,
            full_scale=np.abs(known).max(),
            asked=[*np.ndindex(cells.shape)] if is_asked else (),
            title=title,
            about=ABOUT,
        )

    ours = grid(right, say("labs:plot.right_for", case=case), Role.TRUTH)
    if yours is None:
        return Panels([ours, Sheet((), [[say("labs:plot.no_table")]], title=YOURS, about=ABOUT)], "across")
    return Panels([ours, grid(yours, YOURS, Role.DATA, got is None)], "across")


def _like(got: Value, wanted: Value) -> Array:
    return numbers_in(got) if has_same_shape(got, wanted) else np.full(numbers_in(wanted).size, np.nan)


def _marks(x: Array, y: Array) -> Marks:
    return Marks(x, np.where(np.isfinite(y), y, np.nan), "diamond", role=Role.DATA, label=YOURS)


def _plot(across: Axis, right: Array, yours: Array, layers: Sequence[Layer], title: Words) -> Plot:
    """The axis makes room for the learner's values, unless they would flatten the right ones."""
    finite = np.append(right[np.isfinite(right)], 0)
    low, high = finite.min(), finite.max() if np.ptp(finite) else 1
    near = np.clip(yours[np.isfinite(yours)], low - 4 * (high - low), high + 4 * (high - low))
    upward = Axis(low, high + (high - low) / 20).holding(near)
    return Plot(across, upward, layers, title=title, about=ABOUT)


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
        else np.linspace(max(low - reach / 50, np.append(ours, yours).min()), high + reach / 50, BINS + 1)
    )
    x, right = (edges[1:] + edges[:-1]) / 2, np.diff(lab.cdf(edges, *lab.calls[index]))
    shares = np.histogram(yours, edges)[0] / yours.size if yours.size else np.full(x.size, np.nan)
    width = (edges[1] - edges[0]) * (0.7 if is_whole else 1)
    layers = [Bars(x, right, width, faint=True, role=Role.TRUTH, label=RIGHT), _marks(x, shares)]
    return _plot(Axis(edges[0], edges[-1], whole=is_whole), right, shares, layers, say("labs:plot.shares"))
