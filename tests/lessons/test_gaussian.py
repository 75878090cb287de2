from statistics import NormalDist

import mpmath
import numpy as np
import pytest
from scipy import integrate, optimize, stats

from probtui.lessons import load_lesson
from probtui.lessons.gaussian.steps import slips
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@pytest.mark.parametrize(("mu", "sigma", "x"), [(0, 1, 1), (-2.5, 0.1, -2.4), (1e9, 3, 1e9 + 4), (0, 1, 50)])
def test_values_agree_with_scipy(mu, sigma, x):
    shown = values("gaussian", mu=mu, sigma=sigma, x=x)
    assert shown["density"] == pytest.approx(stats.norm.pdf(x, mu, sigma), rel=1e-12)
    assert shown["nll"] == pytest.approx(-stats.norm.logpdf(x, mu, sigma), rel=1e-12)
    assert shown["within_1_sigma"] == pytest.approx(1 - 2 * stats.norm.sf(1), rel=1e-14)
    assert shown["within_2_sigma"] == pytest.approx(1 - 2 * stats.norm.sf(2), rel=1e-14)


def test_samples_fill_the_bands_in_proportion():
    shown = values("gaussian", n=100_000, mu=2, sigma=3)
    assert shown["sample_within_1_sigma"] == pytest.approx(0.6827, abs=0.005)
    assert shown["sample_within_2_sigma"] == pytest.approx(0.9545, abs=0.003)


def test_quoted_numbers():
    assert load_lesson("gaussian").quoted["within_3"] == pytest.approx(1 - 2 * stats.norm.sf(3))


def test_a_density_too_small_for_a_float_is_not_shown_as_zero():
    assert f"exp(−{-stats.norm.logpdf(5, 0, 0.1):.0f})" in Learner().open("gaussian", sigma=0.1, x=5).text


def test_narrowing_the_bell_solves_only_the_first_challenge():
    learner = Learner().open("gaussian").set_by_keys("sigma", "0.3")
    assert set(learner.session.progress.solved) == {("gaussian", "tall_peak")}


def test_answers():
    def predict_widening(peak, factor, width, **_):
        bell = NormalDist(0, factor * NormalDist().pdf(0) / peak)
        return [bell.pdf(0), round(bell.cdf(width * bell.stdev) - bell.cdf(-width * bell.stdev), 3)]

    def false_claim(mu, variance, x, **_):
        bell = NormalDist(mu, variance**0.5)
        return {
            "z_score": bell.zscore(x),
            "point": 0,
            "peak": bell.pdf(mu),
            "loss": np.log(bell.pdf(mu) / bell.pdf(x)),
            "squared_error": np.mean((mu + np.array([-1, 1]) * bell.stdev - x) ** 2),
        }

    def tail_share(mu, sigma, x, side, **table):
        bell = NormalDist(mu, sigma)
        printed = {table[f"z{i}"]: table[f"phi{i}"] for i in range(4)}
        assert round(abs(bell.zscore(x)), 6) in printed
        assert all(phi == round(NormalDist().cdf(z), 4) for z, phi in printed.items())
        below = round(bell.cdf(x), 4)
        return {"z": bell.zscore(x), "answer": below if side.key.endswith("below") else 1 - below}

    def log_ratio(sound, faulty):
        return {
            "loss": lambda x, sigma: -stats.norm.logpdf(x, faulty, sigma),
            "answer": lambda x, sigma: stats.norm.logpdf(x, faulty, sigma) - stats.norm.logpdf(x, sound, sigma),
        }

    def complete_the_square(a, b, sign, **_):
        x = np.linspace(-40, 40, 1601)
        curve = np.exp(-a * x**2 + (b if sign == "+" else -b) * x)
        return {
            "mean": np.average(x, weights=curve),
            "variance": np.cov(x, aweights=curve, ddof=0),
            "answer": 1 / integrate.trapezoid(curve, x),
        }

    def bottling_line(label, low, high, under, over, **_):
        z = [round(NormalDist().inv_cdf(share), 3) for share in (under, 1 - over)]
        sigma, mu = np.polyfit(z, [low, high], 1)
        return {"z": z, "sigma": sigma, "answer": mu - label}

    check_answers(
        "gaussian",
        density_at=lambda mu, variance, x, **_: stats.norm.pdf(x, mu, variance**0.5),
        predict_widening=predict_widening,
        false_claim=false_claim,
        tail_share=tail_share,
        log_ratio=log_ratio,
        complete_the_square=complete_the_square,
        bottling_line=bottling_line,
    )


def test_steps():
    check_steps(
        "gaussian",
        z_score=(4 - 1) / 1.5,
        light=stats.norm.cdf(-2, 1, 1.5),
        log=mpmath.log(8),
        parabola=lambda z: stats.norm.logpdf(0) - stats.norm.logpdf(z),
    )
    assert step_numbers("gaussian", "wider")["within_1_sigma"] == pytest.approx(1 - 2 * stats.norm.sf(2, 0, 2))
    far = step_numbers("gaussian", "far")
    assert [far["three"], far["six"]] == pytest.approx(1 / stats.norm.sf([3, 6]), rel=0.02)
    least = optimize.minimize_scalar(lambda mu: np.mean((np.array([-2, -1, 0, 5]) - mu) ** 2))
    found = step_numbers("gaussian", "least_error")
    assert (found["best"], found["mse"]) == pytest.approx((least.x, least.fun))


@pytest.mark.parametrize("n", [1, 3, 16])
def test_the_slips_make_a_density_with_variance_one(n):
    bars = slips(load_lesson("gaussian").parse({"n": str(n)})).layers[0]
    masses = bars.height * bars.width
    assert (masses.sum(), masses @ bars.x, masses @ bars.x**2) == pytest.approx((1, 0, 1))
