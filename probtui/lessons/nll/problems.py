"""Problems: Negative log-likelihood."""

import math
from random import Random

from probtui.math.information.underflow import (
    first_underflow,
    negative_log_likelihood,
)
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.phrase import say
from probtui.model.problem import Numeric, Pick


def total_loss(rng: Random) -> Numeric:
    probabilities = rng.sample([0.1, 0.2, 0.25, 0.4, 0.5, 0.8, 0.9], 3)
    loss = negative_log_likelihood(probabilities)
    return Numeric(
        {"probabilities": probabilities, "product": math.prod(probabilities)},
        loss,
        mistakes={
            "sign": -loss,
            "mean": loss / 3,
            "base_10": loss / math.log(10),
            "log_of_sum": -math.log(sum(probabilities)),
        },
    )


def first_zero(rng: Random) -> Numeric:
    precision, last_power = rng.choice([("float32", 45), ("float64", 323)])
    power = rng.randint(2, 6)
    p = float(f"1e-{power}")
    death = first_underflow(p, precision) or 0
    numbers = {"precision": precision, "p": p, "power": power, "last_power": last_power, "lost_power": last_power + 1}
    return Numeric(
        numbers,
        death,
        mistakes={"last_alive": death - 1, "one_digit": last_power + 1},
        exact=True,
        demo={"n": death, "p": p, "precision": precision},
    )


def which_loss(rng: Random) -> Pick:
    pairs = {"categorical": "cross_entropy", "gaussian": "squared", "laplace": "absolute"}
    model = rng.choice(list(pairs))
    return Pick({"model": say(model)}, pairs[model], [*pairs.values(), "zero_one"])


PROBLEMS = by_level(
    [
        total_loss,
        first_zero,
        which_loss,
        spot_the_false_claim(
            true=["same_best", "gradient_sum", "negative", "zero_ties"], false=["every_loss", "log_afterwards"]
        ),
    ],
    [],
    [],
)
