"""The joint table that the lessons on two variables share."""

from typing import Any

from numpy.typing import ArrayLike

from probtui.model.cell_controls import JointTable, Table
from probtui.model.controls import Choice
from probtui.model.figures import Grid

PRESETS = {
    "correlated": JointTable(((9, 5, 2, 1, 0), (4, 10, 5, 2, 1), (1, 6, 11, 5, 1), (1, 3, 5, 9, 4), (0, 1, 2, 3, 9))),
    "independent": JointTable(tuple(tuple(row * column for column in (1, 2, 4, 2, 1)) for row in (1, 3, 3, 2, 1))),
    "uniform": JointTable(((4,) * 5,) * 5),
}
TABLE = Table("table", PRESETS["correlated"], shared=True)
PRESET = Choice(
    "preset",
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
    return Grid(shown, table.row_names, table.column_names, table.y_name, table.x_name, **{"edits": edits, **details})
