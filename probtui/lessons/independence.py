"""Independence: the joint is the outer product of its marginals, and the residuals are what that leaves out."""

from random import Random

import numpy as np

from probtui.lessons.shared_table import (
    NARROW,
    PRESET,
    PRESETS,
    TABLE,
    cell_name,
    draw_table,
    table_grid,
    table_numbers,
)
from probtui.math.tables import (
    agree,
    blend,
    free_parameters,
    largest_cell,
    marginal_x,
    marginal_y,
    outer_product,
    residuals,
)
from probtui.model.cell_controls import JointTable
from probtui.model.controls import Number
from probtui.model.figures import Margin, Panels
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.problem import Numeric, Pick, spot_the_false_claim
from probtui.model.state import State

START = PRESETS["correlated"]
FAINTEST_SCALE = 0.02  # Smaller residuals than this do not get the strongest colour
MANY = 20

T = Number("t", 0, 0, 1, 0.05, symbol="t")
CONTROLS = (T, TABLE, PRESET)


def scene(state: State) -> Scene:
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
        title=say("blend_title", **numbers),
        about=say("about_blend", **numbers),
    )
    left_over = table_grid(
        table,
        gaps,
        diverging=True,
        full_scale=max(unblended.max(), FAINTEST_SCALE),
        bottom=Margin("∑", marginal_x(gaps).round(11), Role.PRIOR),
        title=say("residual_title"),
        about=say("about_residuals", **numbers),
    )
    picture = Panels([blended, left_over], "auto" if small else "across", (4, 3) if small else ())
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


def residual_at(rng: Random) -> Numeric:
    table, row, column = draw_table(rng), rng.randrange(2), rng.randrange(3)
    joint = table.joint
    p_x, p_y, gap = marginal_x(joint)[column], marginal_y(joint)[row], float(residuals(joint)[row, column])
    return Numeric(
        {**table_numbers(table), "x": column + 1, "y": row + 1, "cell": joint[row, column], "p_x": p_x, "p_y": p_y},
        gap,
        mistakes={"product": float(p_x * p_y), "sign": -gap, "uniform": float(joint[row, column] - 1 / joint.size)},
        demo={"table": table},
    )


def count_parameters(rng: Random) -> Numeric:
    values, variables = rng.randint(2, 10), rng.randint(3, 6)
    general, separate = free_parameters((values,) * variables)
    return Numeric(
        {"values": values, "variables": variables, "each": values - 1, "general": general},
        separate,
        mistakes={"general": general, "no_sums": values * variables, "one_sum": values * variables - 1},
        exact=True,
    )


def complete_table(rng: Random) -> Pick:
    (a, b), factor = rng.sample(range(1, 7), 2), rng.randint(2, 4)
    c, d = factor * a, factor * b
    if c == b:
        return complete_table(rng)  # A symmetric table would hide the difference between rows and columns
    numbers = {"a": a, "b": b, "c": c, "d": d, "factor": factor, "shifted": c + b - a, "padding": " " * (c < 10)}
    options = ["scaled", "shifted", "repeated", "any"]
    return Pick(numbers, "scaled", options, demo={"table": JointTable(((a, b), (c, d)))})


def is_own_product(state: State, values: Values) -> bool:
    joint = state.table.joint
    uneven = not agree(joint, joint[0]).all() and not agree(joint, joint[:, :1]).all()
    return bool(
        state.t == 0 and values["independent"] and joint.all() and uneven and state.table not in PRESETS.values()
    )


LESSON = Lesson(
    "independence",
    CONTROLS,
    scene,
    challenges=(
        Challenge(
            "erase",
            lambda state, values: values["independent"] and bool(residuals(state.table.joint).any()),
            {"t": "1"},
        ),
        Challenge("own_product", is_own_product, {"table": "1,2;3,6"}),
        Challenge("most_dependent", lambda state, values: values["max_residual"] > 0.25 - 1e-12, {"table": "1,0;0,1"}),
    ),
    problems={
        "residual_at": residual_at,
        "count_parameters": count_parameters,
        "complete_table": complete_table,
        "false_claim": spot_the_false_claim(
            true=["rows", "mutual", "marginals_suffice", "zero_cell"], false=["one_cell", "uniform"]
        ),
    },
    source=(outer_product, residuals, blend, free_parameters),
    facts=facts,
    playback=sweep(T, 0.15),
)
