"""Problems: Bayesian regression."""

import math
from random import Random

from probtui.math.estimation.gaussian_process import predictive_sd, rbf_kernel
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def add_noise(rng: Random) -> Numeric:
    curve, noise = (tenths / 10 for tenths in rng.sample(range(2, 16), 2))
    answer = float(predictive_sd(curve, noise))
    return Numeric(
        {"curve": curve, "noise": noise}, answer, {"sds": curve + noise, "variance": answer**2, "curve": curve}
    )


def kernel_value(rng: Random) -> Numeric | None:
    u, v = sorted(rng.sample(range(7), 2))
    length = rng.choice([1.5, 2, 2.5, 3, 4, 5])
    if v - u > 2.5 * length:
        return None
    answer = float(rbf_kernel(u, v, length))
    mistakes = {"no_half": answer**2, "unsquared": math.exp(-((v - u) ** 2) / (2 * length))}
    return Numeric({"u": u, "v": v, "length": length, "gap": v - u}, answer, mistakes)


def one_reading(rng: Random) -> Listed:
    k, noise, y = rng.randint(3, 9) / 10, rng.choice([0.2, 0.4, 0.5, 0.6, 2]), rng.choice([-3, -2, 1.5, 2, 3, 4])
    total = 1 + noise**2
    return Listed(
        {"k": k, "noise": noise, "y": y, "total": total},
        [k * y / total, 1 - k**2 / total],
        {"no_noise": [k * y, 1 - k**2], "unsquared": [k * y / total, 1 - k / total]},
        steps={"total": Numeric({}, total, {"sd": 1 + noise})},
    )


def line_forecast(rng: Random) -> Numeric:
    x, of_w, of_b = rng.randint(2, 6), rng.choice([0.04, 0.05, 0.1, 0.2]), rng.choice([0.3, 0.4, 0.5, 0.8])
    both, noise = rng.choice([0.02, 0.05, 0.1]), rng.choice([0.3, 0.5, 0.8])
    unlinked = x**2 * of_w + of_b
    line = unlinked - 2 * x * both
    return Numeric(
        {"x": x, "of_w": of_w, "of_b": of_b, "both": both, "noise": noise, "line": line},
        math.sqrt(line + noise**2),
        {"no_noise": math.sqrt(line), "variance": line + noise**2, "sds": math.sqrt(line) + noise},
        steps={"line": Numeric({}, line, {"unlinked": unlinked, "once": unlinked - x * both}, lesson="covariance")},
    )


def repeated_gauge(rng: Random) -> Symbolic:
    prior, noise = rng.sample(range(2, 10), 2)
    count = {"n": range(2, 30)}
    left = f"{prior * noise}/({prior}n+{noise})"
    return Symbolic(
        {"prior": prior, "noise": noise},
        f"{noise}+{left}",
        {"no_noise": left, "no_prior": f"{noise}+{noise}/n"},
        symbols=count,
        steps={
            "mean": Symbolic({}, f"{prior}+{noise}/n", {"all": f"{prior + noise}/n"}, symbols=count, lesson="variance"),
            "left": Symbolic({}, left, {"removed": f"{prior**2}n/({prior}n+{noise})"}, symbols=count),
        },
    )


def spring(rng: Random) -> Numeric:
    slope, noise, at = rng.randint(2, 4), rng.randint(2, 4), rng.randint(5, 9)
    x = sorted(rng.sample(range(1, 5), 2))
    y = [slope * load + rng.randint(-1, 1) for load in x]
    xx, xy = x[0] ** 2 + x[1] ** 2, x[0] * y[0] + x[1] * y[1]
    mean, variance = xy / (xx + noise**2), noise**2 / (xx + noise**2)
    sd = math.sqrt(at**2 * variance + noise**2)
    return Numeric(
        {"x": x, "y": y, "noise": noise, "at": at, "xx": xx, "xy": xy, "mean": mean, "variance": variance, "sd": sd},
        at * mean + 2 * sd,
        {"point": at * mean + 2 * noise, "no_noise": at * mean + 2 * at * math.sqrt(variance)},
        steps={
            "mean": Numeric({}, mean, {"no_prior": xy / xx}, lesson="map"),
            "variance": Numeric({}, variance, {"no_prior": noise**2 / xx}),
        },
    )


PROBLEMS = by_level([add_noise, kernel_value], [one_reading, line_forecast], [repeated_gauge, spring])
