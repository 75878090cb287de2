"""Exercises from across a first course, each as one line, beside its answer by the usual formula."""

from math import comb, exp, factorial, log2, perm, sqrt

import pytest
from scipy import stats

from tests.support.commands import as_json, refusal

PHI = stats.norm.cdf
EXERCISES = {
    "anagrams of a word with repeats": ("11!/(4! 4! 2!)", factorial(11) / 1152),
    "a full house": ("13 C(4,3) * 12 C(4,2) / C(52,5)", 3744 / comb(52, 5)),
    "a shared birthday among 30": ("1 - 365!/(335! * 365^30)", 1 - perm(365, 30) / 365**30),
    "nobody gets their own hat": ("A, B, C, D ~ draw({1, 2, 3, 4}); P(A != 1, B != 2, C != 3, D != 4)", 9 / 24),
    "a six in four rolls": ("M ~ max(4, die(6)); P(M = 6)", 1 - (5 / 6) ** 4),
    "a double, given the total": ("A, B ~ die(6); P(A = B | A + B = 8)", 1 / 5),
    "the first ball, given the second": ("A, B ~ draw({1: 5, 0: 3}); P(A | B)", 4 / 7),
    "which factory": ("F ~ {1: 50, 2: 30, 3: 20}; Bad ~ Ber(F/100); P(F = 3 | Bad)", 6 / 17),
    "two positive tests": ("D ~ Ber(.01); S, T ~ Ber(.9 if D else .05); P(D | S, T)", 0.0081 / (0.0081 + 0.002475)),
    "Monty Hall": ("Car ~ die(3); Door ~ {2: Car != 2, 3: Car != 3}; P(Car = 2 | Door = 3)", 2 / 3),
    "a circuit works": ("A, B, C ~ Ber(.9); P(A and (B or C))", 0.9 * 0.99),
    "overbooking": ("X ~ Bin(105, .9); P(X > 100)", stats.binom.sf(100, 105, 0.9)),
    "defectives in a sample": ("X ~ hypergeometric(50, 5, 10); P(X <= 1)", stats.hypergeom.cdf(1, 50, 5, 10)),
    "the third success on trial ten": ("F ~ negative_binomial(3, .2); P(F + 3 = 10)", comb(9, 2) * 0.2**3 * 0.8**7),
    "calls in half an hour": ("X ~ Poi(6/2); P(X >= 2)", 1 - 4 * exp(-3)),
    "eggs that hatch": ("N ~ Poi(5); K ~ Bin(N, .4); P(K = 1)", 2 * exp(-2)),
    "the fair price of a game": ("K ~ Bin(3, 1/6); E[K if K else -1]", -17 / 216),
    "collecting four coupons": ("A ~ Geo(3/4); B ~ Geo(2/4); C ~ Geo(1/4); E[1 + A + B + C]", 25 / 3),
    "variance of a scaled table": ("X ~ {0: .2, 1: .5, 4: .3}; Var(3X - 2)", 9 * (5.3 - 1.7**2)),
    "covariance of two draws": ("A, B ~ draw({1: 5, 0: 3}); Cov(A, B)", 5 / 14 - 25 / 64),
    "correlation with a sum": ("A, B, C ~ die(6); corr(A + B, B + C)", 0.5),
    "takings from a random crowd": ("N ~ Poi(20); S ~ sum(N, {5: 1, 10: 1}); sd(S)", sqrt(20 * 62.5)),
    "a random walk is home": ("S ~ sum(10, {-1, 1}); P(S = 0)", comb(10, 5) / 1024),
    "rain in three days": (
        "A ~ Ber(.7); B ~ Ber(.7 if A else .2); C ~ Ber(.7 if B else .2); P(C)", 0.4 + 0.6 * 0.5**3,
    ),
    "a bulb has no memory": ("T ~ Exp(1/1000); P(T > 1500 | T > 1000)", exp(-0.5)),
    "the top tenth of scores": ("X ~ N(500, sd=100); quantile(X, .9)", stats.norm.ppf(0.9, 500, 100)),
    "a shaft fits its hole": ("H ~ N(10, var=.09); S ~ N(9.5, var=.16); P(S < H)", PHI(1)),
    "a density of 3x²": ("X ~ beta(3, 1); E[1/X]", 1.5),
    "the longer piece of a stick": ("U ~ Uni(0, 1); E[max(U, 1 - U)]", 0.75),
    "three pieces make a triangle": ("X, Y ~ Uni(0, 1); P(min(X, Y) < .5, max(X, Y) > .5, |X - Y| < .5)", 0.25),
    "Buffon's needle": ("D ~ Uni(0, 1); A ~ Uni(0, pi/2); P(D < sin(A))", 2 / 3.141592653589793),
    "which clerk finishes first": ("A ~ Exp(2); B ~ Exp(3); P(A < B)", 0.4),
    "a signal in noise": ("S ~ {-1, 1}; R ~ N(S, 1); P(S = 1 | R = .5)", 1 / (1 + exp(-1))),
    "a lift is overloaded": ("W ~ sum(10, N(75, sd=12)); P(W > 800)", PHI(-50 / sqrt(1440))),
    "the mean of 50 waits": ("M ~ mean(50, Exp(.5)); P(M > 2.5)", stats.gamma.sf(125, 50, scale=2)),
    "a two-sided p-value": ("T ~ t(9); P(|T| > 2.5)", 2 * stats.t.sf(2.5, 9)),
    "the next toss, after 7 of 10": ("T ~ beta(1, 1); K ~ Bin(10, T); X ~ Ber(T); P(X | K = 7)", 8 / 12),
    "the entropy of a total": ("K ~ Bin(2, .5); H(K) / log(2)", 1.5),
    "a noisy channel": ("X ~ Ber(.5); Y ~ Ber(.9 if X else .1); I(X, Y) / log(2)", 1 + log2(0.9**0.9 * 0.1**0.1)),
}  # fmt: skip


@pytest.mark.parametrize("name", EXERCISES)
def test_takes_one_line(name):
    line, expected = EXERCISES[name]
    assert as_json("calc", line)["value"] == pytest.approx(expected, rel=1e-7)


def test_the_density_of_a_square_is_refused_rather_than_guessed():
    assert "out of reach" in refusal("calc", "U ~ Uni(0, 1); pdf(U^2, .25)")
