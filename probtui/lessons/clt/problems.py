"""Problems: Central limit theorem."""

import math
from random import Random

from probtui.math.moments.summaries import standard_error
from probtui.math.uncertainty.printed_tables import TABLED_Z, tabled_cdf
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Domain, Listed, Numeric, Pick, Symbolic

# For each probability, the z that has it below, and the z that has it between −z and z.
MULTIPLIERS = {0.9: (1.28, 1.64), 0.95: (1.64, 1.96), 0.99: (2.33, 2.58)}


def z_of_a_mean(rng: Random) -> Numeric:
    mu, n, error = rng.choice([80, 100, 120, 250]), rng.choice([16, 25, 36, 64, 100]), rng.choice([2, 3, 4, 5])
    z = rng.choice([-1, 1]) * rng.randint(4, 30) / 10
    sigma, mean = error * math.isqrt(n), round(mu + z * error, 1)
    return Numeric(
        {"mu": mu, "sigma": sigma, "n": n, "mean": mean, "error": error},
        z,
        mistakes={"one_draw": (mean - mu) / sigma, "no_root": (mean - mu) / (sigma / n)},
    )


def needed_n(rng: Random) -> Numeric:
    target, ratio = rng.choice([0.1, 0.2, 0.4, 0.5, 2, 3]), rng.choice([*range(3, 13), 15, 20, 25, 30])
    sigma = round(target * ratio, 1)
    return Numeric(
        {"sigma": sigma, "target": target, "ratio": ratio},
        ratio**2,
        mistakes={"no_square": ratio, "variance": sigma**2 / target},
        exact=True,
    )


def predict_repeats(rng: Random) -> Numeric:
    sigma, n = rng.randint(2, 15), rng.choice([4, 9, 16, 25])
    repeats, factor = rng.choice([20, 30, 50]), rng.choice([4, 9, 25])
    error, more = standard_error(sigma, n), factor * repeats
    return Numeric(
        {"sigma": sigma, "n": n, "repeats": repeats, "more": more},
        error,
        mistakes={"narrower": error / math.sqrt(factor), "by_repeats": standard_error(sigma, more), "one_draw": sigma},
    )


def false_claim(rng: Random) -> Pick | None:
    mu, sigma, n = rng.randint(10, 30), rng.choice([6, 8, 12, 14]), rng.choice([400, 900, 2500])
    above, reach, tickets = rng.randint(30, 42) / 100, rng.choice([3, 9, 15]), rng.choice([100, 200, 500])
    return one_false(
        rng,
        {"mu": mu, "sigma": sigma, "n": n, "above": above, "reach": reach, "tickets": tickets},
        data=(above, 0.5),
        means=(0.5, above),
        exact_error=(standard_error(sigma, 4), sigma / 4),
        total=(sigma * math.isqrt(n), sigma * n),
        cauchy=(reach, standard_error(reach, n)),
        thirty=((1 - 1 / tickets) ** 30, 0.5),
    )


def mean_between(rng: Random) -> Numeric | None:
    mu, n, error = rng.choice([120, 150, 200, 240]), rng.choice([64, 100, 144, 225]), rng.choice([2, 3, 4, 5])
    z_low, z_high = sorted(rng.choice([-1, 1]) * z for z in rng.sample(TABLED_Z, 2))
    sigma, under, upto = error * math.isqrt(n), tabled_cdf(z_low), tabled_cdf(z_high)
    if upto - under < 0.1:  # Too few digits would survive the subtraction
        return None
    low, high, zs = round(mu + z_low * error, 1), round(mu + z_high * error, 1), [z_low, z_high]
    return Numeric(
        {"mu": mu, "sigma": sigma, "n": n, "low": low, "high": high, "error": error, "under": under, "upto": upto}
        | {"z_low": z_low, "z_high": z_high},
        upto - under,
        mistakes={"one_end": upto, "outside": 1 - upto + under},
        steps={
            "error": Numeric({}, error, {"no_root": sigma / n, "one_draw": sigma}, lesson="variance"),
            "ends": Listed({}, zs, {"one_draw": [z / math.sqrt(n) for z in zs]}),
        },
    )


def rounding_errors(rng: Random) -> Numeric:
    half, root, z = rng.choice([5, 50]), rng.randint(4, 20), rng.choice(TABLED_Z)
    n, sd = 3 * root**2, half * root  # So that the total's SD is a whole number
    below, spread = tabled_cdf(z), half**2 / 3
    return Numeric(
        {"unit": 2 * half, "half": half, "n": n, "limit": round(z * sd, 1), "sd": sd, "z": z, "below": below},
        2 * (1 - below),
        mistakes={"one_tail": 1 - below, "within": 2 * below - 1},
        steps={
            "one": Numeric({}, spread, {"sd": math.sqrt(spread), "ends_only": half**2}, lesson="variance"),
            "total": Numeric(
                {}, sd, {"sds_added": n * math.sqrt(spread), "of_mean": sd / n, "variance": sd**2}, lesson="variance"
            ),
        },
    )


def time_to_allow(rng: Random) -> Symbolic:
    chance, fixed = rng.choice(list(MULTIPLIERS)), rng.randint(2, 9)
    (z, two_sided), mean = MULTIPLIERS[chance], f"n(μ+{fixed})"
    n, mu, sigma = range(30, 200), (5.0, 20.0), (1.0, 5.0)
    symbols: dict[str, Domain] = {"n": n, "μ": mu, "σ": sigma}
    return Symbolic(
        {"chance": chance, "fixed": fixed, "z": z},
        f"{mean}+{z}σ*sqrt(n)",
        {
            "two_sided": f"{mean}+{two_sided}σ*sqrt(n)",
            "sds_added": f"{mean}+{z}σ*n",
            "of_mean": f"{mean}+{z}σ/sqrt(n)",
        },
        symbols=symbols,
        steps={
            "mean": Symbolic({}, mean, {"once": f"n*μ+{fixed}"}, symbols={"n": n, "μ": mu}, lesson="expectation"),
            "sd": Symbolic(
                {},
                "σ*sqrt(n)",
                {"sds_added": "n*σ", "of_mean": "σ/sqrt(n)", "shifted": f"(σ+{fixed})*sqrt(n)"},
                symbols={"n": n, "σ": sigma},
                lesson="variance",
            ),
        },
    )


PROBLEMS = by_level(
    [z_of_a_mean, needed_n, predict_repeats, false_claim], [mean_between], [rounding_errors, time_to_allow]
)
