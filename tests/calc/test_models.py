"""Models against values worked out another way: by hand, by mpmath, by enumeration and by icepool."""

import math
import operator
import time
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from probtui.calc.calculation import Calculation
from probtui.calc.methods import forward
from probtui.calc.statements import ModelError, statements_of
from probtui.model.phrase import InputError
from probtui.text.wording import Wording


def solve(text, seed=0):
    return list(Calculation(seed).answers(list(statements_of(text))))[-1].estimate


FRACTIONS = {
    "N ~ die(6); X ~ Bin(N, .5); Var(E[X | N])": "35/48",
    "X ~ Ber(.5); Y ~ Ber(.9 if X else .5); E[E[Y | X]]": "7/10",
    "X, Y ~ die(6); E[Var(XY | X)] + Var(E[XY | X]) - Var(XY)": "0",
    "X, Y ~ uniform(0, 1); P(X + Y = 1)": "0",
    "Z ~ die(3); X ~ die(4) if Z = 1 else die(6) if Z = 2 else die(10); E[X]": "23/6",
    "Z ~ Ber(.3); X ~ {1, 2} if Z else {2: 1, 5: 3}; P(Z | X = 2)": "6/13",
    "red = 1; blue = 0; A, B ~ draw({red: 3, blue: 2}); P(A = B)": "2/5",
    "X, Y ~ die(6); P(X + Y in {7, 11})": "2/9",
    "A, B ~ die(6); P{A => 6 || B = 6}": "11/36",
    "X ~ exponential(mean=5); E[X]": "5",
    "7!/(2!*2!)": "1260",
    "C(5,1)*C(7,2)/C(24,3)": "105/2024",
    "A, B ~ die(6); P(A*B mod 5 = 0)": "11/36",
    "S ~ sum(10, die(6)); P(S <= 25 or S >= 45)": "392975/5038848",
    "H ~ sum(2, die(6)); D ~ die(6); P(D+3 >= H | H > 3)": "5/11",
    "N ~ {6:1, 8:1, 10:1}; A, B ~ die(N); P(B = 6 | A = 1)": "769/5640",
    "H ~ Ber(.0015); A ~ Ber(1 if H else .01); B ~ Ber(.98 if H else .03); P(H | A, B)": "9800/11797",
    "A, B, C ~ draw({1: 4, 0: 48}); P(A + B + C >= 1)": "1201/5525",
    "S ~ sum(5, draw({1: 13, 0: 39})); P(S = 5)": "33/66640",
    "M ~ mean(2, draw({0.5: 2, 1: 1, 3: 1})); P(M = 0.75)": "1/3",
    "M ~ min(2, draw({1, 2, 3, 4})); E[M]": "5/3",
    "X ~ {0.1: 1, 0.2: 1}; Y ~ {0.2: 1, 0.1: 1}; P(X + Y = 0.3)": "1/2",
    "M ~ mean(2, die(6)); P(M = 3.5)": "1/6",
    "M ~ max(3, die(6)); E[M]": "119/24",
    "M ~ min(2, die(4)); P(M = 1)": "7/16",
    "N ~ die(2); S ~ sum(N, die(6)); P(S = 2)": "7/72",
    "X, Y ~ die(6); E[XY] - E[X]E[Y]": "0",
    "X, Y ~ die(6); Cov(max(X,Y), min(X,Y))": "1225/1296",
    "X ~ die(6); E[(X − E[X])²]": "35/12",
    "X ~ Bin(3, 1/2); E[1/X | X > 0]": "29/42",
    "X ~ Bin(3, 1/2); E[1/X if X else 0]": "29/48",
    "X ~ Geo(1/6); P(X > 5 | X > 3)": "25/36",
    "p = 30%; X ~ Bin(n=4, p=p); sd(X)^2 / (p(1-p))": None,
    "X ~ die(6); median(X) + mode(|X - 3|) + quantile(X, 0.9)": "10",
    "M ~ N(0, 1); X ~ N(M, var=4); E[M | X = 5]": "1",
    "X ~ uniform(0, 1); Y ~ Exp(2); Var(3X - Y + 1)": "1",
    "M ~ max(5, Uni(0, 1)); E[M]": "5/6",
    "주사위 ~ die(6)  # a comment; with a semicolon\nP(주사위 ≥ 5\n  | 주사위 ≠ 1)": "2/5",
}


