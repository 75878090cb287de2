import numpy as np
import pytest
from scipy import optimize, stats

from probtui.lessons import load_lesson
from probtui.lessons.least_squares.steps import many_moves
from probtui.model.figures import figures_in
from probtui.model.layers import Line
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


def fit(x, y, **settings):
    return values("least-squares", x=",".join(map(str, x)), y=",".join(map(str, y)), **settings)


def cloud(n):
    rng = np.random.default_rng(n)
    x = rng.normal(3, 2, n).round(1)
    return x, 4 - 0.7 * x + rng.standard_t(2, n)


@pytest.mark.parametrize("n", [3, 8, 100])
def test_squared_loss_agrees_with_scipy(n):
    x, y = cloud(n)
    shown, expected = fit(x, y, slope=-0.5, intercept=2), stats.linregress(x, y)
    assert shown["best_slope"] == shown["least_squares_slope"] == pytest.approx(expected.slope)
    assert shown["best_intercept"] == pytest.approx(expected.intercept)
    assert shown["r_squared"] == pytest.approx(expected.rvalue**2)
    assert shown["best_loss"] == pytest.approx(np.polyfit(x, y, 1, full=True)[1][0])
    assert shown["total_loss"] == pytest.approx(sum((y + 0.5 * x - 2) ** 2))


@pytest.mark.parametrize("n", [3, 8, 100])
def test_absolute_loss_agrees_with_a_linear_programme(n):
    x, y = cloud(n)
    terms = np.column_stack([x, np.ones(n), np.eye(n), -np.eye(n)])
    bounds = [(None, None)] * 2 + [(0, None)] * 2 * n
    least = optimize.linprog([0, 0] + [1] * 2 * n, A_eq=terms, b_eq=y, bounds=bounds).fun
    shown = fit(x, y, loss="absolute")
    assert shown["best_loss"] == pytest.approx(least)
    assert sum(abs(y - shown["best_slope"] * x - shown["best_intercept"])) == pytest.approx(least)


@pytest.mark.parametrize("loss", ["squared", "absolute"])
def test_perfect_and_distant_fits_are_exact(loss):
    shown = fit([0.1, 0.2, 0.3], [0.3, 0.6, 0.9], slope=3, intercept=0, loss=loss)
    assert (shown["best_intercept"], shown["best_loss"], shown["total_loss"], shown["r_squared"]) == (0, 0, 0, 1)
    assert fit([1e9 + 4, 1e9 + 7, 1e9 + 13], [8, 14, 26], loss=loss)["best_slope"] == 2


def test_a_symmetric_parabola_explains_nothing():
    assert fit([0.1, 0.2, 0.3], [1, 0, 1])["r_squared"] == 0


def test_data_that_never_varies():
    assert fit([0.1] * 3, [1, 2, 4])["best_slope"] is None
    assert "No single best line" in Learner().open("least-squares", x="1", y="2").prose
    level = fit([1, 2, 4], [0.1] * 3)
    assert (level["best_slope"], level["best_intercept"], level["r_squared"]) == (0, 0.1, None)


def test_the_lists_can_change_length_one_after_the_other():
    learner = Learner().open("least-squares").set_by_keys("x", "0,1,2")
    assert "3 in x, 7 in y" in learner.prose
    assert learner.screen.demo.scene.values == dict.fromkeys(values("least-squares"))
    assert learner.set_by_keys("y", "1,3,5").screen.demo.scene.values["best_slope"] == 2


def test_a_more_distant_outlier_does_not_move_the_absolute_fit():
    near, far = (fit(range(1, 8), [first, 4, 3, 6, 5, 8, 7], loss="absolute") for first in (10.5, 20))
    assert near["best_slope"] == far["best_slope"] > 0


def test_only_the_curve_for_the_best_intercept_reaches_the_least_loss():
    lesson = load_lesson("least-squares")
    scene = lesson.scene(lesson.defaults)
    _, losses = figures_in(scene.picture)
    floors = {layer.label.key: min(layer.y) for layer in losses.layers if isinstance(layer, Line)}
    assert floors["best_intercept"] == pytest.approx(scene.values["best_loss"], rel=0.01)
    assert floors["your_intercept"] > 1.5 * scene.values["best_loss"]


