"""A study as a lesson: its controls and its figures."""

from functools import cache, partial
from typing import Any

import numpy as np

from probtui.data.findings import NumbersByCategory, OneColumn, Study, TwoCategories, TwoNumbers
from probtui.data.fits import Fit
from probtui.explore import curves
from probtui.explore.families import ANY, FAMILY_LABELS
from probtui.lessons.shared_table import table_grid
from probtui.math.estimation import goodness
from probtui.math.moments.summaries import sample_mean
from probtui.math.tables.joint import marginal_x, marginal_y
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Choice, Control, Number, Whole, tidy
from probtui.model.figures import Figure, Margin, Panels, Plot
from probtui.model.layers import Area, Bars, Cloud, Layer, Line, Marks, Role, Rule, Segments
from probtui.model.lesson import AnyLesson, Lesson, Scene
from probtui.model.phrase import Phrase, excerpt, say
from probtui.model.state import State

MOST_POINTS = 3000


class ColumnSettings(State):
    family: str
    above: float
    bins: int


class MeansSettings(State):
    means = Choice("shown", ("shown", "hidden"))


class JointSettings(State):
    cells = Choice("shares", ("shares", "counts"))


def lesson_for(study: Study) -> AnyLesson:
    if isinstance(study, OneColumn):
        return _one_column(study)
    if isinstance(study, TwoNumbers):
        return Lesson("your-data", MeansSettings, partial(_scatter, study))
    if isinstance(study, NumbersByCategory):
        return Lesson("your-data", MeansSettings, partial(_boxes, study))
    assert isinstance(study, TwoCategories)
    return Lesson("your-data", JointSettings, partial(_joint, study))


def padded(least: float, most: float, label: str = "", margin: float = 0.04) -> Axis:
    extra = max((most - least) * margin, abs(most) * 1e-12, 1e-100) if most > least else max(abs(most) / 10, 1)
    return Axis(least - extra, most + extra, excerpt(label, 20))


def _one_column(study: OneColumn) -> AnyLesson:
    x = study.x
    step = round_up(max((x[-1] - x[0]) / 100, abs(x[-1]) * 1e-11, 1e-11, float(study.discrete)))
    low, start, high = (tidy(np.floor(value / step) * step) for value in (x[0], study.quantiles[0.99], x[-1] + step))
    families = tuple(fit.family for fit in study.fits)
    controls: list[Control[Any]] = [
        Number(start, low, high, step, name="above", limits=ANY),
        Whole(int(np.clip(np.sqrt(x.size), 5, 40)), 2, 70, 1, name="bins", limits=(1, 1000)),
    ]
    if families:
        controls.insert(0, Choice(families[0], families, name="family", labels=FAMILY_LABELS))
    pairs = cache(lambda index: goodness.quantile_pairs(study.fits[index].model, x))

    def scene(state: ColumnSettings) -> Scene:
        rank = families.index(state.family) if families else -1
        fit = study.fits[rank] if families else None
        observed = goodness.count_above(x, state.above)
        histogram = _histogram(study, fit, state)
        if fit is None:
            return Scene(histogram, {}, [study.verdict])
        expected = goodness.expected_above(fit.model, x.size, state.above)
        readouts = [
            *(say("parameter", name=name, value=value) for name, value in fit.parameters.items()),
            say("rank" if rank else "best", rank=rank + 1, count=len(families), behind=fit.aic - study.fits[0].aic),
            say("adequate" if fit.adequate else "inadequate", gap=fit.gap),
            say("tail", above=state.above, observed=observed, expected=expected),
        ]
        return Scene(Panels([histogram, _qq(*pairs(rank))], weights=(3, 2)), {}, readouts)

    return Lesson("your-data", ColumnSettings.having(controls), scene)


