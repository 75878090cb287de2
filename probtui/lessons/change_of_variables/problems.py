"""Problems: Change of variables."""

import math
from random import Random

from probtui.math.distributions.positive import LogNormal
from probtui.math.distributions.real_line import Normal
from probtui.model.generators import by_level
from probtui.model.problem import Numeric, Symbolic


def new_units(rng: Random) -> Numeric:
    a, b, x, height = rng.choice([-5, -4, -2, -0.5]), rng.randint(1, 9), rng.randint(1, 6), rng.randint(2, 18) / 20
    return Numeric(
        {"a": a, "b": b, "x": x, "y": a * x + b, "height": height, "size": abs(a)},
        height / abs(a),
        {"undivided": height, "multiplied": height * abs(a), "negative": height / a},
    )


def flow_log_density(rng: Random) -> Numeric:
    start, slopes = -rng.randint(10, 35) / 10, rng.sample([0.2, 0.5, 1.5, 2, 3, 4], 3)
    product = math.prod(slopes)
    return Numeric(
        {"start": start, "slopes": slopes, "product": product},
        start - math.log(product),
        {"sign": start + math.log(product), "summed": start - math.log(sum(slopes))},
    )


def lognormal_height(rng: Random) -> Numeric | None:
    mu, sigma, y = rng.choice([0, 0.5, 1, 1.5, 2]), rng.choice([0.5, 1, 2]), rng.randint(2, 12)
    x = math.log(y)
    height = float(Normal(mu, sigma).density(x))
    if abs(x - mu) > 2 * sigma:
        return None
    return Numeric(
        {"mu": mu, "sigma": sigma, "y": y, "x": x, "height": height},
        float(LogNormal(mu, sigma).density(y)),
        {"undivided": height, "multiplied": height * y},
        steps={
            "source": Numeric({}, x, {"base_ten": math.log10(y)}),
            "height": Numeric({}, height, {"unscaled": height * sigma * math.sqrt(2 * math.pi)}, lesson="gaussian"),
        },
    )


def folded_uniform(rng: Random) -> Numeric | None:
    left, root = rng.randint(2, 6), rng.choice([1, 1.5, 2, 2.5, 3, 4, 5, 6])
    right = left + rng.randint(2, 6)
    if root == left or root >= right:
        return None
    height, count = 1 / (left + right), 1 + (root < left)
    one = height / (2 * root)
    return Numeric(
        {"left": left, "right": right, "y": root**2, "root": root, "one": one, "count": count},
        count * one,
        {"miscounted": (3 - count) * one, "undivided": count * height},
        steps={
            "count": Numeric({}, count, {"miscounted": 3 - count}, exact=True),
            "one": Numeric({}, one, {"undivided": height}),
        },
    )


def growing_firms(rng: Random) -> Symbolic:
    start, growth = rng.randint(2, 9), rng.choice([2, 4, 5, 10])
    size, both = {"y": (10.0, 30.0)}, {"λ": (0.1, 0.5), "y": (10.0, 30.0)}
    height = f"λ({start}/y)^({growth}λ)"
    return Symbolic(
        {"start": start, "years": growth},
        f"{growth}{height}/y",
        {"undivided": height, "multiplied": f"{height}*y/{growth}"},
        symbols=both,
        steps={
            "age": Symbolic({}, f"{growth}log(y/{start})", {"no_start": f"{growth}log(y)"}, symbols=size),
            "factor": Symbolic({}, f"{growth}/y", {"upside_down": f"y/{growth}"}, symbols=size),
        },
    )


def wearing_out(rng: Random) -> Symbolic:
    c, k, life = rng.randint(2, 9), rng.randint(2, 4), {"t": (0.5, 2.0)}
    wear, rate = f"(t/{c})^{k}", f"({k}/{c})(t/{c})^{k - 1}"
    return Symbolic(
        {"c": c, "k": k},
        f"{rate}*exp(-{wear})",
        {"undivided": f"exp(-{wear})", "divided": f"exp(-{wear})/({rate})"},
        symbols=life,
        steps={
            "source": Symbolic({}, wear, {"forwards": f"{c}t^(1/{k})"}, symbols=life),
            "factor": Symbolic({}, rate, {"inner": f"{k}(t/{c})^{k - 1}"}, symbols=life),
        },
    )


PROBLEMS = by_level([new_units, flow_log_density], [lognormal_height, folded_uniform], [growing_firms, wearing_out])
