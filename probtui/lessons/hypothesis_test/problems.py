"""Problems: Hypothesis tests."""

import math
from random import Random

from probtui.math.uncertainty.permutation_test import (
    p_value,
)
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def from_shuffles(rng: Random) -> Numeric:
    shuffles, above, below = rng.choice([49, 99, 199, 499]), rng.randint(1, 6), rng.randint(1, 6)
    count = above + below
    return Numeric(
        {"shuffles": shuffles, "above": above, "below": below, "gap": rng.choice([0.8, 1.2, 2.5])},
        p_value(count, shuffles),
        mistakes={"forgot_real": count / shuffles, "one_side": p_value(above, shuffles)},
    )


def every_split(rng: Random) -> Numeric:
    n = rng.choice([2, 3, 4, 5])
    scores, splits = sorted(rng.sample(range(1, 30), 2 * n)), math.comb(2 * n, n)
    return Numeric(
        {"a": scores[:n], "b": scores[n:], "n": n, "total": 2 * n, "splits": splits},
        2 / splits,
        mistakes={"one_side": 1 / splits, "zero": 0},
        demo={"n": n, "effect": 10},
    )


def meaning(rng: Random) -> Pick:
    p = rng.choice([0.01, 0.02, 0.03, 0.04])
    return Pick({"p": p, "rest": 1 - p}, "given_null", ["given_null", "null_true", "replicates", "large"])


PROBLEMS = by_level(
    [
        from_shuffles,
        every_split,
        meaning,
        spot_the_false_claim(
            true=["uniform", "tiny_effect", "never_zero", "anova"], false=["proves_null", "best_of_twenty"]
        ),
    ],
    [],
    [],
)
