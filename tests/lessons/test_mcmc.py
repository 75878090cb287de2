import re

import numpy as np
import pytest
from scipy import stats

from probtui.lessons.mcmc.demo import throw, walk
from probtui.math.sampling.methods import crossings, metropolis, two_humps
from tests.support.learner import Learner
from tests.support.lessons import check_answers, values

LEFT, RIGHT = stats.norm(-2, 0.5**0.5), stats.norm(2, 0.5**0.5)


def cdf(x):
    return (LEFT.cdf(x) + 2 * RIGHT.cdf(x)) / 3


@pytest.mark.parametrize(("method", "step"), [("metropolis", 1), ("metropolis", 4), ("rejection", 2)])
def test_the_histogram_agrees_with_the_target_within_sampling_error(method, step):
    # A chain's samples are dependent, so the error is measured between independent chains.
    settings = {"method": method, "step": step} if method == "metropolis" else {"method": method}
    runs = [values("mcmc", **settings, n=20_000, seed=seed) for seed in range(30)]
    edges = runs[0]["edges"]
    shares, target = np.array([run["histogram"] for run in runs]) * np.diff(edges), np.diff(cdf(edges))
    common = target > 1e-3
    misses, errors = np.abs(shares.mean(axis=0) - target)[common], stats.sem(shares)[common]
    assert (misses < 4 * errors).all()
    assert errors.max() < 0.003
    above = [run["sample_above_zero"] for run in runs]
    assert runs[0]["above_zero"] == pytest.approx(1 - cdf(0), rel=1e-12)
    assert np.mean(above) == pytest.approx(1 - cdf(0), abs=4 * stats.sem(above))


@pytest.mark.parametrize("step", [0.3, 2, 10])
def test_the_metropolis_acceptance_rate_is_its_double_integral(step):
    x, dx = np.linspace(-7, 7, 701, retstep=True)
    p = (LEFT.pdf(x) + 2 * RIGHT.pdf(x)) / 3
    rate = np.sum(np.minimum.outer(p, p) * stats.norm.pdf(x[:, None] - x, scale=step)) * dx**2
    assert values("mcmc", step=step, n=100_000)["acceptance_rate"] == pytest.approx(rate, abs=0.007)


def test_rejection_keeps_the_share_of_the_box_under_the_curve():
    rate = values("mcmc", method="rejection", n=100_000)["acceptance_rate"]
    assert rate == pytest.approx(3 * np.pi**0.5 / (12 * 2.1), abs=0.005)


def test_no_dart_kept_leaves_no_share():
    runs = (values("mcmc", method="rejection", n=1, seed=seed) for seed in range(10))
    assert next(run for run in runs if not run["accepted"])["sample_above_zero"] is None


def test_a_refusal_repeats_the_position_and_scale_does_not_matter():
    for f in (two_humps, lambda x: 1e9 * two_humps(x)):
        chain = metropolis(f, 2, np.array([-4.0, -4, 50, 4]), np.array([0.51, 0.49, 0, 0.99]))
        assert chain.tolist() == [2, 2, -2, -2, 2]


def test_dithering_in_the_valley_is_not_a_crossing():
    assert crossings(np.array([-2, 0.5, -0.5, 0.5, -2, 0, 2, 2, -3])) == 2


def test_raising_n_extends_the_sample():
    for short, long in ((walk(50, 2, 0), walk(500, 2, 0)), (throw(50, 0), throw(500, 0))):
        assert short[0].tolist() == long[0][: short[0].size].tolist()


def test_the_ratio_on_screen_is_true_even_where_f_is_small():
    screens = (Learner().open("mcmc", n=1, seed=seed).text.replace("−", "-") for seed in range(12))
    shown = [
        found.groups() for text in screens if (found := re.search(r"min\(1, ([\d.e-]+) / ([\d.]+)\) = (\S+)", text))
    ]
    assert len(shown) > 5
    for new, old, chance in shown:
        assert float(chance) == pytest.approx(min(1, float(new) / float(old)), rel=0.015)


def test_answers():
    check_answers(
        "mcmc",
        move_downhill=lambda old, new: stats.uniform.cdf(new / old),
        darts_kept=lambda width, ceiling, area, n: stats.binom.mean(n, area / width / ceiling),
        predict_step=lambda step: "creeps" if values("mcmc", step=step)["acceptance_rate"] > 0.5 else "sticks",
    )
