"""Problems: MCMC."""

from random import Random

from probtui.math.sampling.methods import (
    acceptance_probability,
)
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def move_downhill(rng: Random) -> Numeric:
    old = rng.choice([4, 5, 8, 10, 20])
    new = rng.randint(1, old - 1)
    return Numeric(
        {"old": old, "new": new},
        acceptance_probability(old, new),
        mistakes={"upside_down": 1, "greedy": 0, "share": new / (old + new)},
    )


def darts_kept(rng: Random) -> Numeric:
    width, ceiling, area = rng.choice([4, 5, 10]), rng.choice([2, 4, 5]), rng.choice([1.5, 2, 3])
    n = rng.choice([400, 1000, 2000])
    kept = n * area / (width * ceiling)
    return Numeric(
        {"width": width, "ceiling": ceiling, "area": area, "n": n},
        kept,
        mistakes={"rejected": n - kept, "no_height": kept * ceiling, "rate": kept / n},
    )


def predict_step(rng: Random) -> Pick:
    step = rng.choice([0.05, 0.1, 30, 50])
    options = ["creeps", "sticks", "ideal", "new_target"]
    return Pick({"step": step}, "creeps" if step < 1 else "sticks", options, demo={"step": step})


PROBLEMS = by_level(
    [
        move_downhill,
        darts_kept,
        predict_step,
        spot_the_false_claim(
            true=["scaled", "dependent", "uphill", "darts_independent"], false=["drop_repeats", "high_rate"]
        ),
    ],
    [],
    [],
)
