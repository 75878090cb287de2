"""Problems: Classifiers."""

import math
from random import Random

import numpy as np

from probtui.math.information.classification import class_logits, features_of
from probtui.math.information.softmax import softmax
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Listed, Numeric, Pick, Symbolic

NAMES = "ABC"


def _leading_by(gap: float) -> float:
    """Of two classes, the probability of the one whose logit is higher by `gap`."""
    return float(softmax([gap, 0])[0])


def predict_scaling(rng: Random) -> Numeric:
    (a, b), factor = (tenths / 10 for tenths in rng.sample(range(1, 16), 2)), rng.choice([2, 3, 4])
    before = _leading_by(a - b)
    return Numeric(
        {"a": a, "b": b, "factor": factor, "new_a": factor * a, "new_b": factor * b, "before": before},
        _leading_by(factor * (a - b)),
        mistakes={"unchanged": before, "probability": factor * before, "divided": _leading_by((a - b) / factor)},
    )


def false_claim(rng: Random) -> Pick | None:
    w, edge, x = rng.choice([0.1, 0.2, 0.25, 0.3, 0.4]), rng.randint(2, 4), rng.randint(2, 6)
    (outer, inner), level = rng.sample("AB", 2), w * edge**2
    return one_false(
        rng,
        {"w": w, "level": level, "x": x, "outer": outer, "inner": inner},
        curved=(edge, edge**2),
        same_features=(w * x**2, -w * x**2),
        origin=(_leading_by(-level), 0),
        typical_input=(int(outer == "A"), 0.5),
        reversed=(f"P({inner}|x)", f"P(x|{inner})"),
    )


def predict_class(rng: Random) -> Numeric:
    x, k = [rng.choice([-2, -1, 1, 2]) for _ in range(2)], rng.randrange(3)
    rows = [[rng.randint(-1, 1), rng.randint(-1, 1), rng.randint(-1, 2)] for _ in NAMES]
    weights, phi = np.array(rows, dtype=float), features_of(x, quadratic=False)
    logits = class_logits(phi, weights)
    unbiased, terms = logits - weights[:, -1], np.exp(logits)
    given = {"x": x, "name": NAMES[k], "row_a": rows[0], "row_b": rows[1], "row_c": rows[2]}
    return Numeric(
        {**given, "weight": terms[k], "terms": terms, "total": terms.sum()},
        float(softmax(logits)[k]),
        mistakes={"no_bias": float(softmax(unbiased)[k]), "unnormalised": float(terms[k]), "logit": float(logits[k])},
        steps={
            "logits": Listed({}, logits.tolist(), {"no_bias": unbiased.tolist()}),
            "total": Numeric({}, float(terms.sum()), {"no_exp": float(logits.sum())}, lesson="categorical"),
        },
        demo={"x1": x[0], "x2": x[1], "weights": tuple(weights.ravel().tolist())},
    )


def find_boundary(rng: Random) -> Numeric | None:
    (a1, b1), (a2, b2), (a0, b0) = (rng.sample(range(1, 7), 2) for _ in range(3))
    x2 = rng.choice([-2, -1, 1, 2])
    slope, from_x2 = a1 - b1, (a2 - b2) * x2
    rest = from_x2 + a0 - b0
    if abs(slope) < 2 or not 0 < abs(rest) <= 3 * abs(slope):  # The demo's map reaches ±3
        return None
    x1 = -rest / slope
    slips = {"no_bias": f"{slope}u{from_x2:+}", "reversed": f"{-slope}u{-rest:+}"}
    return Numeric(
        {"a1": a1, "a2": a2, "a0": a0, "b1": b1, "b2": b2, "b0": b0, "x2": x2, "top": -rest, "slope": slope},
        x1,
        mistakes={"zero_logit": -(a2 * x2 + a0) / a1, "no_bias": -from_x2 / slope, "sign": -x1},
        steps={"gap": Symbolic({}, f"{slope}u{rest:+}", slips, symbols={"u": (-3, 3)})},
        # A very low bias keeps the demo's third class out of the way.
        demo={"x1": x1, "x2": x2, "weights": (a1, a2, a0, b1, b2, b0, 0, 0, -50)},
    )


def paper_loss(rng: Random) -> Numeric:
    w, b = rng.choice([-1, -0.5, 0.5, 0.8, 1]), rng.choice([-1, -0.5, 0.5, 1])
    x, y = rng.sample(range(-2, 3), 3), rng.sample([0, 1, rng.randint(0, 1)], 3)
    logits = [w * one + b for one in x]
    p = [_leading_by(z) for z in logits]
    right = [share if label else 1 - share for share, label in zip(p, y, strict=True)]
    losses = [-math.log(share) for share in right]
    return Numeric(
        {"w": w, "b": b, "x": x, "y": y, "logits": logits, "losses": losses},
        sum(losses) / 3,
        mistakes={
            "sum": sum(losses),
            "no_labels": -math.log(math.prod(p)) / 3,
            "ones_only": float(np.dot(losses, y)) / 3,
        },
        steps={
            "p": Listed({}, p, {"logits": logits, "sign": [1 - share for share in p]}, lesson="categorical"),
            "losses": Listed({}, losses, {"no_labels": [-math.log(share) for share in p], "no_log": right}),
        },
    )


def cost_threshold(rng: Random) -> Numeric:
    alarm, miss = rng.choice([5, 10, 15, 20, 25]), rng.choice([40, 60, 80, 100, 120, 150])
    w, b = rng.choice([0.1, 0.2, 0.25, 0.4, 0.5]), rng.randint(5, 9)
    even, logit = alarm / (alarm + miss), math.log(alarm / miss)
    return Numeric(
        {"w": w, "b": b, "alarm": alarm, "miss": miss, "logit": logit},
        (b + logit) / w,
        mistakes={"likelier": b / w, "reversed": (b - logit) / w, "log_p": (b + math.log(even)) / w},
        steps={
            "even": Numeric({}, even, {"half": 0.5, "reversed": 1 - even, "ratio": alarm / miss}, lesson="expectation"),
            "logit": Numeric({}, logit, {"log_p": math.log(even), "sign": -logit}, lesson="categorical"),
        },
    )


def loss_slope(rng: Random) -> Symbolic:
    x, b, y, symbols = rng.randint(2, 6), rng.choice([-3, -2, -1, 1, 2, 3]), rng.randint(0, 1), {"w": (-1.0, 1.0)}
    # The logit by which the other label leads, and its slope in w.
    rate, offset = (-x, -b) if y else (x, b)
    odds, inverse = f"exp({rate}w{offset:+})", f"exp({-rate}w{-offset:+})"
    return Symbolic(
        {"x": x, "b": b, "y": y, "rate": rate},
        f"{rate}/(1+{inverse})",
        {
            "sign": f"{-rate}/(1+{inverse})",
            "no_input": f"{rate // x}/(1+{inverse})",
            "other_label": f"{-rate}/(1+{odds})",
        },
        symbols=symbols,
        steps={
            "chance": Symbolic({}, f"1/(1+{odds})", {"other_label": f"1/(1+{inverse})"}, symbols=symbols),
            "loss": Symbolic({}, f"log(1+{odds})", {"sign": f"-log(1+{odds})"}, symbols=symbols, lesson="categorical"),
        },
    )


PROBLEMS = by_level(
    [predict_scaling, false_claim], [predict_class, find_boundary, paper_loss], [cost_threshold, loss_slope]
)
