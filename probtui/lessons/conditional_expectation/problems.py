"""Problems: Conditional expectation."""

import math
from random import Random

import numpy as np

from probtui.math.moments.summaries import expectation, variance
from probtui.model.generators import by_level
from probtui.model.phrase import say
from probtui.model.problem import Listed, Numeric, Symbolic


def loss_of_guess(rng: Random) -> Numeric:
    sd, bias = rng.choice([1.5, 2, 2.5, 3]), rng.choice([-1, 1]) * rng.choice([0.5, 1.5, 2, 2.5, 3])
    mean = math.ceil(sd) + rng.randint(1, 4)
    return Numeric(
        {"mean": mean, "variance": sd**2, "guess": mean + bias},
        sd**2 + bias**2,
        mistakes={"bias_only": bias**2, "unsquared": sd**2 + abs(bias), "squared_sum": (sd + abs(bias)) ** 2},
        demo={"x": 2 * (mean - sd - 1) ** 0.5, "noise": sd, "guess": mean + bias},
    )


def best_guess(rng: Random) -> Numeric:
    mode = rng.randint(10, 30)
    median, far = mode + rng.randint(2, 10), mode + rng.randint(50, 90)
    in_order = [mode, mode, median, median + rng.randint(2, 9), far]
    loss, best = rng.choice([("squared", "mean"), ("absolute", "median")])
    guesses = {"mean": sum(in_order) / 5, "median": median, "mode": mode, "middle": (mode + far) / 2}
    words = {"loss": say(f"{loss}_error"), "working": say(f"problems.best_guess.labels.{best}", times=in_order)}
    answer = guesses.pop(best)
    return Numeric({"times": rng.sample(in_order, 5), **words}, answer, guesses)


def overall_mean(rng: Random) -> Numeric:
    p = rng.sample(rng.choice([(0.1, 0.2, 0.7), (0.1, 0.3, 0.6), (0.2, 0.3, 0.5), (0.15, 0.25, 0.6)]), 3)
    means = sorted(rng.sample(range(2, 16), 3))
    terms, answer = [f"{share} × {mean}" for share, mean in zip(p, means, strict=True)], expectation(means, p)
    mistakes = {"unweighted": sum(means) / 3, "divided": answer / 3}
    return Numeric({"p": p, "means": means, "terms": terms}, answer, mistakes)


def mean_of_slice(rng: Random) -> Numeric:
    ys, x = sorted(rng.sample(range(7), 3)), rng.randint(0, 1)
    share = rng.choice([20, 25, 40, 60, 75, 80])
    fifths = [rng.sample(rng.choice([(1, 1, 3), (1, 2, 2)]), 3) for _ in range(2)]
    joint = np.array(fifths) * [[share], [100 - share]] / 500
    evidence, weighted = float(joint[x].sum()), expectation(ys, joint[x])
    given = (joint[x] / evidence).tolist()
    cells = {f"p{row}{column}": float(joint[row, column]) for row in range(2) for column in range(3)}
    terms = [f"{y} × {chance:.1f}" for y, chance in zip(ys, given, strict=True)]
    routes = {"undivided": joint[x].tolist(), "columns": (joint[x] / joint.sum(axis=0)).tolist()}
    return Numeric(
        {**cells, "y0": ys[0], "y1": ys[1], "y2": ys[2], "x": x, "evidence": evidence, "terms": terms},
        weighted / evidence,
        mistakes={"undivided": weighted, "marginal": expectation(ys, joint.sum(axis=0)), "plain": sum(ys) / 3},
        steps={
            "evidence": Numeric({}, evidence, {"other_row": 1 - evidence}, lesson="marginal"),
            "given": Listed({}, given, routes, lesson="conditional"),
        },
    )


def regression_curve(rng: Random) -> Symbolic | None:
    a, b = rng.randint(2, 9), rng.choice([2, 4, 6, 8, 10])
    if math.gcd(a, b) > 1:  # So that the densities are in lowest terms
        return None
    half, total, x, both = b // 2, a + b, {"x": (0.1, 0.9)}, {"x": (0.1, 0.9), "y": (0.1, 0.9)}
    joint, marginal = f"2({a}x+{b}y)/{total}", f"2({a}x+{half})/{total}"
    routes = {"joint": joint, "other_way": f"({a}x+{b}y)/({a}/2+{b}y)"}
    common = math.gcd(3 * a, b)
    return Symbolic(
        {"a": a, "b": b, "half": half, "total": total},
        f"({3 * a // common}x+{2 * b // common})/({6 * a // common}x+{3 * b // common})",
        {"undivided": f"({3 * a}x+{2 * b})/{3 * total}", "overall": f"{3 * a + 4 * b}/{6 * total}"},
        symbols=x,
        steps={
            "marginal": Symbolic({}, marginal, {"at_the_end": f"2({a}x+{b})/{total}"}, symbols=x, lesson="marginal"),
            "given": Symbolic({}, f"({a}x+{b}y)/({a}x+{half})", routes, symbols=both, lesson="conditional"),
        },
    )


def restarts(rng: Random) -> Symbolic:
    run, lost = rng.randint(8, 20), rng.randint(2, 7)
    m, p = {"m": (20.0, 60.0)}, {"p": (0.1, 0.9)}
    routes = {"no_restart": f"{run}p+{lost}(1-p)", "swapped": f"{run}(1-p)+p({lost}+m)"}
    return Symbolic(
        {"run": run, "lost": lost},
        f"{run}+{lost}(1-p)/p",
        {"one_retry": f"{run}+{lost}(1-p)", "full_runs": f"{run}/p", "extra_crash": f"{run}+{lost}/p"},
        symbols=p,
        steps={
            "crashed": Symbolic({}, f"{lost}+m", {"forgotten": "m", "sure": f"{lost + run}"}, symbols=m),
            "tower": Symbolic({}, f"{run}p+(1-p)({lost}+m)", routes, symbols=m | p),
        },
    )


def missing_input(rng: Random) -> Numeric:
    share, near = rng.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8]), rng.randint(18, 30)
    means, sds, p = [near, near + rng.choice([10, 15, 20])], [rng.randint(2, 5), rng.randint(6, 9)], [share, 1 - share]
    mean, within, between = expectation(means, p), expectation(np.square(sds), p), variance(means, p)
    losses = [sd**2 + (one - mean) ** 2 for one, sd in zip(means, sds, strict=True)]
    numbers = {"near": near, "far": means[1], "sd_near": sds[0], "sd_far": sds[1], "share": share, "rest": 1 - share}
    routes = {"no_bias": [float(sd**2) for sd in sds], "bias_only": [(one - mean) ** 2 for one in means]}
    return Numeric(
        {**numbers, "mean": mean, "loss_near": losses[0], "loss_far": losses[1]},
        within + between,
        mistakes={"within": within, "between": between, "unweighted": sum(losses) / 2},
        steps={
            "guess": Numeric({}, mean, {"unweighted": sum(means) / 2, "swapped": expectation(means, p[::-1])}),
            "losses": Listed({}, losses, routes),
        },
    )


PROBLEMS = by_level(
    [loss_of_guess, best_guess, overall_mean], [mean_of_slice, regression_curve], [restarts, missing_input]
)
