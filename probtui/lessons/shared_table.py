"""The joint table that the lessons on two variables share."""

from random import Random
from typing import Any

from numpy.typing import ArrayLike

from probtui.lessons.random_shares import split_total
from probtui.model.cell_controls import JointTable, Table
from probtui.model.controls import Choice
from probtui.model.figures import Grid
from probtui.model.phrase import excerpt, say

OTHER = {"x": "y", "y": "x"}
LONGEST_NAME = 9
NARROW = 5  # A grid of up to this many columns has room for a side margin in half the screen

PRESETS = {
    "correlated": JointTable(((9, 5, 2, 1, 0), (4, 10, 5, 2, 1), (1, 6, 11, 5, 1), (1, 3, 5, 9, 4), (0, 1, 2, 3, 9))),
    "independent": JointTable(tuple(tuple(row * column for column in (1, 2, 4, 2, 1)) for row in (1, 3, 3, 2, 1))),
    "uniform": JointTable(((4,) * 5,) * 5),
}
TABLE = Table(PRESETS["correlated"], shared=True)
PRESET = Choice(
    "correlated",
    tuple(PRESETS),
    sets={name: {"table": table} for name, table in PRESETS.items()},
    preset=True,
    shared=True,
)


def table_grid(table: JointTable, cells: ArrayLike | None = None, **details: Any) -> Grid:
    """The editable joint table, or other cells under its row and column names."""
    edits = ("table",) if cells is None else ()
    shown = table.joint if cells is None else cells
    titles = variable_title(table, "y"), variable_title(table, "x")
    return Grid(shown, table.row_names, table.column_names, *titles, **{"edits": edits, **details})


def variable_title(table: JointTable, variable: str) -> str:
    """`X`, or `X: island`, which ties a user's name to the letter in the formulas."""
    letter, name = variable.upper(), table.x_name if variable == "x" else table.y_name
    return letter if name == letter else f"{letter}: {name}"


def value_names(table: JointTable, variable: str) -> tuple[str, ...]:
    return table.column_names if variable == "x" else table.row_names


def event_name(table: JointTable, variable: str, index: int) -> str:
    """`X=2` or `X=Biscoe`, short enough for a formula."""
    return f"{variable.upper()}={excerpt(value_names(table, variable)[index], LONGEST_NAME)}"


def cell_name(table: JointTable, row: int, column: int) -> str:
    return f"{event_name(table, 'x', column)}, {event_name(table, 'y', row)}"


def draw_table(rng: Random) -> JointTable:
    """Two rows and three columns of whole percentages, none of them 0."""
    weights = split_total(rng, 100, 6, unit=rng.choice([2, 5]))
    return JointTable((weights[:3], weights[3:]))


def table_numbers(table: JointTable, hidden: tuple[int, int] | None = None) -> dict[str, Any]:
    """A drawn table for a question: its `cells`, and the `table` as it is printed."""
    cells = table.joint.tolist()
    printed = {
        f"y{row + 1}x{column + 1}": "   ?" if (row, column) == hidden else cell
        for row, line in enumerate(cells)
        for column, cell in enumerate(line)
    }
    return {"cells": cells, "table": say("tables:printed", **printed)}
