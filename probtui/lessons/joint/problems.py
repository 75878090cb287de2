"""Problems: Joint distributions."""

from random import Random

import numpy as np

from probtui.lessons.shared_table import draw_table, table_numbers
from probtui.math.tables.joint import cell_count
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric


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


PROBLEMS = by_level(
    [
        missing_cell,
        event_sum,
        count_cells,
        spot_the_false_claim(
            true=["all_cells", "everything", "zero_cell", "multiplies"], false=["each_row", "symmetric"]
        ),
    ],
    [],
    [],
)
