import pytest

from probtui.model.phrase import InputError
from probtui.model.problem import Numeric, Pick
from probtui.tutor.questions import Question


def grade(answer, typed, exact=False):
    return Question("gaussian", "density_at", Numeric({}, answer, {}, exact)).grade(typed)


@pytest.mark.parametrize("typed", ["2/3", "0.667", "66.7%", "1 - 1/3", "0,667", ".666", " 6.67e-1 "])
def test_spellings_of_one_answer(typed):
    assert grade(2 / 3, typed).correct


@pytest.mark.parametrize(
    ("answer", "typed", "correct"),
    [
        (0.0004, "0", False),
        (0.996, "1", False),
        (0.996, "0.997", True),
        (2 / 3, "0.67", False),
        (0, "0", True),
        (0, "0.001", False),
        (-1.5, "−1.51", True),
        (-1.5, "1.5", False),
        (1234.5, "1230", True),
        (0.3 - 0.2, "0.101", True),
    ],
)
def test_within_one_unit_of_the_third_digit(answer, typed, correct):
    assert grade(answer, typed).correct == correct


def test_counts_are_exact():
    assert grade(5040, "7*720", exact=True).correct
    assert not grade(5040, "5041", exact=True).correct


@pytest.mark.parametrize("typed", ["1,000", "about 3", "1/2pi", "1/0"])
def test_unreadable_or_ambiguous_input_is_not_graded(typed):
    with pytest.raises(InputError):
        grade(1000, typed)


def test_near_misses_are_told_apart():
    assert grade(2 / 3, "0.67").feedback.key == "practice:close"
    assert grade(2 / 3, "66.7").feedback.key == "practice:percent_sign"


def test_a_choice_takes_its_letter_however_it_is_typed():
    question = Question("gaussian", "false_claim", Pick({}, "right", ["wrong", "right"]))
    assert all(question.grade(typed).correct for typed in ("B", "b", "b)", "2", "ㅠ"))
    with pytest.raises(InputError):
        question.grade("c")
