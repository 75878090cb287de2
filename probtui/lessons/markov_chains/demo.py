"""Markov chains: probability flows along the arrows, and mostly settles."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from probtui.lessons.markov_chains.transitions import Moves, Transitions, check_moves
from probtui.lessons.shared_table import spoken_bars
from probtui.math.numerics.arrays import Array
from probtui.math.tables.markov import after_steps, balance, closed_classes, distance, period, stationary
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Whole
from probtui.model.figures import BarSeries, Figure, Grid, Panels, Plot
from probtui.model.graphs import PAIR, VALLEY, Arrow, Node, brief, graph_plot
from probtui.model.layers import Layer, Line, Marks, Role, Segments, Shape
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, Words, excerpt, say
from probtui.model.state import State

EXAMPLES = {
    "mixing": Moves(((7, 3, 0), (1, 7, 2), (0, 1, 9))),
    "cycle": Moves(((0, 1, 0), (0, 0, 1), (1, 0, 0))),
    "trap": Moves(((6, 4, 0), (3, 5, 2), (0, 0, 10))),
    "split": Moves(((6, 1, 3), (0, 10, 0), (0, 0, 10))),
}
ROLES = (Role.DATA, Role.CONTRAST, Role.POSTERIOR)  # A graph has room for this many states
SHAPES: tuple[Shape, ...] = ("dot", "diamond", "ring")
WINDOW = 20  # The latest steps, which the plot shows
LONGEST_NAME = 6
CLOSE = 0.05

STEPS = Whole(3, 0, WINDOW, 1, symbol="n", limits=(0, 1e6))


class Settings(State):
    steps = STEPS
    transitions = Transitions(EXAMPLES["mixing"])
    start = Whole(1, 1, 8, 1, bounds=lambda state: (1, state.transitions.shape[0]))
    example = Choice(
        "mixing", tuple(EXAMPLES), sets={name: {"transitions": one} for name, one in EXAMPLES.items()}, preset=True
    )
    view = Choice("graph", ("graph", "matrix"))


def distribution_at(state: Settings, steps: int) -> Array:
    matrix = state.transitions.joint
    return after_steps(np.eye(len(matrix))[state.start - 1], matrix, steps)


def names_in(state: Settings) -> list[Words]:
    given = state.transitions.y_values
    return [
        excerpt(name, LONGEST_NAME) if given else say("numbered", name=name) for name in state.transitions.row_names
    ]


def spoken_moves(matrix: Array, names: Sequence[Words]) -> list[Phrase]:
    return [say("move", start=names[i], end=names[j], p=p) for (i, j), p in np.ndenumerate(matrix) if p]


def chain_plot(state: Settings, names: Sequence[Words]) -> Plot:
    """A move from a state to itself is written beside its box."""
    matrix, shares = state.transitions.joint, distribution_at(state, state.steps).tolist()
    nodes = [
        Node(say("node", name=name, p=brief(share)), place, share, role=role, aside=say("stay", p=brief(stay)))
        for name, share, stay, place, role in zip(
            names, shares, matrix.diagonal(), PAIR if len(names) == len(PAIR) else VALLEY, ROLES, strict=False
        )
    ]
    arrows = [Arrow(i, j, brief(p)) for (i, j), p in np.ndenumerate(matrix) if p and i != j]
    about = say("about_graph", moves=spoken_moves(matrix, names), nodes=[node.label for node in nodes])
    return graph_plot(nodes, arrows, title=say("graph_title", steps=state.steps), about=about)


def matrix_grid(state: Settings, names: Sequence[Words]) -> Grid:
    matrix = state.transitions.joint
    about = say("about_matrix", moves=spoken_moves(matrix, names))
    titles = say("from"), say("to")
    return Grid(
        matrix, names, names, *titles, full_scale=1, title=say("matrix_title"), about=about, edits=("transitions",)
    )


def history_plot(state: Settings, names: Sequence[Words], levels: Array | None = None) -> Plot:
    """Each state's probability so far; `levels` are dashed lines to compare them with."""
    first = max(state.steps - WINDOW, 0)
    times, moves = np.arange(first, state.steps + 1), [state.transitions.joint] * (state.steps - first)
    history = np.array(list(accumulate(moves, np.matmul, initial=distribution_at(state, first))))
    layers: list[Layer] = []
    if levels is not None:
        layers.append(Segments(first, levels, first + WINDOW, levels, dashed=True, role=Role.PRIOR, label="π"))
    swings = (np.abs(np.diff(history, axis=0)) > 1 / 2).any(axis=1).sum() > 1  # Then lines would tangle
    for name, shares, role, shape in zip(names, history.T, ROLES, SHAPES, strict=False):
        if swings:
            layers.append(Marks(times, shares, shape, role=role, label=name))
        else:
            layers += [Line(times, shares, role=role, label=name), Marks(times[-1], shares[-1], role=role)]
    about = say("about_history", first=first, steps=state.steps, before=history[0], now=history[-1])
    return Plot(
        Axis(first, first + WINDOW, say("step"), whole=True), Axis(0, 1, say("probability")), layers, about=about
    )


