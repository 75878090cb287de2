import math
from fractions import Fraction

import pytest

from probtui.lessons import load_lesson
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


def updated(prevalence, sensitivity, specificity, positives):
    """One test at a time, each posterior being the next prior."""
    belief, caught, cleared = (Fraction(str(p)) for p in (prevalence, sensitivity, specificity))
    for _ in range(positives):
        belief = belief * caught / (belief * caught + (1 - belief) * (1 - cleared))
    return float(belief)


@pytest.mark.parametrize("positives", [0, 1, 2, 3, 15])
@pytest.mark.parametrize("test", [(0.02, 0.95, 0.9), (0.001, 0.99, 0.95), (0.7, 0.2, 0.4), (1e-300, 1e-30, 1e-9)])
def test_posterior_agrees_with_updating_in_turn(test, positives):
    prevalence, sensitivity, specificity = test
    shown = values("base-rate", prevalence=test[0], sensitivity=test[1], specificity=test[2], positives=positives)
    assert shown["posterior"] == updated(*test, positives)
    ratio = sensitivity / (1 - specificity)
    assert shown["likelihood_ratio"] == pytest.approx(ratio)
    assert shown["posterior_odds"] == pytest.approx(prevalence / (1 - prevalence) * ratio**positives)


def test_the_default_counts_are_whole_people():
    shown = values("base-rate")
    assert [shown[name] for name in ("ill", "well", "true_positives", "false_positives")] == [20, 980, 19, 98]
    assert (shown["evidence"], shown["false_positive_rate"], shown["prior_odds"]) == (0.117, 0.1, 1 / 49)


def test_certain_and_impossible_results():
    assert values("base-rate", specificity=1)["posterior"] == 1
    assert values("base-rate", specificity=1)["posterior_odds"] == math.inf
    assert values("base-rate", prevalence=0)["posterior"] == 0
    assert values("base-rate", prevalence=0, specificity=1)["posterior"] is None
    assert "nobody tests positive" in Learner().open("base-rate", prevalence=0, specificity=1).prose


@pytest.mark.parametrize("prevalence", ["0", "0.0015", "0.0025", "1/3", "1"])
def test_rounding_loses_nobody(prevalence):
    lesson = load_lesson("base-rate")
    state = lesson.parse({"prevalence": prevalence, "sensitivity": "1", "specificity": "0"})
    counts = [group.count for group in lesson.scene(state).picture.groups]
    assert (sum(counts), min(counts)) == (1000, 0)


def test_quoted_numbers():
    quoted = load_lesson("base-rate").quoted
    assert [quoted["twice"], quoted["thrice"]] == [updated(0.02, 0.95, 0.9, tests) for tests in (2, 3)]
    assert quoted["perfect"] == 20 / 118


def test_answers():
    def after(tests):
        return lambda prevalence, sensitivity, specificity, **_: updated(prevalence, sensitivity, specificity, tests)

    def best_improvement(prevalence, sensitivity, specificity, new_sensitivity, new_specificity, **_):
        gap = updated(prevalence, sensitivity, new_specificity, 1) - updated(
            prevalence, new_sensitivity, specificity, 1
        )
        return "specificity" if gap > 0 else "sensitivity" if gap < 0 else "same"

    check_answers("base-rate", one_positive=after(1), two_positives=after(2), best_improvement=best_improvement)


def test_many_positive_tests():
    assert values("base-rate", positives=20)["posterior_odds"] == pytest.approx(9.5**20 / 49)
    assert values("base-rate", positives=50, specificity=0.999999999)["posterior"] == 1


def test_steps():
    check_steps("base-rate", guess=19 / 117, ill_positives=19, well_positives=98, fraud=450 / (450 + 995))
    assert step_numbers("base-rate", "improve")["posterior"] == pytest.approx(19 / (19 + 9.8))
    rule = step_numbers("base-rate", "rule")
    assert [rule["ill_and_positive"], rule["well_and_positive"], rule["evidence"]] == pytest.approx(
        [0.019, 0.098, 0.117]
    )
    assert step_numbers("base-rate", "odds")["likelihood_ratio"] == pytest.approx((19 / 98) / (20 / 980))
