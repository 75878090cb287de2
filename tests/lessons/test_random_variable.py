import math
import operator
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import stats

from probtui.lessons import load_lesson
from probtui.lessons.random_variable.steps import SHARES, TOTALS
from probtui.model.layers import Marks, Role
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

OUTCOMES = {"die": [1, 2, 3, 4, 5, 6], "coin": [1, -1], "label": [0, 0, 0, 1, 1, 2]}


@pytest.mark.parametrize("example", OUTCOMES)
def test_both_ends_are_included(example):
    for a, b in product([-1e9, -1, -0.5, 0, 1, 2, 2.5, 4, 6, 1e9], repeat=2):
        expected = Fraction(sum(a <= x <= b for x in OUTCOMES[example]), len(OUTCOMES[example]))
        assert values("random-variable", example=example, a=a, b=b)["probability"] == float(expected)


@pytest.mark.parametrize(("a", "b"), [(160, 180), (169.5, 170.5), (170, 170), (180, 160), (260, 1e9)])
def test_heights_are_areas(a, b):
    expected = max(stats.norm.sf(a, 170, 10) - stats.norm.sf(b, 170, 10), 0)
    shown = values("random-variable", example="height", a=a, b=b)
    assert shown["probability"] == pytest.approx(expected, rel=1e-12, abs=0)
    assert not shown["discrete"]


def test_the_lit_arrows_are_the_event_and_merge_at_their_value():
    lesson = load_lesson("random-variable")
    arrows, _ = lesson.scene(lesson.parse({"example": "label", "a": "0", "b": "0"})).picture.parts
    (heads,) = (layer.y for layer in arrows.layers if isinstance(layer, Marks) and layer.role is Role.FOCUS)
    assert len(heads) == 3
    assert len(set(heads)) == 1


def test_one_key_press_suits_each_example():
    learner = Learner().open("random-variable").press("tab right")
    assert learner.state.a == 2.5
    assert learner.open("random-variable", example="height").set_by_keys("a", "165").state.b == 180


def test_quoted_numbers():
    assert load_lesson("random-variable").quoted["near_mean"] == pytest.approx(1 - 2 * stats.norm.sf(0.05))


def test_answers():
    def find_continuous(length, unit, t, **_):
        times = (np.arange(20 * length) + 0.5) / 20
        return [0, np.isclose(np.round(times / unit) * unit, t).mean()]

    def area_by_eye(peak, a, b, corner, shaded, **_):
        area = np.diff(stats.triang.cdf([a, b], peak / 60, scale=60))[0]
        assert np.isclose(area, corner if shaded.key.endswith("corner") else 1 - corner)
        return area

    def false_claim(cats, dogs, birds, fish, cat, dog, bird, top, gap):
        x = np.repeat([cat, dog, bird, top], [cats, dogs, birds, fish])
        assert x.size == 20
        events = {"value": x == cat, "ends": (cat < x) & (x <= bird), "merged": abs(x - dog) == gap, "other": x != top}
        return {name: event.mean() for name, event in events.items()} | {"event": np.sum(x >= bird)}

    def two_dice(sides, rule, x, **_):
        pairs = {"total": sides - abs(x - sides - 1), "larger": 2 * x - 1}[rule.key]
        return {"count": pairs, "answer": pairs / sides**2}

    def net_score(n, gain, loss, target, **_):
        runs = list(product((gain, -loss), repeat=n))
        enough = [run.count(gain) for run in runs if sum(run) >= target]
        return {"least": min(enough), "ways": len(enough), "answer": len(enough) / len(runs)}

    def first_or_last(k, end, **_):
        is_last = end.key.endswith("last")

        def chance(compare):
            def of(x, n):
                """From how many servers hit x, with all the others on the right side of it."""
                beyond = [sum(t < v if is_last else t > v for t in range(1, n + 1)) for v in range(1, n + 1)]
                ways = [sum(math.comb(k, hit) * rest ** (k - hit) for hit in range(1, k + 1)) for rest in beyond]
                return sum(count for v, count in enumerate(ways, 1) if compare(v, x)) / sum(ways)

            return of

        wide, narrow = (operator.le, operator.lt) if is_last else (operator.ge, operator.gt)
        return {"wide": chance(wide), "narrow": chance(narrow), "answer": chance(operator.eq)}

    check_answers(
        "random-variable",
        die_between=lambda sides, a, b, **_: np.mean([a <= face <= b for face in range(1, sides + 1)]),
        find_continuous=find_continuous,
        area_by_eye=area_by_eye,
        false_claim=false_claim,
        two_dice=two_dice,
        net_score=net_score,
        first_or_last=first_or_last,
    )


def test_steps():
    check_steps("random-variable", backwards=Fraction(3, 6), larger=Fraction(3**2 - 2**2, 36), exactly=0)
    assert step_numbers("random-variable", "range")["probability"] == pytest.approx(4 / 6)
    assert step_numbers("random-variable", "height")["probability"] == pytest.approx(1 - 2 * stats.norm.sf(1))


def test_eleven_is_twice_as_likely_as_twelve():
    shares = dict(zip(TOTALS, SHARES, strict=True))
    assert shares == pytest.approx({total: (6 - abs(total - 7)) / 36 for total in range(2, 13)})
    assert shares[11] == 2 * shares[12]