def picture(state: Settings, now: Array, settled: Array | None) -> Panels:
    names, numbers = names_in(state), [excerpt(name, LONGEST_NAME) for name in state.transitions.row_names]
    if len(names) > len(ROLES):
        scale = None if settled is None else max(now.max(), settled.max())
        series = [BarSeries("pₙ", now, full_scale=scale)]
        series += [] if settled is None else [BarSeries("π", settled, Role.TRUTH, scale)]
        bars = spoken_bars(numbers, series, say("graph_title", steps=state.steps))
        return Panels([matrix_grid(state, numbers), bars], weights=(8, 5))
    moves: Figure = chain_plot(state, names) if state.view == "graph" else matrix_grid(state, names)
    return Panels([moves, history_plot(state, names, settled)], weights=(8, 7))


def scene(state: Settings) -> Scene:
    matrix, now = state.transitions.joint, distribution_at(state, state.steps)
    settled, classes = stationary(matrix), closed_classes(matrix)
    gap = None if settled is None else round(distance(now, settled), 14)
    values: Values = {
        "distribution": now,
        "stationary": settled,
        "reason": "several_closed_classes" if settled is None else None,
        "closed_classes": [[one + 1 for one in states] for states in classes],
        "period": None if settled is None else period(matrix, classes[0][0]),
        "distance": gap,
    }
    readouts = [say("update")]
    if settled is None:
        readouts.append(say("no_single", count=len(classes)))
    else:
        if len(matrix) <= len(ROLES):
            readouts += [say(key, shares=list(map(brief, p))) for key, p in (("now", now), ("settled", settled))]
        readouts.append(say("still_to_move", share=round(values["distance"], 4)))
        if values["period"] != 1:
            readouts.append(say("periodic", period=values["period"]))
    return Scene(picture(state, now, settled), values, readouts)


def has_just_settled(state: Settings, values: Values) -> bool:
    if state.transitions != EXAMPLES["mixing"] or state.start != 1 or not state.steps:
        return False
    return bool(values["distance"] < CLOSE <= distance(distribution_at(state, state.steps - 1), values["stationary"]))


def is_designed(state: Settings, values: Values) -> bool:
    settled = values["stationary"]
    return settled is not None and len(settled) == len(PAIR) and bool(np.allclose(settled, [0.8, 0.2], rtol=1e-9))


LESSON = Lesson(
    "markov-chains",
    Settings,
    scene,
    challenges=(
        Challenge("mixing_time", has_just_settled, {"steps": "14"}),
        Challenge("design", is_designed, {"transitions": "9,1;4,6"}),
        Challenge(
            "swing",
            lambda state, values: values["period"] == 2 and np.count_nonzero(values["stationary"]) == 3,
            {"transitions": "0,1,0;1,0,1;0,1,0"},
        ),
    ),
    source=(after_steps, stationary, balance, closed_classes, period),
    playback=sweep(STEPS, 0.3),
    check=lambda state: check_moves(state.transitions),
)
