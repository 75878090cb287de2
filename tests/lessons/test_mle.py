import math
import statistics

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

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


def argmax(score, low, high):
    return optimize.minimize_scalar(lambda x: -score(x), bounds=(low, high), options={"xatol": 1e-10}).x


def test_answers():
    def false_claim(n, variance, move, tails, points, family, **_):
        fit = (stats.norm if family.key.endswith("gaussian") else stats.laplace).fit
        errors = {mu: sum(abs(x - mu) for x in points) for mu in np.arange(0, 20, 0.5)}
        return {
            "unbiased": variance * np.trace(np.eye(n) - 1 / n) / n,
            "outlier": fit([*range(n - 1), n + move])[0] - fit([*range(n - 1), n])[0],
            "unseen": round(argmax(lambda p: p**tails * (1 - p) ** n, 0, 1), 8),
            "zero_slope": -n * math.log(1 - 1e-8) / 1e-8,
            "unique": max(errors, key=lambda mu: (-errors[mu], mu)),
        }

    def gaussian_variance(points, **_):
        mean, sd = stats.norm.fit(points)
        return {"mean": mean, "squares": len(points) * statistics.pvariance(points), "answer": sd**2}

    def laplace_scale(points, **_):
        return dict(zip(["median", "answer"], stats.laplace.fit(points), strict=True))

    def waiting_rate(stages, unfinished, limit, **_):
        def log_likelihood(n, s, rate):
            waits = s * np.arange(1, n + 1) / (n * (n + 1) / 2)
            logs = np.log(rate * (rate * waits) ** (stages - 1) / math.factorial(stages - 1)) - rate * waits
            return logs.sum() + unfinished * math.log(special.gammaincc(stages, rate * limit))

        def slope(n, s, rate):
            return (log_likelihood(n, s, rate + 1e-6) - log_likelihood(n, s, rate - 1e-6)) / 2e-6

        return {
            # At λ = 1, the terms with λ add up to minus all the time that was waited.
            "log": lambda n, s, rate: log_likelihood(n, s, rate) - log_likelihood(n, s, 1) - s - unfinished * limit,
            "slope": slope,
            "answer": lambda n, s: argmax(lambda rate: log_likelihood(n, s, rate), 1e-3, 10),
        }

    def hidden_share(caught, false_alarm, **_):
        def flagged(theta):
            return np.average([caught, false_alarm], weights=[theta, 1 - theta])

        def score(k, n, p):
            return k * math.log(p) + (n - k) * math.log(1 - p)

        return {
            "flagged": flagged,
            "share": lambda k, n: argmax(lambda p: score(k, n, p), 0, 1),
            "answer": lambda k, n: argmax(lambda theta: score(k, n, flagged(theta)), 0, 1),
        }

    def largest_value(delays, **_):
        n, thetas = len(delays), np.arange(1, 200) / 10
        peak = thetas[(np.less_equal.outer(delays, thetas) / thetas).prod(axis=0).argmax()]
        share = integrate.quad(lambda u: 1 - special.betainc(n, 1, u), 0, 1)[0]
        return {"peak": peak, "cdf": lambda u: special.betainc(n, 1, u), "mean": share, "answer": peak / share}

    check_answers(
        "mle",
        two_heads=lambda heads, n: argmax(lambda both: both ** (heads / 2) * (1 - both**0.5) ** (n - heads), 0, 1),
        false_claim=false_claim,
        gaussian_variance=gaussian_variance,
        laplace_scale=laplace_scale,
        waiting_rate=waiting_rate,
        hidden_share=hidden_share,
        largest_value=largest_value,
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
    assert step_numbers("mle", "nudge")["gain"] == pytest.approx(1.01**7 * 0.99**3 - 1, abs=0.001)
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
