"""The plot that goes with an answer: the distribution that it is about, with the event or the answer marked."""

import math
from collections.abc import Sequence

import numpy as np

from probtui.calc.calculation import Answer
from probtui.calc.evaluation import names_in, written
from probtui.calc.methods.closed import subject_of
from probtui.calc.solving import Solver
from probtui.calc.spreads import Curve, Spread, curve_of, spread_of
from probtui.explore import curves
from probtui.math.numerics.exact import as_float, inexact
from probtui.math.tables import weighted
from probtui.model.axis import Axis
from probtui.model.figures import Figure, Plot
from probtui.model.layers import Bars, Layer, Role, Rule
from probtui.model.phrase import Words, excerpt, say

BINS, MOST_BARS = 32, 70


def picture_of(solver: Solver, answer: Answer) -> Figure | None:
    if not answer.queries or not names_in((query := answer.queries[-1]).targets[0]):
        return None
    event = query.targets[0] if query.kind == "P" else None
    subject = subject_of(event) if event else query.targets[0]
    marks = [as_float(query.argument)] if query.kind in ("pdf", "logpdf", "cdf") else []
    is_a_place = query.kind in ("E", "median", "mode", "quantile") and len(answer.queries) == 1
    if is_a_place and answer.estimate and answer.estimate.value is not None and answer.estimate.how:
        marks.append(as_float(answer.estimate.value))
    marks = [x for x in marks if math.isfinite(x)]
    name = excerpt(written(subject), 30)
    if curve := curve_of(solver, subject, query.conditions, event):
        return _curve_plot(curve, name, marks)
    if spread := spread_of(solver, subject, query.conditions, event):
        title = say("calc:plot.given", name=name) if query.conditions else name
        title = say("calc:plot.simulated", title=title) if spread.method == "simulated" else title
        return _spread_figure(spread, title, marks, event is not None)
    return None


def _marks(places: Sequence[float]) -> list[Layer]:
    return [Rule(x=x, role=Role.FOCUS, label=say("calc:plot.mark", x=x)) for x in places]


def _curve_plot(curve: Curve, name: str, marks: Sequence[float]) -> Plot:
    variable = curve.distribution
    low, high = curves.bulk(variable)
    ends = [end for interval in (*curve.event, *curve.given) for end in interval]
    across = curves.axis_for([variable], also=[x for x in (*ends, *marks) if 2 * low - high <= x <= 2 * high - low])
    layers = [
        *curves.whole(variable, across),
        *curves.shading(variable, across, curve.given, Role.POSTERIOR, say("calc:plot.condition"), faint=True),
        *curves.shading(variable, across, curve.event, Role.DATA, say("calc:plot.event")),
        *_marks(marks),
    ]
    across, upward = Axis(across.low, across.high, whole=across.whole), curves.height_axis([variable], across, 1e-200)
    return Plot(across, upward, layers, title=name, about=say("calc:plot.about", name=name))


def _spread_figure(spread: Spread, title: Words, marks: Sequence[float], has_event: bool) -> Figure | None:
    values, chances, about = inexact(spread.values), weighted.shares(spread.weights), say("calc:plot.about", name=title)
    lit = (spread.in_event / spread.weights.sum()).astype(float)
    if not np.isfinite(values).all():
        return None
    tail = 0.005 if spread.is_continuous else 0 if values.size <= MOST_BARS // 2 else 1e-4
    low, lower, upper, high = (float(weighted.quantile(values, chances, q)) for q in (tail, 0.25, 0.75, 1 - tail))
    if spread.is_continuous and upper > lower:
        low, high = max(low, lower - 4 * (upper - lower)), min(high, upper + 4 * (upper - lower))
    shown = values[(low <= values) & (values <= high)]
    gap = float(np.diff(shown).min()) if shown.size > 1 and not spread.is_continuous else 0.0
    if spread.is_continuous or (high - low) > MOST_BARS * gap > 0:
        width = (high - low) / BINS or 1.0
        width = gap * math.ceil(width / gap) if gap else width  # The same number of values in each bin
        edges = low - gap / 2 + width * np.arange(BINS + 2)
        places, (chances, lit) = (
            edges[1:] - width / 2,
            (np.histogram(values, edges, weights=x)[0] for x in (chances, lit)),
        )
        bar = width
    else:
        places, width, bar = values, gap or 1.0, 0.7 * (gap or 1.0)
    layers: list[Layer] = [Bars(places, chances, bar, role=Role.PRIOR if has_event else Role.DATA)]
    layers += [Bars(places, lit, bar, role=Role.DATA, label=say("calc:plot.event"))] if has_event else []
    across = Axis(low - width, high + width, whole=not spread.is_continuous and bool((values % 1 == 0).all()))
    return Plot(across, Axis(0, 1e-200).up_to(chances), [*layers, *_marks(marks)], title=title, about=about)
