"""Problems: The Gaussian."""

from random import Random

from probtui.lessons.gaussian.demo import STANDARD, facts
from probtui.math.distributions import Normal
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def density_at(rng: Random) -> Numeric:
    mu, sigma, z = rng.randint(-2, 2), rng.choice([0.2, 0.5, 2, 4]), rng.choice([-2, -1, 1, 2])
    x = round(mu + z * sigma, 1)
    bell = Normal(mu, sigma)
    return Numeric(
        {"mu": mu, "sigma": sigma, "variance": bell.variance, "x": x, "z": z},
        float(bell.density(x)),
        mistakes={"variance": float(Normal(mu, bell.variance).density(x)), "unscaled": float(STANDARD.density(z))},
        demo={"mu": mu, "sigma": sigma, "x": x},
    )


def tail_share(rng: Random) -> Numeric:
    mu, sigma, width = rng.choice([50, 100, 170]), rng.choice([4, 5, 10, 15]), rng.choice([1, 2])
    x = mu + width * sigma
    inside, tail = STANDARD.between(-width, width), float(Normal(mu, sigma).survival(x))
    return Numeric(
        {"mu": mu, "sigma": sigma, "x": x, "width": width, "inside": inside, **facts()},
        tail,
        mistakes={"both_tails": 2 * tail, "below": 1 - tail, "density": float(Normal(mu, sigma).density(x))},
        demo={"mu": mu, "sigma": sigma, "x": x},
    )


def predict_widening(rng: Random) -> Pick:
    sigma = rng.choice([0.5, 1, 1.5])
    options = ["halves", "same_peak", "share_grows", "quarters"]
    return Pick({"sigma": sigma, "doubled": 2 * sigma, **facts()}, "halves", options, demo={"sigma": sigma})


PROBLEMS = by_level(
    [
        density_at,
        tail_share,
        predict_widening,
        spot_the_false_claim(
            true=["two_numbers", "above_one", "squared_error", "most_entropy"], false=["any_sum", "point_probability"]
        ),
    ],
    [],
    [],
)
