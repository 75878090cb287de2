"""The figures for "how sure?", "which is higher?" and "are the probabilities right?"."""

from dataclasses import replace

import numpy as np

from probtui.data import sentences
from probtui.data.demos import padded
from probtui.data.findings import Calibration, OneColumn, Paired, Study
from probtui.math.uncertainty.differences import McNemar
from probtui.math.uncertainty.sample_intervals import Interval, wilson_interval
from probtui.model.axis import Axis
from probtui.model.figures import Figure, Grid, Panels, Plot
from probtui.model.layers import Bars, Layer, Line, Marks, Role, Rule, Segments
from probtui.model.lesson import Scene
from probtui.model.phrase import Phrase, Words, say

SHARES = Axis(-0.02, 1.02)
MOST_BINS = 20


def interval_scene(study: Study) -> Scene:
    if isinstance(study, Calibration):
        return Scene(_reliability(study), {}, sentences.scores(study))
    if isinstance(study, OneColumn):
        return Scene(_estimates(study), {}, sentences.estimate_lines(study))
    found = sentences.compared(study)
    assert found
    difference, first, second = found
    name, ends = say("experiments:labels.difference"), difference.interval(study.level)
    across = padded(min(0, difference.mean, *ends or ()), max(0, difference.mean, *ends or ()), margin=0.15)
    zero = Rule(x=0, role=Role.PRIOR, label=say("experiments:labels.no_difference"))
    picture: Figure | Panels = _one_interval(study, difference.mean, ends, replace(across, label=name), zero)
    if isinstance(difference, McNemar):
        counts = [[difference.both, difference.only_first], [difference.only_second, difference.neither]]
        about = say("experiments:about.pairs", **vars(difference))
        picture = Panels([Grid(counts, "10", "10", first, second, about=about), picture])
    elif isinstance(study, Paired):
        picture = Panels([_differences(study, name), picture])
    return Scene(picture, {}, sentences.difference_lines(*found, study.level))


def _label(study: Study) -> Phrase:
    return say("experiments:labels.interval", level=study.level)


def _one_interval(study: Study, estimate: float, ends: Interval | None, across: Axis, *beneath: Layer) -> Plot:
    layers = list(beneath)
    if ends:
        low, high = ends
        strokes = ([low, low, high], [0, -0.2, -0.2], [high, low, high], [0, 0.2, 0.2])
        layers.append(Segments(*strokes, role=Role.ESTIMATE, label=_label(study)))
    layers.append(Marks([estimate], [0], "diamond"))
    # Off centre, so that the line and its mark never straddle two rows.
    return Plot(across, Axis(-1, 1.02, ticks={}), layers, about=sentences.conclusion(study))


def _estimates(study: OneColumn) -> Figure | Panels:
    if study.ones is not None:
        ends = wilson_interval(study.ones, study.n, study.level)
        around = padded(*ends, margin=1)
        across = Axis(max(around.low, -0.01), min(around.high, 1.01), say("experiments:labels.proportion"))
        return _one_interval(study, study.mean, ends, across)
    across = padded(*study.mean_interval or (study.mean, study.mean), margin=0.3)
    mean = _one_interval(study, study.mean, study.mean_interval, replace(across, label=say("data:labels.mean")))
    return Panels([mean, _quantiles(study)], weights=(1, 2))


def _quantiles(study: OneColumn) -> Figure:
    estimates, places = np.array(list(study.quantiles.values())), np.arange(len(study.quantiles))
    ends = np.array(list(study.quantile_intervals.values()), float)
    shown = np.append(estimates, ends)
    upward = padded(np.nanmin(shown), np.nanmax(shown), study.names[0], margin=0.12)
    is_open, inset = np.isnan(ends), (upward.high - upward.low) / 100
    low, high = np.where(is_open, [upward.low + inset, upward.high - inset], ends).T
    layers: list[Layer] = [Segments(places, low, places, high, role=Role.ESTIMATE, label=_label(study))]
    if is_open[:, 0].any():
        layers.append(Marks(places[is_open[:, 0]], low[is_open[:, 0]], "down", role=Role.PRIOR))
    if is_open[:, 1].any():
        label = say("experiments:labels.no_end")
        layers.append(Marks(places[is_open[:, 1]], high[is_open[:, 1]], "up", role=Role.PRIOR, label=label))
    layers.append(Marks(places, estimates, "diamond"))
    ticks: dict[float, Words] = {place: f"{100 * q:g}" for place, q in enumerate(study.quantiles)}
    across = Axis(-0.5, places.size - 0.5, say("experiments:labels.percentile"), ticks=ticks)
    return Plot(across, upward, layers, about=say("experiments:about.quantiles"))


def _differences(study: Paired, name: Phrase) -> Figure:
    values = study.differences
    ends = padded(values[0], values[-1], margin=0)
    edges = np.linspace(ends.low, ends.high, int(np.clip(np.sqrt(values.size), 5, MOST_BINS)) + 1)
    counts = np.diff(np.searchsorted(values, edges[1:-1]), prepend=0, append=values.size)
    width = edges[1] - edges[0]
    bars = Bars(edges[:-1] + width / 2, counts, width, label=say("experiments:labels.pairs"))
    across = replace(padded(min(edges[0], 0), max(edges[-1], 0)), label=name)
    if across.high - across.low > 3 * (edges[-1] - edges[0]):  # Zero is too far off to share the axis
        across = replace(padded(edges[0], edges[-1]), label=name)
    upward = Axis(0, 1.05 * counts.max(), whole=True)
    return Plot(across, upward, [bars, Rule(x=0, role=Role.PRIOR)], about=say("experiments:about.differences"))


def _reliability(study: Calibration) -> Panels:
    predicted, observed = [one.predicted for one in study.bins], [one.observed for one in study.bins]
    low, high = np.transpose(study.intervals)
    layers = [
        Line([0, 1], [0, 1], role=Role.PRIOR, label=say("experiments:labels.calibrated")),
        Segments(predicted, low, predicted, high, role=Role.ESTIMATE, label=_label(study)),
        Marks(predicted, observed, "diamond"),
    ]
    across, upward = (replace(SHARES, label=say(f"experiments:labels.{x}")) for x in ("predicted", "observed"))
    sizes = [one.n for one in study.bins]
    bars = Bars([(one.low + one.high) / 2 for one in study.bins], sizes, 0.1)
    rows = Axis(0, 1.05 * max(sizes), say("experiments:labels.rows"), whole=True)
    curve = Plot(across, upward, layers, about=say("experiments:about.reliability"))
    return Panels([curve, Plot(across, rows, [bars], about=say("experiments:about.bins"))], weights=(2, 1))