@pytest.mark.parametrize("text", FRACTIONS)
def test_fractions(text):
    found = solve(text)
    assert (found.fraction, found.method) == (FRACTIONS[text], "exact")


def mixed_by(density, likelihood, g, low, high):
    return mp.quad(lambda t: density(t) * likelihood(t) * g(t), [low, high]) / mp.quad(
        lambda t: density(t) * likelihood(t), [low, high]
    )


def agree(t):
    return (1 - t) ** 4 + (2 * t * (1 - t)) ** 2 + t**4


DECIMALS = {
    "X, Y ~ die(6); H(X + Y | X)": lambda: mp.log(6),
    "X, Y ~ die(2); I(X; X + Y)": lambda: mp.log(2) / 2,
    "M ~ max(100, Exp(1)); E[M]": lambda: mp.harmonic(100),
    "X, Y ~ Exp(1); E[X | X = Y]": lambda: 0.5,
    "X, Y, Z ~ N(0, 1); P(X > 5, Y > 5, Z > 5)": lambda: mp.ncdf(-5) ** 3,
    "A, B, C, D ~ Exp(1); T = max(min(A, B), min(C, D)); P(1 < T)": lambda: 1 - (1 - mp.exp(-2)) ** 2,
    "A, B ~ Exp(1); P(A > 1, A + B > 1)": lambda: mp.exp(-1),
    "X ~ N(0, 1); E[sin(X)/X]": lambda: mp.sqrt(mp.pi / 2) * mp.erf(mp.sqrt(0.5)),
    "X ~ Exp(1); quantile(min(X, 2), .9)": lambda: 2,
    "X ~ binomial(10,.5); Y ~ poisson(3); P(X+Y > 7 | X > 2)": lambda: (
        stats.binom.pmf(k := np.arange(3, 11), 10, 0.5) @ stats.poisson.sf(7 - k, 3) / stats.binom.sf(2, 10, 0.5)
    ),
    "T ~ uniform(.1,.4); A, B ~ binomial(2,T); E(T | A = B)": lambda: mixed_by(
        lambda t: 1, agree, lambda t: t, 0.1, 0.4
    ),
    "X, Y ~ uniform(0,3); P(X+Y > 1 and abs(X-Y) < 1)": lambda: 0.5,
    "A ~ beta(121,881); B ~ beta(146,856); P(B > A)": lambda: sum(
        mp.beta(121 + i, 881 + 856) / ((856 + i) * mp.beta(1 + i, 856) * mp.beta(121, 881)) for i in range(146)
    ),
    "X, Y ~ uniform(0,1); P((X-.3)^2 + (Y-.3)^2 < 1e-6)": lambda: mp.pi / 10**6,
    "X, Y ~ N(0,1); E[max(X,Y)]": lambda: 1 / mp.sqrt(mp.pi),
    "X, Y, Z ~ N(1, sd=2); P(X + Y > 3Z | X = 2)": lambda: 0.5,
    "X ~ Exp(1); Y ~ gamma(3, 2); P(X > Y)": lambda: (2 / 3) ** 3,
    "X, Y ~ Exp(1); P(X < 1 | X + 2Y = 4)": lambda: (1 - mp.exp(-0.5)) / (1 - mp.exp(-2)),
    "U ~ uniform(0,1); V ~ uniform(0,U); E[U | V = .2]": lambda: 0.8 / mp.log(5),
    "U ~ uniform(0,1); V ~ uniform(0,U); corr(U, V)": lambda: mp.sqrt(mp.mpf(3) / 7),
    "U ~ uniform(0,1); E[log(1-U)]": lambda: -1,
    "X ~ beta(.5,.5); E[sqrt(X)]": lambda: 2 / mp.pi,
    "X ~ Exp(1); E[floor(X)]": lambda: 1 / (mp.e - 1),
    "X ~ N(0,1); E[X | X > 30]": lambda: mp.npdf(30) / mp.ncdf(-30),
    "X ~ N(0,1); skewness(exp(X/2))": lambda: stats.lognorm.stats(0.5, moments="s"),
    "X ~ student_t(3); E[X^2]": lambda: 3,
    "X ~ pareto(3, 2); E[log(X)]": lambda: mp.log(2) + 1 / 3,
    "M ~ max(5, Exp(1)); E[M]": lambda: mp.harmonic(5),
    "L ~ gamma(2, 1); K ~ poisson(L); P(K <= 2)": lambda: stats.nbinom.cdf(2, 2, 0.5),
    "A ~ Exp(1); X ~ gamma(A, 1); E[A | X = 2]": lambda: mixed_by(
        lambda a: mp.exp(-a), lambda a: 2**a * mp.rgamma(a), lambda a: a, 0, mp.inf
    ),
    "T ~ beta(1,1); K ~ Bin(20, T); H(K)": lambda: mp.log(21),
    "T ~ beta(1,1); K ~ Bin(20, T); quantile(T, 0.975 | K = 14)": lambda: stats.beta.ppf(0.975, 15, 7),
    "T ~ beta(2,2); K ~ Bin(20, T); mode(T | K = 14)": lambda: 15 / 22,
    "T ~ beta(1,1); K ~ Bin(20, T); pdf(T, 0.5 | K = 14)": lambda: stats.beta.pdf(0.5, 15, 7),
    "T ~ beta(1,1); K ~ Bin(100000, T); sd(T | K = 14000)": lambda: stats.beta.std(14001, 86001),
    "Z ~ Ber(.3); X ~ N(2Z, 1); P(Z | X = 1.5)": lambda: 1 / (1 + 7 / 3 * mp.exp(-1)),
    "Z ~ Ber(.3); X ~ N(2Z, 1); P(Z | X > 1.5)": lambda: 1 / (1 + 7 / 3 * mp.ncdf(-1.5) / mp.ncdf(0.5)),
    "X ~ Geo(.5); E[1.5^X]": lambda: 3,
    "X, Y ~ poisson(3); P(X = 60 | X + Y = 100)": lambda: stats.binom.pmf(60, 100, 0.5),
    "X, Y ~ poisson(3); P(X + Y > 80)": lambda: stats.poisson.sf(80, 6),
    "N ~ poisson(4); S ~ sum(N, die(6)); Var(S)": lambda: 4 * 91 / 6,
    "S ~ sum(1000, {0: 1, 1: 2, 2: 1}); P(S > 1100)": lambda: stats.binom.sf(1100, 2000, 0.5),
    "M ~ max(5000, die(1000)); P(M < 1000)": lambda: mp.mpf("0.999") ** 5000,
    "A, B ~ Ber(.5); I(A, A + B) / log(2)": lambda: 0.5,
    "X, Z ~ N(0, 1); I(X, X + Z)": lambda: mp.log(2) / 2,
}


