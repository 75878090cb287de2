import statistics
from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy import special, stats

from probtui.lessons import load_lesson
from probtui.lessons.bootstrap.steps import SEED
from probtui.math.sampling.histograms import lattice_step
from probtui.math.uncertainty.bootstrap import percentile_interval, resample_indices
from probtui.model.layers import Bars
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

POINTS = load_lesson("bootstrap").defaults.points
ORACLES = {"mean": statistics.mean, "median": statistics.median, "sd": statistics.stdev, "max": max}


@pytest.mark.parametrize("statistic", ORACLES)
def test_values_follow_from_the_resamples_that_are_shown(statistic):
    steps = [values("bootstrap", statistic=statistic, repeats=repeats) for repeats in range(1, 41)]
    results, shown = [ORACLES[statistic](step["resample"].tolist()) for step in steps], steps[-1]
    assert [step["resample_statistic"] for step in steps] == pytest.approx(results)
    assert shown["estimate"] == pytest.approx(ORACLES[statistic](POINTS))
    assert shown["standard_error"] == pytest.approx(statistics.stdev(results))
    cuts = statistics.quantiles(results, n=40, method="inclusive")
    assert shown["interval"] == pytest.approx([cuts[0], cuts[-1]])
    assert shown["width"] == pytest.approx(cuts[-1] - cuts[0])
    assert shown["left_out"] == len(set(POINTS) - set(shown["resample"]))
    assert steps[0]["standard_error"] is None


def test_the_mean_agrees_with_theory_and_scipy():
    shown = values("bootstrap", repeats=50_000)
    oracle = stats.bootstrap([POINTS], np.mean, n_resamples=50_000, method="percentile", rng=1)
    assert shown["interval"] == pytest.approx(list(oracle.confidence_interval), abs=0.05)
    assert shown["standard_error"] == pytest.approx(stats.sem(POINTS, ddof=0), rel=0.015)


@pytest.mark.parametrize(("n", "coverage"), [(10, 0.90), (100, 0.945)])
def test_coverage_is_short_for_few_points_and_near_the_level_for_many(n, coverage):
    rng, trials = np.random.default_rng(0), 1500
    means = (sample[resample_indices(n, 600, rng)].mean(axis=1) for sample in rng.normal(size=(trials, n)))
    hits = [low <= 0 <= high for low, high in map(percentile_interval, means)]
    assert np.mean(hits) == pytest.approx(coverage, abs=3 * (coverage * (1 - coverage) / trials) ** 0.5)


def test_equal_points_and_large_offsets_are_exact():
    assert values("bootstrap", points="0.1,0.1,0.1")["interval"] == [0.1, 0.1]
    assert values("bootstrap", points="0.1,0.1,0.1", statistic="sd")["interval"] == [0, 0]
    far = ",".join(str(10**9 + point) for point in (4, 7, 13, 16))
    assert values("bootstrap", points=far, statistic="sd")["estimate"] == pytest.approx(30**0.5, rel=1e-12)


def test_means_of_zeros_and_ones_show_no_comb():
    lesson = load_lesson("bootstrap")
    scene = lesson.scene(lesson.parse({"points": "0,1," * 100, "repeats": "20000"}))
    bars = next(layer for layer in scene.picture.parts[1].layers if isinstance(layer, Bars))
    assert bars.height / bars.width == pytest.approx(stats.norm.pdf(bars.x, 0.5, 0.5 / 200**0.5), abs=0.7)


@pytest.mark.parametrize(
    ("points", "step"), [((0.5, 1.2, 1.8), 0.1), ((1, 7, 16), 3), ((0, 1, 2**0.5), 0), ((2, 2), 0)]
)
def test_lattice_step(points, step):
    assert lattice_step(points) == step


def test_quoted_numbers():
    quoted = load_lesson("bootstrap").quoted
    assert quoted["left_out_10"] == pytest.approx(stats.binom.pmf(0, 10, 0.1))
    assert quoted["left_out_limit"] == pytest.approx(stats.poisson.pmf(0, 1))


def test_an_odd_number_of_points_has_the_middle_one_as_its_median():
    assert values("bootstrap", points="9,1,4,100,2", statistic="median")["estimate"] == 4


def test_the_ends_of_a_narrow_interval_are_told_apart():
    learner = Learner().open("bootstrap").set_by_keys("points", "170.1,170.3,170.4,169.9")
    assert "[170, 170.35]" in learner.text


