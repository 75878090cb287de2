"""Problems: The ELBO."""

from math import log
from random import Random

from probtui.math.distributions.real_line import Normal
from probtui.math.estimation.variational import gaussian_kl, jensen_sides
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def from_the_gap(rng: Random) -> Numeric:
    bound, kl = -rng.randint(120, 600) / 10, rng.randint(5, 60) / 10
    return Numeric({"bound": bound, "kl": kl}, bound + kl, {"subtracted": bound - kl, "negated": -bound - kl})


def two_sides(rng: Random) -> Listed:
    a, b = rng.randint(2, 9), rng.randint(12, 40)
    lower, upper = jensen_sides([a, b])
    mistakes = {"swapped": [upper, lower], "base_ten": [lower / log(10), upper / log(10)]}
    return Listed({"a": a, "b": b}, [lower, upper], mistakes, demo={"view": "jensen", "w1": a, "w2": b})


def two_states(rng: Random) -> Numeric:
    a, b, q = rng.randint(1, 12) / 50, rng.randint(1, 12) / 50, rng.choice([0.2, 0.25, 0.4, 0.6, 0.75, 0.8])
    first, second = a / q, b / (1 - q)
    return Numeric(
        {"a": a, "b": b, "q": q, "rest": 1 - q, "first": first, "second": second, "evidence": log(a + b)},
        q * log(first) + (1 - q) * log(second),
        {"evidence": log(a + b), "no_q": q * log(a) + (1 - q) * log(b), "unweighted": log(first * second) / 2},
        steps={"ratios": Listed({}, [first, second], {"multiplied": [a * q, b * (1 - q)]})},
    )


def vae_loss(rng: Random) -> Numeric:
    mu, sigma, fit = rng.randint(1, 5) / 2, rng.choice([0.1, 0.2, 0.4, 0.5, 0.8]), -rng.randint(20, 60) / 10
    kl = gaussian_kl(Normal(mu, sigma), Normal())
    slips = {"unsquared": (mu**2 + sigma - 1 - log(sigma)) / 2, "unhalved": 2 * kl}
    return Numeric(
        {"mu": mu, "sigma": sigma, "fit": fit, "kl": kl},
        kl - fit,
        {"elbo": fit - kl, "rewarded": -fit - kl},
        steps={"kl": Numeric({}, kl, slips)},
    )


def best_encoder(rng: Random) -> Symbolic:
    a, v = rng.randint(2, 6), rng.randint(2, 7)
    symbols = {"x": (1.0, 3.0), "μ": (-2.0, 0.0), "σ": (0.3, 0.9)}
    slips = {"no_spread": f"(x-{a}μ)^2", "unsquared": f"(x-{a}μ)^2+{a}σ^2"}
    return Symbolic(
        {"a": a, "v": v, "square": a**2, "twice": 2 * v},
        f"{a}x/{a**2 + v}",
        {"no_prior": f"x/{a}", "prior_only": "0"},
        symbols={"x": symbols["x"]},
        steps={"miss": Symbolic({}, f"(x-{a}μ)^2+{a**2}σ^2", slips, symbols=symbols, lesson="variance")},
    )


def collapsed(rng: Random) -> Numeric:
    x, v = rng.randint(1, 15) / 5, rng.choice([0.2, 0.25, 0.4, 0.5, 0.8])
    fit = float(Normal(0, v**0.5).log_density(x))
    bound, evidence = fit - 1 / (2 * v), float(Normal(0, (1 + v) ** 0.5).log_density(x))
    return Numeric(
        {"x": x, "v": v, "total": 1 + v, "bound": bound, "evidence": evidence},
        evidence - bound,
        {"to_prior": 0, "negative": bound - evidence},
        steps={
            "bound": Numeric({}, bound, {"at_mean": fit}),
            "evidence": Numeric({}, evidence, {"noise_only": fit}, lesson="gaussian"),
        },
    )


PROBLEMS = by_level([from_the_gap, two_sides], [two_states, vae_loss], [best_encoder, collapsed])
