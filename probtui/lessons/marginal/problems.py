"""Problems: Marginals."""

from random import Random

from probtui.lessons.shared_table import (
    OTHER,
    draw_table,
    table_numbers,
)
from probtui.math.tables.joint import marginal_x, marginal_y
from probtui.model.cell_controls import JointTable
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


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


PROBLEMS = by_level(
    [
        add_up,
        fourth_cell,
        rebuild,
        spot_the_false_claim(
            true=["sums_to_one", "no_smaller", "many_joints", "integral"], false=["keeps_y", "same_peak"]
        ),
    ],
    [],
    [],
)
