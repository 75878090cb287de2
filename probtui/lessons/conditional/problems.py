"""Problems: Conditioning."""

from random import Random

from probtui.lessons.shared_table import (
    OTHER,
    draw_table,
    event_name,
    table_numbers,
)
from probtui.math.tables.joint import marginal_x, marginal_y
from probtui.model.cell_controls import JointTable
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def from_table(rng: Random) -> Numeric:
    table, given, row, column = draw_table(rng), rng.choice("xy"), rng.randrange(2), rng.randrange(3)
    joint, other = table.joint, OTHER[given]
    cell, place = float(joint[row, column]), {"x": column, "y": row}
    totals = {"x": float(marginal_x(joint)[column]), "y": float(marginal_y(joint)[row])}
    names = {"known": event_name(table, given, place[given]), "asked": event_name(table, other, place[other])}
    return Numeric(
        {**table_numbers(table), **names, "cell": cell, "evidence": totals[given]},
        cell / totals[given],
        mistakes={"joint": cell, "reversed": cell / totals[other], "marginal": totals[other]},
        demo={"table": table, "given": given, "at": place[given] + 1},
    )


def from_counts(rng: Random) -> Numeric:
    total, spam, linked = rng.choice([200, 400, 500]), rng.choice([40, 50, 60, 80]), rng.choice([40, 50, 80, 100])
    both = rng.choice([10, 20, 24, 30, 36])
    table = JointTable(((both, spam - both), (linked - both, total - spam - linked + both)))
    return Numeric(
        {"total": total, "spam": spam, "linked": linked, "both": both},
        both / linked,
        mistakes={"joint": both / total, "reversed": both / spam, "marginal": spam / total},
        demo={"table": table, "given": "x", "at": 1},
    )


def predict_scaling(rng: Random) -> Pick:
    at, factor = rng.randint(1, 5), rng.choice([2, 3, 10])
    return Pick({"at": at, "factor": factor}, "same", ["same", "scaled", "nothing", "sharper"], demo={"at": at})


PROBLEMS = by_level(
    [
        from_table,
        from_counts,
        predict_scaling,
        spot_the_false_claim(
            true=["sums_to_one", "no_smaller", "either_way", "undefined"], false=["symmetric", "sums_over_x"]
        ),
    ],
    [],
    [],
)
