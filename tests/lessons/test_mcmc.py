import re
from functools import cache

import numpy as np
import pytest
from scipy import stats

from probtui.lessons.mcmc.demo import LESSON, throw, walk
from probtui.lessons.mcmc.steps import SEED
from probtui.math.sampling.methods import crossings, metropolis, two_humps
from probtui.model.layers import Marks
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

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
    @cache
    def rate_on_one_hump(step):
        rng = np.random.default_rng(0)
        x = rng.normal(0, 0.25, 2000)
        return np.exp(np.minimum(0, 8 * (x**2 - (x + rng.normal(0, step, 2000)) ** 2))).mean()

    def false_claim(low, high, k, refusals, step):
        down, up = stats.uniform.cdf([(low / k) / (high / k), high / low])
        return {
            "scaled": down,
            "uphill": up,
            "drop_repeats": len(metropolis(lambda x: float(x == 0), 0, np.ones(refusals), np.zeros(refusals))),
            "long_run": up / down,
            "high_rate": "accepted" if rate_on_one_hump(step) > 0.5 else "refused",
        }

    def predict_step(step, x, width, **_):
        return {
            "limits": stats.norm.ppf(edges := stats.norm.cdf([0, width], x, step)),
            "answer": np.diff(edges.round(4))[0],
        }

    def three_rooms(heights, **_):
        moves = (np.minimum(1, np.divide.outer(heights, heights).T) - np.eye(3)) / 2
        leaving = moves.sum(axis=1)
        shares = np.linalg.matrix_power(moves + np.diag(1 - leaving), 4096)[0]
        return {"moves": leaving, "shares": shares, "answer": shares @ leaving}

    def paper_energy(a, x):
        def accept(d, temperature):
            old, new = stats.norm.pdf([x, x + d], scale=(temperature / (2 * a)) ** 0.5)
            return min(1, new / old)

        return {"rise": lambda d: -30 * np.log(accept(d, 30)), "answer": accept}

    check_answers(
        "mcmc",
        move_downhill=lambda old, new: stats.uniform.cdf(new / old),
        darts_kept=lambda width, ceiling, area, n: stats.binom.mean(n, area / width / ceiling),
        mean_by_eye=lambda records, burn_in: np.mean(records[burn_in:]),
        false_claim=false_claim,
        predict_step=predict_step,
        three_rooms=three_rooms,
        paper_energy=paper_energy,
    )


def slow_walk(n, step):
    """Each turn's start, proposal and record, from the normalised density."""
    x, jumps, uniforms = -4, np.random.default_rng([SEED, 0]), np.random.default_rng([SEED, 1])
    for _ in range(n):
        before, proposal = x, x + jumps.normal(0, step)
        old, new = LEFT.pdf([x, proposal]) + 2 * RIGHT.pdf([x, proposal])
        x = proposal if uniforms.random() < new / old else x
        yield before, proposal, x


def test_the_picture_shows_each_proposal_and_its_fate():
    for n, (before, proposal, after) in enumerate(slow_walk(30, 2), 1):
        plot = LESSON.scene(LESSON.defaults.replace(n=n, seed=SEED)).picture.parts[0]
        marks = {layer.name: layer for layer in plot.layers if isinstance(layer, Marks)}
        assert [marks["walker"].x, marks["proposal"].x] == pytest.approx([before, np.clip(proposal, -5, 5)])
        assert marks["proposal"].label.key == ("refused" if after == before else "taken")


def test_playing_from_the_opening_takes_one_proposal_at_a_time():
    demo, counts = Learner().open("mcmc").press("space").screen.demo, []
    while demo.playing:
        counts.append(demo.state.n)
        demo.advance()
    assert (counts[:30], counts[-1]) == (list(range(1, 31)), 1000)


def test_steps():
    before, _, records = np.array(list(slow_walk(1000, 0.1))).T
    check_steps("mcmc", balance=100 / 200, accept=0.4 / 1.6, tiny=np.mean(records > 0))
    assert records.max() < 0
    assert step_numbers("mcmc", "tiny")["was_run_rate"] == np.mean(records != before)


def test_what_the_steps_say_of_the_darts_and_the_walk():
    before, proposals, records = np.array(list(slow_walk(9, 2))).T
    assert before[0] < proposals[0] == records[0] < -2
    assert (records == before).any()
    assert records[:-1].max() < 0 < 1 < records[-1]
    darts = step_numbers("mcmc", "darts")
    assert darts["rate"] == pytest.approx(1 / 5, abs=0.015)
    assert darts["millions"] == pytest.approx((12 * 2.1 / (3 * np.pi**0.5)) ** 10 / 1e6)
    assert darts["millions"] > 1
    assert step_numbers("mcmc", "chain")["sample_above_zero"] == pytest.approx(1 - cdf(0), abs=0.025)
    assert step_numbers("mcmc", "tune")["acceptance_rate"] < 0.5