@pytest.mark.parametrize("text", DECIMALS)
def test_decimals_have_seven_digits_and_every_printed_one_is_right(text):
    found, true = solve(text), float(DECIMALS[text]())
    assert found.method != "simulated"
    assert found.error <= 5e-8 * abs(true)
    assert abs(found.value - true) <= found.error + 2e-13 * abs(true)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("X, Y ~ N(0,1); E[X/Y]", "pole"),
        ("X ~ normal(10, 1); E[1/X^2]", "pole"),
        ("X ~ uniform(0, 3); E[tan(X)]", "pole"),
        ("X ~ uniform(-pi/2, pi/2); E[tan(X)]", "unsettled"),
        ("Z ~ Ber(.5); X ~ normal(100 if Z else 0, 1); median(X)", "flat_cdf"),
        ("X ~ cauchy(0,1); E[|X|]", "unsettled"),
        ("X ~ cauchy(0,1); Y ~ die(6); E[X + Y] + 1", "no_moment"),
        ("X ~ Geo(.5); E[2^X]", "unsettled"),
        ("X ~ Exp(1); E[exp(X)]", "unsettled"),
        ("U ~ uniform(0,1); E[1/(1-U)]", "unsettled"),
        ("M ~ max(3, cauchy(0, 1)); E[M]", "unsettled"),
        ("X ~ student_t(2); Y ~ die(2); Var(XY)", "unsettled"),
        ("A, B ~ die(6); P(A = 1 | A + B > 12)", "impossible_condition"),
        ("X, Y ~ uniform(0, 1); E[X | X + Y > 2]", "impossible_condition"),
        ("X ~ die(6); corr(X, X | X = 2)", "no_spread"),
        ("X ~ uniform(0, 1); mode(X)", "no_single_mode"),
    ],
)
def test_what_has_no_value_says_why(text, why):
    found = solve(text)
    assert (found.value, found.note.key) == (None, f"calc:{why}")