def _histogram(study: OneColumn, fit: Fit | None, state: ColumnSettings) -> Figure:
    x = study.x
    if step := study.step:  # Bins that held unequal numbers of rounded values would make a comb
        width = step * np.ceil(((x[-1] - x[0]) / step + 1) / max(state.bins, 20 * study.discrete))
        edges = study.lowest + width * np.arange(np.ceil((x[-1] - study.lowest) / width + 1e-9) + 1)
    else:
        ends = padded(x[0], x[-1], margin=0)
        edges = np.unique(np.linspace(ends.low, ends.high, state.bins + 1))
    across = padded(edges[0], edges[-1], study.names[0])
    across = Axis(across.low, across.high, across.label, whole=study.discrete)
    heights, width = goodness.binned_density(x, edges), edges[1] - edges[0]
    layers: list[Layer] = [
        Bars(edges[:-1] + width / 2, heights, width, label=say("observed")),
        Rule(x=state.above, role=Role.FOCUS),
    ]
    peak = heights.max()
    if fit:
        layers.append(curves.curve(fit.model, across, Role.TRUTH, fit.label))
        peak = np.clip(
            np.nan_to_num(fit.model.density(curves.places(fit.model, across))).max(initial=0), peak, 1.5 * peak
        )
    upward = Axis(0, 1.05 * peak, say("probability" if study.discrete else "density"))
    return Plot(across, upward, layers, about=say("about_histogram", n=study.n), edits=("above",))


def _qq(fitted: np.typing.ArrayLike, observed: np.typing.ArrayLike) -> Figure:
    both = np.clip(np.concatenate([fitted, observed]), *ANY)
    axis = padded(both.min(), both.max())
    layers = [Line([axis.low, axis.high], [axis.low, axis.high], role=Role.PRIOR), Marks(fitted, observed, "dot")]
    if np.size(fitted) > 60:
        layers[1] = Cloud(fitted, observed)
    return Plot(Axis(axis.low, axis.high, say("fitted")), axis, layers, title=say("qq"), about=say("about_qq"))


def _scatter(study: TwoNumbers, state: MeansSettings) -> Scene:
    x, y, (x_name, y_name) = study.x, study.y, study.names
    # Every extreme is drawn, and an even share of the rest.
    drawn = np.concatenate(
        [np.arange(0, x.size, -(-x.size // MOST_POINTS)), [x.argmin(), x.argmax(), y.argmin(), y.argmax()]]
    )
    layers: list[Layer] = [Cloud(x[drawn], y[drawn]) if x.size > 60 else Marks(x, y)]
    if state.means == "shown":
        layers += [Rule(x=sample_mean(x), role=Role.PRIOR, label=say("means")), Rule(y=sample_mean(y), role=Role.PRIOR)]
    numbers = {"n": study.n, "covariance": study.covariance, "correlation": study.correlation}
    plot = Plot(
        padded(x.min(), x.max(), x_name),
        padded(y.min(), y.max(), y_name),
        layers,
        about=say("about_scatter", **numbers),
    )
    return Scene(plot, {}, [say("covariance", **numbers), say("correlation", **numbers)])


def _boxes(study: NumbersByCategory, state: MeansSettings) -> Scene:
    groups, places = study.groups, np.arange(len(study.groups))
    least, lower, median, upper, most = np.array([group.quartiles for group in groups]).T
    layers: list[Layer] = [
        *(Area([x - 0.25, x + 0.25], upper[x], lower[x], label=say("middle_half")) for x in places),
        Segments(places, least, places, most, role=Role.PRIOR, label=say("range")),
        Segments(places - 0.25, median, places + 0.25, median, role=Role.ESTIMATE, label=say("median")),
    ]
    if state.means == "shown":
        layers.append(Marks(places, [group.mean for group in groups], "diamond", role=Role.TRUTH, label=say("means")))
    names = {float(x): excerpt(group.name, 60 // len(groups) - 2) for x, group in zip(places, groups, strict=True)}
    across, upward = Axis(-0.5, len(groups) - 0.5, ticks=names), padded(least.min(), most.max(), study.measured)
    return Scene(Plot(across, upward, layers, about=say("about_boxes")), {}, mean_extremes(study))


def mean_extremes(study: NumbersByCategory) -> list[Phrase]:
    ranked = sorted(study.groups, key=lambda group: group.mean)
    return [
        say(key, name=excerpt(one.name, 12), mean=one.mean)
        for key, one in (("highest", ranked[-1]), ("lowest", ranked[0]))
    ]


def _joint(study: TwoCategories, state: JointSettings) -> Scene:
    table = study.counts
    cells = table.joint if state.cells == "shares" else np.array(table.weights)
    bottom, side = Margin(say("total"), marginal_x(cells)), Margin(say("total"), marginal_y(cells))
    grid = table_grid(table, cells, bottom=bottom, side=side, about=say("about_joint", n=study.n))
    return Scene(grid, {}, [say("in_lessons")])
