import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy import integrate, special, stats

from probtui.lessons import load_lesson
from probtui.lessons.diffusion import demo
from probtui.lessons.diffusion.sand import DATA, grains_at
from probtui.math.sampling.diffusion import best_guess
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps

BETAS = [Fraction(1, 10000) + Fraction(199, 10000) * Fraction(step, 999) for step in range(1000)]


def kept(t):
    return math.prod(float(1 - beta) for beta in BETAS[:t])


def slope(f, at):
    """By a complex step, which loses no digits."""
    return np.imag(f(at + 1e-30j)) / 1e-30


def heaps_cdf(x, t):
    sd = (0.09 * kept(t) + 1 - kept(t)) ** 0.5
    return 0.35 * special.ndtr((x + 2 * kept(t) ** 0.5) / sd) + 0.65 * special.ndtr((x - 2 * kept(t) ** 0.5) / sd)


@pytest.mark.parametrize(("t", "x"), [(1, 1), (137, -0.2), (500, 1e6), (1000, -3)])
def test_values_agree_with_the_definitions(t, x):
    a = kept(t)

    def log_density(at):
        bells = (mpmath.npdf(at, centre * a**0.5, (0.09 * a + 1 - a) ** 0.5) for centre in (-2, 2))
        return mpmath.log(mpmath.fdot([0.35, 0.65], bells))

    expected = {"alpha_bar": a, "snr": a / (1 - a), "beta": float(BETAS[t - 1]), "signal": a**0.5}
    expected |= {"noise": (1 - a) ** 0.5, "score": float(mpmath.diff(log_density, x))}
    assert values("diffusion", data="heaps", t=t, x=x) == pytest.approx(expected, rel=1e-9)


def test_before_the_first_step_there_is_no_noise():
    shown = demo.scene(load_lesson("diffusion").defaults).values
    assert (shown["alpha_bar"], shown["snr"], shown["beta"], shown["noise"]) == (1, math.inf, None, 0)


@pytest.mark.parametrize("direction", ["forward", "reverse"])
@pytest.mark.parametrize("t", [0, 3, 97, 400, 1000])
def test_the_grains_have_the_exact_distribution_both_ways(direction, t):
    grains = np.concatenate([grains_at("heaps", direction, seed, t)[0] for seed in (0, 1)])
    assert stats.kstest(grains, heaps_cdf, (t,)).pvalue > 0.01


def test_the_way_back_ends_in_heaps_of_the_right_weight_and_width():
    grains = np.concatenate([grains_at("heaps", "reverse", seed, 0)[0] for seed in range(20)])
    assert (grains > 0).mean() == pytest.approx(0.65, abs=0.02)
    assert (np.abs(grains).mean(), np.abs(grains).std()) == pytest.approx((2, 0.3), abs=0.012)


def test_noise_becomes_the_face():
    def squared_distances(t):
        return ((grains_at("face", "reverse", 0, t)[:, None] - DATA["face"].centres[..., None]) ** 2).sum(axis=0)

    assert squared_distances(0).min(axis=0).max() < 0.5**2 < np.median(squared_distances(1000).min(axis=0))
    assert len(set(squared_distances(0).argmin(axis=0))) == DATA["face"].weights.size


def test_the_best_guess_is_the_posterior_mean_and_from_noise_is_one_spot():
    start, a = np.linspace(-5, 5, 2001), kept(300)
    prior = 0.35 * stats.norm.pdf(start, -2, 0.3) + 0.65 * stats.norm.pdf(start, 2, 0.3)
    mean = np.average(start, weights=prior * stats.norm.pdf(0.4, a**0.5 * start, (1 - a) ** 0.5))
    assert best_guess(DATA["heaps"], np.array([[0.4]]), 300)[0, 0] == pytest.approx(mean)
    assert best_guess(DATA["face"], grains_at("face", "reverse", 0, 1000), 1000).std(axis=1).max() < 0.02


def test_the_density_is_drawn_with_area_one():
    curve = demo.heaps_plot(load_lesson("diffusion").parse({"data": "heaps", "t": "60"})).layers[1]
    assert integrate.trapezoid(curve.y, curve.x) == pytest.approx(1, abs=1e-4)


def test_steps():
    shaken = np.add.outer(0.9**0.5 * np.array([-2, 2]), 0.1**0.5 * np.array([-1, 1]))
    pull = slope(lambda x: -((x - 2) ** 2) / 0.5, 2.75)
    check_steps("diffusion", steady=shaken.var(), two_shakes=0.72, halfway=kept(500), pull=pull)


def test_answers():
    def three_steps(betas, x, **_):
        mean, variance = x, 0
        for beta in betas:
            mean, variance = (1 - beta) ** 0.5 * mean, (1 - beta) * variance + beta
        return {"kept": (mean / x) ** 2, "answer": [mean, variance]}

    def two_pulls(m, v, x, **_):
        def bells(at):
            return np.exp(-((at - np.array([-m, m])) ** 2) / (2 * v))

        return {
            "pulls": slope(lambda at: np.log(bells(at)), x),
            "share": bells(x)[1] / bells(x).sum(),
            "answer": slope(lambda at: np.log(bells(at).sum()), x),
        }

    def read_the_sampler(beta, kept, x, score, z, **_):
        start = (x + (1 - kept) * score) / kept**0.5
        before = kept / (1 - beta)  # The mean of the forward chain's posterior, given that guess of the start
        mean = (before**0.5 * beta * start + (1 - beta) ** 0.5 * (1 - before) * x) / (1 - kept)
        return {"guess": (x - kept**0.5 * start) / (1 - kept) ** 0.5, "mean": mean, "answer": mean + beta**0.5 * z}

    def perfect_network(m, v):
        noise = np.array([1, -1, 1, -1])

        def seen(a):
            return a**0.5 * (m + v**0.5 * np.array([1, 1, -1, -1])) + (1 - a) ** 0.5 * noise

        return {
            "variance": lambda a: seen(a).var(),
            "score": lambda x, a: (seen(a).mean() - x) / seen(a).var(),
            "answer": lambda x, a: np.polyval(np.polyfit(seen(a), noise, 1), x),
        }

    check_answers(
        "diffusion",
        one_jump=lambda kept, x, noise, **_: x * math.cos(turn := math.acos(kept**0.5)) + noise * math.sin(turn),
        signal_to_noise=lambda kept, **_: math.tan(math.acos(kept**0.5)) ** -2,
        three_steps=three_steps,
        two_pulls=two_pulls,
        read_the_sampler=read_the_sampler,
        perfect_network=perfect_network,
    )