@pytest.mark.parametrize("rate", [0.2, 1, 3])
def test_an_integral_that_diverges_like_a_logarithm_gets_no_number(rate):
    """Which of the two messages it gets depends on how the processor rounds."""
    try:
        why = solve(f"X ~ Exp({rate}); E[1/(1 - exp(-X))]").note
    except ModelError as error:
        why = error.phrase
    assert why.key in ("calc:unsettled", "calc:too_slow")


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("X ~ N(3, 16); P(X > 7)", "N", "N(3, var=16) or N(3, sd=16)"),
        ("X ~ normal(100, 15^2)", "X ~ normal(100, 15^2)", "normal(100, 15)"),
        ("Z ~ Ber(.5); X ~ Exp(1) if Z else Poi(1)", "X ~ Exp(1) if Z else Poi(1)", "X = A if Z else B"),
        ("A, B ~ die(6); Var(E[A | A + B])", "Var(E[A | A + B])", "S = A + B"),
        ("X, Y, Z ~ N(0,1); E[X*Y/Z]", "E[X*Y/Z]", "may not exist"),
        ("N ~ Geo(.5); E[1.9^N]", "E[1.9^N]", "too slowly"),
        ("X ~ Exp(1); E[e^(.99X)]", "E[e^(.99X)]", "too slowly"),
        ("X ~ die(6); P(X = 2 or 4)", "P(X = 2 or 4)", "not an event"),
        ("A, B ~ Ber(.5); P(A - B)", "P(A - B)", "not an event"),
        ("X ~ die(6); E(X - 3.5)^2", "E(X - 3.5)^", "two readings"),
        ("e ~ N(0, 1); Y = 2e+1", "2e+1", "two readings"),
        ("X = binomial(10, .5)", "binomial", "after ~"),
        ("X ~ Poi(1); Y ~ Poi(X); E[E[Y | X]]", "X", "Give X a value"),
        ("Z ~ Ber(.5); A, B ~ N(0, 1); P(Z | (A if Z else B) = 1)", "P(Z | (A if Z else B) = 1)", "a mixture"),
        ("X ~ die(6); P(Y > 1)", "Y", "no variable 'Y'"),
        ("X ~ die(6); P(X > 1,000)", "1,000", "Write 1000"),
        ("X ~ die(6); P(X > 2,5)", "P(X > 2,5)", "comma"),
        ("X ~ die(6); X ~ die(4)", "X", "already"),
        ("X ~ die(6); P(X $ 1)", "$", "cannot be used"),
        ("X ~ die(6); P(1 < X > 2)", "P(1 < X > 2)", "turn round"),
        ("X ~ die(6); E[1/2X]", "E[1/2X]", "two ways"),
        ("X ~ die(6); E[1/(X - 1)]", "E[1/(X - 1)]", "no value"),
        ("X ~ die(6); Y ~ Ber(X/4); E[Y]", "E[Y]", "p must be"),
        ("X ~ N(0, 1); Y ~ Ber(X); E[Y]", "Y", "impossible"),
        ("A, B, C ~ draw({1: 1, 0: 1})", "A, B, C ~ draw({1: 1, 0: 1})", "only 2"),
        ("S ~ sum(1e9, die(6)); P(S > 5)", "P(S > 5)", "too large"),
        ("X, Y, Z ~ Exp(1); E[X | XYZ > 1e6]", "E[X | XYZ > 1e6]", "too rare"),
        ("9^9^9^9", "9^9^9^9", "no finite value"),
        ("__import__('os')", "'", "cannot be used"),
    ],
)
def test_errors_name_their_cause_and_point_at_their_place(text, place, cause):
    with pytest.raises(ModelError) as raised:
        solve(text)
    assert text[slice(*raised.value.span)] == place
    assert cause in Wording()(raised.value.phrase)


