import pytest
from hypothesis import given
from hypothesis import strategies as st

from probtui.model.phrase import InputError
from probtui.model.problem import Estimate, Listed, Numeric, Pick, Symbolic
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


def verdict(problem, typed):
    feedback = Question("variance", "any", problem).grade(typed).feedback
    return feedback.arguments["why"].key.rpartition(".")[2] if "why" in feedback.arguments else feedback.key[9:]


SPREAD = Symbolic({}, "np(1-p)/3", {"mean": "np/3"}, symbols={"n": range(2, 9), "p": (0.1, 0.9)})
MASS = Symbolic({}, "λ^k e^(-λ)/k!", {"unscaled": "λ^k/k!"}, symbols={"λ": (0.5, 3), "k": range(6)})


@pytest.mark.parametrize(
    ("problem", "typed", "said"),
    [
        (SPREAD, "(NP - n p²)/3", "right"),
        (SPREAD, "(1/3)(1−p)×p·n", "right"),
        (SPREAD, "0.333np(1-p)", "rounded"),
        (SPREAD, "pn/3", "mean"),
        (SPREAD, "np(1-p)/3 + 1e-6", "wrong"),
        (SPREAD, "sqrt(-p)", "wrong"),
        (MASS, "exp(-lambda) lambda^k / factorial(k)", "right"),
        (MASS, "e^(k ln(lam) - lam)/k!", "right"),
        (MASS, "λᵏ/k!", "unscaled"),
    ],
)
def test_formulas_are_compared_by_value(problem, typed, said):
    assert verdict(problem, typed) == said


@pytest.mark.parametrize("typed", ["x(1-x)", "1/3np", "p^nk", "√np", "y = np", "n p!!"])
def test_a_formula_with_two_readings_or_other_letters_is_asked_again(typed):
    with pytest.raises(InputError):
        SPREAD.read(typed)


FORMULAS = st.recursive(
    st.sampled_from(["n", "p", "2", "0.5", "10"]),
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from(["+", "-", "*", "/", "^", ""]), inner)
        | st.builds("{}({})".format, st.sampled_from(["sqrt", "exp", "-", "log"]), inner)
    ),
    max_leaves=6,
)


@given(FORMULAS)
def test_a_formula_as_understood_means_what_was_typed(typed):
    formula = SPREAD.read(typed)
    again = SPREAD.read(formula.as_understood)
    assert SPREAD.values_of(again) == pytest.approx(SPREAD.values_of(formula), nan_ok=True)


def test_a_list_says_which_entry_is_wrong():
    posterior = Listed({}, [1 / 6, 1 / 3, 0.5], {"prior": [0.2, 0.3, 0.5]})
    for typed in ("1/6, 1/3, 1/2", "(0.167,0.333,0.5)", "[.167 .333 50%]", "0,167; 0,333; 0,5"):
        assert verdict(posterior, typed) == "right"
    assert verdict(posterior, "0.2 0.3 0.5") == "prior"
    assert posterior.near_miss(posterior.read("1/6, 0.4, 1/2")).arguments == {"places": [2]}
    for typed in ("1/6, 1/3", "0,167, 0,333, 0,5"):
        with pytest.raises(InputError):
            posterior.read(typed)


def test_an_estimate_passes_within_its_stated_tolerance():
    estimate = Estimate({}, 0.6, {"sign": -0.6}, within=0.15)
    said = [verdict(estimate, typed) for typed in ("0.45", "0.75", "0.44", "0.8", "-0.55")]
    assert said == ["right", "right", "too_low", "too_high", "sign"]
