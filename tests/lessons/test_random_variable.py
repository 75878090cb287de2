from fractions import Fraction
from itertools import product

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
    def two_dice(sides, rule, x, **_):
        pairs = {"total": sides - abs(x - sides - 1), "larger": 2 * x - 1}[rule.key]
        return pairs / sides**2

    check_answers("random-variable", die_between=lambda a, b, **_: Fraction(b - a + 1, 6), two_dice=two_dice)


def test_steps():
    check_steps("random-variable", backwards=Fraction(3, 6), larger=Fraction(3**2 - 2**2, 36), exactly=0)
    assert step_numbers("random-variable", "range")["probability"] == pytest.approx(4 / 6)
    assert step_numbers("random-variable", "height")["probability"] == pytest.approx(1 - 2 * stats.norm.sf(1))


def test_eleven_is_twice_as_likely_as_twelve():
    shares = dict(zip(TOTALS, SHARES, strict=True))
    assert shares == pytest.approx({total: (6 - abs(total - 7)) / 36 for total in range(2, 13)})
    assert shares[11] == 2 * shares[12]
