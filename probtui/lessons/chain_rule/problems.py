"""Problems: The chain rule."""

import math
from random import Random

from probtui.model.cell_controls import JointTable
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric


def three_draws(rng: Random) -> Numeric:
    total = rng.choice([6, 8, 9, 10, 12])
    red = rng.randint(3, total - 2)
    reds, totals = [red, red - 1, red - 2], [total, total - 1, total - 2]
    fractions = [f"{top}/{bottom}" for top, bottom in zip(reds, totals, strict=True)]
    return Numeric(
        {"total": total, "red": red, "fractions": fractions},
        math.prod(reds) / math.prod(totals),
        mistakes={
            "replaced": (red / total) ** 3,
            "same_total": math.prod(reds) / total**3,
            "last": reds[2] / totals[2],
        },
    )


def sentence_log(rng: Random) -> Numeric:
    steps = [rng.choice([0.1, 0.2, 0.25, 0.4, 0.5, 0.8]) for _ in range(3)]
    logs, product = [math.log(step) for step in steps], math.prod(steps)
    return Numeric(
        {"first": steps[0], "second": steps[1], "third": steps[2], "logs": logs, "product": product},
        sum(logs),
        mistakes={"no_log": product, "multiplied": math.prod(logs), "base_ten": math.log10(product)},
    )


def other_order(rng: Random) -> Numeric:
    p_x, p_y, forward = rng.choice([10, 20, 30, 40]), rng.choice([40, 50, 60]), rng.choice([0.2, 0.5, 0.6, 0.8, 0.9])
    both = round(p_x * forward)
    table = JointTable(((both, p_y - both), (p_x - both, 100 - p_x - p_y + both)))
    return Numeric(
        {"p_x": p_x / 100, "p_y": p_y / 100, "forward": forward, "both": both / 100},
        both / p_y,
        mistakes={"same": forward, "joint": both / 100, "upside_down": forward * p_y / p_x},
        demo={"table": table, "order": "yx"},
    )


PROBLEMS = by_level(
    [
        three_draws,
        sentence_log,
        other_order,
        spot_the_false_claim(true=["any_order", "never_rises", "logs_add", "bigram"], false=["assumes", "saves_room"]),
    ],
    [],
    [],
)
