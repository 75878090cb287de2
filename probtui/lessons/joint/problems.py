"""Problems: Joint distributions."""

from itertools import product
from random import Random

import numpy as np

from probtui.lessons.shared_table import draw_table, table_numbers
from probtui.math.tables.joint import cell_count
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Numeric, Pick, Symbolic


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


def count_cells(rng: Random) -> Numeric | None:
    values, variables = rng.randint(2, 10), rng.randint(3, 12)
    if cell_count(values, variables) > 10**9:  # Every digit must fit on a pocket calculator
        return None
    return Numeric(
        {"values": values, "variables": variables},
        cell_count(values, variables),
        mistakes={"added": values * variables, "swapped": cell_count(variables, values)},
        exact=True,
    )


def false_claim(rng: Random) -> Pick | None:
    table, values = draw_table(rng), rng.randint(2, 9)
    joint = table.joint
    row, column, greater = joint[0].sum(), joint[:, 1].sum(), np.triu(joint, 1).sum()
    return one_false(
        rng,
        {**table_numbers(table), "values": values},
        cell=(joint[1, 0], joint[0, 1]),
        row=(row, 1),
        greater=(greater, greater + joint.trace()),
        either=(row + column - joint[0, 1], row + column),
        size=(6 * values, 6 + values),
    )


def table_constant(rng: Random) -> Numeric:
    (a, b), (m, n) = rng.sample(range(2, 8), 2), rng.choice([(3, 2), (3, 3), (4, 2), (3, 4)])
    weights = {(x, y): a * x + b * y for y, x in product(range(1, n + 1), range(1, m + 1))}
    terms = [weight for (x, y), weight in weights.items() if x > y]
    total, ties = sum(weights.values()), sum(weight for (x, y), weight in weights.items() if x == y)
    first_row = sum(weights[x, 1] for x in range(1, m + 1))
    ranges = {"xs": list(range(1, m + 1)), "ys": list(range(1, n + 1))}
    return Numeric(
        {"a": a, "b": b, **ranges, "weights": list(weights.values()), "total": total, "terms": terms},
        sum(terms) / total,
        mistakes={"ties": (sum(terms) + ties) / total, "counted": len(terms) / (m * n), "no_constant": sum(terms)},
        steps={"constant": Numeric({}, 1 / total, {"total": total, "row": 1 / first_row, "even": 1 / (m * n)})},
    )


def meeting(rng: Random) -> Numeric | None:
    span, first, second = rng.choice([30, 40, 50, 60, 90]), rng.randrange(5, 26, 5), rng.randrange(5, 26, 5)
    if max(first, second) > span / 2:
        return None
    square, sides = span**2, {"first_side": span - first, "second_side": span - second}
    early, late = (side**2 / 2 for side in sides.values())
    missed = (early + late) / square
    return Numeric(
        {"span": span, "first": first, "second": second, "square": square, **sides, "early": early, "late": late},
        1 - missed,
        mistakes={"missed": missed, "one_corner": 1 - early / square, "edges": (first + second) / span},
        steps={
            "density": Numeric({}, 1 / square, {"one_variable": 1 / span, "area": square}),
            "early": Numeric({}, early, {"square": 2 * early, "wait": first**2 / 2}),
        },
    )


def coupled_units(rng: Random) -> Symbolic:
    (a, b), w = rng.sample(range(2, 7), 2), {"w": (1.0, 8.0)}
    both, single = f"exp(w-{a + b})", f"exp(-{a})+exp(-{b})"
    total = f"1+{single}+{both}"
    return Symbolic(
        {"a": a, "b": b},
        f"(1+{both})/({total})",
        {"only_ones": f"{both}/({total})", "no_constant": f"1+{both}", "zero": f"{both}/({single}+{both})"},
        symbols=w,
        steps={
            "total": Symbolic({}, total, {"zero": f"{single}+{both}", "inverse": f"1/({total})"}, symbols=w),
        },
    )


PROBLEMS = by_level([missing_cell, event_sum, count_cells, false_claim], [table_constant], [meeting, coupled_units])
