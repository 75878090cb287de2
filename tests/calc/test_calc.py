import math
import re
from fractions import Fraction
from itertools import product

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from probtui.calc.calculation import Calculation
from probtui.calc.statements import about_one_variable
from probtui.explore.families import FAMILIES
from probtui.model.phrase import InputError
from probtui.text.wording import Wording
from tests.support.commands import as_json, probtui, refusal

COIN, Z = "binomial(n=10, p=0.5)", "normal(0, 1)"
with mpmath.workdps(60):
    ANSWERS = [
        (COIN, "P(3 <= X <= 7)", 0.890625),
        (COIN, "P(3 < X < 7)", 672 / 1024),
        (COIN, "P(X = 3)", 120 / 1024),
        (COIN, "P(X = 2.5)", 0),
        (COIN, "P(7 > X ≥ 3)", 792 / 1024),
        (COIN, "P(X != 5)", 772 / 1024),
        (COIN, "P(X < 1 or X > 9)", 2 / 1024),
        (COIN, "P(X <= 0.1*30)", 176 / 1024),
        (COIN, "cdf(2.9)", 56 / 1024),
        (COIN, "P(X > 8 | X > 7)", 11 / 56),
        (COIN, "P(X > 2 | X > 10)", None),
        (COIN, "P(7 < X < 3)", 0),
        (COIN, "logpdf(11)", "-inf"),
        (COIN, "median", 5),
        (COIN, "C(10,5)/2^10", 63 / 256),
        (Z, "P(X = 0)", 0),
        (Z, "P(X > 1 | X = 2)", None),
        (Z, "P(X > 9)", mpmath.ncdf(-9)),
        (Z, "P(|X| > 2)", 2 * mpmath.ncdf(-2)),
        (Z, "P(-inf < X < inf)", 1),
        (Z, "P(9 < X < 9.000000001)", mpmath.ncdf(-9) - mpmath.ncdf(-9.000000001)),
        (Z, "P(-1e-12 < X < 1e-12)", 2e-12 * mpmath.npdf(0)),
        (Z, "quantile(1)", "inf"),
        (Z, "P(X > 51 | X > 50)", mpmath.ncdf(-51) / mpmath.ncdf(-50)),
        (Z, "logpdf(100)", mpmath.log(mpmath.npdf(100))),
        ("exponential(1/2)", "P(X > 5002 | X > 5000)", math.exp(-1)),
        ("geometric(p=25%)", "P(X = 1)", 0.25),
        ("geometric(1e-9)", "P(X = 1000000000)", 1e-9 * (1 - mpmath.mpf(1e-9)) ** (10**9 - 1)),
        ("cauchy(0, 1)", "mean", None),
        ("student_t(2)", "variance", "inf"),
        ("Normal(sigma=2, mu=1)", "sd", 2),
        ("poisson(rate=3)", "quantile(0)", 0),
        ("beta(0.5, 0.5)", "pdf(0)", "inf"),
        ("Chi-squared(4)", "Mean", 4),
        (Z, "p(x < 0,5)", mpmath.ncdf(0.5)),
        (Z, "P[X < 2.5 x 10^-1]", mpmath.ncdf(0.25)),
        (COIN, "E[X^2]", 27.5),
    ]


def answer(distribution, query):
    (found,) = Calculation(decimal_commas=True).answers(about_one_variable(distribution, query))
    return found.estimate


@pytest.mark.parametrize(("distribution", "query", "expected"), ANSWERS)
def test_answers(distribution, query, expected):
    exact = (
        expected if expected is None or isinstance(expected, str) else pytest.approx(float(expected), rel=1e-9, abs=0)
    )
    assert as_json("calc", distribution, query)["value"] == exact


def test_a_pipe_gets_the_bare_answer():
    assert probtui("calc", COIN, "P(3 <= X <= 7)").out == "0.890625\n"
    assert probtui("calc", "cauchy(0,1)", "mean").out == "undefined\n"
    assert probtui("calc", "pareto(1,1)", "mean").out == "infinite\n"
    assert "not exactly 0" in probtui("calc", Z, "P(X > 40)").err


@pytest.mark.parametrize(
    ("distribution", "query", "cause"),
    [
        ("normal(0, -1)", "mean", "sigma"),
        ("binomial(2.5, 0.5)", "mean", "n must be a whole"),
        ("normal(0)", "mean", "sigma"),
        ("bernoulli(1.1)", "mean", "p must"),
        ("uniform(2, 1)", "mean", "low"),
        ("hypergeometric(5, 6, 1)", "mean", "successes"),
        ("poison(1)", "mean", "'poisson'"),
        ("normal(0, sigm=1)", "mean", "'sigma'"),
        ("normal(0, mu=1)", "mean", "twice"),
        ("normal(0, 1, 2)", "mean", "normal(mu, sigma)"),
        ("normal(0,", "mean", "Cannot read"),
        (Z, "men", "'mean'"),
        (Z, "quantile(2)", "q must"),
        (Z, "P(Y > 1)", "'Y'"),
        (Z, "P(1 < X > 2)", "event"),
        (Z, "pdf", "pdf takes"),
        ("lognormal(0, 50)", "mean", "finite but"),
        ("gamma(2, 1)", "P(X > 2001 | X > 2000)", "too unlikely"),
    ],
)
def test_refusals_name_the_cause(distribution, query, cause):
    assert cause in refusal("calc", distribution, query)


SIGNS = {
    "<": Fraction.__lt__,
    "<=": Fraction.__le__,
    ">": Fraction.__gt__,
    ">=": Fraction.__ge__,
    "=": Fraction.__eq__,
    "!=": Fraction.__ne__,
}
COMPARISON = st.tuples(st.sampled_from(list(SIGNS)), st.integers(-3, 19).map(lambda half: Fraction(half, 2)))