def test_the_axis_covers_the_cursor_when_the_points_are_close_together():
    lesson = load_lesson("bootstrap")
    across = lesson.scene(lesson.parse({"points": "5,5.1"})).picture.parts[0].x
    assert (across.low, across.high) == (0, 10)


def test_a_mean_of_zero_shows_no_rounding_dust():
    assert "this resample: 0" in Learner().open("bootstrap").set_by_keys("points", "-0.3,0.1,0.2").text


@cache
def every_resample(n):
    """The places picked, with a row for each of the nⁿ resamples."""
    return np.array(list(product(range(n), repeat=n)))


@cache
def copies_and_ways(n):
    """Each way for the n points to be copied, and how many resamples copy them so."""
    return np.unique((every_resample(n)[:, :, None] == np.arange(n)).sum(axis=1), axis=0, return_counts=True)


def test_answers():
    def interval_by_eye(means, end):
        return statistics.quantiles(means, n=10, method="inclusive")[-1 if end.key.endswith("upper") else 0]

    def false_claim(n, mean, repeats, error, **_):
        return {
            "more_resamples": error,
            "more_points": (n * error**2 / (4 * n)) ** 0.5,
            "distinct": round(n * special.bdtrc(0, n, 1 / n)),
            "cures_bias": mean,
            "tails": repeats * (1 - 0.95) / 2,
        }

    def bootstrap_error(medians, **_):
        return {"centre": np.mean(medians), "variance": np.var(medians, ddof=1), "answer": statistics.stdev(medians)}

    def possible_resample(sample, wanted, **_):
        copies, ways = copies_and_ways(len(sample))
        (orders,) = ways[(copies == [wanted.count(x) for x in sample]).all(axis=1)]
        return {"every": ways.sum(), "orders": orders, "answer": orders / ways.sum()}

    def endless_resamples(sample, **_):
        copies, ways = copies_and_ways(len(sample))
        spread = np.cov(copies @ sample / len(sample), aweights=ways, ddof=0)
        return {"mean": np.mean(sample), "spread": np.var(sample), "answer": spread**0.5}

    def bagging(models, seen, **_):
        def missed(n, k):
            return special.bdtr(0, int(k), 1 / n)

        def chance(n, k):
            seen_by = stats.binom.pmf(range(models + 1), models, 1 - missed(n, k))
            return {"none": seen_by[0], "some": seen_by[1:].sum(), "all": seen_by[-1]}[seen.key.rpartition("_")[2]]

        return {"missed": missed, "chance": chance, "answer": lambda n, k: n * chance(n, k)}

    check_answers(
        "bootstrap",
        left_out=lambda n, least, **_: special.bdtr(0, n, (least - 1) / n),
        interval_by_eye=interval_by_eye,
        false_claim=false_claim,
        bootstrap_error=bootstrap_error,
        possible_resample=possible_resample,
        endless_resamples=endless_resamples,
        bagging=bagging,
    )


def resamples(blocks):
    picks = [np.random.default_rng([SEED, block]).integers(10, size=(1000, 10)) for block in range(blocks)]
    return np.array(POINTS)[np.vstack(picks)]


def test_steps():
    check_steps(
        "bootstrap",
        missed=np.mean([0 not in draws for draws in product(range(3), repeat=3)]),
        thousand=stats.binom.pmf(0, 1000, 1 / 1000),
        tails=(1000 - 950) / 2,
        more=np.ptp(np.percentile(resamples(50).mean(axis=1), [2.5, 97.5])),
        halve=40,
    )


def test_what_the_steps_say_of_the_resamples():
    first, tails, error, more, halve, ceiling = (
        step_numbers("bootstrap", name) for name in ("resample", "tails", "error", "more", "halve", "ceiling")
    )
    assert first["estimate"] == pytest.approx(statistics.median(POINTS))
    assert first["new_median"] == pytest.approx(statistics.median(resamples(1)[0]))
    assert first["new_median"] != pytest.approx(first["estimate"])
    assert tails["interval"] == pytest.approx(np.percentile(np.median(resamples(1), axis=1), [2.5, 97.5]))
    assert error["by_formula"] == pytest.approx(stats.sem(POINTS))
    assert error["standard_error"] == pytest.approx(stats.sem(POINTS), rel=0.08)
    assert more["width"] == pytest.approx(more["was_width"], rel=0.03)
    assert halve["width"] == pytest.approx(halve["was_width"] / 2, rel=0.05)
    assert ceiling["high"] == ceiling["estimate"] == max(POINTS)
