from functools import cache

import numpy as np
import pytest
from scipy import stats

from probtui.lessons import load_lesson
from probtui.lessons.mixtures import demo
from probtui.model.phrase import InputError
from probtui.text.wording import Wording
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("mixtures")


def plain_em(x, means, iterations):
    x, k = np.array(x, float), len(means)
    weights, sds = np.full(k, 1 / k), np.full(k, np.ptp(x) / 6)
    for _ in range(iterations):
        heights = weights * stats.norm.pdf(x[:, None], means, sds)
        shares = (heights / heights.sum(axis=1, keepdims=True)).T
        weights, means = shares.mean(axis=1), [np.average(x, weights=r) for r in shares]
        sds = np.sqrt([np.cov(x, aweights=r, ddof=0) for r in shares])
    total = np.log(stats.norm.pdf(x[:, None], means, sds) @ weights).sum()
    return {"log_likelihood": total, "weights": weights, "means": means, "sds": sds, "collapsed": False}


@pytest.mark.parametrize("iteration", [0, 1, 7])
@pytest.mark.parametrize(("start", "means"), [("spread", [9, 19]), ("crowded", [17 / 3, 9]), ("same", [14, 14])])
def test_values_agree_with_scipy(start, means, iteration):
    shown = values("mixtures", start=start, components=2, iteration=iteration)
    for name, expected in plain_em(demo.POINTS, means, iteration).items():
        assert shown[name] == pytest.approx(expected), name


@pytest.mark.parametrize("start", ["spread", "crowded"])
def test_the_likelihood_never_falls(start):
    state = LESSON.parse({"start": start, "iteration": "40", "view": "climb"})
    assert np.diff(LESSON.scene(state).picture.parts[1].layers[0].y).min() > -1e-12


def test_playback_alternates_and_each_step_changes_only_its_own_half():
    state, titles = LESSON.parse({"iteration": "1", "phase": "m"}), []
    for _ in range(4):
        before, after = LESSON.scene(state), LESSON.scene(state := LESSON.playback.advance(state))
        shares = [scene.picture.parts[1].layers[0].y for scene in (before, after)]
        assert (before.values == after.values) == (state.phase == "e") == (not np.array_equal(*shares))
        titles.append(Wording(lesson="mixtures")(after.picture.parts[0].title)[:8])
    assert titles == ["E step 2", "M step 2", "E step 3", "M step 3"]


@pytest.mark.parametrize(
    ("points", "components"), [("1,2,3,4,50", 2), ("0.1,0.1,0.1,5,6,7", 2), ("0.1,0.1,0.1", 1), ("3", 4), ("1,2", 4)]
)
def test_a_collapse_is_called_unbounded(points, components):
    state = LESSON.parse({"points": points, "components": str(components), "iteration": "1000"})
    scene = LESSON.scene(state)
    assert (scene.values["log_likelihood"], scene.values["collapsed"], min(scene.values["sds"])) == (None, True, 0)
    assert sum(scene.values["weights"]) == pytest.approx(1)
    assert "likelihood is unbounded" in Wording(lesson="mixtures")(scene.readouts[-1])


def test_a_tight_group_is_not_a_collapse():
    shown = values("mixtures", points="0,1e-6,2e-6,500,600,700", components=2, iteration=40)
    assert shown["sds"] == pytest.approx([np.std([0, 1e-6, 2e-6]), np.std([500, 600, 700])])


def test_points_too_close_to_tell_apart_are_refused():
    with pytest.raises(InputError) as refusal:
        LESSON.parse({"points": "0,1e-300,1"})
    assert "apart" in Wording()(refusal.value.phrase)


def test_each_bell_has_its_weight_as_its_area():
    scene = LESSON.scene(LESSON.parse({"iteration": "10"}))
    areas = [np.trapezoid(one.y, one.x) for one in scene.picture.parts[0].layers if one.name == "each"]
    assert areas == pytest.approx(scene.values["weights"], abs=0.005)


def test_answers():
    density, chance = cache(stats.norm.pdf), cache(stats.binom.pmf)

    def share_out(first, second, gap, x, **_):
        one, other = density(x), density(x - gap)
        return {"ratio": other / one, "answer": first * one / (first * one + second * other)}

    def overall_variance(gap, within, **_):
        x = np.add.outer([gap, 0], [within**0.5, -(within**0.5)]).ravel()
        return {
            "mean": lambda p: np.average(x, weights=[p, p, 1 - p, 1 - p]),
            "square": lambda p: np.average(x**2, weights=[p, p, 1 - p, 1 - p]),
            "answer": lambda p: np.cov(x, aweights=[p, p, 1 - p, 1 - p], ddof=0),
        }

    def two_coins(a, b, tosses, heads, **_):
        shares = [1 / (1 + chance(h, tosses, b) / chance(h, tosses, a)) for h in heads]
        return {
            "shares": shares,
            "counted": np.dot(shares, heads),
            "answer": np.average(heads, weights=shares) / tosses,
        }

    check_answers(
        "mixtures",
        mixture_density=lambda first, second, a, b: np.average([a, b], weights=[first, second]),
        new_weights=lambda shares, **_: [np.mean(shares), np.mean(1 - np.array(shares))],
        share_out=share_out,
        refit=lambda x, shares, **_: {
            "mean": np.average(x, weights=shares),
            "answer": np.cov(x, aweights=shares, ddof=0),
        },
        overall_variance=overall_variance,
        two_coins=two_coins,
    )


def test_steps():
    heights = [0.75, 0.25] * stats.norm.pdf(9, [6, 12], 2)
    mean = np.average([4, 8, 12], weights=[4, 3, 1])
    check_steps("mixtures", midway=heights[0] / heights.sum(), responsibility=3 / 15, weighted=mean)
    stuck = step_numbers("mixtures", "stuck")
    assert stuck["means"] == pytest.approx(stuck["was_means"], abs=0.01)
    assert stuck["log_likelihood"] < step_numbers("mixtures", "restart")["log_likelihood"] - 2
    assert step_numbers("mixtures", "collapse")["sds"][2] == 0