@given(COMPARISON, COMPARISON)
def test_discrete_events_agree_with_counting(wanted, known):
    def chance(*comparisons):
        held = (k for k in range(9) if all(SIGNS[sign](Fraction(k), bound) for sign, bound in comparisons))
        return sum(math.comb(8, k) * Fraction(3, 10) ** k * Fraction(7, 10) ** (8 - k) for k in held)

    found = answer("binomial(8, 0.3)", "P(X {} {} | X {} {})".format(*wanted, *known)).value
    assert found == (pytest.approx(float(chance(wanted, known) / chance(known)), rel=1e-12) if chance(known) else None)


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(["X", "<", ">=", "=", "|", " or ", " and ", "1", "-2.5", "1e300", "inf", "(", ")", "abs"]))
)
def test_any_event_gives_a_probability_or_a_message(words):
    for variable in (Z, "poisson(2)"):
        try:
            value = answer(variable, f"P({''.join(words)})").value
        except InputError as error:
            assert Wording()(error.phrase)
        else:
            assert value is None or 0 <= value <= 1


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_parameters_at_their_limits_give_an_answer_or_a_message(family):
    for values in product(*((*one.allowed, one.default) for one in family.parameters)):
        for query in (
            "mean",
            "variance",
            "sd",
            "median",
            "skewness",
            "entropy",
            "P(X > 1)",
            "P(0.4 < X <= 3 | X > 0)",
            "pdf(1)",
            "quantile(0.3)",
        ):
            try:
                value = answer((f"{family.name}{list(values)}".translate({91: "(", 93: ")"})), query).value
            except InputError as error:
                assert error.phrase.key.startswith(("tools:", "calc:condition_too_rare"))
            else:
                assert value is None or not math.isnan(value), (values, query)


def test_an_exponent_after_a_space_is_an_exponent():
    assert answer(("uniform(0, 1)"), "P(X < 1 e-3)").value == pytest.approx(1e-3)


def test_json_says_how_sure_it_is():
    assert as_json("calc", "A, B ~ die(6); E[A]; P(A*B mod 5 = 0)") == {
        "value": 11 / 36,
        "exact": "11/36",
        "method": "exact",
        "error": 0,
    }
    numeric = as_json("calc", "-", stdin="\ufeffX ~ uniform(0, 1)\r\nE[X^2]\r\n")
    assert (numeric["method"], numeric["exact"]) == ("numeric", None)
    assert abs(numeric["value"] - 1 / 3) < numeric["error"] < 1e-8


def test_a_simulated_answer_is_labelled_and_has_only_its_sure_digits():
    result = probtui("calc", "X, Y, Z ~ uniform(0,1); P(X+Y+Z < 1)")
    assert re.fullmatch(r"0\.16[5-7]\d\n", result.out)
    assert "Simulated from 400,000 runs with seed 0; the standard error is 0.000" in result.err


def test_an_expression_alone_gives_its_distribution():
    assert probtui("calc", "A, B ~ Ber(.5); A + B | A or B").out == "1\t0.666666666667\n2\t0.333333333333\n"
    assert as_json("calc", "T ~ beta(1, 1); K ~ Bin(3, T); K")["probabilities"] == pytest.approx([0.25] * 4)
    assert as_json("calc", "X, Y ~ N(0, 1); X + Y")["quantiles"]["0.975"] == pytest.approx(1.959964 * 2**0.5)
    assert probtui("calc", "A ~ die(6); A | A > 6").out == "undefined\n"


def test_readings_that_may_surprise_are_remarked_on():
    assert "N ≠ 0" in probtui("calc", "N ~ Poi(1); E[N | N]").err
    assert "sum to 0.9" in probtui("calc", "X ~ {1: .2, 2: .7}; E[X]").err
    assert not probtui("calc", "X ~ {1: .3, 2: .7}; Y ~ {1: 2, 2: 7}; E[X]").err


@pytest.mark.parametrize(
    ("model", "said"),
    [
        (
            "D ~ Ber(.02); T ~ Ber(.95 if D else .1); P(D | T)",
            ["19/1000", "117/1000", "49/500", "learn base-rate", "= 19/117"],
        ),
        ("X ~ die(3); E[X^2]", ["value × probability", "4/3", "learn expectation"]),
        ("X ~ Poi(3); P(X > 2)", ["from 1", "0 0.0497871"]),
        ("X ~ normal(100, 15); P(85 < X < 130)", ["z = −1.000, 2.000, where Φ(z) = 0.15866, 0.97725"]),
        ("Z ~ Ber(.3); X ~ normal(5 if Z else 0, 1); P(Z | X = 2)", ["0 7/10 0.053991 0.0377937"]),
        ("X ~ die(6); sd(X)", ["91/6 − (7/2)² = 35/12"]),
        ("X ~ Bin(100, .5); P(45 <= X <= 55)", ["At 44.5, 55.5, z = −1.10, 1.10, which gives 0.7287", "learn clt"]),
        ("M ~ mean(25, die(6)); P(M > 4)", ["At 100.5, z = 1.52, which gives 0.06395"]),
        ("M ~ mean(100, Exp(1)); P(M > 1.1)", ["At 110, z = 1.00, which gives 0.1587"]),
        ("X ~ normal(3, 16); G ~ Geo(.5); E[X + G]", ["σ = 16), where σ is", "counting trials", "3 + 2"]),
    ],
)
def test_steps_show_the_rule_the_sum_and_the_lesson(model, said):
    printed = " ".join(probtui("calc", model, "--steps").out.split())
    assert [piece for piece in said if piece not in printed] == [], printed
    assert probtui("calc", model, "--steps", "--ascii").out.isascii()
    assert "learn" in probtui("calc", model, "--steps", "--lang", "ko").out
