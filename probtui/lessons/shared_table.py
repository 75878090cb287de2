"""What the lessons on two variables share: the joint table, names for it in a story, and its continuous form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from probtui.lessons.random_shares import split_total
from probtui.math.numerics.arrays import floats
from probtui.math.tables.joint import marginal_x, marginal_y
from probtui.math.tables.smooth import Hill
from probtui.model.axis import Axis
from probtui.model.cell_controls import JointTable, Table
from probtui.model.controls import Choice
from probtui.model.figures import BarList, BarSeries, Grid, Margin, Plot
from probtui.model.layers import Field, Layer
from probtui.model.lesson import Values
from probtui.model.phrase import Phrase, Words, excerpt, say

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


@dataclass(frozen=True)
class Story:
    """Names for a guided step's table, which is nameless so that it can be shown in any language.

    All are keys of the lesson's labels, and lists of them are written with spaces between.
    """

    x_title: str
    columns: str
    y_title: str
    rows: str

    def grid(self, cells: ArrayLike, title: str, margins: str = "", **details: Any) -> Grid:
        """`margins` is "x", "y" or "xy". A learner who types a table of another shape gets numbers for names."""
        cells = floats(cells)
        sums: dict[str, Any] = {"bottom": Margin("P(x)", marginal_x(cells))} if "x" in margins else {}
        sums |= {"side": Margin("P(y)", marginal_y(cells))} if "y" in margins else {}
        rows, columns = map(_names, (self.rows, self.columns), cells.shape)
        titles = say(self.y_title), say(self.x_title)
        grid = Grid(cells, rows, columns, *titles, title=say(title), about=say(title), **sums | details)
        return replace(grid, about=_spoken_grid(grid))

    def facts(self, table: JointTable) -> Values:
        """Probabilities for the words to quote: each cell as `COLUMN_ROW`, and each total by its own name."""
        joint, columns, rows = table.joint, self.columns.split(), self.rows.split()
        if joint.shape != (len(rows), len(columns)):
            return {}
        totals = zip([*columns, *rows], [*marginal_x(joint), *marginal_y(joint)], strict=True)
        return {f"{columns[x]}_{rows[y]}": cell for (y, x), cell in np.ndenumerate(joint)} | dict(totals)


def _names(keys: str, count: int) -> list[Words]:
    names: list[Words] = [say(key) for key in keys.split()]
    return names if len(names) == count else [str(number) for number in range(1, count + 1)]


def _entries(names: Sequence[Words], values: ArrayLike, asked: Sequence[int]) -> list[Phrase]:
    pairs = enumerate(zip(names, floats(values).tolist(), strict=True))
    return [say("tables:entry", name=name, value="?" if at in asked else value) for at, (name, value) in pairs]


def _spoken_grid(grid: Grid) -> Phrase:
    """Every number on show, so that a step can be answered without the picture."""
    lines = [
        (name, _entries(grid.columns, cells, [column for at, column in grid.asked if at == row]))
        for row, (name, cells) in enumerate(zip(grid.rows, floats(grid.cells), strict=True))
    ]
    for margin, names in ((grid.bottom, grid.columns), (grid.side, grid.rows)):
        if margin:
            lines.append((margin.label, _entries(names, margin.values, list(margin.asked))))
    return _spoken(grid.title, lines)


def _spoken(title: Words, lines: Sequence[tuple[Words, list[Phrase]]]) -> Phrase:
    return say("tables:spoken", title=title, lines=[say("tables:line", name=name, entries=x) for name, x in lines])


def spoken_bars(names: Sequence[Words], series: Sequence[BarSeries], title: Words, **details: Any) -> BarList:
    """Bars whose sentence reads out every number on show."""
    lines = [(one.label, _entries(names, one.values, list(one.asked))) for one in series]
    return BarList(names, series, title=title, about=_spoken(title, lines), **details)


def hill_plot(hill: Hill, x: Axis, y: Axis, *layers: Layer) -> Plot:
    """A joint density from above, with the lesson's `hill_title` and `about_hill`."""
    heights = hill.density(x.grid(121), y.grid(61)[:, np.newaxis])
    return Plot(x, y, [Field(heights / heights.max()), *layers], title=say("hill_title"), about=say("about_hill"))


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
