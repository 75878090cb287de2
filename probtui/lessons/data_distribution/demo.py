"""Counting labelled points on a grid gives a model of the distribution that they came from."""

from functools import lru_cache

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.histograms import centres
from probtui.math.sampling.seeds import generator
from probtui.math.tables.joint import condition, marginal_x, marginal_y
from probtui.math.tables.labelled_data import (
    SHARES,
    WIDTH,
    commonest_label,
    count_cells,
    draw_points,
    error_rate,
    joint_density,
    of_label,
    true_joint,
)
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Seed, Whole
from probtui.model.figures import Plot
from probtui.model.layers import Bars, Cloud, Field, Layer, Line, Note, Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, Words, say
from probtui.model.state import State

# The plot is twelve units tall: the bars take the lower half, and each label a band of three above them.
TOP, BARS_TOP, BAND_FLOORS = 12, 5.9, (6, 9)
LABEL_ROLES = (Role.DATA, Role.CONTRAST)
MOST_DRAWN, COLUMNS = 1000, 66  # Counts are written if they fit in this many columns
WORKED_X = 5.3  # The readouts work through the column that holds it, where both labels occur

N = Whole(200, 10, 10_000, symbol="n", limits=(1, 100_000))


class Settings(State):
    bins = Whole(10, 1, 30, 1, limits=(1, 200))
    n = N
    label = Choice("all", ("all", "1", "2"))
    seed = Seed(default=41)  # A typical sample, whose training error is a little below its risk


points = lru_cache(maxsize=2)(draw_points)


def bands(state: Settings, edges: Array, counts: Array) -> list[Layer]:
    x, y = (part[:MOST_DRAWN] for part in points(state.n, state.seed))
    scatter = 0.05 + 1.9 * generator(state.seed, 1).random(len(x))
    layers: list[Layer] = []
    numbered = len(str(counts.max())) + 1 <= COLUMNS / state.bins
    for row, floor in enumerate(BAND_FLOORS):
        role = LABEL_ROLES[row] if state.label in ("all", str(row + 1)) else Role.PRIOR
        # Any stronger, and a terminal without colour would draw the cells as patterns over the points.
        chequer = np.zeros((TOP, state.bins))
        chequer[floor : floor + 3] = np.where((np.arange(state.bins) + row) % 2, 0.02, 0.1)
        layers.append(Field(chequer, role=role))
        layers.append(Cloud(x[y == row + 1], floor + scatter[y == row + 1], role=role))
        if numbered:
            cells = zip(centres(edges), counts[row], strict=True)
            layers += [Note(middle, floor + 2.5, str(count), role=role) for middle, count in cells]
    return layers


def histogram(
    state: Settings, edges: Array, shares: Array | None, column: int
) -> tuple[list[Layer], dict[float, Words]]:
    """The bars under the true curve, both as probability per column, and the ticks for their scale."""
    width, middles, along = WIDTH / state.bins, centres(edges), np.linspace(0, WIDTH, 121)
    curve = width * of_label(joint_density(along), state.label)
    tallest = max(0.3 * width, 0 if shares is None else shares.max())
    scale, tick = BARS_TOP / tallest, min(float(f"{0.7 * tallest:.1g}"), 1)
    layers: list[Layer] = [Line(along, scale * curve, role=Role.TRUTH, label=say("truth"))]
    if shares is not None:
        name = "P(x)" if state.label == "all" else f"P(x|y={state.label})"
        worked = say("column", low=edges[column], high=edges[column + 1])
        layers += [
            Bars(middles, scale * shares, width, role=Role.ESTIMATE, label=name),
            Bars(middles[column], scale * shares[column], width, role=Role.FOCUS, label=worked, name="example"),
        ]
    return layers, {0: "0", scale * tick: f"{tick:g}"}


def worked_example(counts: Array, row: int, column: int) -> list[Phrase]:
    """One cell's joint, marginal and conditional probabilities, as counts over totals."""
    count, total, n = counts[row, column], counts[row].sum(), counts.sum()
    cell = {"y": row + 1, "n": n, "count": count, "total": total}
    return [
        say("joint_here", p=count / n, **cell),
        say("marginal_here", counts=counts[:, column], p=counts[:, column].sum() / n, **cell),
        say("conditional_here", p=count / total, **cell) if total else say("no_points", **cell),
    ]


def scene(state: Settings) -> Scene:
    edges = np.linspace(0, WIDTH, state.bins + 1)
    counts, truth = count_cells(*points(state.n, state.seed), edges), true_joint(edges)
    joint, guesses = counts / state.n, commonest_label(counts)
    row, column = int(state.label == "2"), int(WORKED_X / WIDTH * state.bins)
    conditional = condition(counts[row])
    shares = marginal_x(joint) if state.label == "all" else conditional
    values = {
        "counts": counts,
        "edges": edges,
        "joint": joint,
        "p_x": marginal_x(joint),
        "p_y": marginal_y(joint),
        "p_x_given_y": None if state.label == "all" else conditional,
        "largest_gap": None if shares is None else float(np.abs(shares - of_label(truth, state.label)).max()),
        "training_error": error_rate(joint, guesses),
        "risk": error_rate(truth, guesses),
    }
    layers, ticks = histogram(state, edges, shares, column)
    ticks |= {floor + 1.5: f"y={label}" for label, floor in enumerate(BAND_FLOORS, 1)}
    about = say("about", n=state.n, bins=state.bins, first=counts[0], second=counts[1])
    title = say("first_points", drawn=MOST_DRAWN) if state.n > MOST_DRAWN else say("points")
    layers += bands(state, edges, counts)
    plot = Plot(Axis(0, WIDTH, "x"), Axis(0, TOP, ticks=ticks), layers, title=title, about=about, name="fish")
    return Scene(plot, values, [*worked_example(counts, row, column), say("errors", **values)])


def facts() -> Values:
    fine = true_joint(np.linspace(0, WIDTH, 2001))
    return {"least_risk": error_rate(fine, commonest_label(fine)), "rarer_share": SHARES[1]}


LESSON = Lesson(
    "data-distribution",
    Settings,
    scene,
    challenges=(
        Challenge(
            "portrait",
            lambda state, values: state.label == "2" and state.bins == 20 and (values["largest_gap"] or 1) < 0.015,
            {"bins": "20", "label": "2", "n": "10000"},
        ),
        Challenge(
            "too_coarse",
            lambda state, values: state.n >= 5000 and state.bins >= 5 and values["risk"] > 0.16,
            {"bins": "6", "n": "5000"},
        ),
        Challenge(
            "overfit",
            lambda state, values: values["training_error"] == 0 and values["risk"] > 0.2 and state.n >= 15,
            {"bins": "30", "n": "15"},
        ),
    ),
    source=(count_cells, marginal_x, condition, commonest_label, error_rate),
    facts=facts,
    playback=sweep(N, 0.3),
)
