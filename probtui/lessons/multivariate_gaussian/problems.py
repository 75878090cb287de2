"""Problems: The multivariate Gaussian."""

import math
from random import Random

from probtui.math.distributions.bivariate import BivariateGaussian
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def matrix_from(rng: Random) -> tuple[int, int, int]:
    """Two variances and a covariance small enough that Σ has an inverse."""
    a, b = rng.sample(range(2, 10), 2)
    return a, b, rng.choice([-1, 1]) * rng.randint(1, math.isqrt(a * b - 1))


def gaussian_with(a: float, b: float, c: float) -> BivariateGaussian:
    return BivariateGaussian(math.sqrt(a), math.sqrt(b), c / math.sqrt(a * b))


def slice_mean(rng: Random) -> Numeric:
    sigma_x, sigma_y = rng.sample([0.5, 1, 1.5, 2, 2.5, 3], 2)
    given = {"rho": rng.choice([-0.8, -0.6, -0.3, 0.4, 0.5, 0.9]), "sigma_x": sigma_x, "sigma_y": sigma_y}
    rho, x = given["rho"], sigma_x * rng.choice([-2, -1, 1, 1.5, 2])
    return Numeric(
        {**given, "x": x},
        BivariateGaussian(**given).conditional_mean(x),
        {"unscaled": rho * x, "swapped": rho * x * sigma_x / sigma_y, "unshrunk": x * sigma_y / sigma_x},
        demo={**given, "x": x},
    )


def slice_sd(rng: Random) -> Numeric:
    rho, sigma, x = rng.choice([-0.9, -0.7, -0.5, 0.3, 0.4, 0.6, 0.8]), rng.randint(2, 15), rng.randint(1, 5)
    variance = BivariateGaussian(1, sigma, rho).conditional_variance()
    mistakes = {"variance": variance, "marginal": sigma, "unrooted": variance / sigma}
    return Numeric({"rho": rho, "sigma": sigma, "x": x}, math.sqrt(variance), mistakes)


def missing_reading(rng: Random) -> Listed:
    (a, b, c), gap = matrix_from(rng), rng.choice([-3, -2, 2, 3, 4])
    mean_x, mean_y, gaussian = rng.randint(10, 20), rng.randint(20, 40), gaussian_with(a, b, c)
    move, variance = gaussian.conditional_mean(gap), gaussian.conditional_variance()
    return Listed(
        {"a": a, "b": b, "c": c, "mean_x": mean_x, "mean_y": mean_y, "x": mean_x + gap},
        [mean_y + move, variance],
        {"no_mean": [move, variance], "marginal": [mean_y + move, b]},
        steps={
            "slope": Numeric({}, c / a, {"other": c / b}),
            "explained": Numeric({}, c**2 / a, {"unsquared": c}, lesson="variance"),
        },
    )


def outlier_score(rng: Random) -> Numeric | None:
    (a, b, c), x, y = matrix_from(rng), rng.randint(1, 4), rng.choice([-3, -2, -1, 1, 2, 3])
    determinant, distance = a * b - c**2, gaussian_with(a, b, c).mahalanobis(x, y)
    if not distance:
        return None
    solved = [(b * x - c * y) / determinant, (a * y - c * x) / determinant]
    return Numeric(
        {"a": a, "b": b, "c": c, "x": x, "y": y, "det": determinant, "u": solved[0], "w": solved[1]},
        distance,
        {"squared": distance**2, "diagonal": math.sqrt(x**2 / a + y**2 / b)},
        steps={
            "determinant": Numeric({}, determinant, {"added": a * b + c**2}),
            "solved": Listed({}, solved, {"uninverted": [a * x + c * y, c * x + b * y]}),
        },
    )


def noisy_sensor(rng: Random) -> Symbolic:
    variance, gain, noise = rng.randint(2, 9), rng.randint(2, 5), {"σ": (0.5, 3.0)}
    covariance, signal = gain * variance, gain**2 * variance
    return Symbolic(
        {"variance": variance, "gain": gain, "covariance": covariance},
        f"{covariance}y/({signal}+σ^2)",
        {"undone": f"y/{gain}", "other": f"{gain}y"},
        symbols={**noise, "y": (1.0, 5.0)},
        steps={
            "reading": Symbolic(
                {}, f"{signal}+σ^2", {"unsquared": f"{covariance}+σ^2"}, symbols=noise, lesson="variance"
            ),
            "covariance": Numeric({}, covariance, {"squared": signal}, lesson="covariance"),
        },
    )


def read_the_exponent(rng: Random) -> Listed:
    a, b, c = matrix_from(rng)
    determinant = a * b - c**2
    return Listed(
        {"a": a, "b": b, "sign": "+" if c > 0 else "−", "cross": 2 * abs(c), "det": determinant, "c": c},
        [b / determinant, a / determinant, -c / determinant],
        {
            "uninverted": [a, b, c],
            "each": [1 / a, 1 / b, 1 / c],
            "sign": [b / determinant, a / determinant, c / determinant],
        },
        steps={
            "inverse": Listed({}, [a, b, c], {"whole_cross": [a, b, 2 * c]}),
            "determinant": Numeric({}, determinant, {"added": a * b + c**2}),
        },
    )


PROBLEMS = by_level([slice_mean, slice_sd], [missing_reading, outlier_score], [noisy_sensor, read_the_exponent])
