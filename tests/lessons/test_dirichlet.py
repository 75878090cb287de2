from itertools import permutations

import numpy as np
import pytest
from scipy import special, stats

from probtui.lessons import load_lesson
from probtui.lessons.dirichlet import demo, steps
from probtui.math.estimation.dirichlet import dirichlet_log_density
from probtui.math.information.softmax import simplex_point
from probtui.model.phrase import InputError
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("dirichlet")


def scene(counts, alpha):
    return LESSON.scene(LESSON.parse({"counts": counts, "alpha": str(alpha)}))


def log_beta(a):
    return special.gammaln(a).sum() - special.gammaln(np.sum(a))


def evidence(counts, a):
    """Of one sequence, as a ratio of normalising constants."""
    return np.exp(log_beta(np.add(a, counts)) - log_beta(a))


@pytest.mark.parametrize(
    ("counts", "alpha"), [("5,2,0", 2), ("3,9", 0.5), ("4,1,7,2,30", 1), ("1000000,1,5", 1.5), ("0,0,0", 1e6)]
)
def test_values_agree_with_scipy(counts, alpha):
    shown, a = values("dirichlet", counts=counts, alpha=alpha), np.array(counts.split(","), float) + alpha
    assert shown["posterior_alpha"] == pytest.approx(a)
    assert shown["posterior_mean"] == pytest.approx(stats.dirichlet.mean(a))
    assert shown["posterior_sd"] == pytest.approx(np.sqrt(stats.dirichlet.var(a)))
    top = stats.dirichlet.logpdf(shown["map"], a)
    for giver, taker in permutations(np.eye(a.size), 2):
        assert stats.dirichlet.logpdf(shown["map"] + (taker - giver) * shown["map"].min() / 100, a) < top


@pytest.mark.parametrize(("counts", "alpha", "reason"), [("0,0,0", 1, "flat"), ("5,2,0", 0.5, "unbounded")])
def test_no_map_is_claimed_without_a_single_finite_peak(counts, alpha, reason):
    shown = scene(counts, alpha)
    assert shown.values["map"] is None
    assert reason in [readout.key for readout in shown.readouts]


def test_a_peak_may_lie_on_an_edge():
    assert list(values("dirichlet", counts="3,1,0", alpha=1)["map"]) == [0.75, 0.25, 0]


@pytest.mark.parametrize("settings", [{"counts": "1.5,2,3"}, {"counts": "-1,2,3"}, {"counts": "4"}, {"alpha": "0"}])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(InputError):
        LESSON.parse(settings)


def test_the_density_agrees_with_scipy():
    a, theta = np.array([0.4, 3, 12]), np.array([0.2, 0.1, 0.7])
    assert dirichlet_log_density(a, theta) == pytest.approx(stats.dirichlet.logpdf(theta, a))


@pytest.mark.parametrize(("counts", "merged"), [("5,2,0", [7, 4, 2]), ("9,1,3,0,2", [11, 3, 11])])
def test_the_heatmap_balances_at_the_marked_mean(counts, merged):
    heat, *_, mean = scene(counts, 2).picture.parts[0].layers
    x, y = np.meshgrid(demo.ACROSS.grid(2 * demo.COLUMNS + 1)[1::2], demo.UPWARD.grid(2 * demo.ROWS + 1)[1::2])
    centre = [np.average(place, weights=heat.strength) for place in (x, y)]
    assert centre == pytest.approx([mean.x, mean.y], abs=0.002)
    assert centre == pytest.approx(simplex_point(stats.dirichlet.mean(merged)), abs=0.002)


def test_two_outcomes_draw_a_beta():
    curve = scene("5,2", 2).picture.parts[0].layers[1]
    assert curve.y == pytest.approx(stats.beta.pdf(curve.x, 7, 4))


def test_the_table_of_counts_is_the_whole_multinomial():
    cells = np.array(steps.every_count(LESSON.defaults).cells)
    assert cells.sum() == pytest.approx(1)
    assert cells.sum(axis=0) == pytest.approx(stats.binom.pmf(range(5), 4, 0.5))
    assert cells.max() == cells[1, 2]


def test_steps():
    check_steps(
        "dirichlet",
        sequence=0.5 * 0.3 * 0.5 * 0.2,
        orders=len(set(permutations("RRPS"))),
        update=7,
        peak=0.1,
        next=evidence([0, 0, 1], [7, 4, 2]),
    )
    assert step_numbers("dirichlet", "orders")["chance"] == pytest.approx(
        stats.multinomial.pmf([2, 1, 1], 4, [0.5, 0.3, 0.2])
    )
    draws = np.random.default_rng(0).dirichlet([0.2] * 3, 40_000)
    assert step_numbers("dirichlet", "sparse")["corners"] == pytest.approx((draws.max(axis=1) > 0.8).mean(), abs=0.01)
    run = step_numbers("dirichlet", "sharpen")
    assert np.argmax(run["counts"]) == 0
    assert np.all(np.abs(run["posterior_mean"] - run["habit"]) < 2 * run["posterior_sd"])


def test_answers():
    def count_chance(theta, counts, **_):
        return np.exp(
            special.gammaln(sum(counts) + 1) + np.sum(counts * np.log(theta) - special.gammaln(np.add(counts, 1)))
        )

    def next_outcome(counts, alpha, **_):
        return [evidence(one, np.add(counts, alpha)) for one in np.eye(3)]

    def posterior_peak(counts, alpha, **_):
        letters = [k for k, count in enumerate(counts) for _ in range(count)] + [0, 1, 2, 3] * (alpha - 1)
        return {"posterior": np.bincount(letters) + 1, "answer": letters.count(0) / len(letters)}

    def twice_running(counts, alpha, **_):
        once, twice = (evidence([times, 0, 0], np.add(counts, alpha)) for times in (1, 2))
        return {"first": once, "second": twice / once, "answer": twice}

    def data_weight(size, alpha, **_):
        def mean(c, n):
            return evidence([1, 0], [c + alpha, n - c + (size - 1) * alpha])

        return {"mean": mean, "answer": lambda n: mean(n, n) - mean(0, n)}

    def fair_spinner(size, spins, prior, **_):
        fair, unknown = (
            np.prod([1 / size for _ in spins]),
            evidence(np.bincount(spins, minlength=size + 1)[1:], [1] * size),
        )
        return {
            "fair": fair,
            "unknown": unknown,
            "answer": special.expit(special.logit(prior) + np.log(fair / unknown)),
        }

    check_answers(
        "dirichlet",
        count_chance=count_chance,
        next_outcome=next_outcome,
        posterior_peak=posterior_peak,
        twice_running=twice_running,
        data_weight=data_weight,
        fair_spinner=fair_spinner,
    )
