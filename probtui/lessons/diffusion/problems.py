"""Problems: Diffusion."""

from math import exp, prod, sqrt
from random import Random

from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def one_jump(rng: Random) -> Numeric:
    kept, x, noise = (
        rng.choice([0.1, 0.2, 0.36, 0.64, 0.8, 0.9]),
        rng.randint(2, 8) / 2,
        rng.choice([-1.5, -0.5, 0.5, 2]),
    )
    return Numeric(
        {"kept": kept, "rest": 1 - kept, "x": x, "noise": noise},
        sqrt(kept) * x + sqrt(1 - kept) * noise,
        {"no_roots": kept * x + (1 - kept) * noise, "unshrunk": x + sqrt(1 - kept) * noise},
    )


def signal_to_noise(rng: Random) -> Numeric:
    kept = rng.randint(5, 95) / 100
    ratio = kept / (1 - kept)
    return Numeric({"kept": kept, "rest": 1 - kept}, ratio, {"amplitudes": sqrt(ratio), "inverted": 1 / ratio})


def three_steps(rng: Random) -> Listed:
    betas, x = sorted(rng.sample([0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4], 3)), rng.randint(2, 6)
    alphas = [1 - beta for beta in betas]
    kept = prod(alphas)
    return Listed(
        {"betas": betas, "alphas": alphas, "x": x, "kept": kept},
        [sqrt(kept) * x, 1 - kept],
        {"no_root": [kept * x, 1 - kept], "added": [sqrt(kept) * x, sum(betas)]},
        steps={"kept": Numeric({}, kept, {"added": 1 - sum(betas), "last": alphas[-1]})},
    )


def two_pulls(rng: Random) -> Numeric:
    m, v, x = rng.randint(1, 3), rng.choice([2, 2.5, 4, 5]), rng.choice([-0.8, -0.6, -0.4, 0.3, 0.5, 0.7, 0.9])
    share, pulls = 1 / (1 + exp(-2 * m * x / v)), [(-m - x) / v, (m - x) / v]
    return Numeric(
        {"m": m, "v": v, "x": x, "share": share, "rest": 1 - share, "left": pulls[0], "right": pulls[1]},
        (1 - share) * pulls[0] + share * pulls[1],
        {"even": sum(pulls) / 2, "nearest": pulls[x > 0]},
        steps={
            "pulls": Listed({}, pulls, {"outward": [-pull for pull in pulls]}),
            "share": Numeric({}, share, {"prior": 0.5, "other": 1 - share}, lesson="base-rate"),
        },
    )


def read_the_sampler(rng: Random) -> Numeric:
    beta, noise_variance = rng.choice([0.1, 0.15, 0.2]), rng.choice([0.25, 0.36, 0.49, 0.64])
    x, score, z = rng.randint(2, 8) / 4, rng.choice([-2, -1.5, 1, 2.5]), rng.choice([-1, 0.5, 1.5])
    guess, mean = -sqrt(noise_variance) * score, (x + beta * score) / sqrt(1 - beta)
    return Numeric(
        {"beta": beta, "kept": 1 - noise_variance, "x": x, "score": score, "z": z, "guess": guess, "mean": mean},
        mean + sqrt(beta) * z,
        {"no_noise": mean, "no_root": mean + beta * z},
        steps={
            "guess": Numeric({}, guess, {"same_sign": -guess, "score": score}),
            "mean": Numeric({}, mean, {"unscaled": x + beta * score}),
        },
    )


def perfect_network(rng: Random) -> Symbolic:
    m, v, symbols = rng.randint(2, 6), rng.randint(3, 9), {"x": (-2.0, 0.0), "a": (0.1, 0.9)}
    spread, offset = f"(1+{v - 1}a)", f"(x-{m}sqrt(a))"
    variance = Symbolic({}, spread, {"no_noise": f"{v}a"}, symbols={"a": symbols["a"]}, lesson="variance")
    return Symbolic(
        {"m": m, "v": v},
        f"sqrt(1-a)*{offset}/{spread}",
        {"score": f"-{offset}/{spread}", "one_point": f"{offset}/sqrt(1-a)"},
        symbols=symbols,
        steps={
            "variance": variance,
            "score": Symbolic({}, f"-{offset}/{spread}", {"unshrunk": f"({m}-x)/{spread}"}, symbols=symbols),
        },
    )


PROBLEMS = by_level([one_jump, signal_to_noise], [three_steps, two_pulls], [read_the_sampler, perfect_network])
