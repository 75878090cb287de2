"""Problems: Independence."""

from random import Random

from probtui.lessons.shared_table import (
    draw_table,
    table_numbers,
)
from probtui.math.tables.joint import (
    free_parameters,
    marginal_x,
    marginal_y,
    residuals,
)
from probtui.model.cell_controls import JointTable
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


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


PROBLEMS = by_level(
    [
        residual_at,
        count_parameters,
        complete_table,
        spot_the_false_claim(true=["rows", "mutual", "marginals_suffice", "zero_cell"], false=["one_cell", "uniform"]),
    ],
    [],
    [],
)
