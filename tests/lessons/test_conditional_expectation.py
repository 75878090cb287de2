from random import Random

import numpy as np
import pytest
from scipy import integrate, stats

from probtui.lessons import load_lesson
from probtui.lessons.conditional_expectation.problems import loss_of_guess
from probtui.math.moments.skewed_regression import SkewedRegression
from probtui.model.figures import figures_in
from probtui.model.layers import Area
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = "conditional-expectation"


@pytest.mark.parametrize(("x", "noise", "guess"), [(2, 2, 6), (0, 0.3, 1.1), (4, 1, -3), (-7, 5, 15)])
@pytest.mark.parametrize(("loss", "power"), [("squared", 2), ("absolute", 1)])
def test_values_agree_with_scipy(x, noise, guess, loss, power):
    shown, y = values(LESSON, x=x, noise=noise, guess=guess, loss=loss), stats.expon(1 + x**2 / 4, noise)

    def expected(g):
        cut = max(g, y.ppf(0))
        return sum(y.expect(lambda t: abs(t - g) ** power, **side) for side in ({"ub": cut}, {"lb": cut}))

    assert shown["conditional_mean"] == pytest.approx(y.mean())
    assert shown["conditional_median"] == pytest.approx(y.median())
    assert shown["conditional_variance"] == pytest.approx(y.var())
    assert shown["share_above_guess"] == pytest.approx(y.sf(guess))
    assert shown["expected_loss"] == pytest.approx(expected(guess))
    assert shown["least_loss"] == pytest.approx(expected(shown["best_guess"]))
    assert all(expected(shown["best_guess"] + nudge) > shown["least_loss"] for nudge in (-0.01, 0.01))


@pytest.mark.parametrize("noise", [0, 1e-320])
@pytest.mark.parametrize("guess", [-1, 2, 5])
def test_without_noise_the_loss_is_the_miss(noise, guess):
    assert values(LESSON, noise=noise, guess=guess)["expected_loss"] == pytest.approx((guess - 2) ** 2)
    assert values(LESSON, noise=noise, guess=guess, loss="absolute")["expected_loss"] == pytest.approx(abs(guess - 2))


def test_the_cloud_follows_the_slice():
    sample = SkewedRegression(1.5).sample(np.full(5000, 2.0), np.random.default_rng(0))
    assert stats.kstest(sample, stats.expon(2, 1.5).cdf).pvalue > 0.01


def test_the_demo_shows_the_problem():
    for seed in range(20):
        problem = loss_of_guess(Random(seed))
        assert values(LESSON, **problem.demo)["expected_loss"] == pytest.approx(problem.answer)


def test_a_small_loss_is_not_no_loss():
    lesson = load_lesson(LESSON)
    state = lesson.parse({"noise": "0.05", "guess": "2.05"})
    assert not lesson.challenges[2].solved(state, lesson.scene(state).values)


def test_answers():
    def four_points(means, sds):
        return np.array([mean + side * sd for mean, sd in zip(means, sds, strict=True) for side in (-1, 1)])

    def loss_of_guess(mean, variance, guess):
        return np.mean((mean + np.array([-1, 1]) * variance**0.5 - guess) ** 2)

    def best_guess(times, loss, **_):
        guesses, power = np.arange(0, 130, 0.1), 2 if loss.key == "squared_error" else 1
        return guesses[(np.abs(guesses[:, None] - times) ** power).sum(axis=1).argmin()]

    def mean_of_slice(x, **given):
        table = np.array([[round(given[f"p{row}{k}"], 2) for k in range(3)] for row in range(2)])
        assert table.sum() == pytest.approx(1)
        mean = np.average([given[f"y{k}"] for k in range(3)], weights=table[x])
        return {"evidence": table[x].sum(), "given": table[x] / table[x].sum(), "answer": mean}

    def regression_curve(a, b, total, **_):
        def joint(x, y):
            return 2 * (a * x + b * y) / total

        def marginal(x):
            return integrate.quad(lambda y: joint(x, y), 0, 1)[0]

        assert integrate.quad(marginal, 0, 1)[0] == pytest.approx(1)
        return {
            "marginal": marginal,
            "given": lambda x, y: joint(x, y) / marginal(x),
            "answer": lambda x: integrate.quad(lambda y: y * joint(x, y), 0, 1)[0] / marginal(x),
        }

    def restarts(run, lost):
        crashes = np.arange(400)
        return {
            "crashed": lambda m: m + lost,
            "tower": lambda m, p: np.average([run, m + lost], weights=[p, 1 - p]),
            "answer": lambda p: (run + lost * crashes) @ (p * (1 - p) ** crashes),
        }

    def missing_input(near, far, sd_near, sd_far, share, **_):
        times, p = four_points([near, far], [sd_near, sd_far]), np.repeat([share, 1 - share], 2)
        guess = np.average(times, weights=p)
        losses = ((times - guess) ** 2).reshape(2, 2).mean(axis=1)
        return {"guess": guess, "losses": losses, "answer": np.cov(times, aweights=p, ddof=0)}

    check_answers(
        LESSON,
        loss_of_guess=loss_of_guess,
        best_guess=best_guess,
        overall_mean=lambda p, means, **_: np.repeat(means, [round(100 * share) for share in p]).mean(),
        mean_of_slice=mean_of_slice,
        regression_curve=regression_curve,
        restarts=restarts,
        missing_input=missing_input,
    )


@pytest.mark.parametrize(("x", "noise"), [(2, 2), (0, 0.1), (4, 3)])
def test_the_slice_has_a_panel_with_its_density(x, noise):
    lesson = load_lesson(LESSON)
    _, panel, _ = figures_in(lesson.scene(lesson.defaults.replace(x=x, noise=noise)).picture)
    (area,) = (layer for layer in panel.layers if isinstance(layer, Area))
    assert area.y == pytest.approx(stats.expon.pdf(area.x, 1 + x**2 / 4, noise))
    assert max(area.y) == pytest.approx(1 / noise)
    assert max(area.y) <= panel.y.high


def test_steps():
    short, long = stats.expon(2, 3), stats.expon(5, 3)
    overall = integrate.quad(lambda y: y * (2 * short.pdf(y) + long.pdf(y)) / 3, 2, 200, points=[5])[0]
    check_steps(
        LESSON,
        beaten=short.cdf(short.mean()),
        far=long.expect(lambda y: (y - 6) ** 2),
        why_median=0.1 * (round(100 * short.cdf(5)) - round(100 * short.sf(5))),
        routes=overall,
        floor=stats.expon(scale=4).var(),
    )
    assert step_numbers(LESSON, "squared")["guess"] == short.mean()
    assert step_numbers(LESSON, "slice")["soonest"] == short.ppf(0)
    assert list(step_numbers(LESSON, "routes")["means"]) == [short.mean(), long.mean()]
    best = min((short.mean(), short.median(), 2), key=lambda g: short.expect(lambda y: abs(y - g)))
    assert step_numbers(LESSON, "absolute")["conditional_median"] == pytest.approx(best)
