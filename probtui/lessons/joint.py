"""The joint distribution: one cell for each pair of values, and how fast the cells multiply."""

from random import Random

import numpy as np

from probtui.lessons.shared_table import PRESET, PRESETS, TABLE, cell_name, draw_table, table_grid, table_numbers
from probtui.math.arrays import normalised
from probtui.math.tables import ROUNDING, agree, cell_count, largest_cell, probability_equal
from probtui.model.figures import BarList, BarSeries, Panels
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.problem import Numeric, spot_the_false_claim
from probtui.model.state import State

VARIABLES = range(2, 9)
MANY = 100
VOCABULARY = 50_000
START = PRESETS["correlated"]

CONTROLS = (TABLE, PRESET)


def scene(state: State) -> Scene:
    table = state.table
    joint, (rows, columns) = table.joint, table.shape
    row, column = largest_cell(joint)
    counts = [cell_count(columns, variables) for variables in VARIABLES]
    values = {
        "joint": joint,
        "total": float(joint.sum()),
        "cells": joint.size,
        "largest": float(joint[row, column]),
        "p_equal": None if table.x_values else probability_equal(joint),  # Named values need not match up
    }
    numbers = {
        **values,
        "rows": rows,
        "columns": columns,
        "cell": cell_name(table, row, column),
        "weight": table.weights[row][column],
        "weights": float(np.sum(table.weights)),
        "counts": counts,
        "many": MANY,
        "many_cells": cell_count(columns, MANY),
    }
    grid = table_grid(table, title=say("grid_title"), about=say("about_grid", **numbers))
    growth = BarList(
        [str(variables) for variables in VARIABLES],
        [BarSeries(say("growth_series", **numbers), counts, Role.CONTRAST)],
        heading="n",
        lit=0 if rows == columns else None,
        title=say("growth_title", **numbers),
        about=say("about_growth", **numbers),
    )
    lines = ["largest_here", "total_here", *["equal_here"] * (values["p_equal"] is not None), "many_here"]
    return Scene(Panels([grid, growth], weights=(3, 2)), values, [say(line, **numbers) for line in lines])


def facts() -> Values:
    return {
        "example": START.joint[2, 1],
        "swapped": START.joint[1, 2],
        "centre": START.joint[2, 2],
        "p_equal": probability_equal(START.joint),
        "vocabulary": VOCABULARY,
        "word_pairs": cell_count(VOCABULARY, 2),
    }


def missing_cell(rng: Random) -> Numeric:
    table, row, column = draw_table(rng), rng.randrange(2), rng.randrange(3)
    joint = table.joint
    others = np.delete(joint, 3 * row + column)
    return Numeric(
        {**table_numbers(table, (row, column)), "x": column + 1, "y": row + 1, "others": others, "known": others.sum()},
        float(joint[row, column]),
        mistakes={
            "row": float(1 - np.delete(joint[row], column).sum()),
            "column": float(1 - joint[1 - row, column]),
            "known": float(others.sum()),
        },
        demo={"table": table},
    )


def event_sum(rng: Random) -> Numeric:
    table, least = draw_table(rng), rng.choice([3, 4])
    joint = table.joint
    sums = np.add.outer([1, 2], [1, 2, 3])
    inside = sums >= least
    return Numeric(
        {**table_numbers(table), "least": least, "terms": joint[inside]},
        float(joint[inside].sum()),
        mistakes={
            "strict": float(joint[sums > least].sum()),
            "exactly": float(joint[sums == least].sum()),
            "counted": float(inside.mean()),
        },
        demo={"table": table},
    )


def count_cells(rng: Random) -> Numeric:
    values, variables = rng.choice([(2, rng.randint(5, 10)), (3, rng.randint(4, 5)), (rng.choice([4, 5, 6, 10]), 3)])
    return Numeric(
        {"values": values, "variables": variables},
        cell_count(values, variables),
        mistakes={"added": values * variables, "swapped": cell_count(variables, values)},
        exact=True,
    )


def centre_is_squeezed(state: State, values: Values) -> bool:
    table = state.table
    untouched = table.shape == START.shape and table.weights[2][2] == START.weights[2][2]
    return bool(untouched and table.joint[2, 2] <= 0.1 + ROUNDING)


def coins_are_glued(state: State, values: Values) -> bool:
    return state.table.shape == (2, 2) and bool(agree(values["joint"], np.eye(2) / 2).all())


LESSON = Lesson(
    "joint",
    CONTROLS,
    scene,
    challenges=(
        Challenge("squeeze", centre_is_squeezed, {"table": "20,5,2,1,0;4,10,5,2,1;1,6,11,5,1;1,3,5,9,4;0,1,2,3,9"}),
        Challenge("never_equal", lambda state, values: values["p_equal"] == 0, {"table": "0,1;1,0"}),
        Challenge("glued_coins", coins_are_glued, {"table": "1,0;0,1"}),
    ),
    problems={
        "missing_cell": missing_cell,
        "event_sum": event_sum,
        "count_cells": count_cells,
        "false_claim": spot_the_false_claim(
            true=["all_cells", "everything", "zero_cell", "multiplies"], false=["each_row", "symmetric"]
        ),
    },
    source=(normalised, probability_equal, cell_count),
    facts=facts,
)
