import math

import pytest
from scipy import optimize, stats

from tests.support.lessons import check_answers, values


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
