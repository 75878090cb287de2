"""Problems: Gradient estimators."""

from random import Random

from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def _a_draw(rng: Random) -> tuple[float, float, float]:
    """μ, σ and ε."""
    return rng.randint(1, 6) / 2, rng.choice([0.2, 0.4, 0.5, 2]), rng.choice([-1.5, -0.8, -0.5, 0.4, 0.6, 1.2, 1.5])


def through_the_draw(rng: Random) -> Numeric:
    mu, sigma, noise = _a_draw(rng)
    z = mu + sigma * noise
    return Numeric(
        {"mu": mu, "sigma": sigma, "noise": noise, "z": z},
        2 * z,
        {"exact": 2 * mu, "variance": 2 * (mu + sigma**2 * noise), "loss": z**2},
        demo={"mu": mu, "sigma": sigma},
    )


def from_the_loss(rng: Random) -> Numeric:
    (mu, sigma, noise), loss = _a_draw(rng), rng.randint(2, 9)
    score = noise / sigma
    return Numeric(
        {"mu": mu, "sigma": sigma, "z": mu + sigma * noise, "loss": loss},
        loss * score,
        {"unsquared": loss * noise, "reversed": -loss * score, "score": score},
    )


def both_parameters(rng: Random) -> Listed:
    (mu, sigma, noise), goal = _a_draw(rng), rng.randint(4, 9)
    z = mu + sigma * noise
    slope = 2 * (z - goal)
    return Listed(
        {"mu": mu, "sigma": sigma, "noise": noise, "goal": goal, "z": z, "slope": slope},
        [slope, slope * noise],
        {"same": [slope, slope], "by_sigma": [slope, slope * sigma]},
        steps={
            "z": Numeric({}, z, {"variance": mu + sigma**2 * noise}),
            "slope": Numeric({}, slope, {"loss": (z - goal) ** 2}),
        },
    )


def coin_policy(rng: Random) -> Numeric:
    p, (win, lose) = rng.choice([0.2, 0.25, 0.4, 0.5, 0.75, 0.8]), rng.sample(range(1, 10), 2)
    one, zero, mean = win / p, -lose / (1 - p), win - lose
    square = p * one**2 + (1 - p) * zero**2
    return Numeric(
        {"p": p, "rest": 1 - p, "win": win, "lose": lose, "one": one, "zero": zero, "mean": mean},
        square - mean**2,
        {"uncentred": square, "of_reward": p * (1 - p) * mean**2},
        steps={
            "values": Listed({}, [one, zero], {"unsigned": [one, -zero]}),
            "mean": Numeric({}, mean, {"reward": p * win + (1 - p) * lose}, lesson="expectation"),
        },
    )


def offset_noise(rng: Random) -> Symbolic:
    a, c, width = rng.randint(2, 6), rng.randint(2, 9), {"σ": (0.3, 0.9)}
    square = f"{3 * a**2}+{c**2}/σ^2"
    return Symbolic(
        {"a": a, "c": c},
        f"{2 * a**2}+{c**2}/σ^2",
        {"uncentred": square, "no_offset": f"{2 * a**2}"},
        symbols=width,
        steps={
            "mean": Numeric({}, a, {"score": 0}),
            "square": Symbolic({}, square, {"fourth": f"{a**2}+{c**2}/σ^2"}, symbols=width),
        },
    )


def waiting_cost(rng: Random) -> Numeric:
    theta, n = rng.randint(2, 12) / 2, rng.choice([5, 10, 20, 40, 50, 80, 100, 200])
    variance = 80 * theta**2
    slope = Symbolic({}, "2θε^2", {"inner": "2θε"}, symbols={"θ": (1.0, 3.0), "ε": (0.2, 0.9)})
    return Numeric(
        {"theta": theta, "n": n, "variance": variance},
        (variance / n) ** 0.5,
        {"variance": variance / n, "one_draw": variance**0.5},
        steps={"slope": slope, "variance": Numeric({}, variance, {"uncentred": 96 * theta**2}, lesson="variance")},
    )


PROBLEMS = by_level([through_the_draw, from_the_loss], [both_parameters, coin_policy], [offset_noise, waiting_cost])
