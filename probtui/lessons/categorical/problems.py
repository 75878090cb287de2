"""Problems: Categorical and softmax."""

import math
from random import Random

import numpy as np

from probtui.math.information.softmax import softmax
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def class_probability(rng: Random) -> Numeric:
    temperature, target = rng.choice([0.5, 2]), rng.randint(1, 3)
    scaled = rng.sample([0, 1, 2, 3], 3)
    logits, weights = tuple(temperature * float(z) for z in scaled), np.exp(scaled)
    working = {"scaled": scaled, "weights": weights, "weight": weights[target - 1]}
    return Numeric(
        {"logits": logits, "temperature": temperature, "target": target, **working},
        float(softmax(scaled)[target - 1]),
        mistakes={
            "no_exp": scaled[target - 1] / sum(scaled),
            "no_temperature": float(softmax(logits)[target - 1]),
            "multiplied": float(softmax(logits, 1 / temperature)[target - 1]),
        },
        demo={"logits": logits, "temperature": temperature, "target": target},
    )


def target_loss(rng: Random) -> Numeric:
    first, second, target = rng.randint(1, 5), rng.randint(1, 4), rng.randint(1, 3)
    shares = (first / 10, second / 10, (10 - first - second) / 10)
    p = shares[target - 1]
    return Numeric(
        {"shares": shares, "target": target, "p": p},
        -math.log(p),
        mistakes={"sign": math.log(p), "base_ten": -math.log10(p), "all_classes": -float(np.log(shares).sum())},
        demo={"logits": tuple(round(math.log(share), 5) for share in shares), "target": target},
    )


def predict_shift(rng: Random) -> Pick:
    logits = tuple(map(float, rng.sample(range(-2, 4), 3)))
    options = ["unchanged", "flatter", "sharper", "all_rise"]
    return Pick({"logits": logits, "shift": rng.choice([5, 10, 100])}, "unchanged", options, demo={"logits": logits})


PROBLEMS = by_level(
    [
        class_probability,
        target_loss,
        predict_shift,
        spot_the_false_claim(
            true=["freedom", "bernoulli", "negative_logit", "hot_is_uniform"], false=["reorders", "loss_below_one"]
        ),
    ],
    [],
    [],
)
