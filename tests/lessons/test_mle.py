import math
import statistics

import pytest
from scipy import stats

from tests.support.learner import Learner
from tests.support.lessons import check_answers, values

SAMPLES = [[-1.5, -0.5, 0, 1, 6], [3, 0, 10, 1], [1e9 + 4, 1e9 + 7, 1e9 + 13, 1e9 + 16], [0, 0, 0, 5]]


@pytest.mark.parametrize("points", SAMPLES)
@pytest.mark.parametrize(("family", "oracle"), [("gaussian", stats.norm), ("laplace", stats.laplace)])
def test_fits_agree_with_scipy(points, family, oracle):
    shown, fitted = values("mle", family=family, points=points), oracle.fit(points)
    assert (shown["location"], shown["scale"]) == pytest.approx(fitted, rel=1e-12)
    assert shown["log_likelihood"] == pytest.approx(oracle.logpdf(points, *fitted).sum(), rel=1e-12)
    assert (shown["mean"], shown["median"]) == pytest.approx((statistics.mean(points), statistics.median(points)))


def test_scale_survives_large_offsets_and_tiny_gaps():
    assert values("mle", points=SAMPLES[2])["scale"] ** 2 == pytest.approx(22.5)
    assert values("mle", points="0,2e-200")["scale"] == pytest.approx(1e-200, rel=1e-12, abs=0)


@pytest.mark.parametrize(("heads", "tails"), [(7, 3), (5, 0), (0, 2), (4000, 1)])
def test_coin_agrees_with_scipy(heads, tails):
    shown, theta = values("mle", family="bernoulli", heads=heads, tails=tails), heads / (heads + tails)
    assert (shown["location"], shown["scale"]) == (theta, None)
    assert shown["log_likelihood"] == pytest.approx(stats.bernoulli.logpmf([1] * heads + [0] * tails, theta).sum())


def test_even_laplace_reports_the_midpoint_and_says_so():
    shown = values("mle", family="laplace", points="3,0,10,1")
    assert (shown["location"], shown["best_locations"]) == (2, [1, 3])
    assert "midpoint" in Learner().open("mle", family="laplace", points="3,0,10,1").text


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({"points": ""}, "no points"), ({"family": "bernoulli", "heads": 0, "tails": 0}, "no tosses")],
)
def test_without_an_mle_the_screen_says_why(settings, reason):
    shown = values("mle", **settings)
    assert shown["location"] is shown["scale"] is shown["log_likelihood"] is None
    assert reason in Learner().open("mle", **settings).text


@pytest.mark.parametrize(("family", "points"), [("gaussian", [0.1] * 3), ("laplace", [0.1] * 4), ("laplace", [2])])
def test_equal_points_give_the_limit_of_an_unbounded_likelihood(family, points):
    shown = values("mle", family=family, points=points)
    assert (shown["location"], shown["scale"], shown["log_likelihood"]) == (points[0], 0, math.inf)
    assert "unbounded" in Learner().open("mle", family=family, points=",".join(map(str, points))).text


def test_points_that_cancel_have_a_mean_of_exactly_zero():
    assert "mean = 0 / 3 = 0 " in Learner().open("mle", points="0.1,0.2,-0.3").prose


def test_answers():
    check_answers(
        "mle",
        gaussian_variance=lambda points, **_: statistics.pvariance(points),
        laplace_scale=lambda points, **_: stats.laplace.fit(points)[1],
        two_heads=lambda heads, n, **_: stats.binom.pmf(2, 2, heads / n),
    )
