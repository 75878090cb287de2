import numpy as np
import pytest
from scipy import optimize

from probtui.lessons import load_lesson
from probtui.lessons.gradient_estimators import demo
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

NAME = "gradient-estimators"
NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(6)  # Exact for the Gaussian means of these polynomials
WEIGHTS = WEIGHTS / WEIGHTS.sum()


def slope(f, at):
    """By a complex step, which loses no digits."""
    return np.imag(f(at + 1e-30j)) / 1e-30


def spread(x, weights=WEIGHTS):
    return weights @ (x - weights @ x) ** 2


def score(z, mu, sigma):
    return slope(lambda m: -((z - m) ** 2) / (2 * sigma**2), mu)


@pytest.mark.parametrize(
    ("mu", "sigma", "b", "n"), [(1, 1, 0, 1), (-2.5, 0.3, 4, 7), (0, 40, -3, 2), (900, 0.01, 0, 1)]
)
def test_values_agree_with_quadrature(mu, sigma, b, n):
    def variance(baseline):
        z = mu + sigma * NODES
        return spread((z**2 - baseline) * score(z, mu, sigma))

    z, steady = mu + sigma * demo.noise_of(n, 0)[:, 0], spread(2 * (mu + sigma * NODES))
    expected = {
        "true_gradient": slope(lambda m: WEIGHTS @ (m + sigma * NODES) ** 2, mu),
        "expected_loss": WEIGHTS @ (mu + sigma * NODES) ** 2,
        "best_baseline": optimize.minimize_scalar(variance).x,
        "variance_score": variance(b),
        "variance_reparameterised": steady,
        "error_score": (variance(b) / n) ** 0.5,
        "error_reparameterised": (steady / n) ** 0.5,
        "estimate_score": np.mean((z**2 - b) * score(z, mu, sigma)),
        "estimate_reparameterised": np.mean(2 * z),
    }
    assert values(NAME, mu=mu, sigma=sigma, baseline=b, n=n) == pytest.approx(expected, rel=1e-6, abs=1e-9)


def test_the_bands_are_centred_on_the_gradient_and_as_wide_as_stated():
    shown = demo.scene(load_lesson(NAME).parse({"n": "50", "baseline": "2"}))
    for band in shown.picture.parts[1].layers[:2]:
        error = shown.values[f"error_{band.name}"]
        assert np.mean(band.x) == pytest.approx(2, abs=error / 5)
        assert np.std(band.x) == pytest.approx(error, rel=0.15)


def test_more_draws_extend_the_sample():
    assert np.array_equal(demo.noise_of(9, 3)[:4], demo.noise_of(4, 3))


def test_the_race_is_as_told_and_divergence_is_reported():
    runs = demo.descents(2.5, 1, 0, 1, 0)
    assert np.abs(runs["reparameterised"][:, -1]).max() < 0.6
    assert np.nanmax(np.abs(np.diff(runs["score"]))) > 3 * np.abs(np.diff(runs["reparameterised"])).max()
    wild = demo.descent_plots(load_lesson(NAME).parse({"view": "descent", "mu": "1000"}))
    assert wild.parts[1].title.arguments["lost"] == demo.RUNS


def test_steps():
    check_steps(NAME, slope=3, one_putt=slope(lambda m: (m + 0.4) ** 2, 1), short_putt=4 * score(-2, 1, 1), price=7.5)
    assert step_numbers(NAME, "steadier")["variance_score"] == pytest.approx(100 + 14 + 0.15)


def test_answers():
    def both_parameters(mu, sigma, noise, goal, **_):
        z = mu + sigma * noise
        both = [
            slope(lambda m: (m + sigma * noise - goal) ** 2, mu),
            slope(lambda s: (mu + s * noise - goal) ** 2, sigma),
        ]
        return {"z": z, "slope": slope(lambda at: (at - goal) ** 2, z), "answer": both}

    def coin_policy(p, win, lose, **_):
        g, chances = [win, lose] * slope(lambda at: np.log([at, 1 - at]), p), np.array([p, 1 - p])
        return {"values": g, "mean": chances @ g, "answer": spread(g, chances)}

    def offset_noise(a, c):
        def g(sigma):
            return (a * sigma * NODES + c) * score(sigma * NODES, 0, sigma)

        return {"mean": WEIGHTS @ g(0.7), "square": lambda s: WEIGHTS @ g(s) ** 2, "answer": lambda s: spread(g(s))}

    waits, chances = np.polynomial.laguerre.laggauss(4)

    def waiting_cost(theta, n, **_):
        def g(at, noise):
            return slope(lambda t: (t * noise) ** 2, at)

        variance = spread(g(theta, waits), chances)
        return {"slope": g, "variance": variance, "answer": (variance / n) ** 0.5}

    check_answers(
        NAME,
        through_the_draw=lambda mu, sigma, noise, **_: slope(lambda m: (m + sigma * noise) ** 2, mu),
        from_the_loss=lambda mu, sigma, z, loss: loss * score(z, mu, sigma),
        both_parameters=both_parameters,
        coin_policy=coin_policy,
        offset_noise=offset_noise,
        waiting_cost=waiting_cost,
    )