@pytest.mark.parametrize(
    ("text", "true"),
    [
        ("M ~ max(10, N(0, 1)); P(M > 7)", 1.27981254e-11),
        ("M ~ max(10, N(0, 1)); P(M > 6)", 9.8658764065e-9),
        ("X, Y ~ beta(.2, .2); P(X < Y)", 0.5),
        ("U ~ beta(.5, .5); E[ln(1 - U)]", -1.38629436112),
    ],
)
def test_rounding_near_the_top_of_a_range_is_counted_in_the_error(text, true):
    assert abs((found := solve(text)).value - true) <= found.error


def test_cancellation_leaves_no_false_digits():
    assert solve("sqrt(2)^2 - 2").decimal(12) == solve("X ~ N(0,1); 1 - P(X < 9)").decimal(12) == "0"
    assert float(solve("1 - cos(1e-6)").decimal(12)) == 5e-13
    assert "less than" in Wording()(solve("S ~ sum(1000, die(6)); P(S = 1000)").note)


SIGNS = {"<": operator.lt, ">=": operator.ge, "=": operator.eq, "!=": operator.ne}
OPERATIONS = {
    "({} + {})": operator.add, "({} - {})": operator.sub, "({} * {})": operator.mul, "max({}, {})": max,
    "({} / (1 + |{}|))": lambda a, b: Fraction(a) / (1 + abs(b)), "({} mod 3 + {})": lambda a, b: a % 3 + b,
}  # fmt: skip


def random_term(rng, names, depth):
    if not depth or rng.random() < 0.2:
        choice = rng.choice([*names, *names, rng.randint(0, 3)])
        return str(choice), lambda row: row.get(choice, choice)
    (one, f), (other, g) = (random_term(rng, names, depth - 1) for _ in range(2))
    form = rng.choice(list(OPERATIONS))
    return form.format(one, other), lambda row: OPERATIONS[form](f(row), g(row))


def random_event(rng, names, depth=1):
    (one, f), (other, g), sign = random_term(rng, names, depth), random_term(rng, names, 0), rng.choice(list(SIGNS))
    return f"{one} {sign} {other}", lambda row: SIGNS[sign](f(row), g(row))


def random_law(rng, names):
    """Its text, and its weights given a row."""
    (test, holds), n, (p, q) = random_event(rng, names), rng.randint(1, 3), rng.sample(range(5), 2)
    p, q = Fraction(p, 4), Fraction(q, 4)

    def binomial(row):
        chance = p if holds(row) else q
        return {k: math.comb(n, k) * chance**k * (1 - chance) ** (n - k) for k in range(n + 1)}

    def copies(join):
        def weights(row):
            rolls = [join(roll) for roll in product(range(1, 3 + holds(row)), repeat=n)]
            return {value: Fraction(rolls.count(value), len(rolls)) for value in rolls}

        return f"{join.__name__}({n}, die(2 + ({test})))", weights

    def table(row):
        return {x: Fraction(w, 2 + 2 * holds(row)) for x, w in [(-1, 1), (Fraction(1, 2), 2 * holds(row)), (2, 1)]}

    return rng.choice([
        (f"binomial({n}, {p} if {test} else {q})", binomial), copies(sum), copies(min),
        (f"{{-1: 1, 0.5: 2 if {test} else 0, 2: 1}}", table),
    ])  # fmt: skip


