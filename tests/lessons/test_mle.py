import math
import statistics

import pytest
from scipy import optimize, stats

from probtui.math.estimation.bias import mean_square_from
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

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


def test_steps():
    def peak(whole, cracked):
        def loss(theta):
            return -stats.binom.logpmf(whole, whole + cracked, theta)

        return round(optimize.minimize_scalar(loss, bounds=(0, 1), options={"xatol": 1e-9}).x, 6)

    def expected_fit(variance, n):
        return stats.chi2(n - 1, scale=variance / n).mean()

    check_steps(
        "mle",
        one_pot=stats.bernoulli.pmf(0, 0.8),
        share=peak(4, 6),
        perfect=1 - peak(3, 0),
        pairs=expected_fit(4, 2),
        bias=expected_fit(10, 5),
    )
    climbed = step_numbers("mle", "climb")
    assert (climbed["theta"], climbed["top"]) == pytest.approx((peak(7, 3), 0.7**7 * 0.3**3))
    assert step_numbers("mle", "lids")["fitted_variance"] == pytest.approx(statistics.pvariance(SAMPLES[0]))
    why = step_numbers("mle", "why")
    assert (why["least"], why["at_truth"]) == pytest.approx((statistics.pvariance([1, 3]), (1**2 + 3**2) / 2))
    worse = step_numbers("mle", "outlier")
    assert worse["location"] == worse["was_location"] == statistics.median(SAMPLES[0])
    assert (worse["was_mean"], worse["mean"]) == pytest.approx((1, 1.8))


def test_the_diary_of_lids_is_as_the_words_say():
    diary = step_numbers("mle", "pairs")
    each = [statistics.pvariance(diary["points"][day : day + 2]) for day in range(0, 200, 2)]
    assert diary["average"] == pytest.approx(statistics.mean(each))
    assert diary["average"] == pytest.approx(2, abs=0.1)
    assert statistics.median(each) < 4 < max(each) < 12


def test_the_mean_square_from_a_centre_is_the_fitted_variance_plus_the_gap():
    points, centres = SAMPLES[1], [-2, 0, 3.5]
    expected = [statistics.pvariance(points) + (statistics.mean(points) - centre) ** 2 for centre in centres]
    assert mean_square_from(points, centres) == pytest.approx(expected)


@pytest.mark.parametrize(("theta", "shown"), [(0.5, "log L(0.5) = −6.93"), (0, "log L(0) = −∞")])
def test_a_candidate_coin_is_scored(theta, shown):
    assert shown in Learner().open("mle", family="bernoulli", theta=theta).text
