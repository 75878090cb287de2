"""EM, half a step at a time: the points are shared out, and then the bells move."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from probtui.math.estimation.mixture_fit import (
    Mixture,
    e_step,
    first_guess,
    log_heights,
    log_likelihood,
    m_step,
    run_em,
    smallest_gap,
)
from probtui.math.numerics.arrays import Array, floats
from probtui.model.axis import Axis
from probtui.model.cell_controls import Points
from probtui.model.controls import Choice, Whole
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Layer, Line, Marks, Role, Segments, Shape
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import InputError, say
from probtui.model.state import State

POINTS = (4.0, 5.0, 5.5, 7.0, 8.0, 8.5, 9.0, 15.0, 16.0, 17.0, 22.0, 23.0, 24.0)
LAST = 40
CLOSEST = 1e-9  # Points any closer could overflow a z-score
SURE = 0.9  # A point with no responsibility this large is drawn as shared
ROLES = (Role.DATA, Role.CONTRAST, Role.POSTERIOR, Role.FOCUS)
SHAPES: tuple[Shape, ...] = ("dot", "diamond", "cross", "up")


class Settings(State):
    iteration = Whole(0, 0, LAST, 1, limits=(0, 1000))
    phase = Choice("e", ("m", "e"))  # As that iteration's M step left things, or after the next E step too
    components = Whole(3, 1, len(ROLES), 1, symbol="K")
    start = Choice("spread", ("spread", "crowded", "same"))
    points = Points(POINTS, 0, 26, 0.5, sizes=(1, 100), limits=(-1e6, 1e6))
    view = Choice("shares", ("shares", "climb"))


@lru_cache(maxsize=4)
def _history(points: tuple[float, ...], components: int, start: str, iterations: int) -> list[Mixture]:
    return run_em(floats(points), first_guess(floats(points), components, start), iterations)


def history_of(state: Settings) -> list[Mixture]:
    """Up to the present iteration, or to a collapse."""
    return _history(state.points, state.components, state.start, state.iteration)


def sharing(state: Settings, history: list[Mixture]) -> Mixture | None:
    """The mixture whose responsibilities the points carry. An M step moves the bells and leaves these alone."""
    if state.phase == "e" and history[-1].sds.all():
        return history[-1]
    return history[-2] if len(history) > 1 else None


def axis_of(x: Array) -> Axis:
    return Axis(0, 26, "x").holding(x, zoom=True)


def point_marks(x: Array, shared_by: Mixture | None) -> list[Layer]:
    if shared_by is None:
        return [Marks(x, 0, "ring", role=Role.PRIOR)]
    shares = np.exp(e_step(shared_by, x))
    owner, is_sure = shares.argmax(axis=1), shares.max(axis=1) >= SURE
    layers: list[Layer] = []
    for k in range(shares.shape[1]):
        layers.append(Marks(x[(owner == k) & ~is_sure], 0, "ring", role=ROLES[k]))
        layers.append(Marks(x[(owner == k) & is_sure], 0, SHAPES[k], role=ROLES[k]))
    return layers


def bells_plot(x: Array, mixture: Mixture, shared_by: Mixture | None) -> Plot:
    """Each bell has its weight as its area. A collapsed one is an arrow."""
    across, is_wide = axis_of(x), mixture.sds > 0
    wide = Mixture(*(part[is_wide] for part in mixture))
    places = np.union1d(across.grid(81), wide.means + np.outer(np.linspace(-3, 3, 13), wide.sds))
    heights = np.exp(log_heights(wide, places)).T
    upward = Axis(0, 0.25, say("density")).up_to(heights)
    layers: list[Layer] = [Line(places, heights.sum(axis=0), role=Role.ESTIMATE, label=say("mixture"), name="sum")]
    for k, height in zip(np.flatnonzero(is_wide).tolist(), heights, strict=True):
        layers.append(Line(places, height, role=ROLES[k], label=str(k + 1), name="each"))
    for k in np.flatnonzero(~is_wide).tolist():
        layers.append(Segments(mixture.means[k], 0, mixture.means[k], upward.high, role=ROLES[k], label=str(k + 1)))
        layers.append(Marks(mixture.means[k], upward.high, "up", role=ROLES[k]))
    about = say("about_bells", weights=mixture.weights, means=mixture.means, sds=mixture.sds)
    return Plot(across, upward, [*layers, *point_marks(x, shared_by)], about=about, name="bells", edits=("points",))


def shares_plot(x: Array, shared_by: Mixture | None) -> Plot | Sheet:
    if shared_by is None:
        return Sheet([], [[say("unshared")]], about=say("unshared"), name="second")
    across = axis_of(x)
    places = np.union1d(across.grid(61), x)
    curves, shares = np.exp(e_step(shared_by, places)).T, np.exp(e_step(shared_by, x)).T
    layers: list[Layer] = []
    for role, shape, curve, share in zip(ROLES, SHAPES, curves, shares, strict=False):
        layers += [Line(places, curve, role=role), Marks(x[share > 0.01], share[share > 0.01], shape, role=role)]
    about = say("about_shares", counts=shares.sum(axis=1))
    return Plot(across, Axis(0, 1, say("responsibility")), layers, about=about, name="second")


def climb_plot(x: Array, history: list[Mixture]) -> Plot | Sheet:
    climb = [log_likelihood(mixture, x) for mixture in history if mixture.sds.all()]
    if not climb:
        return Sheet([], [[say("no_climb")]], about=say("no_climb"), name="second")
    across = Axis(0, 10, say("iteration"), whole=True).holding([len(climb) - 1])
    upward = Axis(5 * np.floor(climb[0] / 5), 5 * np.floor(climb[0] / 5) + 10, "log L").holding(climb)
    layers = [Line(range(len(climb)), climb, role=Role.ESTIMATE), Marks(len(climb) - 1, climb[-1], role=Role.ESTIMATE)]
    return Plot(across, upward, layers, about=say("about_climb", first=climb[0], last=climb[-1]), name="second")


def scene(state: Settings) -> Scene:
    x, history = floats(state.points), history_of(state)
    mixture, shared_by, done = history[-1], sharing(state, history), len(history) - 1
    collapsed = not mixture.sds.all()
    values = {
        "log_likelihood": None if collapsed else log_likelihood(mixture, x),
        "weights": mixture.weights.tolist(),
        "means": mixture.means.tolist(),
        "sds": mixture.sds.tolist(),
        "collapsed": collapsed,
    }
    if collapsed:
        title, keys = say("collapse_title", number=done), ["weights_here", "unbounded"]
    else:
        stage = "e" if state.phase == "e" else "m" if done else "guess"
        title = say(f"{stage}_title", number=done + (stage == "e"))
        keys = [f"{stage}_rule", "weights_here", "means_here", "sds_here", "log_here"]
    numbers = {**values, "spike": mixture.means[mixture.sds.argmin()]}
    bells = replace(bells_plot(x, mixture, shared_by), title=title)
    second = shares_plot(x, shared_by) if state.view == "shares" else climb_plot(x, history)
    return Scene(Panels([bells, second], weights=(3, 2)), values, [say(key, **numbers) for key in keys])


def half_step(state: Settings) -> Settings:
    if state.phase == "m":
        return state.replace(phase="e")
    return state.replace(phase="m", iteration=state.iteration + 1)


def advance(state: Settings) -> Settings | None:
    """Until it collapses, or an iteration gains next to nothing."""
    history = history_of(state)
    if state.iteration >= LAST or not history[-1].sds.all():
        return None
    climb = [log_likelihood(mixture, state.points) for mixture in history[-2:]]
    return None if len(climb) == 2 and climb[1] - climb[0] < 1e-6 else half_step(state)


def check(state: Settings) -> None:
    if smallest_gap(state.points) < CLOSEST:
        raise InputError("mixtures:labels.too_close", gap=CLOSEST)


def is_between(values: Values, low: float, high: float) -> bool:
    return not values["collapsed"] and low < values["log_likelihood"] < high


LESSON = Lesson(
    "mixtures",
    Settings,
    scene,
    challenges=(
        Challenge(
            "summit",
            lambda state, values: (
                (state.points, state.components) == (POINTS, 3)
                and state.iteration <= 10
                and is_between(values, -34.5, 0)
            ),
            {"iteration": "8"},
        ),
        Challenge(
            "stuck",
            lambda state, values: (
                (state.points, state.components) == (POINTS, 3)
                and state.iteration >= 30
                and is_between(values, -99, -37)
            ),
            {"start": "crowded", "iteration": "35"},
        ),
        Challenge(
            "collapse",
            lambda state, values: values["collapsed"] and len(set(state.points)) >= 5,
            {"points": "4,5,5.5,7,8,8.5,9,15,16,17,22", "components": "4", "iteration": "35"},
        ),
    ),
    source=(log_heights, e_step, m_step, log_likelihood, run_em),
    playback=Playback(advance, lambda state: state.replace(iteration=0, phase="m"), 0.6),
    check=check,
)