@pytest.mark.parametrize("batch", range(3))
def test_random_small_models_agree_with_enumeration(batch):
    for rng in map(Random, range(40 * batch, 40 * batch + 40)):
        names, lines, rows = [], [], [({}, Fraction(1))]
        for name in "UVWXY"[: rng.randint(2, 5)]:
            if names and rng.random() < 0.25:
                text, f = random_term(rng, [*names], 2)
                text, weights = f"= {text} + 0 {names[0]}", lambda row, f=f: {f(row): 1}
            else:
                text, weights = random_law(rng, [*names])
                text = f"~ {text}"
            rows = [(row | {name: x}, p * w) for row, p in rows for x, w in weights(row).items() if w]
            lines.append(f"{name} {text}")
            names.append(name)
        (event, holds), (term, f) = random_event(rng, names, 2), random_term(rng, names, 3)
        conditions = [random_event(rng, names, depth) for depth in range(rng.randint(1, 2))]
        rows = [(row, p) for row, p in rows if all(met(row) for _, met in conditions)]
        total, known = sum(p for _, p in rows), ", ".join(text for text, _ in conditions)
        for query, g in ((f"P({event}", holds), (f"E({term}", f)):
            text = "; ".join([*lines, f"{query} | {known})"])
            assert solve(text).value == (sum(p * g(row) for row, p in rows) / total if rows else None), text


@pytest.mark.parametrize("seed", range(6))
def test_dice_agree_with_icepool(seed):
    n, m, faces, k = (Random(seed + offset).randint(2, 12) for offset in (0, 10, 20, 30))
    first, best = n @ icepool.d(faces), icepool.d(20).highest(m, 1)
    model = f"S ~ sum({n}, die({faces})); M ~ max({m}, die(20)); N ~ die({k}); T ~ sum(N, die(4));"
    hand = icepool.Deck(urn := {1: n, 4: m, 5: faces, 9: k}).deal(7).sum()
    assert solve(f"S ~ sum(7, draw({urn})); Var(S)").value == hand.variance()
    assert solve(f"{model} P(S > M + T)").value == (first > best + icepool.d(k) @ icepool.d4).probability(True)
    assert (
        solve(f"{model} Var(max(S, T) - M)").value
        == (icepool.highest(first, icepool.d(k) @ icepool.d4) - best).variance()
    )


def test_a_long_hidden_chain_agrees_with_the_forward_algorithm():
    seen = [Random(step).random() < 0.4 for step in range(100)]
    lines, belief = ["X0 ~ Ber(.5)"], np.array([0.5, 0.5])
    for step, sign in enumerate(seen, 1):
        lines += [f"X{step} ~ Ber(.9 if X{step - 1} else .2)", f"Y{step} ~ Ber(.7 if X{step} else .1)"]
        belief = belief @ [[0.8, 0.2], [0.1, 0.9]] * ([0.1, 0.7] if sign else [0.9, 0.3])
    observed = ", ".join(f"Y{step} = {sign:d}" for step, sign in enumerate(seen, 1))
    found = solve("\n".join([*lines, f"P(X100 | {observed})"]))
    assert (found.method, float(found.value)) == ("exact", pytest.approx(belief[1] / belief.sum(), rel=1e-12))


SIMULATED = {
    "X, Y, Z ~ uniform(0,1); P(X+Y+Z < 1)": 1 / 6,
    "W, X, Y, Z ~ Exp(1); E[X | W + X + Y + Z = 3]": 0.75,
    "X, Y, Z ~ Exp(1); median(X + Y + Z)": stats.gamma.median(3),
    "X, Y, Z ~ uniform(0,1); sd(max(X, Y, Z))": math.sqrt(3 / 80),
}


