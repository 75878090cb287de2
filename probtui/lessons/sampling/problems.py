"""Problems: Sampling."""

from random import Random

import numpy as np

from probtui.math.distributions import Exponential
from probtui.math.sampling.methods import pick
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric


def samples_needed(rng: Random) -> Numeric:
    n, factor, target = rng.choice([25, 50, 100, 400]), rng.choice([2, 3, 4, 5, 10]), rng.choice([0.01, 0.02, 0.05])
    return Numeric(
        {"n": n, "factor": factor, "now": round(target * factor, 2), "target": target},
        n * factor**2,
        mistakes={"in_proportion": n * factor, "extra": n * factor**2 - n},
        exact=True,
    )


def draw_a_wait(rng: Random) -> Numeric:
    u, wait = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]), Exponential()
    return Numeric(
        {"u": u, "rest": 1 - u},
        float(wait.quantile(u)),
        mistakes={"forwards": float(wait.cdf(u)), "other_tail": float(wait.quantile(1 - u))},
        demo={"shape": "exponential", "u": u},
    )


def draw_from_a_table(rng: Random) -> Numeric:
    percents = rng.sample([5, 10, 20, 25, 40], 5)
    totals, position = np.cumsum(percents), rng.randint(1, 3)
    percent = int(totals[position]) - rng.choice([0, 2, 3])  # Whole numbers keep a tie exact.
    x = pick(percents, percent) + 1
    table = {f"p{value}": share / 100 for value, share in enumerate(percents, 1)}
    return Numeric({**table, "u": percent / 100, "cdf": totals / 100}, x, {"early": x - 1, "late": x + 1}, exact=True)


PROBLEMS = by_level(
    [
        samples_needed,
        draw_a_wait,
        draw_from_a_table,
        spot_the_false_claim(
            true=["steep", "fresh_sample", "minibatch", "formula"], false=["every_draw", "narrower", "density_inverse"]
        ),
    ],
    [],
    [],
)
