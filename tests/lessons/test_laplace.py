import math
from functools import cache

import mpmath
import numpy as np
import pytest
from scipy import integrate, stats

from probtui.lessons import load_lesson
from probtui.model.figures import figures_in
from probtui.model.layers import Line
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("laplace")


@pytest.mark.parametrize(("b", "x"), [(1, 3), (0.3, 6), (2.5, 0.1), (1e6, 4e6), (1, 9 * math.sqrt(2))])
def test_values_agree_with_scipy(b, x):
    laplace = stats.laplace(0, b)
    bell, step = stats.norm(0, laplace.std()), x * 1e-3
    expected = {"variance": laplace.var(), "z": x / laplace.std()}
    for name, noise in (("laplace", laplace), ("gaussian", bell)):
        expected[f"tail_{name}"] = noise.cdf(-x) + noise.sf(x)
        expected[f"nll_{name}"] = -noise.logpdf(x)
        expected[f"slope_{name}"] = (noise.logpdf(x - step) - noise.logpdf(x + step)) / (2 * step)
    assert values("laplace", b=b, x=x) == pytest.approx(expected, rel=1e-8, abs=0)


def plots_at(b):
    return {plot.name: plot for plot in figures_in(LESSON.scene(LESSON.parse({"b": str(b)})).picture)}


@pytest.mark.parametrize("b", [0.3, 1, 2.5, 1e-6, 1e9])
def test_the_magnified_tail_is_true_and_fills_its_plot(b):
    plots, laplace = plots_at(b), stats.laplace(0, b)
    heavy, light = plots["tail"].layers[-2:]
    assert heavy.y == pytest.approx(laplace.pdf(heavy.x), rel=1e-9, abs=0)
    assert light.y == pytest.approx(stats.norm.pdf(light.x, 0, laplace.std()), rel=1e-9, abs=0)
    assert 0.8 < heavy.y[0] / plots["tail"].y.high <= 1


def test_far_tails():
    shown = values("laplace", x=600)
    assert shown["tail_laplace"] == pytest.approx(float(mpmath.exp(-600)), rel=1e-12, abs=0)
    assert values("laplace", x=1000)["nll_laplace"] == pytest.approx(1000 + math.log(2))
    learner = Learner().open("laplace", x=600)
    assert "Gaussian P(|X| > 600) < 1e−300" in learner.text


def test_the_kink_has_no_slope():
    shown = values("laplace", x=0)
    assert (shown["slope_laplace"], shown["slope_gaussian"]) == (None, 0)
    assert (shown["tail_laplace"], shown["tail_gaussian"]) == (1, 1)


@pytest.mark.parametrize("b", [0.3, 1, 1e-6])
def test_the_drawn_curves_reach_the_kink(b):
    plots = [plots_at(b)[name] for name in ("density", "loss")]
    density, loss = ([layer for layer in plot.layers if isinstance(layer, Line)][-1] for plot in plots)
    assert (density.y.max(), loss.y.min()) == pytest.approx((1 / (2 * b), 0), rel=1e-12)
    assert loss.y == pytest.approx(abs(loss.x) / b)


def test_quoted_numbers():
    laplace = stats.laplace(0, math.sqrt(0.5))
    assert LESSON.quoted["laplace_within"] == pytest.approx(1 - 2 * laplace.sf(1))
    assert LESSON.quoted["gaussian_within"] == pytest.approx(1 - 2 * stats.norm.sf(1))
    assert LESSON.quoted["laplace_one_in"] == pytest.approx(0.5 / laplace.sf(5), rel=0.03)
    assert LESSON.quoted["gaussian_one_in"] == pytest.approx(0.5 / stats.norm.sf(5), rel=0.03)


def least_absolute_error(points):
    guesses = np.arange(101)
    return np.abs(np.subtract.outer(guesses, points)).sum(axis=1).argmin()


def test_answers():
    unit_sd = stats.laplace.std()

    @cache
    def tails(sigmas):
        return ">" if stats.laplace.sf(sigmas * unit_sd) > stats.norm.sf(sigmas) else "<"

    def false_claim(b, near, far, sigmas, points):
        at_peak, at_near, at_far = stats.laplace.logpdf([0, near, far], 0, b)
        return {
            "b_is_sigma": b * unit_sd,
            "peak": math.exp(at_peak),
            "straight": at_near - at_far,
            "tails": tails(sigmas),
            "median": least_absolute_error(points),
        }

    def predict_pull(b, x, **_):
        around = [x + 0.5, x - 0.5]
        logs = [stats.norm.logpdf(around, 0, b * unit_sd), stats.laplace.logpdf(around, 0, b)]
        return {"variance": (b * unit_sd) ** 2, "answer": np.diff(logs).ravel()}

    def lopsided_tails(late, early, **_):
        def area(low, high):
            return integrate.quad(lambda x: math.exp(-x / late if x >= 0 else x / early), low, high)[0]

        whole = area(-math.inf, 0) + area(0, math.inf)
        return {
            "constant": 1 / whole,
            "late": lambda t: area(t, math.inf) / whole,
            "answer": lambda t: 1 - (area(-t, 0) + area(0, t)) / whole,
        }

    def tilted_loss(sales, tau, **_):
        def loss(c):
            return sum(max(tau * (y - c), (1 - tau) * (c - y)) for y in sales)

        best, ordered = min(range(50), key=loss), sorted(sales)
        return {"slope": lambda k: loss(ordered[k]) - loss(ordered[k] - 1), "best": best, "answer": loss(best)}

    check_answers(
        "laplace",
        far_error=lambda b, x: 2 * stats.laplace.sf(x, 0, b),
        match_variance=lambda variance: math.sqrt(variance) / unit_sd,
        least_error_by_eye=lambda readings: least_absolute_error(readings),
        false_claim=false_claim,
        predict_pull=predict_pull,
        lopsided_tails=lopsided_tails,
        tilted_loss=tilted_loss,
    )


def test_steps():
    sonar, laser = stats.laplace(), stats.norm(0, math.sqrt(2))
    heavy, light = (2 * sensor.sf(4 * sonar.std()) for sensor in (sonar, laser))
    check_steps("laplace", far=heavy / light, tenfold=0.5 / sonar.sf(3 * sonar.isf(0.05)), mae=(4 + 3 + 2 + 1 + 8) / 5)
    far = step_numbers("laplace", "far")
    assert (far["sonar_one_in"], far["laser_one_in"]) == pytest.approx((1 / heavy, 1 / light), rel=0.002)
    assert far["tenth"] == pytest.approx(sonar.isf(0.05))
    assert (far["crash"], far["thrice"]) == pytest.approx((4 * sonar.std(), sonar.isf(0.0005)))
    assert far["laplace_within"] > far["gaussian_within"]


@pytest.mark.parametrize(("step", "median", "mean"), [("least", 3, 5), ("wilder", 3, 9), ("battery", 1, 3)])
def test_a_search_finds_the_median_under_l1_and_the_mean_under_l2(step, median, mean):
    numbers, guesses = step_numbers("laplace", step), np.arange(4000) / 100
    errors = np.abs(numbers["readings"] - guesses[:, None])
    best = [guesses[(errors**power).sum(axis=1).argmin()] for power in (1, 2)]
    assert best == [numbers["median"], numbers["mean"]] == [median, mean]
