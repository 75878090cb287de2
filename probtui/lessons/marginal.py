"""Marginals: add up along one variable, and the other's distribution is left in the margin."""

from dataclasses import replace
from random import Random

import numpy as np

from probtui.lessons.shared_table import (
    OTHER,
    PRESET,
    PRESETS,
    TABLE,
    draw_table,
    event_name,
    table_grid,
    table_numbers,
)
from probtui.math.arrays import Array
from probtui.math.tables import agree, largest_cell, marginal_x, marginal_y
from probtui.model.cell_controls import JointTable
from probtui.model.controls import Choice
from probtui.model.figures import Margin
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.problem import Numeric, Pick, spot_the_false_claim
from probtui.model.state import State

START = PRESETS["correlated"].joint
MOST_TERMS = 5

CONTROLS = (Choice("axis", "y", ("y", "x")), TABLE, PRESET)


def scene(state: State) -> Scene:
    table, kept = state.table, OTHER[state.axis]
    joint = table.joint
    sums = {"x": marginal_x(joint), "y": marginal_y(joint)}
    values = {"p_x": sums["x"], "p_y": sums["y"], "total": float(sums[kept].sum())}
    _, tallest = largest_cell(sums[kept][np.newaxis])
    terms = list(joint[:, tallest] if kept == "x" else joint[tallest])
    numbers = {
        **values,
        "kept": kept,
        "event": event_name(table, kept, tallest),
        "terms": terms if len(terms) <= MOST_TERMS else [*terms[:2], "…", terms[-1]],
        "sum": sums[kept][tallest],
        "cells": joint.size,
        "left": sums[kept].size,
    }
    margins = {name: Margin(f"P({name})", sums[name], Role.ESTIMATE if name == kept else Role.PRIOR) for name in sums}
    grid = table_grid(
        table, bottom=margins["x"], side=margins["y"], title=say(f"title_{kept}"), about=say("about", **numbers)
    )
    if kept == "x" and not table.x_values:  # Names need all the width of their columns
        grid = replace(grid, columns=[f"{name}↓" for name in table.column_names])
    elif kept == "y":
        grid = replace(grid, rows=[f"{name}→" for name in table.row_names])
    return Scene(grid, values, [say(line, **numbers) for line in (f"rule_{kept}", "sum_here", "total_here")])


def facts() -> Values:
    return {"column": START[:, 1], "column_sum": marginal_x(START)[1]}


def add_up(rng: Random) -> Numeric:
    table, kept, index = draw_table(rng), rng.choice("xy"), rng.randrange(2)
    joint = table.joint if kept == "x" else table.joint.T
    terms = joint[:, index]
    return Numeric(
        {
            **table_numbers(table),
            "variable": kept.upper(),
            "other": OTHER[kept].upper(),
            "at": index + 1,
            "terms": terms,
        },
        float(marginal_x(joint)[index]),
        mistakes={"wrong_way": float(marginal_y(joint)[index]), "averaged": float(terms.mean())},
        demo={"table": table, "axis": OTHER[kept]},
    )


def fourth_cell(rng: Random) -> Numeric:
    both, only_late, only_rain = (5 * rng.randint(1, 5) for _ in range(3))
    table = JointTable(((both, only_late), (only_rain, 100 - both - only_late - only_rain)))
    joint = table.joint
    rain, late = float(marginal_x(joint)[0]), float(marginal_y(joint)[0])
    return Numeric(
        {"rain": rain, "late": late, "both": joint[0, 0], "only_late": joint[0, 1], "dry": 1 - rain},
        float(joint[1, 1]),
        mistakes={"multiplied": (1 - rain) * (1 - late), "twice": 1 - rain - late, "not_both": float(1 - joint[0, 0])},
        demo={"table": table},
    )


def rebuild(rng: Random) -> Pick:
    small, large = rng.choice([0.2, 0.3, 0.4]), rng.choice([0.5, 0.6])
    numbers = {"small": small, "large": large, "product": small * large}
    return Pick(numbers, "unknown", ["unknown", "product", "smaller", "larger"])


def is_flat(marginal: Array) -> bool:
    return bool(agree(marginal, marginal[0]).all())


def is_twin(state: State, values: Values) -> bool:
    joint = state.table.joint
    if joint.shape != START.shape or agree(joint, START).all():
        return False
    return bool(agree(values["p_x"], marginal_x(START)).all() and agree(values["p_y"], marginal_y(START)).all())


def peak_is_in_lightest_column(state: State, values: Values) -> bool:
    peaks, p_x = state.table.joint.max(axis=0), values["p_x"]
    column = int(peaks.argmax())
    return bool(peaks[column] > np.delete(peaks, column).max() and p_x[column] < np.delete(p_x, column).min() - 1e-12)


LESSON = Lesson(
    "marginal",
    CONTROLS,
    scene,
    challenges=(
        Challenge(
            "one_flat",
            lambda state, values: is_flat(values["p_x"]) and not is_flat(values["p_y"]),
            {"table": "1,1;3,3"},
        ),
        Challenge("twin", is_twin, {"table": "10,4,2,1,0;3,11,5,2,1;1,6,11,5,1;1,3,5,9,4;0,1,2,3,9"}),
        Challenge("lonely_peak", peak_is_in_lightest_column, {"table": "4,3;0,3"}),
    ),
    problems={
        "add_up": add_up,
        "fourth_cell": fourth_cell,
        "rebuild": rebuild,
        "false_claim": spot_the_false_claim(
            true=["sums_to_one", "no_smaller", "many_joints", "integral"], false=["keeps_y", "same_peak"]
        ),
    },
    source=(marginal_x, marginal_y),
    facts=facts,
)
