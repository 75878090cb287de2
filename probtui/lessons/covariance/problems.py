"""Problems: Covariance."""

from random import Random

import numpy as np

from probtui.math.moments.covariance_matrix import CovarianceMatrix
from probtui.math.moments.summaries import centred, expectation, sample_correlation, sample_covariance
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Marks
from probtui.model.phrase import say
from probtui.model.problem import Domain, Estimate, Listed, Numeric, Pick, Symbolic

DOTS = 24


def drawn_matrix(rng: Random) -> tuple[dict[str, float], dict[str, float]]:
    """The numbers that describe a matrix, and the settings that show it."""
    sigma_x, sigma_y = rng.sample(range(2, 8), 2)
    rho = rng.choice([-1, 1]) * rng.choice([0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75, 0.8, 0.9])
    settings = {"sigma_x": sigma_x, "sigma_y": sigma_y, "rho": rho}
    cov = CovarianceMatrix(**settings).covariance
    return {"var_x": sigma_x**2, "var_y": sigma_y**2, "cov": cov, **settings}, settings


def correlation(rng: Random) -> Numeric:
    numbers, settings = drawn_matrix(rng)
    slope = numbers["cov"] / numbers["var_x"]
    return Numeric(numbers, numbers["rho"], {"variances": slope / numbers["var_y"], "slope": slope}, demo=settings)


