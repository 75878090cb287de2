"""Problems: Confidence intervals."""

from random import Random

from probtui.math.moments.summaries import standard_error
from probtui.math.uncertainty.mean_intervals import critical_t
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def margin(rng: Random) -> Numeric:
    level, n, s = rng.choice([0.9, 0.95, 0.99]), rng.choice([4, 9, 16, 25]), rng.choice([3, 6, 10, 12, 20])
    t = round(critical_t(level, n), 3)
    error = standard_error(s, n)
    return Numeric(
        {"level": level, "n": n, "s": s, "t": t},
        t * error,
        mistakes={"one_draw": t * s, "no_root": t * s / n, "no_t": error, "whole_width": 2 * t * error},
        demo={"level": level, "n": n},
    )


def all_cover(rng: Random) -> Numeric:
    level, count = rng.choice([0.8, 0.9, 0.95]), rng.choice([2, 3, 4, 5, 10])
    return Numeric(
        {"level": level, "count": count},
        level**count,
        mistakes={"just_one": level, "some_miss": 1 - level**count},
        demo={"level": level, "repeats": count},
    )


def meaning(rng: Random) -> Pick:
    level, centre, half = rng.choice([0.9, 0.95, 0.99]), rng.randint(160, 180), rng.randint(2, 6)
    numbers = {"level": level, "low": centre - half, "high": centre + half}
    return Pick(numbers, "procedure", ["procedure", "this_one", "people", "next_mean"], demo={"level": level})


PROBLEMS = by_level(
    [
        margin,
        all_cover,
        meaning,
        spot_the_false_claim(
            true=["wider", "random_ends", "root_n", "bias"], false=["n_raises_coverage", "exactly_five"]
        ),
    ],
    [],
    [],
)
