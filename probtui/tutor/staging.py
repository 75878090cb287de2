"""A step's view, worked out: its state, its numbers, its picture, and the frames by which it moves into place."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from probtui.model.axis import Axis
from probtui.model.controls import Number, Seed
from probtui.model.figures import BarList, Figure, Grid, Panels, Plot, figures_in
from probtui.model.layers import Rule
from probtui.model.lesson import AnyLesson, Scene, Values
from probtui.model.phrase import InputError, Phrase
from probtui.model.state import State
from probtui.model.step import View

MOST_FRAMES = 20


def state_of(lesson: AnyLesson, view: View, seed: int | None) -> State:
    """A view that sets its own seed keeps it."""
    seeds = {control.name: seed for control in lesson.controls if isinstance(control, Seed) and seed is not None}
    return lesson.changed(lesson.defaults, {**seeds, **view.settings})


def numbers_of(lesson: AnyLesson, view: View, state: State, scene: Scene) -> Values:
    return {**lesson.quoted, **vars(state), **scene.values, **(view.facts(state) if view.facts else {})}


def readouts_of(view: View, scene: Scene, numbers: Values) -> list[Phrase]:
    own = {readout.key: readout for readout in scene.readouts}
    return [own.get(key) or Phrase(key, numbers) for key in view.readouts.split()]


def picture_of(
    view: View, state: State, scene: Scene, numbers: Values, added: Sequence[Rule] = ()
) -> Figure | Panels | None:
    """`added` goes on the first plot, if it is within its axes."""
    whole = view.picture(state) if view.picture else scene.picture
    kept = [figure for figure in figures_in(whole) if _is_shown(figure, view)]
    staged = {figure: _trimmed(figure, view) for figure in kept}
    if plot := next((figure for figure in kept if isinstance(figure, Plot)), None):
        inside = [rule for rule in added if _lies_on(rule.x, plot.x) or _lies_on(rule.y, plot.y)]
        staged[plot] = _trimmed(replace(plot, layers=[*plot.layers, *inside]), view)
    if kept and view.title:
        staged[kept[0]] = replace(staged[kept[0]], title=Phrase(view.title, numbers))
    if view.about:
        staged = {old: replace(new, about=Phrase(view.about, numbers)) for old, new in staged.items()}
    return _rebuilt(whole, staged)


def _lies_on(value: float | None, axis: Axis) -> bool:
    return value is not None and axis.low <= value <= axis.high


def _is_shown(part: Any, view: View) -> bool:
    return part is not None and (view.show is None or not part.name or part.name in view.show.split())


def _trimmed(figure: Figure, view: View) -> Figure:
    match figure:
        case Plot():
            layers, lit = [layer for layer in figure.layers if _is_shown(layer, view)], view.lit.split()
            if any(layer.name in lit for layer in layers):
                layers = [replace(layer, faded=layer.name not in lit) for layer in layers]
            return replace(figure, layers=layers)
        case Grid():
            bottom, side = (margin if _is_shown(margin, view) else None for margin in (figure.bottom, figure.side))
            return replace(figure, bottom=bottom, side=side)
        case BarList():
            return replace(figure, series=[series for series in figure.series if _is_shown(series, view)])
    return figure


def _rebuilt(picture: Figure | Panels, staged: dict[Figure, Figure]) -> Figure | Panels | None:
    if not isinstance(picture, Panels):
        return staged.get(picture)
    parts = {index: new for index, part in enumerate(picture.parts) if (new := _rebuilt(part, staged))}
    if len(parts) < 2:
        return next(iter(parts.values()), None)
    across, down = ([one[index] for index in parts] if one else () for one in (picture.weights, picture.weights_down))
    return Panels(list(parts.values()), picture.direction, across, down)


def frames_of(lesson: AnyLesson, view: View, end: State, start: State | None = None) -> list[State]:
    """The states before `end`: by the view's own motion, or else from `start`."""
    if callable(view.motion):
        return list(view.motion(end))
    start = lesson.changed(end, view.motion) if view.motion else start
    tracks = dict(_tracks(lesson, start, end)) if start else {}
    count, frames = min(max(map(len, tracks.values()), default=0), MOST_FRAMES), []
    for frame in range(count):
        with suppress(InputError):  # Settings on the way need not go together
            frames.append(lesson.changed(end, {name: way[frame * len(way) // count] for name, way in tracks.items()}))
    return frames


def _tracks(lesson: AnyLesson, start: State, end: State) -> Iterator[tuple[str, list[Any]]]:
    """Sliders pass their stops, and lists slide. Anything else changes at once."""
    for control in lesson.controls:
        first, last = start[control.name], end[control.name]
        if first != last and isinstance(control, Number):
            between = [stop for stop in control.stops if min(first, last) < stop < max(first, last)]
            yield control.name, [first, *sorted(between, reverse=last < first)]
        elif first != last and isinstance(first, tuple) and len(first) == len(last):
            way = np.linspace(first, last, MOST_FRAMES, endpoint=False).round(2)
            yield control.name, [tuple(values) for values in way.tolist()]
