"""Problems: Classifiers."""

from random import Random

import numpy as np

from probtui.lessons.classifier.demo import NAMES, WEIGHTS
from probtui.math.information.classification import (
    class_logits,
    features_of,
)
from probtui.math.information.softmax import softmax
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def predict_class(rng: Random) -> Numeric:
    x, k = [rng.choice([-1, 1, 2]) for _ in range(2)], rng.randrange(3)
    rows = [[rng.randint(-1, 1), rng.randint(-1, 1), rng.randint(-1, 2)] for _ in NAMES]
    weights, phi = np.array(rows, dtype=float), features_of(x, quadratic=False)
    logits = class_logits(phi, weights)
    given = {"x": x, "name": NAMES[k], "row_a": rows[0], "row_b": rows[1], "row_c": rows[2]}
    return Numeric(
        {**given, "logits": logits, "weight": np.exp(logits[k]), "terms": np.exp(logits)},
        float(softmax(logits)[k]),
        mistakes={
            "no_bias": float(softmax(logits - weights[:, -1])[k]),
            "unnormalised": float(np.exp(logits[k])),
            "logit": float(logits[k]),
        },
        demo={"x1": x[0], "x2": x[1], "weights": tuple(weights.ravel().tolist())},
    )


def find_boundary(rng: Random) -> Numeric:
    (a1, b1), (a2, b2), (a0, b0) = (rng.sample([1, 2, 3], 2) for _ in range(3))
    x2 = rng.choice([-2, -1, 1, 2])
    rest_a, rest_b = a2 * x2 + a0, b2 * x2 + b0
    x1 = (rest_b - rest_a) / (a1 - b1)
    return Numeric(
        {"a1": a1, "a2": a2, "a0": a0, "b1": b1, "b2": b2, "b0": b0, "x2": x2, "rest_a": rest_a, "rest_b": rest_b},
        x1,
        mistakes={"zero_logit": -rest_a / a1, "no_bias": (b2 - a2) * x2 / (a1 - b1), "sign": -x1},
        # A very low bias keeps the demo's third class out of the way.
        demo={"x1": x1, "x2": x2, "weights": (a1, a2, a0, b1, b2, b0, 0, 0, -50)},
    )


def predict_scaling(rng: Random) -> Pick:
    factor = rng.choice([2, 3, 10])
    options = ["sharper", "unchanged", "moves", "bends"]
    return Pick({"factor": factor}, "sharper", options, demo={"weights": tuple(factor * w + 0.0 for w in WEIGHTS)})


PROBLEMS = by_level(
    [
        predict_class,
        find_boundary,
        predict_scaling,
        spot_the_false_claim(
            true=["sums_over_classes", "curved", "same_features", "density"], false=["typical_input", "reversed"]
        ),
    ],
    [],
    [],
)