def test_simulations_fall_within_their_stated_error_as_often_as_they_should(monkeypatch):
    monkeypatch.setattr(forward.simulate.__wrapped__, "__defaults__", (10_000,))
    found = [(solve(text, seed), true) for text, true in SIMULATED.items() for seed in range(40)]
    misses = np.array([abs(one.value - true) / one.error for one, true in found])
    assert {one.method for one, _ in found} == {"simulated"}
    assert 0.58 < (misses < 1).mean() < 0.78
    assert 0.9 < (misses < 2).mean() < 1
    assert solve(next(iter(SIMULATED)), 1) == found[1][0] != found[2][0]


@pytest.mark.parametrize(
    ("law", "oracle"),
    [
        ("binomial(7, .3 + U)", stats.binom(7, 0.3)), ("poisson(2 + U)", stats.poisson(2)),
        ("geometric(.3 + U)", stats.geom(0.3)), ("negative_binomial(2.5, .4 + U)", stats.nbinom(2.5, 0.4)),
        ("hypergeometric(20, 7, 5 + U)", stats.hypergeom(20, 7, 5)), ("die(6 + U)", stats.randint(1, 7)),
        ("laplace(1, 2 + U)", stats.laplace(1, 2)), ("logistic(1, 2 + U)", stats.logistic(1, 2)),
        ("cauchy(1, 2 + U)", stats.cauchy(1, 2)), ("gamma(2 + U, 3)", stats.gamma(2, scale=1 / 3)),
        ("lognormal(1, .5 + U)", stats.lognorm(0.5, scale=math.e)),
        ("weibull(2 + U, 3)", stats.weibull_min(2, scale=3)),
        ("pareto(3 + U, 1.5)", stats.pareto(3, scale=1.5)), ("t(4 + U)", stats.t(4)), ("chi2(3 + U)", stats.chi2(3)),
        ("f(3, 5 + U)", stats.f(3, 5)), ("beta(2, 3 + U)", stats.beta(2, 3)),
        ("uniform(U - 1, 4)", stats.uniform(-1, 5)),
    ],
)  # fmt: skip
def test_each_family_with_a_parameter_that_varies(law, oracle, monkeypatch):
    monkeypatch.setattr(forward.simulate.__wrapped__, "__defaults__", (20_000,))
    at = oracle.ppf(0.6)
    weighed = solve(f"W ~ uniform(0, 1); U = 0 W; X ~ {law}; P(X <= {at}, W < 2)")
    drawn = solve(f"A, B, C ~ uniform(0, 1); U = 0 ABC; X ~ {law}; P(X <= {at})")
    assert abs(weighed.value - oracle.cdf(at)) <= 4 * weighed.error + 1e-12
    assert abs(drawn.value - oracle.cdf(at)) <= 4 * drawn.error


WORDS = [
    *"XYAp~=;|,(){}:<>+-*/^!", "P(", "E[", "]", "Var(", "H(", "median(", "corr(", "die(", "Ber(", "N(", "sum(", "draw(",
    "poisson(", "uniform(", "max(", "log(", "C(", " if ", " else ", " and ", " not ", " mod ", "0", "1", "2", "0.5",
    "1e300", "inf", "\n", "lambda", ".", "'", "\x00", "\x1b",
]  # fmt: skip


@settings(max_examples=500)
@given(
    st.sampled_from(["", "X ~ die(3); Y ~ N(X, 1); "]),
    st.lists(st.sampled_from(WORDS), max_size=14).map("".join) | st.text(),
)
def test_any_text_gives_an_answer_or_a_message(start, text):
    started = time.process_time()
    with suppress(IndexError):  # It asks nothing
        try:
            found = solve(start + text + ")" * (text.count("(") - text.count(")")))
        except InputError as error:
            assert "\x1b" not in Wording("ko")(error.phrase)
        else:
            assert found is None or found.value is None or found.value == found.value
    assert time.process_time() - started < 30, "a hang"
