"""The control for a transition matrix: a table in which each row is a distribution of its own."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

from probtui.math.numerics.arrays import Array
from probtui.math.tables.markov import transition_matrix
from probtui.model.cell_controls import JointTable, Table
from probtui.model.controls import checked, tidy
from probtui.model.phrase import InputError, Phrase, say

NUDGE = 0.05


@dataclass(frozen=True)
class Moves(JointTable):
    """Weights with a row for the state that is left, and a column for the state that is entered."""

    @property
    def joint(self) -> Array:
        """What the cells show, and what an editor starts from."""
        return transition_matrix(self.weights)


@dataclass(frozen=True)
class Transitions(Table):
    # The stationary shares are products of up to seven ratios of weights, which must not overflow.
    SMALLEST: ClassVar[float] = 1e-15

    def valid(self, table: JointTable) -> JointTable:
        return Moves(**vars(super().valid(table)))

    def remark(self, value: JointTable) -> Phrase | None:
        """Counts are plainly weights; decimals may have been meant as probabilities."""
        for number, row in enumerate(value.weights, 1):
            if any(weight % 1 for weight in row) and not math.isclose(total := math.fsum(row), 1):
                return say("markov-chains:errors.rescaled", row=number, total=total)
        return None

    def asking_for(self, table: JointTable, row: int, column: int) -> tuple[str, Phrase]:
        return f"P({table.column_names[column]} | {table.row_names[row]})", say("screens:guide.move")

    def nudged(self, table: JointTable, row: int, column: int, steps: int) -> JointTable:
        moved = round(float(table.joint[row, column]) + steps * NUDGE, 12)
        return self.with_probability(table, row, column, min(max(moved, 0), 1))

    def with_probability(self, table: JointTable, row: int, column: int, probability: float) -> JointTable:
        """The rest of its row share what is left in their present proportions, or equally if they had nothing."""
        checked(self.name, probability, (0, 1))
        others = [weight * (at != column) for at, weight in enumerate(table.weights[row])]
        if not any(others):
            others = [float(at != column) for at in range(len(others))]
        shares = [tidy((1 - probability) * weight / math.fsum(others)) for weight in others]
        shares[column] = probability
        return self.valid(replace(table, weights=(*table.weights[:row], tuple(shares), *table.weights[row + 1 :])))


def check_moves(table: JointTable) -> None:
    rows, columns = table.shape
    if rows != columns:
        raise InputError("markov-chains:errors.not_square", rows=rows, columns=columns)
    if table.row_names != table.column_names:
        raise InputError("markov-chains:errors.other_names")
    for number, row in enumerate(table.weights, 1):
        if not any(row):
            raise InputError("markov-chains:errors.empty_row", row=number)
