"""Problems: Covariance."""

from random import Random

import numpy as np

from probtui.math.moments.covariance_matrix import CovarianceMatrix
from probtui.math.moments.summaries import expectation, sample_covariance
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.lesson import Values
from probtui.model.problem import Numeric


def from_pairs(rng: Random) -> Numeric:
    x, y = sorted(rng.sample(range(7), 4)), [rng.randint(0, 6) for _ in range(4)]
    equally = np.full(4, 0.25)
    mean_x, mean_y, mean_product = (expectation(part, equally) for part in (x, y, np.multiply(x, y)))
    answer = sample_covariance(x, y)
    pairs = [f"({one}, {other})" for one, other in zip(x, y, strict=True)]
    return Numeric(
        {"x": x, "y": y, "pairs": pairs, "mean_x": mean_x, "mean_y": mean_y, "mean_product": mean_product},
        answer,
        mistakes={"uncentred": mean_product, "summed": 4 * answer, "estimated": sample_covariance(x, y, ddof=1)},
    )


def drawn_matrix(rng: Random, sigma_x: float, sigma_y: float) -> tuple[CovarianceMatrix, Values, Values]:
    """A matrix, the numbers that describe it, and the settings that show it."""
    settings = {"sigma_x": sigma_x, "sigma_y": sigma_y, "rho": rng.choice([-0.8, -0.6, -0.5, -0.25, 0.2, 0.5, 0.75])}
    matrix = CovarianceMatrix(**settings)
    return matrix, {"var_x": sigma_x**2, "var_y": sigma_y**2, "cov": matrix.covariance, **settings}, settings


def correlation(rng: Random) -> Numeric:
    matrix, numbers, settings = drawn_matrix(rng, *rng.sample([2, 3, 4, 5], 2))
    mistakes = {
        "variances": matrix.covariance / (numbers["var_x"] * numbers["var_y"]),
        "slope": matrix.covariance / numbers["var_x"],
    }
    return Numeric(numbers, matrix.rho, mistakes, demo=settings)


def variance_of_sum(rng: Random) -> Numeric:
    matrix, numbers, settings = drawn_matrix(rng, rng.randint(1, 4), rng.randint(1, 4))
    apart = numbers["var_x"] + numbers["var_y"]
    mistakes = {"independent": apart, "once": apart + matrix.covariance, "sign": apart - 2 * matrix.covariance}
    return Numeric(numbers, float(matrix.entries.sum()), mistakes, demo=settings)


PROBLEMS = by_level(
    [
        from_pairs,
        correlation,
        variance_of_sum,
        spot_the_false_claim(
            true=["with_itself", "independent", "no_units", "long_axis"], false=["uncorrelated", "steeper", "large"]
        ),
    ],
    [],
    [],
)
