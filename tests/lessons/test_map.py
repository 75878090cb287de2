import math
from statistics import NormalDist

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from probtui.lessons import load_lesson
from probtui.math.distributions.bounded import Uniform
from probtui.math.estimation.flat_prior import chance_of_faster, density_of_speed
from probtui.model.figures import figures_in
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@pytest.mark.parametrize("prior", ["gaussian", "laplace"])
@pytest.mark.parametrize(("mle", "strength"), [(1.6, 1), (1.6, 2.5), (-1.234, 0.3), (-0.5, 4), (40, 7)])
def test_the_estimate_is_the_peak_of_the_posterior(prior, mle, strength):
    belief = stats.norm(0, strength**-0.5) if prior == "gaussian" else stats.laplace(0, 1 / strength)

    def loss(theta):
        return stats.norm.logpdf(0) - stats.norm.logpdf(mle, theta) + belief.logpdf(0) - belief.logpdf(theta)

    best = optimize.minimize_scalar(loss, bounds=(-50, 50), options={"xatol": 1e-9})
    shown = values("map", prior=prior, mle=mle, strength=strength)
    assert shown["estimate"] == pytest.approx(best.x, abs=1e-5)
    assert shown["objective"] == pytest.approx(best.fun, abs=1e-6)


@pytest.mark.parametrize("mle", [1.6, -1.6])
def test_only_laplace_reaches_zero_and_it_is_never_negative_zero(mle):
    estimate = values("map", prior="laplace", mle=mle, strength=1.6)["estimate"]
    assert (estimate, math.copysign(1, estimate)) == (0, 1)
    assert values("map", prior="laplace", mle=mle, strength=1.599)["estimate"] != 0
    assert values("map", prior="gaussian", mle=mle, strength=1e12)["estimate"] != 0


@pytest.mark.parametrize("prior", ["gaussian", "laplace"])
def test_a_flat_prior_gives_the_mle(prior):
    assert values("map", prior=prior, strength=0)["estimate"] == 1.6


def best_of_the_candidates(mle, strength, **_):
    return min((0, mle - strength, mle + strength), key=lambda theta: (theta - mle) ** 2 / 2 + strength * abs(theta))


def parabola(f):
    """A, B and the lowest place of Aw² − Bw + C, from three of its values."""
    left, middle, right = f(-1), f(0), f(1)
    square, linear = (left + right) / 2 - middle, (left - right) / 2
    return square, linear, linear / (2 * square)


def peak_of(log_density):
    return optimize.minimize_scalar(lambda theta: -log_density(theta), bounds=(0, 1), options={"xatol": 1e-10}).x


def test_answers():
    def false_claim(mle, strength, n, k, a, b):
        return {
            "flat": parabola(lambda theta: (theta - mle) ** 2 / 2)[2],
            "more_data": parabola(lambda theta: n * (theta - mle) ** 2 / 2 + strength * theta**2 / 2)[2],
            "sparse": best_of_the_candidates(mle, strength),
            "wide_prior": (k * strength**-0.5) ** -2,
            "mean": peak_of(lambda theta: math.log(theta ** (a - 1) * (1 - theta) ** (b - 1))),
        }

    def gaussian_prior(mle, variance, **_):
        strength = 2 * parabola(lambda theta: -math.log(NormalDist(0, variance**0.5).pdf(theta)))[0]
        return {"strength": strength, "answer": mle * variance / (variance + 1)}

    def predict_zero(n, mle, **_):
        def cost_of_leaving(b, step=1e-8):
            return n * ((math.copysign(step, mle) - mle) ** 2 - mle**2) / 2 + step / b

        b = optimize.brentq(cost_of_leaving, 0.01, 10)
        return {"strength": 1 / b, "answer": b}

    def ridge_slope(x, y, **_):
        def fit(sigma, tau):
            return parabola(lambda w: (np.sum((y - w * np.array(x)) ** 2) / sigma**2 + (w / tau) ** 2) / 2)

        return {
            "square": lambda *spreads: fit(*spreads)[0],
            "linear": lambda *spreads: fit(*spreads)[1],
            # The prior is one more observation, of y = 0 at x = σ/τ.
            "answer": lambda sigma, tau: np.linalg.lstsq(np.c_[[*x, sigma / tau]], [*y, 0])[0][0],
        }

    def click_rate(a, b):
        def log_joint(theta, k, n):
            return math.log(theta**k * (1 - theta) ** (n - k) * theta ** (a - 1) * (1 - theta) ** (b - 1))

        def exponents(k, n):
            return np.linalg.solve(np.log([[0.2, 0.8], [0.6, 0.4]]), [log_joint(0.2, k, n), log_joint(0.6, k, n)])

        return {
            "clicks": lambda k, n: exponents(k, n)[0],
            "others": lambda k, n: exponents(k, n)[1],
            "answer": lambda k, n: peak_of(lambda theta: log_joint(theta, k, n)),
        }

    def paper_prior(n, alpha, sigma, **_):
        # Fit a constant to n ones: J and the posterior must choose the same one.
        best = parabola(lambda w: (1 - w) ** 2 + alpha * w**2)[2]
        tau = optimize.brentq(lambda tau: n * (1 - best) / sigma**2 - best / tau**2, 1e-3, 100)
        factor = n * np.diff(stats.norm.logpdf([1, 0], scale=sigma))[0]
        return {"factor": factor, "strength": tau**-2, "answer": tau}

    check_answers(
        "map",
        soft_threshold=best_of_the_candidates,
        false_claim=false_claim,
        gaussian_prior=gaussian_prior,
        predict_zero=predict_zero,
        ridge_slope=ridge_slope,
        click_rate=click_rate,
        paper_prior=paper_prior,
    )


def test_each_prior_keeps_its_colour():
    def roles(prior):
        lesson = load_lesson("map")
        _, paths = figures_in(lesson.scene(lesson.parse({"prior": prior})).picture)
        return {layer.label.key: layer.role for layer in paths.layers if layer.label}

    assert roles("gaussian") == roles("laplace")
    assert len(set(roles("gaussian").values())) == 2


def test_the_density_of_speed_holds_the_same_probability_as_that_of_time():
    area, _ = integrate.quad(lambda speed: density_of_speed(Uniform(50, 100), 400, speed), 5, 8)
    assert (area, chance_of_faster(Uniform(50, 100), 400, 5)) == pytest.approx((0.6, 0.6))


def test_steps():
    def peak(prior):
        theta = np.arange(-300, 301) / 100
        return theta[np.argmax(stats.norm.logpdf(1.6, theta) + prior.logpdf(theta))]

    trials = [1.6, 0.2, 0.7, -1.2, -0.3, 0.5]
    check_steps(
        "map",
        believe=peak(stats.norm()),
        strength=2 * (stats.norm.logpdf(0, 0, 0.5) - stats.norm.logpdf(1, 0, 0.5)),
        ridge=peak(stats.norm(0, 3**-0.5)),
        pointed=peak(stats.laplace(0, 1 / 2)),
        sparse=[best_of_the_candidates(mle, 1) for mle in trials].count(0),
        neutral=stats.uniform(50, 50).cdf(400 / 6),
    )
    assert step_numbers("map", "pointed")["was_ridge"] == pytest.approx(peak(stats.norm(0, 2**-0.5)), abs=0.005)
    assert peak(stats.laplace(0, 1 / step_numbers("map", "release")["strength"])) == 1
    assert all(step_numbers("map", "sparse")["ridges"])
