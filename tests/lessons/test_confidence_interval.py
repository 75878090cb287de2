import statistics

import numpy as np
import pytest
from scipy import optimize, special, stats

from probtui.lessons import load_lesson
from probtui.lessons.confidence_interval.demo import POPULATION
from probtui.lessons.confidence_interval.steps import JOON, SEED
from probtui.math.sampling.limit_theorems import sample_blocks
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

MANY = 40_000


@pytest.mark.parametrize(("level", "n"), [(0.95, 10), (0.5, 2), (0.99, 100), (0.999999, 3)])
def test_intervals_agree_with_scipy(level, n):
    shown = values("confidence-interval", level=level, n=n, repeats=250, seed=4)
    samples = np.vstack(list(sample_blocks(POPULATION, n, 250, 4)))
    low, high = stats.ttest_1samp(samples, 170, axis=1).confidence_interval(level)
    assert shown["interval"] == pytest.approx([low[-1], high[-1]], rel=1e-8)
    assert shown["misses"] == np.sum((low > 170) | (high < 170))
    assert shown["coverage"] == pytest.approx(1 - shown["misses"] / 250)
    assert shown["mean_width"] == pytest.approx(np.mean(high - low), rel=1e-8)
    assert shown["critical_t"] == pytest.approx(stats.t.interval(level, n - 1)[1], rel=1e-8)
    assert shown["sample_mean"] == pytest.approx(stats.tmean(samples[-1]))
    assert shown["sample_sd"] == pytest.approx(stats.tstd(samples[-1]))


@pytest.mark.parametrize("level", [0.5, 0.8, 0.95, 0.99])
@pytest.mark.parametrize("n", [2, 5, 40])
def test_t_covers_at_its_level_and_z_falls_short_by_the_known_amount(level, n):
    shown = values("confidence-interval", level=level, n=n, repeats=MANY)
    with_z = 1 - 2 * stats.t.sf(stats.norm.interval(level)[1], n - 1)
    for name, share in (("coverage", level), ("coverage_with_z", with_z)):
        assert shown[name] == pytest.approx(share, abs=4 * (share * (1 - share) / MANY) ** 0.5)


def test_the_default_picture_shows_a_miss():
    assert values("confidence-interval")["misses"] == 1


def test_quoted_numbers():
    quoted = load_lesson("confidence-interval").quoted
    assert [quoted["z"], quoted["t_10"]] == pytest.approx([stats.norm.isf(0.025), stats.t.isf(0.025, 9)])


def test_answers():
    def printed_t(level, n):
        return special.stdtrit(n - 1, (1 + level) / 2).round(3)

    def meaning(level, studies, mu, low, high, **_):
        return [studies - studies * (1 - level), low <= mu <= high]

    def false_claim(n, reach, more, **_):
        sigma, huge = reach / 1.96 * n**0.5, 1e12
        shift = 1 / (sigma / huge**0.5)
        return {
            "wider": 2.576 * sigma / n**0.5,
            "root_n": 1.96 * sigma / more**0.5,
            "misses": 2 * special.ndtr(-1.96).round(4),
            "single": sigma,
            "bias": special.ndtr(1.96 - shift) - special.ndtr(-1.96 - shift),
        }

    def from_data(data, level, t, **_):
        assert t == printed_t(level, len(data))
        reach = t * (statistics.variance(data) / len(data)) ** 0.5
        return {"s": statistics.stdev(data), "margin": reach, "answer": np.mean(data) + np.array([-reach, reach])}

    def two_routes(level, z, old, new, m, n, a, b, **_):
        assert z == special.ndtri((1 + level) / 2).round(3)
        errors = np.array([a / m**0.5, b / n**0.5])
        error = np.hypot(*errors)
        return {"parts": errors**2, "error": error, "answer": old - new + np.array([-z, z]) * error}

    def poll_size(low, high, **_):
        most = max(p - p**2 for p in np.arange(low, high + 0.005, 0.01))

        def reach(z, n):
            return z * most**0.5 / n**0.5

        return {
            "spread": most,
            "margin": reach,
            "answer": lambda z, m: optimize.brentq(lambda n: reach(z, n) - m, 1, 1e6),
        }

    check_answers(
        "confidence-interval",
        margin=lambda level, n, s, **_: printed_t(level, n) * s / n**0.5,
        all_cover=lambda level, count: stats.binom.pmf(count, count, level),
        meaning=meaning,
        false_claim=false_claim,
        from_data=from_data,
        two_routes=two_routes,
        poll_size=poll_size,
    )


def test_a_very_large_n():
    assert values("confidence-interval", n=100_000)["mean_width"] == pytest.approx(
        2 * 1.96 * 10 / 100_000**0.5, rel=0.01
    )


def peaches(n, repeats):
    return np.vstack(list(sample_blocks(POPULATION, n, repeats, SEED)))


def holding(samples, scale, level=0.95):
    low, high = stats.norm.interval(level, samples.mean(axis=1), scale)
    return (low <= 170) & (high >= 170)


def test_steps():
    hanas, few = stats.norm.interval(0.95, peaches(25, 1).mean(), 2), peaches(3, 4000)
    check_steps(
        "confidence-interval",
        error=10 / 25**0.5,
        single=np.diff(stats.norm.cdf(hanas, 170, 10))[0],
        guessed_sigma=holding(few, stats.sem(few, axis=1)).mean(),
        plums=round(stats.t.interval(0.95, 15, 50, 8 / 4)[1], 2),
    )
    reported = step_numbers("confidence-interval", "turn_round")
    assert [reported["low"], reported["high"]] == pytest.approx(hanas)
    assert step_numbers("confidence-interval", "own_spread")["s"] == pytest.approx(stats.tstd(peaches(25, 1)[0]))


def test_only_joon_misses():
    assert np.flatnonzero(~holding(peaches(25, 20), 2)).tolist() == [JOON - 1]
    assert step_numbers("confidence-interval", "pickers")["held"] == 19
    assert step_numbers("confidence-interval", "this_one")["high"] < 169.5


def test_the_level_alone_sets_the_misses():
    more, cheaper = (step_numbers("confidence-interval", name) for name in ("more", "cheaper"))
    assert more["share_held"] == holding(peaches(100, 4000), 1).mean()
    assert [more["was_share_held"], more["share_held"]] == pytest.approx([0.95, 0.95], abs=0.005)
    assert more["margin"] == pytest.approx(more["was_margin"] / 2)
    assert cheaper["margin"] == pytest.approx(stats.norm.interval(0.86, scale=2)[1])
    assert cheaper["held"] == holding(peaches(25, 20), 2, 0.86).sum() < cheaper["was_held"]
