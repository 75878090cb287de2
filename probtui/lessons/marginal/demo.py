"""Marginals: add up along one variable, and the other's distribution is left in the margin."""

from dataclasses import replace

import numpy as np

from probtui.lessons.shared_table import (
    OTHER,
    PRESET,
    PRESETS,
    TABLE,
    event_name,
    table_grid,
)
from probtui.math.numerics.arrays import Array
from probtui.math.tables.joint import agree, largest_cell, marginal_x, marginal_y
from probtui.model.controls import Choice
from probtui.model.figures import Margin
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.state import State

START = PRESETS["correlated"].joint
MOST_TERMS = 5


class Settings(State):
    axis = Choice("y", ("y", "x"))
    table = TABLE
    preset = PRESET


def scene(state: Settings) -> Scene:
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


def is_flat(marginal: Array) -> bool:
    return bool(agree(marginal, marginal[0]).all())


def is_twin(state: Settings, values: Values) -> bool:
    joint = state.table.joint
    if joint.shape != START.shape or agree(joint, START).all():
        return False
    return bool(agree(values["p_x"], marginal_x(START)).all() and agree(values["p_y"], marginal_y(START)).all())


def peak_is_in_lightest_column(state: Settings, values: Values) -> bool:
    peaks, p_x = state.table.joint.max(axis=0), values["p_x"]
    column = int(peaks.argmax())
    return bool(peaks[column] > np.delete(peaks, column).max() and p_x[column] < np.delete(p_x, column).min() - 1e-12)


LESSON = Lesson(
    "marginal",
    Settings,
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
    source=(marginal_x, marginal_y),
)
