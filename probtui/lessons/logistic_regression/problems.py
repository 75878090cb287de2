"""Problems: Logistic regression."""

import math
from random import Random

import numpy as np

from probtui.math.estimation.logistic import descend, gradient, log_loss, log_odds, prediction_error, sigmoid
from probtui.math.numerics.arrays import floats
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level
from probtui.model.layers import Line, Role, Rule
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Symbolic


def probability(rng: Random) -> Numeric:
    w, b, x = rng.choice([0.2, 0.3, 0.4, 0.5, 0.6, 0.8]), rng.choice([-1, -1.5, -2, -2.5, -3]), rng.randint(2, 7)
    z = round(w * x + b, 9)
    mistakes = {"logit": z, "other_label": float(sigmoid(-z)), "odds": math.exp(z)}
    return Numeric({"w": w, "b": b, "x": x, "z": z}, float(sigmoid(z)), mistakes)


def bias_by_eye(rng: Random) -> Estimate:
    w, boundary = rng.choice([-2, -1.5, 1.5, 2]), rng.choice([-1, 1]) * rng.randint(10, 40) / 10
    b, across = -w * boundary, Axis(-5, 5, ticks={x: say("learn:number", value=x) for x in range(-5, 6)})
    marked = np.arange(-4, 5)
    figure = Plot(
        across,
        Axis(0, 1, ticks={0: "0", 0.5: "0.5", 1: "1"}),
        [Rule(y=0.5, role=Role.PRIOR), Line(across.grid(), sigmoid(w * across.grid() + b), role=Role.ESTIMATE)],
        title=say("problems.bias_by_eye.labels.title"),
        about=say("problems.bias_by_eye.labels.about", x=marked, p=sigmoid(w * marked + b)),
    )
    return Estimate({"w": w, "boundary": boundary}, b, {"sign": -b}, within=0.6, figure=figure)


def one_step(rng: Random) -> Listed:
    x, y = rng.sample([-3, -2, -1, 1, 2, 3, 4, 5], 4), rng.sample(rng.choice([[1, 1, 1, 0], [0, 0, 0, 1]]), 4)
    rate, inputs, labels = rng.choice([0.1, 0.2, 0.4, 0.8]), floats(x), floats(y)
    errors, slopes = prediction_error(0, labels), np.array(gradient(inputs, labels, 0, 0))
    after = descend(inputs, labels, 0, 0, rate, 1)[1]
    return Listed(
        {"x": x, "y": y, "rate": rate, "products": errors * inputs},
        after.tolist(),
        {"uphill": (-after).tolist(), "summed": (4 * after).tolist(), "no_rate": (-slopes).tolist()},
        steps={
            "errors": Listed({}, errors.tolist(), {"reversed": (-errors).tolist(), "logit": (-labels).tolist()}),
            "gradient": Listed({}, slopes.tolist(), {"summed": (4 * slopes).tolist()}),
        },
        demo={"x": tuple(map(float, x)), "y": tuple(map(float, y)), "w": 0, "b": 0, "rate": rate, "steps": 1},
    )


def huge_logits(rng: Random) -> Numeric:
    x, w, label = rng.sample(range(2, 10), 2), rng.choice([-500, -400, 400, 500, 600]), rng.randint(0, 1)
    y, z = [label, 1 - label], w * floats(x)
    losses = log_loss(z, y).round(9)
    return Numeric(
        {"x": x, "y": y, "w": w},
        losses.mean(),
        {"summed": losses.sum(), "swapped": log_loss(-z, y).mean(), "error_rate": 0.5},
        steps={
            "logits": Listed({}, z.tolist(), {"inputs": x}, lesson="classifier"),
            "losses": Listed({}, losses.tolist(), {"swapped": log_loss(-z, y).round(9).tolist()}),
        },
        demo={"x": tuple(map(float, x)), "y": tuple(map(float, y)), "w": w, "b": 0},
    )


def two_groups(rng: Random) -> Numeric:
    n0, n1 = rng.sample([20, 25, 40, 50, 80], 2)
    k0, k1 = rng.randint(3, n0 // 2 - 1), rng.randint(n1 // 2 + 1, n1 - 3)
    p0, p1 = k0 / n0, k1 / n1
    b, both = float(log_odds(p0)), float(log_odds(p1))
    return Numeric(
        {"n0": n0, "n1": n1, "k0": k0, "k1": k1, "b": b, "both": both},
        both - b,
        {"difference": p1 - p0, "no_bias": both, "odds_ratio": math.exp(both - b)},
        steps={
            "shares": Listed({}, [p0, p1], {"of_all": [k0 / (n0 + n1), k1 / (n0 + n1)]}, lesson="mle"),
            "bias": Numeric({}, b, {"log_p": math.log(p0)}),
        },
    )


def from_a_paper(rng: Random) -> Symbolic:
    x, t, strength = rng.randint(2, 6), rng.choice([-1, 1]), rng.randint(2, 7)
    a, domain = t * x, {"w": (-0.9, 0.9)}
    slope, flipped = f"{-a}/(1+exp({a}w))", f"{a}/(1+exp({a}w))"
    return Symbolic(
        {"x": x, "t": t, "strength": strength},
        f"{slope}+{strength}w",
        {"no_penalty": slope, "sign": f"{flipped}+{strength}w", "no_x": f"{-t}/(1+exp({a}w))+{strength}w"},
        symbols=domain,
        steps={"data": Symbolic({}, slope, {"sign": flipped, "outer": f"1/(1+exp({-a}w))"}, symbols=domain)},
    )


PROBLEMS = by_level([probability, bias_by_eye], [one_step, huge_logits], [two_groups, from_a_paper])
