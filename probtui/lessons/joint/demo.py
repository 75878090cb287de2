"""The joint distribution: one cell for each pair of values, and how fast the cells multiply."""

import numpy as np

from probtui.lessons.shared_table import PRESET, PRESETS, TABLE, cell_name, table_grid
from probtui.math.numerics.arrays import normalised
from probtui.math.tables.joint import ROUNDING, agree, cell_count, largest_cell, probability_equal
from probtui.model.figures import BarList, BarSeries, Panels
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.state import State

VARIABLES = range(2, 9)
MANY = 100
VOCABULARY = 50_000
START = PRESETS["correlated"]


class Settings(State):
    table = TABLE
    preset = PRESET


def scene(state: Settings) -> Scene:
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
    grid = table_grid(table, name="table", title=say("grid_title"), about=say("about_grid", **numbers))
    growth = BarList(
        [str(variables) for variables in VARIABLES],
        [BarSeries(say("growth_series", **numbers), counts, Role.CONTRAST)],
        heading="n",
        name="growth",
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


def centre_is_squeezed(state: Settings, values: Values) -> bool:
    table = state.table
    untouched = table.shape == START.shape and table.weights[2][2] == START.weights[2][2]
    return bool(untouched and table.joint[2, 2] <= 0.1 + ROUNDING)


def coins_are_glued(state: Settings, values: Values) -> bool:
    return state.table.shape == (2, 2) and bool(agree(values["joint"], np.eye(2) / 2).all())


LESSON = Lesson(
    "joint",
    Settings,
    scene,
    challenges=(
        Challenge("squeeze", centre_is_squeezed, {"table": "20,5,2,1,0;4,10,5,2,1;1,6,11,5,1;1,3,5,9,4;0,1,2,3,9"}),
        Challenge("never_equal", lambda state, values: values["p_equal"] == 0, {"table": "0,1;1,0"}),
        Challenge("glued_coins", coins_are_glued, {"table": "1,0;0,1"}),
    ),
    source=(normalised, probability_equal, cell_count),
    facts=facts,
)
