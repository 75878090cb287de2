import statistics

import numpy as np
import pytest
from scipy import optimize, stats

from probtui.lessons import load_lesson
from probtui.lessons.variance import steps
from probtui.tutor.staging import state_of
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@pytest.mark.parametrize(("sigma1", "sigma2", "n"), [(1, 2, 4), (0.3, 1e9, 7), (2.5, 1e-6, 10**9)])
def test_values_agree_with_scipy(sigma1, sigma2, n):
    shown = values("variance", sigma1=sigma1, sigma2=sigma2, n=n)
    assert shown["variance1"] == pytest.approx(stats.norm.var(scale=sigma1), rel=1e-14, abs=0)
    assert shown["variance2"] == pytest.approx(stats.norm.var(scale=sigma2), rel=1e-14, abs=0)
    assert shown["variance_of_mean"] == pytest.approx(stats.norm.var(scale=sigma1 / n**0.5), rel=1e-14, abs=0)


@pytest.mark.parametrize("n", [1, 9, 1000, 1500, 10**6])
def test_simulated_means_spread_by_the_standard_error(n):
    shown = values("variance", sigma1=3, n=n)
    assert shown["standard_error"] == pytest.approx(3 / n**0.5)
    assert shown["sample_sd_of_means"] == pytest.approx(3 / n**0.5, rel=0.08)


def test_a_constant_has_no_spread():
    shown = values("variance", sigma1=0)
    assert shown["variance1"] == shown["variance_of_mean"] == shown["sample_sd_of_means"] == 0


def test_only_the_shortcut_is_ruined_by_rounding():
    assert load_lesson("variance").quoted == {"stable": 22.5, "unbiased": 30, "shortcut": -128}


def test_answers():
    def from_table(x, p, **_):
        mean = np.average(x, weights=p)
        return {"mean": mean, "square": np.average(np.square(x), weights=p), "answer": np.cov(x, aweights=p, ddof=0)}

    def false_claim(v, w, k):
        x, y = np.sqrt(v) * np.array([1, 1, -1, -1]), np.sqrt(w) * np.array([1, -1, 1, -1])
        made = {"shift": x + k, "scale": k * y, "difference": x - y, "doubled": x + x}
        return {name: np.var(values) for name, values in made.items()} | {"average": k * np.var(x / k)}

    def dropout(value, n, **_):
        return {
            "mean": np.average([0, value / 0.3], weights=[0.7, 0.3]),
            "unit": lambda p: np.cov([0, value / p], aweights=[1 - p, p], ddof=0),
            "answer": lambda p: stats.binom.var(n, p) * (value / p) ** 2,
        }

    def best_blend(first, second, **_):
        def blend(w):
            return np.var(w * first * np.array([1, 1, -1, -1]) + (1 - w) * second * np.array([1, -1, 1, -1]))

        best = optimize.minimize_scalar(blend)
        return {"blend": blend, "weight": best.x, "answer": best.fun**0.5}

    check_answers(
        "variance",
        rescaled=lambda variance, a, b: np.var(a * np.sqrt(variance) * np.array([-1, 1]) + b),
        batch_noise=lambda sigma, n: (n * sigma**2) ** 0.5 / n,
        sd_by_eye=lambda times, **_: statistics.pstdev(times),
        false_claim=false_claim,
        from_table=from_table,
        dropout=dropout,
        best_blend=best_blend,
    )


def test_steps():
    waits = stats.rv_discrete(values=([7, 9, 10, 11, 13], [0.2] * 5))
    halved = stats.rv_discrete(values=([8.5, 9.5, 10, 10.5, 11.5], [0.2] * 5))
    check_steps("variance", cancel=0, mean_square=waits.var(), halve=halved.var(), coin=stats.bernoulli.var, trip=2.5)
    assert list(step_numbers("variance", "waits")["waits"]) == [7, 9, 10, 11, 13]


def test_the_four_trips_have_variances_that_add():
    *trips, means = steps.pairs(state_of(load_lesson("variance"), steps.PAIRS, None)).rows
    assert [row[1:3] for row in trips] == [[-1.5, -2], [-1.5, 2], [1.5, -2], [1.5, 2]]
    assert means[1:] == [0, 0, 2.5**2, 1.5**2, 2**2, 0]
