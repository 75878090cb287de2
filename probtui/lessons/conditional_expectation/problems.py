"""Problems: Conditional expectation."""

from random import Random

import numpy as np

from probtui.math.moments.summaries import expectation
from probtui.model.generators import by_level
from probtui.model.phrase import say
from probtui.model.problem import Numeric, Pick


def mean_of_slice(rng: Random) -> Numeric:
    ys, x = sorted(rng.sample(range(7), 3)), rng.randint(0, 1)
    rows = [rng.sample(rng.choice(shares), 3) for shares in ([(10, 10, 20), (5, 10, 25)], [(10, 20, 30), (15, 15, 30)])]
    rng.shuffle(rows)
    joint = np.array(rows) / 100
    evidence, weighted = sum(rows[x]) / 100, expectation(ys, joint[x])
    cells = {f"p{row}{column}": float(joint[row, column]) for row in range(2) for column in range(3)}
    return Numeric(
        {**cells, "y0": ys[0], "y1": ys[1], "y2": ys[2], "x": x, "evidence": evidence, "weighted": weighted},
        weighted / evidence,
        mistakes={"undivided": weighted, "marginal": expectation(ys, joint.sum(axis=0)), "plain": sum(ys) / 3},
    )


def loss_of_guess(rng: Random) -> Numeric:
    mean, sd = rng.choice([4, 5, 7]), rng.choice([2, 3])
    bias = rng.choice([-3, -2, 2, 3])
    return Numeric(
        {"mean": mean, "variance": sd**2, "guess": mean + bias},
        sd**2 + bias**2,
        mistakes={"bias_only": bias**2, "unsquared": sd**2 + abs(bias), "squared_sum": (sd + abs(bias)) ** 2},
        demo={"x": 2 * (mean - sd - 1) ** 0.5, "noise": sd, "guess": mean + bias},
    )


def best_guess(rng: Random) -> Pick:
    mode = rng.choice([10, 15, 20])
    median, far = mode + rng.choice([5, 10]), mode + rng.choice([70, 80, 90])
    times = [mode, mode, median, median + 5, far]
    loss = rng.choice(["squared", "absolute"])
    numbers = {"times": times, "loss": say(f"{loss}_error"), "mean": sum(times) / 5, "median": median, "mode": mode}
    answer = "mean" if loss == "squared" else "median"
    return Pick({**numbers, "middle": (mode + far) / 2}, answer, ["mean", "median", "mode", "middle"])


PROBLEMS = by_level(
    [
        mean_of_slice,
        loss_of_guess,
        best_guess,
    ],
    [],
    [],
)
