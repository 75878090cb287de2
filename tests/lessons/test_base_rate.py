import math
from fractions import Fraction

import numpy as np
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
    def crowd(prevalence, sensitivity, specificity):
        """Indexed by whether ill, and whether each of two tests is positive."""
        tests = np.array([[specificity, 1 - specificity], [1 - sensitivity, sensitivity]])
        return np.einsum("i,ij,ik->ijk", [1 - prevalence, prevalence], tests, tests)

    def false_claim(prevalence, sensitivity, specificity, **_):
        joint = crowd(prevalence, sensitivity, specificity).sum(axis=2)
        copied = joint[:, :, None] * np.eye(2)
        odds = [ill / well for well, ill in (joint.sum(axis=1), joint[:, 1], copied[:, 1, 1])]
        return {
            "transposed": updated(prevalence, sensitivity, specificity, 1),
            "negative": joint[1, 0] / joint[:, 0].sum(),
            "positive": joint[:, 1].sum(),
            "accuracy": joint[0].sum(),
            "ratio": odds[1] / odds[0],
            "repeated": odds[2] / odds[1],
        }

    def one_positive(prevalence, sensitivity, specificity, **_):
        test = prevalence, sensitivity, specificity
        return {"hits": crowd(*test)[1, 1].sum(), "positive": crowd(*test)[:, 1].sum(), "answer": updated(*test, 1)}

    def two_positives(prevalence, sensitivity, specificity, **_):
        test = prevalence, sensitivity, specificity
        joint = crowd(*test)
        twice = [group[1, 1] / group.sum() for group in joint[::-1]]
        return {"twice": twice, "positive": joint[:, 1, 1].sum(), "answer": updated(*test, 2)}

    def best_improvement(prevalence, sensitivity, specificity, new_sensitivity, new_specificity, **_):
        tests = (new_sensitivity, specificity), (sensitivity, new_specificity)
        ratios = [1 / (1 / updated(0.5, *test, 1) - 1) for test in tests]
        return {"ratios": ratios, "answer": [updated(prevalence, *test, 1) for test in tests]}

    def which_grower(shares, rates, **_):
        belief, total = np.array(shares), 1
        for seed in (np.array(rates), 1 - np.array(rates)):
            total, belief = total * (belief @ seed), belief * seed / (belief @ seed)
        return {"seen": belief * total / shares, "total": total, "answer": belief}

    def lucky_guesses(options, questions, **_):
        luck = np.mean([not any(sheet) for sheet in np.ndindex(*[options] * questions)])
        return {
            "luck": luck,
            "passes": lambda p: np.average([1, luck], weights=[p, 1 - p]),
            "answer": lambda p: updated(p, 1, 1 - Fraction(1, options), questions),
        }

    check_answers(
        "base-rate",
        from_odds=lambda against, ratio: updated(Fraction(1, 1 + against), 1, 1 - Fraction(1, ratio), 1),
        false_claim=false_claim,
        one_positive=one_positive,
        two_positives=two_positives,
        best_improvement=best_improvement,
        which_grower=which_grower,
        lucky_guesses=lucky_guesses,
    )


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
