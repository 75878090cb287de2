"""Independence: the joint is the outer product of its marginals, and the gaps are what that leaves out."""

import numpy as np

from probtui.lessons.shared_table import (
    NARROW,
    PRESET,
    PRESETS,
    TABLE,
    cell_name,
    table_grid,
)
from probtui.math.tables.joint import (
    agree,
    blend,
    free_parameters,
    largest_cell,
    marginal_x,
    marginal_y,
    outer_product,
    residuals,
)
from probtui.model.controls import Number
from probtui.model.figures import Margin, Panels
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.state import State

START = PRESETS["correlated"]
FAINTEST_SCALE = 0.02  # Smaller residuals than this do not get the strongest colour
MANY = 20

T = Number(0, 0, 1, 0.05, symbol="t")


class Settings(State):
    t = T
    table = TABLE
    preset = PRESET


def scene(state: Settings) -> Scene:
    table = state.table
    joint = blend(table.joint, state.t)
    p_x, p_y, gaps = marginal_x(joint), marginal_y(joint), residuals(joint)
    parameters = free_parameters(table.shape)
    values = {
        "max_residual": float(np.abs(gaps).max()),
        "independent": not gaps.any(),
        "p_x": p_x,
        "p_y": p_y,
        "parameters_joint": parameters[0],
        "parameters_independent": parameters[1],
        "joint": joint,
        "residuals": gaps,
    }
    # The worked cell and the colours are those of t = 0, so that they hold still while t moves.
    unblended = np.abs(residuals(table.joint))
    row, column = largest_cell(unblended)
    numbers = {
        **values,
        "t": state.t,
        "cell": cell_name(table, row, column),
        "both": joint[row, column],
        "x": p_x[column],
        "y": p_y[row],
        "gap": gaps[row, column],
    }
    small = max(table.shape) <= NARROW
    blended = table_grid(
        table,
        joint,
        edits=("table",),
        full_scale=max(table.joint.max(), outer_product(table.joint).max()),
        bottom=Margin("P(x)", p_x),
        side=Margin("P(y)", p_y) if table.shape[1] <= NARROW else None,
        name="table",
        title=say("blend_title", **numbers),
        about=say("about_blend", **numbers),
    )
    left_over = table_grid(
        table,
        gaps,
        diverging=True,
        full_scale=max(unblended.max(), FAINTEST_SCALE),
        bottom=Margin("∑", marginal_x(gaps).round(11), Role.PRIOR),
        name="gaps",
        title=say("residual_title"),
        about=say("about_residuals", **numbers),
    )
    picture = Panels([blended, left_over], "auto" if small else "across", (41, 39), (4, 3))
    verdict = "independent_here" if values["independent"] else "dependent_here"
    return Scene(picture, values, [say(line, **numbers) for line in ("residual_here", verdict, "parameters_here")])


def facts() -> Values:
    joint = START.joint
    square, many = free_parameters(START.shape), free_parameters((START.shape[0],) * MANY)
    return {
        "general": square[0],
        "separate": square[1],
        "many": MANY,
        "many_general": float(many[0]),
        "many_separate": many[1],
        "lucky": joint[2, 1],
        "lucky_x": marginal_x(joint)[1],
        "lucky_y": marginal_y(joint)[2],
    }


def gaps_are_cut_to_a_fifth(state: Settings, values: Values) -> bool:
    whole = np.abs(residuals(state.table.joint)).max()
    return bool(whole > 0 and np.isclose(values["max_residual"], whole / 5, rtol=1e-6, atol=0))


def is_own_product(state: Settings, values: Values) -> bool:
    joint = state.table.joint
    uneven = not agree(joint, joint[0]).all() and not agree(joint, joint[:, :1]).all()
    return bool(
        state.t == 0 and values["independent"] and joint.all() and uneven and state.table not in PRESETS.values()
    )


LESSON = Lesson(
    "independence",
    Settings,
    scene,
    challenges=(
        Challenge("erase", gaps_are_cut_to_a_fifth, {"t": "0.8"}),
        Challenge("own_product", is_own_product, {"table": "1,2;3,6"}),
        Challenge("most_dependent", lambda state, values: values["max_residual"] > 0.25 - 1e-12, {"table": "1,0;0,1"}),
    ),
    source=(outer_product, residuals, blend, free_parameters),
    facts=facts,
    playback=sweep(T, 0.15),
)
