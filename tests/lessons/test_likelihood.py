import math
from statistics import NormalDist

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from probtui.lessons import load_lesson
from probtui.model.figures import figures_in
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@pytest.mark.parametrize(
    ("points", "mu", "sigma"), [([0.2, 0.8, 2], 0, 1), ([1.234], -2, 0.5), ([1, 1.1], 1, 0.2), ([-3, 0, 0, 7], 2, 3)]
)
def test_values_agree_with_scipy(points, mu, sigma):
    shown, mean = values("likelihood", points=points, mu=mu, sigma=sigma), np.mean(points)
    area, _ = integrate.quad(lambda m: stats.norm.pdf(points, m, sigma).prod(), mean - 9 * sigma, mean + 9 * sigma)
    assert shown["log_likelihood"] == pytest.approx(stats.norm.logpdf(points, mu, sigma).sum(), rel=1e-12)
    assert shown["likelihood"] == pytest.approx(stats.norm.pdf(points, mu, sigma).prod(), rel=1e-12, abs=0)
    assert shown["mle"] == pytest.approx(mean, rel=1e-14)
    assert shown["area"] == pytest.approx(area, rel=1e-6)
    assert shown["log_area"] == pytest.approx(math.log(area), abs=1e-6)
    assert shown["width"] == pytest.approx(sigma / len(points) ** 0.5)


def test_a_likelihood_too_small_for_a_float_is_not_shown_as_zero():
    assert values("likelihood", points="-50,50")["log_likelihood"] == pytest.approx(2 * stats.norm.logpdf(50))
    assert "exp(−2502)" in Learner().open("likelihood", points="-50,50").text


def test_no_points_have_no_mle():
    shown = values("likelihood", points="")
    assert (shown["mle"], shown["area"], shown["log_likelihood"]) == (None, None, 0)
    assert "there is no MLE" in Learner().open("likelihood", points="").prose


def test_equal_points_have_an_mle_because_sigma_is_known():
    assert values("likelihood", points="0.1,0.1,0.1")["mle"] == 0.1


@pytest.mark.parametrize(("points", "mu", "low", "high"), [("1,1.01", "1", -4, 4), ("170,180", "175", 168, 182)])
def test_the_axis_covers_the_cursor(points, mu, low, high):
    lesson = load_lesson("likelihood")
    axis = next(figures_in(lesson.scene(lesson.parse({"points": points, "mu": mu})).picture)).x
    assert axis.low <= low < high <= axis.high < axis.low + 3 * (high - low)


def test_points_that_cancel_have_a_mean_of_exactly_zero():
    assert values("likelihood", points="0.1,0.2,-0.3")["mle"] == 0


def log_bell(x, mu, sigma):
    return math.log(NormalDist(mu, sigma).pdf(x))


def test_answers():
    def peak_by_eye(readings):
        return optimize.minimize_scalar(lambda mu: -sum(log_bell(x, mu, 30) for x in readings), bounds=(0, 100)).x

    def predict_copies(n, copies, width, **_):
        # The second difference of log L is −1/width².
        logs = [sum(log_bell(x / 10, mu, width * n**0.5) for x in [*range(n)] * copies) for mu in (-1, 0, 1)]
        return (-np.diff(logs, 2)[0]) ** -0.5

    def false_claim(n, low, high, sigma, **_):
        at_low, at_high = stats.binom.pmf(n, n, [low, high])
        return {
            "product": at_low,
            "ratio": at_high / at_low,
            "area": integrate.quad(lambda theta: theta**n, 0, 1)[0],
            "meaning": "of_data",
            "above_one": NormalDist(0, sigma).pdf(0),
        }

    def compare_means(points, sigma, first, second, **_):
        return {
            "squares": [3 * (np.var(points) + (np.mean(points) - mu) ** 2) for mu in (first, second)],
            "answer": sum(log_bell(x, first, sigma) - log_bell(x, second, sigma) for x in points),
        }

    def two_sensors(first, second, **_):
        def squares(x, y, mu):
            return log_bell(0, 0, first) + log_bell(0, 0, second) - log_bell(x, mu, first) - log_bell(y, mu, second)

        return {
            "squares": squares,
            "linear": lambda x, y: (squares(x, y, -1) - squares(x, y, 1)) / 2,
            "answer": lambda x, y: optimize.minimize_scalar(lambda mu: squares(x, y, mu), (10, 30)).x,
        }

    def rival_rates(low, high):
        def lead(n, s):
            counts = [s - 1, 1, *[0] * (n - 2)] if n > 1 else [s]
            return np.sum(stats.poisson.logpmf(counts, high) - stats.poisson.logpmf(counts, low))

        return {
            "day": lambda x: lead(1, x),
            "total": lead,
            "answer": lambda n: 1 + lead(n, 1) / (lead(n, 1) - lead(n, 2)),  # Where the line through two totals is 0
        }

    check_answers(
        "likelihood",
        coin_sequence=lambda theta, tosses, **_: stats.bernoulli.pmf([t == "H" for t in tosses], theta).prod(),
        peak_by_eye=peak_by_eye,
        predict_copies=predict_copies,
        false_claim=false_claim,
        compare_means=compare_means,
        two_sensors=two_sensors,
        rival_rates=rival_rates,
    )


def test_steps():
    def likelihood(mu):
        return stats.norm.pdf([0.2, 0.8, 2], mu).prod()

    logs = stats.norm.logpdf([0.2, 0.8, 2])
    check_steps(
        "likelihood", product=likelihood(0), area=integrate.quad(likelihood, -9, 11)[0], logs=logs.sum(), best=6
    )
    assert step_numbers("likelihood", "logs")["logs"] == pytest.approx(logs)
    assert step_numbers("likelihood", "more_data")["likelihood"] == pytest.approx(likelihood(1) ** 4)
