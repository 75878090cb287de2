import math

import numpy as np
import pytest
from scipy import integrate, optimize

from probtui.lessons import load_lesson
from probtui.lessons.elbo import demo
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(4)  # Exact for the Gaussian mean of a square
WEIGHTS = WEIGHTS / WEIGHTS.sum()


def log_bell(z, mean, sd):
    return -(((z - mean) / sd) ** 2) / 2 - math.log(sd * math.sqrt(2 * math.pi))


def log_prior(z, target):
    return log_bell(z, 0, 1) if target == "gaussian" else np.logaddexp(*log_bell(z, np.array([-2, 2]), 0.5)) - np.log(2)


@pytest.mark.parametrize("target", ["gaussian", "two-humped"])
@pytest.mark.parametrize(("mu", "sigma", "x"), [(-1, 1, 2), (0.3, 2.5, 0), (1.5, 0.2, -0.7)])
def test_values_agree_with_integration(mu, sigma, x, target):
    def area(f):
        return integrate.quad(f, -25, 25, points=[-2, 0, 2, mu], limit=200)[0]

    def joint(z):
        return log_prior(z, target) + log_bell(x, z, 1)

    def q(z):
        return log_bell(z, mu, sigma)

    evidence = math.log(area(lambda z: math.exp(joint(z))))
    expected = {
        "log_evidence": evidence,
        "elbo": area(lambda z: math.exp(q(z)) * (joint(z) - q(z))),
        "kl": area(lambda z: math.exp(q(z)) * (q(z) - joint(z) + evidence)),
        "forward_kl": area(lambda z: math.exp(joint(z) - evidence) * (joint(z) - evidence - q(z))),
        "reconstruction": area(lambda z: math.exp(q(z)) * log_bell(x, z, 1)),
        "kl_to_prior": area(lambda z: math.exp(q(z)) * (q(z) - log_prior(z, target))),
        "mean_of_logs": math.log(0.12),
        "log_of_mean": math.log(0.2),
    }
    assert values("elbo", target=target, mu=mu, sigma=sigma, x=x) == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize("target", ["gaussian", "two-humped"])
@pytest.mark.parametrize(("mu", "sigma", "x"), [(100, 0.01, -100), (0, 100, 100)])
def test_the_bar_is_filled_at_the_limits(mu, sigma, x, target):
    shown = values("elbo", target=target, mu=mu, sigma=sigma, x=x)
    assert shown["elbo"] + shown["kl"] == pytest.approx(shown["log_evidence"], rel=1e-10)


def test_playing_finds_the_posterior_which_is_drawn_with_area_one():
    state = load_lesson("elbo").defaults
    while ahead := demo.advance(state):
        state = ahead
    assert (state.mu, state.sigma) == pytest.approx((1, 0.5**0.5), abs=0.005)
    assert values("elbo", mu=1, sigma=0.5**0.5)["kl"] == 0
    area = demo.curves_plot(state, "posterior").layers[0]
    assert integrate.trapezoid(area.y, area.x) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(("direction", "name"), [(0, "kl"), (1, "forward_kl")])
def test_no_search_beats_the_best_fits(direction, name):
    def kl(point):
        return values("elbo", target="two-humped", x=0.2, mu=point[0], sigma=point[1])[name]

    best = demo.best_fits("two-humped", 0.2)[direction]
    for start in ([-1.5, 0.5], [0.5, 1.2]):
        assert kl([best.mu, best.sigma]) <= optimize.minimize(kl, start, bounds=[(-3, 3), (0.2, 3)]).fun + 1e-7


def test_steps():
    check_steps("elbo", ratio=0.02 + 0.18, penalty=WEIGHTS @ (log_bell(NODES, 0, 1) - log_bell(NODES + 3, 0, 1)))
    assert step_numbers("elbo", "island")["kl"] == pytest.approx(math.log(2), abs=0.002)
    assert step_numbers("elbo", "ceiling")["log_evidence"] == pytest.approx(log_bell(2, 0, 2**0.5))


def test_the_best_single_bell_costs_a_little_under_log_two():
    def kl(q):
        z = np.linspace(-8, 8, 801)
        log_q, log_p = log_bell(z, *q), np.logaddexp(log_bell(z, -1.6, 0.2**0.5), log_bell(z, 1.6, 0.2**0.5))
        return integrate.trapezoid(np.exp(log_q) * (log_q - log_p + math.log(2)), z)

    best = optimize.minimize(kl, [1.5, 0.5], method="Nelder-Mead")
    assert 0.69 < best.fun < math.log(2)


def test_answers():
    def two_states(a, b, q, **_):
        gap = q * math.log(q * (a + b) / a) + (1 - q) * math.log((1 - q) * (a + b) / b)
        return {"ratios": [a / q, b / (1 - q)], "answer": math.log(a + b) - gap}

    def kl(mu, sigma, mean, sd):
        z = mu + sigma * NODES
        return WEIGHTS @ (log_bell(z, mu, sigma) - log_bell(z, mean, sd))

    def best_encoder(a, v, **_):
        return {
            "miss": lambda x, mu, sigma: WEIGHTS @ (x - a * (mu + sigma * NODES)) ** 2,
            "answer": lambda x: optimize.minimize_scalar(lambda z: z**2 / 2 - log_bell(x, a * z, v**0.5)).x,
        }

    def collapsed(x, v, **_):
        bound, gap = WEIGHTS @ log_bell(x, NODES, v**0.5), kl(0, 1, x / (1 + v), (v / (1 + v)) ** 0.5)
        return {"bound": bound, "evidence": bound + gap, "answer": gap}

    check_answers(
        "elbo",
        from_the_gap=lambda bound, kl: math.log(math.exp(bound) * math.exp(kl)),
        two_sides=lambda a, b: np.log([(a * b) ** 0.5, (a + b) / 2]),
        two_states=two_states,
        vae_loss=lambda mu, sigma, fit, **_: {"kl": kl(mu, sigma, 0, 1), "answer": kl(mu, sigma, 0, 1) - fit},
        best_encoder=best_encoder,
        collapsed=collapsed,
    )