def test_answers():
    def squared_loss(x, y, slope, intercept, **_):
        return sum((b - slope * a - intercept) ** 2 for a, b in zip(x, y, strict=True))

    def false_claim(w, b, mean_x, loss, total, rest, x, y, **_):
        # Four points that have this line and these sums.
        xs = mean_x + np.sqrt(total - loss) / (2 * w) * np.array([-1, -1, 1, 1])
        fitted = np.polyval([w, b], xs)
        ys = fitted + np.sqrt(loss) / 2 * np.array([-1, 1, -1, 1])
        return {
            "means": ys.mean(),
            "sum_zero": (ys - fitted).sum() - rest,
            "gaussian": np.diff(stats.norm.logpdf([ys, fitted], fitted, 2).sum(axis=1))[0],
            "perpendicular": (y - np.polyval([w, b], x)) ** 2,
            "explained": np.corrcoef(xs, ys)[0, 1] ** 2,
        }

    def best_slope(x, y, **_):
        squares, products = 3 * np.cov(x, y)[0]
        return {"products": products, "squares": squares, "answer": np.polyfit(x, y, 1)[0]}

    def predict_shift(w, b, factor, shift, centre, **_):
        x = np.arange(3)
        y = factor * (w * x + b + np.array([1, -2, 1])) + shift
        return {"new_y": np.polyfit(x, y, 1), "answer": np.polyfit(x - centre, y, 1)}

    def from_summaries(mean_x, mean_y, sd_x, sd_y, rho, score, **_):
        z, noise = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
        x, y = mean_x + sd_x * z, mean_y + sd_y * (rho * z + np.sqrt(1 - rho**2) * noise)
        line = np.polyfit(x, y, 1)
        return {"covariance": np.cov(x, y, ddof=0)[0, 1], "slope": line[0], "answer": np.polyval(line, score)}

    def two_gauges(first, second, sd, **_):
        def nll(w, u, v):
            return np.diff(stats.norm.logpdf([[u - first * w, v - second * w], [0, 0]], 0, [1, sd]).sum(axis=1))[0]

        return {"nll": nll, "answer": lambda u, v: np.linalg.lstsq([[first], [second / sd]], [u, v / sd])[0][0]}

    check_answers(
        "least-squares",
        squared_loss=squared_loss,
        slope_by_eye=lambda y, **_: np.polyfit(range(11), y, 1)[0],
        false_claim=false_claim,
        best_slope=best_slope,
        predict_shift=predict_shift,
        from_summaries=from_summaries,
        two_gauges=two_gauges,
    )


def test_steps():
    x, y = np.arange(1, 6), np.array([3, 2, 6, 5, 9])
    best, broken = stats.linregress(x, y), [3, 17, 6, 5, 9]
    check_steps(
        "least-squares",
        loss=sum((y - x - 3) ** 2),
        intercept=lambda w: np.mean(y - w * x),
        slope=best.slope,
        explained=best.rvalue**2,
        outlier=stats.linregress(x, broken).slope,
    )
    assert sum(step_numbers("least-squares", "lift")["residuals"]) == 0
    turned, slope = step_numbers("least-squares", "turn")["residuals"], step_numbers("least-squares", "slope")
    assert sum(turned) == x @ turned == 0
    assert (slope["sxy"], slope["sxx"]) == pytest.approx(5 * np.cov(x, y, ddof=0)[0, ::-1])
    assert step_numbers("least-squares", "explained")["total_loss"] == pytest.approx(5 * y.var())
    robust = optimize.brute(lambda line: sum(abs(broken - line[0] * x - line[1])), [slice(-5, 15, 0.25)] * 2)
    assert step_numbers("least-squares", "outlier")["absolute_slope"] == pytest.approx(robust[0], abs=1e-3)


def test_under_lopsided_noise_the_line_finds_the_mean_and_not_the_median():
    x, y = many_moves()
    line, delay = np.poly1d(np.polyfit(x, y, 1)), stats.expon(scale=2.5)
    assert stats.kstest(y - x, delay.cdf).pvalue > 0.01
    loads = np.arange(1, 6)
    assert line(loads) == pytest.approx(loads + delay.mean(), abs=(delay.mean() - delay.median()) / 3)
    assert step_numbers("least-squares", "lopsided")["under"] == np.mean(y < line(x)) > 0.6
