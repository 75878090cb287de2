from itertools import product

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from probtui.lessons import load_lesson
from probtui.math.tables.labelled_data import draw_points, joint_density
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

SPECIES = ((0.6, 2.5, 8), (0.4, 5, 3.5))


def cdf(row, x):
    """A Kumaraswamy variable to the power a is Beta(1, b)."""
    share, a, b = SPECIES[row]
    return share * stats.beta.cdf((np.asarray(x) / 10) ** a, 1, b)


@pytest.mark.parametrize(("bins", "n", "label"), [(10, 200, 1), (3, 50, 2), (1, 30, 1), (200, 20, 2)])
def test_values_agree_with_a_tally(bins, n, label):
    tally = np.zeros((2, bins), int)
    for x, y in zip(*draw_points(n, 4), strict=True):
        tally[y - 1, int(x * bins / 10)] += 1
    shown = values("data-distribution", bins=bins, n=n, label=label, seed=4)
    assert shown["counts"].tolist() == tally.tolist()
    assert shown["joint"] == pytest.approx(tally / n)
    assert shown["p_x"] == pytest.approx((tally[0] + tally[1]) / n)
    assert shown["p_y"] == pytest.approx([sum(row) / n for row in tally])
    assert shown["p_x_given_y"] == pytest.approx(tally[label - 1] / sum(tally[label - 1]))
    assert shown["training_error"] == pytest.approx(sum(map(min, *tally)) / n)
    truth = [np.diff(cdf(row, np.linspace(0, 10, bins + 1))) for row in (0, 1)]
    assert shown["risk"] == pytest.approx(np.where(tally[1] > tally[0], *truth).sum())
    gaps = shown["p_x_given_y"] - truth[label - 1] / SPECIES[label - 1][0]
    assert shown["largest_gap"] == pytest.approx(np.abs(gaps).max())


def test_the_sample_and_the_curve_follow_the_stated_distribution():
    shown = values("data-distribution", n=100_000)
    truth = np.array([np.diff(cdf(row, shown["edges"])) for row in (0, 1)])
    assert shown["joint"] == pytest.approx(truth, abs=0.004)
    assert shown["training_error"] == pytest.approx(shown["risk"], abs=0.004)
    areas, _ = integrate.quad_vec(lambda x: joint_density(np.array([x]))[:, 0], 4, 5)
    assert areas == pytest.approx(truth[:, 4])


def test_more_points_extend_the_same_sample():
    assert np.array_equal(np.array(draw_points(500, 1))[:, :20], draw_points(20, 1))


def test_a_label_without_points_has_no_conditional():
    absent = 3 - draw_points(1, 0)[1][0]
    assert values("data-distribution", n=1, label=absent, seed=0)["p_x_given_y"] is None
    assert "no such points" in Learner().open("data-distribution", n=1, label=absent, seed=0).prose


def test_the_least_risk_is_that_of_the_best_threshold():
    cuts = np.linspace(0, 10, 10_001)
    least = (0.6 - cdf(0, cuts) + cdf(1, cuts)).min()
    assert load_lesson("data-distribution").quoted["least_risk"] == pytest.approx(least, abs=1e-6)


def test_answers():
    def from_counts(a, b, c, d, e, f, x, y, **_):
        row = [(a, b, c), (d, e, f)][y - 1]
        return row[x - 1] / sum(row)

    def training_error(a, b, c, d, e, f, **_):
        return (min(a, d) + min(b, e) + min(c, f)) / (a + b + c + d + e + f)

    def false_claim(n, share, count, rare):
        risk = np.average([0, 1], weights=[1 - share, share])
        return {
            "empirical": np.mean(np.arange(n) < count),
            "risk": risk,
            "another_sample": n * risk,
            "empty": special.bdtr(0, n, rare),
            "memorised": risk,
        }

    def predict_finer_grid(bins, twos, n, seen, **_):
        labels, guesses = np.where(np.arange(bins) < twos, 2, 1), np.ones(bins)
        filled = np.arange(twos - seen, twos - seen + n)
        guesses[filled] = labels[filled]
        is_wrong = guesses != labels
        return {"training": is_wrong[filled].mean(), "wrong": is_wrong.sum(), "answer": is_wrong.mean()}

    def paper_risk(w, b, x, y, loss, **_):
        guesses = np.polyval([w, b], x)
        gaps = np.abs(y - guesses)
        losses = {"squared": gaps**2, "absolute": gaps, "tolerant": gaps.clip(1) - 1}[loss.key.rpartition(".")[2]]
        return {"guesses": guesses, "losses": losses, "answer": losses.mean()}

    def paper_fit(x, y, **_):
        def total(w, penalty=0):
            return sum((w * one - label) ** 2 for one, label in zip(x, y, strict=True)) / len(x) + penalty * w**2

        def slope(w, penalty):
            return (total(w + 1, penalty) - total(w - 1, penalty)) / 2

        return {"risk": total, "slope": slope, "answer": lambda penalty: optimize.brentq(slope, 0, 9, (penalty,))}

    def costly_misses(good, bad, ship, scrap, **_):
        assert sum(good + bad) == pytest.approx(1)
        costs = np.array([[0, ship], [scrap, 0]]) @ [good, bad]
        risks = [costs[rule, range(3)].sum() for rule in product((0, 1), repeat=3)]
        return {"shipped": costs[0], "scrapped": costs[1], "answer": min(risks)}

    check_answers(
        "data-distribution",
        from_counts=from_counts,
        training_error=training_error,
        false_claim=false_claim,
        predict_finer_grid=predict_finer_grid,
        paper_risk=paper_risk,
        paper_fit=paper_fit,
        costly_misses=costly_misses,
    )


def trained(n, bins):
    """The counts, the training error and the risk, for the catch in the steps."""
    (x, y), edges = draw_points(n, 41), np.linspace(0, 10, bins + 1)
    counts = np.histogram2d(y, x, [[0.5, 1.5, 2.5], edges])[0]
    truth = [np.diff(cdf(row, edges)) for row in (0, 1)]
    return counts, counts.min(axis=0).sum() / n, np.where(counts[1] > counts[0], *truth).sum()


def test_steps():
    counts, training_error, _ = trained(200, 10)
    _, memorised, risk = trained(15, 30)
    check_steps(
        "data-distribution",
        joint=counts[1, 5] / 200,
        sort=counts[1, 6] / counts[:, 6].sum(),
        model=training_error,
        memorise=risk,
        plenty=trained(10_000, 30)[2],
    )
    assert (counts[1] > counts[0]).tolist() == [False] * 6 + [True] * 4, "sardine from 6 cm on"
    assert step_numbers("data-distribution", "memorise")["fresh_missed"] / 100 == pytest.approx(risk, abs=0.05)
    assert memorised == step_numbers("data-distribution", "risk")["training_error"] == 0
    assert 0.35 < risk < 0.4, "hardly better than one guess for all"
    assert np.count_nonzero(trained(15, 30)[0].sum(axis=0)) < 15, "most bins are empty"


def test_every_grid_that_reaches_the_goal_fits_the_sample_worse():
    errors = [trained(15, bins)[1:] for bins in range(1, 201)]
    assert min(training_error for training_error, risk in errors if risk < 0.2) > 0
