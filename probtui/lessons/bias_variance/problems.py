"""Problems: Bias and variance."""

from random import Random

from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def add_parts(rng: Random) -> Numeric:
    bias, spread, noise = (tenths / 10 for tenths in rng.sample(range(2, 14), 3))
    own = bias**2 + spread**2
    mistakes = {"unsquared": bias + spread**2 + noise**2, "no_noise": own, "sds": (bias + spread + noise) ** 2}
    return Numeric({"bias": bias, "spread": spread, "noise": noise}, own + noise**2, mistakes)


def choose_degree(rng: Random) -> Numeric:
    best = rng.randint(1, 3)
    training = sorted(rng.sample(range(5, 40), 5), reverse=True)
    validation = [training[0] + rng.randint(8, 15) + 14 * abs(place - best) + rng.randint(0, 5) for place in range(5)]
    validation = [
        value if place == best else max(value, validation[best] + 3) for place, value in enumerate(validation)
    ]
    test = [value + rng.randint(-6, 9) for value in validation]
    return Numeric(
        {"training": training, "validation": validation, "test": test, "degree": best + 1},
        test[best],
        {"validation": validation[best], "training": training[-1]},
    )


def from_refits(rng: Random) -> Listed | None:
    fits, truth = [rng.randint(10, 20) for _ in range(4)], rng.randint(9, 21)
    if sum(fits) % 4:
        return None
    mean = sum(fits) // 4
    squares = [(fit - mean) ** 2 for fit in fits]
    bias, variance = (mean - truth) ** 2, sum(squares) / 4
    return Listed(
        {"fits": fits, "truth": truth, "mean": mean, "squares": squares},
        [bias, variance],
        {"from_truth": [bias, bias + variance], "unsquared": [abs(mean - truth), variance]},
        steps={"mean": Numeric({}, mean, {"truth": truth}, lesson="expectation")},
    )


def ensemble(rng: Random) -> Symbolic:
    bias, variance, noise = rng.randint(2, 5), rng.randint(6, 20), rng.randint(1, 5)
    count, floor = {"m": range(2, 30)}, bias**2 + noise
    return Symbolic(
        {"bias": bias, "variance": variance, "noise": noise},
        f"{floor}+{variance}/m",
        {"all": f"{floor + variance}/m", "bias_too": f"{noise}+{bias**2 + variance}/m"},
        symbols=count,
        steps={
            "variance": Symbolic({}, f"{variance}/m", {"squared": f"{variance}/m^2"}, symbols=count, lesson="variance")
        },
    )


def best_shrinkage(rng: Random) -> Numeric:
    mu, n, each = rng.randint(2, 6), rng.choice([4, 5, 8, 10]), rng.randint(2, 12)
    square, share = mu**2, {"c": (0.1, 0.9)}
    c = square / (square + each)
    error = Symbolic({}, f"{square}(1-c)^2+{each}c^2", {"unsquared": f"{square}(1-c)^2+{each}c"}, symbols=share)
    return Numeric(
        {"mu": mu, "n": n, "variance": each * n, "each": each, "square": square, "c": c},
        each * c,
        {"unbiased": each, "variance": each * c**2},
        steps={"error": error, "factor": Numeric({}, c, {"one": 1, "reversed": 1 - c})},
    )


def neighbours(rng: Random) -> Numeric:
    a, noise, reach = rng.choice([0.3, 0.4, 0.5, 0.6, 0.8, 1.2, 1.5, 2]), rng.randint(2, 6), rng.randint(1, 3)
    k, squares = 2 * reach + 1, 2 * sum(x**2 for x in range(reach + 1))
    bias, variance = a * squares / k, noise**2 / k
    return Numeric(
        {"a": a, "noise": noise, "reach": reach, "k": k, "squares": squares, "bias": bias, "variance": variance},
        bias**2 + variance + noise**2,
        {"no_noise": bias**2 + variance, "no_bias": variance + noise**2},
        steps={
            "bias": Numeric({}, bias, {"cancelled": 0}),
            "variance": Numeric({}, variance, {"one": noise**2}, lesson="variance"),
        },
    )


PROBLEMS = by_level([add_parts, choose_degree], [from_refits, ensemble], [best_shrinkage, neighbours])
