import math

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from probtui.lessons import load_lesson
from probtui.math.distributions import Uniform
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


def test_answers():
    check_answers(
        "map",
        gaussian_prior=lambda mle, variance, **_: mle * variance / (variance + 1),
        soft_threshold=best_of_the_candidates,
        predict_zero=lambda **numbers: "neither" if best_of_the_candidates(**numbers) else "only_laplace",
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
