import math
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from probtui.model.cell_controls import split_numbers
from probtui.model.expression import parse_formula, parse_number
from probtui.model.phrase import InputError
from probtui.text.wording import Wording

NUMBERS = {
    "C(52,5)": 2_598_960,
    "10!/(3!7!)": 120,
    "-3!": -6,
    "0.25": 0.25,
    "1/4": 0.25,
    "25%": 0.25,
    "25 %": 0.25,
    "2.5e-1": 0.25,
    ".25": 0.25,
    "0,25": 0.25,
    "¼": 0.25,
    "−1": -1,
    "- 1": -1,
    "+3": 3,
    "007": 7,
    "5.": 5,
    "1E3": 1000,
    "１２": 12,
    "66.7%": 0.667,
    "0,667": 0.667,
    "2^3": 8,
    "2**3": 8,
    "2^3^2": 512,
    "-2^2": -4,
    "2^-1": 0.5,
    "3²": 9,
    "2⁻¹": 0.5,
    "2×3": 6,
    "6÷4": 1.5,
    "2pi": 2 * math.pi,
    "2π": 2 * math.pi,
    "√4": 2,
    "2√(9)": 6,
    "2(3+4)": 14,
    "(1+1)(2+2)": 8,
    "(1/2)pi": math.pi / 2,
    "ln(e)": 1,
    "log2(8)": 3,
    "1,000,000": 1e6,
    "1,234.5": 1234.5,
    "12,5": 12.5,
    "1 - 1/4": 0.75,
    "-0": 0,
    "4.67 e-1": 0.467,
    "1 E3": 1000,
    "2.5 x 10^-1": 0.25,
    "2.5×10⁻¹": 0.25,
    "3 x 4": 12,
    "1 320": 1320,
    "1\u202f000\u202f000.5": 1_000_000.5,
    "1½": 1.5,
    "-1 ½": -1.5,
    "1¹⁄₂": 1.5,
    "1/½": 2,
    "4^½": 2,
    "2 · 3": 6,
    "2e^-1": 2 * math.e**-1,
}
REFUSED = {
    "5!!": "unreadable",
    "2.5!": "not_finite",
    "C(1e300,500)": "not_finite",
    "": "empty",
    "abc": "not_a_number",
    "nan": "not_a_number",
    "inf": "not_a_number",
    "1/0": "not_finite",
    "9^9^9": "not_finite",
    "sqrt(-1)": "not_finite",
    "1e999": "beyond_floats",
    "1e-999": "beyond_floats",
    "1,000": "ambiguous_comma",
    "12,345": "ambiguous_comma",
    "1/2pi": "ambiguous_product",
    "1/2(3)": "ambiguous_product",
    "e^2pi": "ambiguous_product",
    "1 2": "missing_operator",
    "1 1/2": "missing_operator",
    "1 100/200": "missing_operator",
    "4.67e -1": "ambiguous_exponent",
    "2e - 1": "ambiguous_exponent",
    "2.5×10-1": "ambiguous_exponent",
    "1/2.5 x 10^3": "ambiguous_product",
    "1/4%": "ambiguous_product",
    "√2π": "ambiguous_product",
    "0·5": "other_decimal",
    "3·14": "other_decimal",
    "0.3(3)": "other_decimal",
    "2×10−3": "ambiguous_exponent",
    "1.2.3": "not_a_number",
    "sqrt 2": "needs_brackets",
    "sqr(2)": "misspelt",
    "(1": "unreadable",
    "1+": "unreadable",
    "()": "unreadable",
    "sqrt": "unreadable",
    "5//2": "unreadable",
    "2x": "misspelt unknown",
    "5%2": "missing_operator",
    "0x10": "misspelt unknown",
    "[1]": "bad_character",
    "__import__('os')": "bad_character",
    "1;2": "bad_character",
    "1" * 201: "too_long",
    "-" * 50 + "1": "too_deep",
    "sqrt(*2)": "unreadable",
}


@pytest.mark.parametrize("text", NUMBERS)
def test_reads_numbers_as_people_mean_them(text):
    assert parse_number(text) == NUMBERS[text]


@pytest.mark.parametrize("text", REFUSED)
def test_refuses_with_the_reason(text):
    with pytest.raises(InputError) as refusal:
        parse_number(text)
    assert refusal.value.phrase.key.removeprefix("errors:") in REFUSED[text].split()


def test_a_count_may_have_thousands():
    assert parse_number("1,600", whole=True) == 1600
    with pytest.raises(InputError, match="ambiguous_point"):
        parse_number("1.600", whole=True)


def test_lists_are_never_split_inside_a_number():
    assert split_numbers("4.67 e-1 2") == ["4.67e-1", "2"]
    for text in ("1,000, 2,000", "0,5, 0,25", "3, 1 -2", "1,000"):
        with pytest.raises(InputError, match="ambiguous_list"):
            split_numbers(text)


@settings(max_examples=400)
@given(
    st.integers(100, 999),
    st.integers(-9, 9),
    st.sampled_from(["{}e{}", "{}E{}", "{} e{}", "{}e {}", "{} e {}", "{} x 10^{}", "{}×10^({})", "{} * 10**{}"]),
    st.sampled_from([{}, {".": ","}, {"-": "−"}, {"-": "- "}]),
)
def test_a_power_of_ten_is_read_or_asked_again(digits, power, style, respelling):
    with suppress(InputError):
        typed = style.format(digits / 100, power).translate(str.maketrans(respelling))
        assert parse_number(typed) == pytest.approx(digits / 100 * 10.0**power, rel=1e-12)


def test_functions_of_x():
    assert parse_formula("2x + 1")([0, 3]).tolist() == [1, 7]
    assert parse_formula("exp(-x^2)")(2) == pytest.approx(math.exp(-4))
    assert parse_formula("x^2 exp(-x)")(3) == pytest.approx(9 * math.exp(-3))
    assert parse_formula("2ˣ")(3) == 8
    assert parse_formula("x(1-x)")(3) == -6
    assert parse_formula("4")([1, 2]).tolist() == [4, 4]
    for ambiguous in ("1/2x", "e^2x", "x/2sin(x)"):
        with pytest.raises(InputError, match="ambiguous_product"):
            parse_formula(ambiguous)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_float_reads_back(value):
    assert parse_number(repr(value)) == value


def combined(parts):
    (left, left_value), sign, (right, right_value) = parts
    value = {"+": left_value + right_value, "−": left_value - right_value, "×": left_value * right_value}[sign]
    return f"({left} {sign} {right})", value


FRACTIONS = st.builds(
    lambda top, bottom: (f"{top}/{bottom}", Fraction(top, bottom)), st.integers(0, 20), st.integers(1, 9)
)
SUMS = st.recursive(
    FRACTIONS, lambda inner: st.tuples(inner, st.sampled_from("+−×"), inner).map(combined), max_leaves=8
)


@given(SUMS)
def test_agrees_with_exact_fractions(case):
    assert parse_number(case[0]) == pytest.approx(float(case[1]), abs=1e-6)


@settings(max_examples=600)
@given(
    st.text()
    | st.lists(st.sampled_from([*"0123456789+-*/^().,% ex√²", *"!c¦", "pi", "sqrt", "log", "e9"])).map("".join)
)
def test_any_text_gives_a_finite_number_or_a_message(text):
    with suppress(InputError):
        assert parse_formula(text)([0.0, 1.0]).shape == (2,)
    try:
        assert math.isfinite(parse_number(text))
    except InputError as error:
        assert "\x1b" not in Wording("ko")(error.phrase)
