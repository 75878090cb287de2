"""Problems: Moments."""

from random import Random

import numpy as np

from probtui.math.moments.summaries import GAUSSIAN_KURTOSIS, expectation, finite_moment, variance
from probtui.model.expression import RAISED
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Listed, Numeric, Pick, Symbolic


def drawn_shape(rng: Random) -> tuple[float, float]:
    """A skewness and a kurtosis that can go together: the kurtosis is at least the skewness squared, plus 1."""
    skewness = rng.choice([-1, 1]) * rng.choice([0.4, 0.5, 0.6, 0.8, 1.2, 1.5])
    return skewness, rng.randint(8, 18) / 2


def predict_rescaling(rng: Random) -> Listed:
    (skewness, kurtosis), a, b = drawn_shape(rng), rng.choice([-10, -4, -3, -2, 2, 3, 5]), rng.randint(1, 9)
    sign = a // abs(a)
    mistakes = {"scaled": [a * skewness, a * kurtosis], "unstandardised": [a**3 * skewness, a**4 * kurtosis]}
    if a < 0:
        mistakes |= {"same": [skewness, kurtosis], "both_flipped": [-skewness, -kurtosis]}
    numbers = {"skewness": skewness, "kurtosis": kurtosis, "a": a, "b": b, "sign": sign, "mark": "+" if a > 0 else "−"}
    return Listed(numbers, [sign * skewness, kurtosis], mistakes)


def false_claim(rng: Random) -> Pick | None:
    (skewness, kurtosis), sigma, k = drawn_shape(rng), rng.randint(2, 5), rng.randint(2, 9)
    return one_false(
        rng,
        {"sigma": sigma, "skewness": skewness, "kurtosis": kurtosis, "k": k},
        mirror=(-skewness, skewness),
        units=(kurtosis, k * kurtosis),
        excess=(kurtosis - GAUSSIAN_KURTOSIS, kurtosis + GAUSSIAN_KURTOSIS),
        third=(skewness * sigma**3, skewness * sigma**2),
        square=(1, sigma**2),
    )


def lopsided_prize(rng: Random) -> Numeric:
    chance, start = rng.choice([0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9]), rng.randint(1, 9)
    gap = rng.choice([4, 8] if chance in (0.25, 0.75) else [5, 10])
    x, p = np.array([start, start + gap]), [1 - chance, chance]
    mean, spread, answer = expectation(x, p), variance(x, p), finite_moment("skewness", x, p)
    cubes = (x - mean) ** 3
    third = expectation(cubes, p)
    numbers = {"low": start, "high": start + gap, "p_low": p[0], "p_high": p[1]}
    return Numeric(
        {**numbers, "mean": mean, "variance": spread, "third": third},
        answer,
        mistakes={"unscaled": third, "variance": third / spread, "sign": -answer},
        steps={
            "mean": Numeric({}, mean, {"unweighted": start + gap / 2}, lesson="expectation"),
            "variance": Numeric({}, spread, {"uncentred": expectation(x**2, p)}, lesson="variance"),
            "third": Numeric({}, third, {"unsigned": expectation(abs(cubes), p), "uncentred": expectation(x**3, p)}),
        },
    )


def rare_jumps(rng: Random) -> Numeric:
    jump, chance = rng.randint(2, 8), rng.choice([0.01, 0.02, 0.025, 0.04, 0.05, 0.08, 0.1, 0.125, 0.2, 0.25, 0.4])
    x, p = np.array([-jump, 0, jump]), [chance, 1 - 2 * chance, chance]
    kurtosis, spread, fourth = finite_moment("kurtosis", x, p), variance(x, p), expectation(x**4, p)
    return Numeric(
        {"jump": jump, "chance": chance, "variance": spread, "fourth": fourth},
        kurtosis - GAUSSIAN_KURTOSIS,
        mistakes={
            "not_excess": kurtosis,
            "unscaled": fourth - GAUSSIAN_KURTOSIS,
            "variance": fourth / spread - GAUSSIAN_KURTOSIS,
        },
        steps={
            "variance": Numeric({}, spread, {"one_side": spread / 2, "cancelled": 0}, lesson="variance"),
            "fourth": Numeric({}, fourth, {"one_side": fourth / 2, "variance_squared": spread**2}),
        },
    )


def every_moment(rng: Random) -> Symbolic:
    k, end = rng.randint(2, 5), rng.randint(2, 6)
    above, below = k + 1, end ** (k + 1)
    raised = {"to_k": str(k).translate(RAISED), "to_above": str(above).translate(RAISED)}
    return Symbolic(
        {"k": k, "end": end, "above": above, "below": below, **raised},
        f"{above}*{end}^n/(n+{above})",
        {
            "no_constant": f"{end}^(n+{above})/(n+{above})",
            "mean_raised": f"({above * end}/{above + 1})^n",
            "no_density": f"{end}^n/(n+1)",
        },
        symbols={"n": range(2, 7)},
        steps={
            "constant": Numeric({}, above / below, {"area": below / above, "height": 1 / end**k}, lesson="pmf-pdf-cdf")
        },
    )


def running_totals(rng: Random) -> Numeric:
    mean, sd = rng.randint(3, 8), rng.randint(2, 3)
    third = rng.randint(sd**3, 3 * sd**3)  # Enough lean for a time that is never negative
    square, cube = sd**2 + mean**2, third + 3 * mean * sd**2 + mean**3
    routes = {"like_variance": cube - mean**3, "last_term": third - 3 * mean**3}
    return Numeric(
        {"mean": mean, "square": square, "cube": cube, "sd": sd, "third": third},
        third / sd**3,
        mistakes={"uncentred": cube / sd**3, "like_variance": (cube - mean**3) / sd**3, "variance": third / sd**2},
        steps={
            "sd": Numeric({}, sd, {"variance": sd**2, "uncentred": square**0.5}, lesson="variance"),
            "third": Numeric({}, third, routes),
        },
    )


def glitchy_sensor(rng: Random) -> Numeric:
    share, calm = rng.choice([0.01, 0.02, 0.04, 0.05, 0.1, 0.15, 0.2, 0.25]), rng.randint(1, 3)
    rough = rng.randint(2 * calm, 10)
    sds, p = np.array([calm, rough]), [1 - share, share]
    spread, fourth = expectation(sds**2, p), GAUSSIAN_KURTOSIS * expectation(sds**4, p)
    answer = fourth / spread**2
    routes = {"no_three": fourth / GAUSSIAN_KURTOSIS, "one_bell": GAUSSIAN_KURTOSIS * spread**2}
    return Numeric(
        {"share": share, "rest": 1 - share, "calm": calm, "rough": rough, "variance": spread, "fourth": fourth},
        answer,
        mistakes={"gaussian": GAUSSIAN_KURTOSIS, "variance": fourth / spread, "excess": answer - GAUSSIAN_KURTOSIS},
        steps={
            "variance": Numeric(
                {}, spread, {"sds": expectation(sds, p) ** 2, "weights": expectation(sds**2, np.square(p))}
            ),
            "fourth": Numeric({}, fourth, routes),
        },
    )


PROBLEMS = by_level(
    [predict_rescaling, false_claim], [lopsided_prize, rare_jumps, every_moment], [running_totals, glitchy_sensor]
)
