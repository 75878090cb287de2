"""Problems: Negative log-likelihood."""

import math
from random import Random

from probtui.math.information.underflow import negative_log_likelihood
from probtui.model.generators import by_level, one_false
from probtui.model.phrase import say
from probtui.model.problem import Domain, Numeric, Pick, Symbolic


def total_loss(rng: Random) -> Numeric:
    probabilities = rng.sample([0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], 3)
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


def which_loss(rng: Random) -> Symbolic:
    family, scale = rng.choice(["gaussian", "laplace"]), rng.randint(2, 12)
    squared, absolute = f"(y-m)^2/{2 * scale**2}", f"abs(y-m)/{scale}"
    if family == "gaussian":
        loss, mistakes = squared, {"absolute": absolute, "no_two": f"(y-m)^2/{scale**2}"}
    else:
        loss, mistakes = absolute, {"squared": squared, "no_abs": f"(y-m)/{scale}"}
    words = {part: say(f"problems.which_loss.labels.{family}_{part}", scale=scale) for part in ("model", "density")}
    return Symbolic(
        {"family": family, "scale": scale, **words},
        loss,
        {**mistakes, "sign": f"-{loss}"},
        symbols={"y": (-5, 5), "m": (-5, 5)},
    )


def false_claim(rng: Random) -> Pick | None:
    a = rng.choice([rng.randint(20, 60), rng.randint(85, 99)]) * 10
    b, k = a + rng.choice([-1, 1]) * rng.randint(2, 9) * 10, rng.randint(2, 5)
    density, slopes = rng.choice([0.2, 0.4, 0.5, 2, 3, 5]), rng.sample(range(2, 8), 3)
    stored = say("problems.false_claim.labels.zero"), say("problems.false_claim.labels.positive")
    return one_false(
        rng,
        {"a": a, "b": b, "k": k, "density": density, "slopes": slopes},
        same_best=("A", "B") if a < b else ("B", "A"),
        negative=(-math.log(density), math.log(density)),
        gradient_sum=(sum(slopes), math.prod(slopes)),
        log_afterwards=stored if a > 745 else stored[::-1],
        repeated=(k * a, a),
    )


def first_zero(rng: Random) -> Numeric | None:
    power, p = rng.choice([38, 45]), rng.randint(4, 80) * 5 / 1000
    limit, log_p = -power * math.log(10), math.log(p)
    ratio = limit / log_p
    if not 0.2 < ratio % 1 < 0.8:  # Rounded logs must give the same count
        return None
    return Numeric(
        {"power": power, "p": p, "limit": limit, "log_p": log_p, "ratio": ratio},
        math.ceil(ratio),
        mistakes={"last_alive": math.floor(ratio), "mixed_bases": math.ceil(-power / log_p)},
        exact=True,
        steps={
            "product": Symbolic(
                {}, f"n*log({p})", {"log_of_sum": f"log({p}n)", "no_log": f"{p}^n"}, symbols={"n": range(2, 9)}
            ),
            "limit": Numeric({}, limit, {"base_10": -power, "sign": -limit}),
        },
    )


def descent_step(rng: Random) -> Numeric:
    sigma, rate = rng.choice([(0.5, 0.05), (0.5, 0.1), (2, 0.4), (2, 0.8), (2, 1.2)])
    batch, start = rng.sample(range(1, 13), 4), rng.randint(1, 9)
    mean = sum(batch) / 4
    slope = (start - mean) / sigma**2
    return Numeric(
        {"sigma": sigma, "rate": rate, "batch": batch, "start": start, "mean": mean, "slope": slope},
        start - rate * slope,
        mistakes={"uphill": start + rate * slope, "no_rate": start - slope, "all_the_way": mean},
        steps={"slope": Numeric({}, slope, {"sign": -slope, "total": 4 * slope, "no_sigma": start - mean})},
    )


def paper_loss(rng: Random) -> Numeric:
    a, c = rng.sample([2, 3, 4, 5, 6, 8, 10], 2)
    sigma = rng.choice([0.1, 0.2, 0.25, 0.5, 2.5, 5])
    on_square = 1 / (2 * sigma**2)
    on_size = on_square * c / a
    return Numeric(
        {"a": a, "c": c, "sigma": sigma, "on_square": on_square, "on_size": on_size},
        1 / on_size,
        mistakes={"inverse": on_size, "unscaled": 1 / c, "no_two": 0.5 / on_size},
        steps={
            "square": Numeric({}, on_square, {"no_two": 2 * on_square, "unsquared": 1 / (2 * sigma)}),
            "size": Numeric({}, on_size, {"unscaled": c, "reversed": on_square * a / c}),
        },
    )


def cut_short(rng: Random) -> Symbolic:
    n, days = rng.choice([10, 12, 20, 25, 40, 50]), rng.choice([30, 45, 60, 90, 100])
    rate: dict[str, Domain] = {"λ": (0.005, 0.05)}
    data: dict[str, Domain] = {"k": range(2, 9), "s": (20, 60)}
    running = f"s+{days}({n}-k)"
    nll = Symbolic(
        {},
        f"λ({running})-k*log(λ)",
        {"dropped": "λ*s-k*log(λ)", "as_failures": f"λ({running})-{n}log(λ)", "sign": f"k*log(λ)-λ({running})"},
        symbols=rate | data,
    )
    survivor = Symbolic({}, f"{days}λ", {"density": f"{days}λ-log(λ)", "no_log": f"exp(-{days}λ)"}, symbols=rate)
    return Symbolic(
        {"n": n, "days": days},
        f"k/({running})",
        {"dropped": "k/s", "as_failures": f"{n}/({running})", "lifetime": f"({running})/k"},
        symbols=data,
        steps={"survivor": survivor, "nll": nll},
    )


PROBLEMS = by_level([total_loss, which_loss, false_claim], [first_zero, descent_step], [paper_loss, cut_short])