def correlation_by_eye(rng: Random) -> Estimate | None:
    # Strengths far enough apart for the eye to tell. The noise has no trend of its own, so the dots have just this one.
    rho, x = rng.choice([-0.96, -0.64, -0.32, 0, 0.32, 0.64, 0.96]), np.arange(1, DOTS + 1)
    # Every four neighbours span the noise's range, so that no chance clump or lone dot misleads the eye.
    levels = [level + rng.random() for _ in range(DOTS // 4) for level in rng.sample(range(4), 4)]
    trend, noise = centred(x), centred(levels)
    noise -= trend * (noise @ trend) / (trend @ trend)
    heights = CovarianceMatrix(1, 1, rho).colour(np.array([trend / trend.std(), noise / noise.std()]))[1]
    y = np.round(1 + 8 * (heights - heights.min()) / np.ptp(heights), 1).tolist()
    if (answer := sample_correlation(x, y)) is None:
        return None
    mistakes = {"sign": -answer} if rho else {}
    if abs(rho) < 0.7:
        mistakes["perfect"] = -1 if rho < 0 else 1
    about = say("problems.correlation_by_eye.labels.about", y=y)
    figure = Plot(Axis(0, DOTS + 1, "x", whole=True), Axis(0.5, 9.5, "y", whole=True), [Marks(x, y)], about=about)
    numbers = {"y": y, "cov": sample_covariance(x, y), "sigma_x": float(x.std()), "sigma_y": float(np.std(y))}
    return Estimate(numbers, answer, mistakes, within=0.15, figure=figure)


def false_claim(rng: Random) -> Pick | None:
    (numbers, _), k = drawn_matrix(rng), rng.randint(2, 5)
    cov, rho, var_x, var_y = (numbers[name] for name in ("cov", "rho", "var_x", "var_y"))
    return one_false(
        rng,
        {**numbers, "k": k},
        with_itself=(var_x, numbers["sigma_x"]),
        units=(k**2 * cov, k * cov),
        no_units=(rho, rho / k),
        shift=(cov, cov + k),
        difference=(var_x + var_y - 2 * cov, var_x + var_y + 2 * cov),
    )


def from_pairs(rng: Random) -> Numeric:
    x, y = sorted(rng.sample(range(7), 4)), [rng.randint(0, 6) for _ in range(4)]
    equally = np.full(4, 0.25)
    mean_x, mean_y, mean_product = (expectation(part, equally) for part in (x, y, np.multiply(x, y)))
    answer = sample_covariance(x, y)
    pairs = [f"({one}, {other})" for one, other in zip(x, y, strict=True)]
    numbers = {"x": x, "y": y, "pairs": pairs, "products": np.multiply(x, y).tolist()}
    return Numeric(
        {**numbers, "mean_x": mean_x, "mean_y": mean_y, "mean_product": mean_product},
        answer,
        mistakes={"uncentred": mean_product, "summed": 4 * answer, "estimated": sample_covariance(x, y, ddof=1)},
        steps={
            "means": Listed({}, [mean_x, mean_y], {"summed": [sum(x), sum(y)]}, lesson="expectation"),
            "product": Numeric({}, mean_product, {"independent": mean_x * mean_y, "summed": 4 * mean_product}),
        },
    )


def variance_of_sum(rng: Random) -> Numeric:
    numbers, settings = drawn_matrix(rng)
    apart, cov, rho = numbers["var_x"] + numbers["var_y"], numbers["cov"], numbers["rho"]
    return Numeric(
        numbers,
        apart + 2 * cov,
        mistakes={"independent": apart, "once": apart + cov, "sign": apart - 2 * cov, "correlation": apart + 2 * rho},
        steps={"cov": Numeric({}, cov, {"variances": rho * numbers["var_x"] * numbers["var_y"], "correlation": rho})},
        demo=settings,
    )


def eigenvalues(rng: Random) -> Listed:
    # Two sides of a right triangle whose third is whole, so that the eigenvalues are whole too.
    gap, cov, reach = rng.choice([(0, 2, 2), (0, 3, 3), (3, 2, 2.5), (6, 4, 5), (8, 3, 5), (5, 6, 6.5), (9, 6, 7.5)])
    least = round(reach - gap / 2) + rng.randint(1, 7)
    (var_x, var_y), cov = rng.sample([least, least + gap], 2), rng.choice([-1, 1]) * cov
    matrix = CovarianceMatrix(var_x**0.5, var_y**0.5, cov / (var_x * var_y) ** 0.5)
    (larger, smaller), total, product = matrix.eigenvalues(), var_x + var_y, var_x * var_y - cov**2
    cells = {name: f"{value:3}".replace("-", "−") for name, value in {"xx": var_x, "xy": cov, "yy": var_y}.items()}
    return Listed(
        {"var_x": var_x, "var_y": var_y, "cov": cov, **cells, "total": total, "product": product},
        [larger, smaller],
        {"diagonal": [least + gap, least], "order": [smaller, larger], "roots": [larger**0.5, smaller**0.5]},
        steps={
            "total": Numeric({}, total, {"all_entries": total + 2 * cov}),
            "product": Numeric({}, product, {"diagonal": var_x * var_y, "added": var_x * var_y + cov**2}),
        },
    )


def ensemble(rng: Random) -> Symbolic:
    v = rng.randint(2, 20)
    symbols: dict[str, Domain] = {"n": range(3, 12), "ρ": (0.1, 0.9)}
    total = Symbolic(
        {},
        f"{v}n+{v}n(n-1)ρ",
        {"independent": f"{v}n", "once": f"{v}n+{v}n(n-1)ρ/2", "self_pairs": f"{v}n+{v}n^2*ρ"},
        symbols=symbols,
    )
    return Symbolic(
        {"variance": v},
        f"{v}(1+(n-1)ρ)/n",
        {"independent": f"{v}/n", "by_n": f"{v}(1+(n-1)ρ)", "once": f"{v}(1+(n-1)ρ/2)/n"},
        symbols=symbols,
        steps={
            "pair": Symbolic({}, f"{v}ρ", {"correlation": "ρ", "variances": f"{v**2}ρ"}, symbols={"ρ": (0.1, 0.9)}),
            "total": total,
        },
    )


PROBLEMS = by_level(
    [correlation, correlation_by_eye, false_claim], [from_pairs, variance_of_sum, eigenvalues], [ensemble]
)
