"""Each family against scipy.stats, through the very call that the explorer shows; extremes against mpmath."""

import math
from random import Random

import mpmath
import numpy as np
import pytest
from scipy import stats

from probtui.explore.families import FAMILIES
from probtui.math.distributions.bounded import Beta
from probtui.math.distributions.discrete import (
    Binomial,
    DiscreteUniform,
    Geometric,
    Hypergeometric,
    NegativeBinomial,
    Poisson,
)
from probtui.math.distributions.positive import Exponential, FisherF, Gamma, LogNormal, Pareto, Weibull
from probtui.math.distributions.real_line import Cauchy, Laplace, Normal, StudentT
from probtui.math.distributions.terms import trigamma
from probtui.math.sampling.seeds import generator
from probtui.model.phrase import InputError

each_family = pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
LEVELS = np.array([1e-9, 1e-4, 0.013, 0.21, 0.47, 0.83, 0.9993])


def members(family, count):
    """The default, then seeded parameters from a hundredth to a hundred times the sliders' values."""
    rng, found = Random(family.name), [{one.name: one.default for one in family.parameters}]
    while len(found) < count:
        stretch = rng.choice([1, 1, 1, 0.05, 100]) if family.name != "lognormal" else 1
        values = {one.name: rng.choice(one.stops) * stretch for one in family.parameters}
        try:
            values = {one.name: one.parse(repr(values[one.name])) for one in family.parameters}
            if family.distribution(values).variance != 0:
                found.append(values)
        except InputError:
            continue
    return [
        (family.distribution(values), eval(family.scipy_call(values), {"stats": stats, "np": np})) for values in found
    ]


@each_family
def test_functions_agree_with_scipy(family):
    for ours, theirs in members(family, 25):
        assert ours.quantile(LEVELS) == pytest.approx(theirs.ppf(LEVELS), rel=1e-8, abs=1e-300), ours
        x = theirs.ppf(LEVELS)
        x = np.concatenate([x[x > 1e-290] if ours.support[0] == 0 and not ours.discrete else x, [-1.5, 2.5]])
        mass = theirs.pmf if ours.discrete else theirs.pdf
        assert ours.density(x) == pytest.approx(mass(x), rel=1e-8, abs=1e-300), ours
        at = np.floor(x) if ours.discrete else x
        noise = 1e-12 if family.name == "pareto" else 1e-300  # SciPy takes 1 − survival there; see EXTREMES
        assert ours.cdf(x) == pytest.approx(theirs.cdf(at), rel=1e-9, abs=noise), ours
        assert ours.survival(x) == pytest.approx(theirs.sf(at), rel=1e-9, abs=1e-300), ours
        assert ours.cdf([-math.inf, math.inf]).tolist() == [0, 1]
        assert ours.density([-math.inf, math.inf]).tolist() == [0, 0]
        assert ours.quantile([0, 1]).tolist() == list(ours.support)


@each_family
def test_moments_agree_with_scipy(family):
    for ours, theirs in members(family, 25):
        for name, expected in zip(("mean", "variance", "skewness"), theirs.stats("mvs"), strict=True):
            if math.isfinite(expected):
                assert getattr(ours, name) == pytest.approx(expected, rel=1e-6, abs=1e-12), (ours, name)
            else:
                assert getattr(ours, name) in (None, math.inf), (ours, name)
        if ours.discrete:  # SciPy's own sum stops early on wide distributions
            k = np.arange(theirs.ppf(1e-17), theirs.isf(1e-15) + 50 if family.name != "poisson" else 3 * ours.mean + 60)
            entropy = stats.entropy(theirs.pmf(k))
        else:
            entropy = theirs.entropy()
        assert ours.entropy == pytest.approx(entropy, rel=1e-8, abs=1e-9), ours


@each_family
def test_samples_fit_and_extend(family):
    for ours, theirs in members(family, 3):
        sample = ours.sample(4000, generator(1))
        assert (ours.sample(100, generator(1)) == sample[:100]).all()
        # Spreading each jump of a discrete CDF at random makes it exactly uniform too.
        jumps = theirs.pmf(sample) if ours.discrete else 0
        assert stats.kstest(theirs.cdf(sample) - generator(2).random(4000) * jumps, "uniform").pvalue > 1e-3, ours


def gamma_below(shape, x):
    return mpmath.exp(shape * mpmath.log(x) - x - mpmath.loggamma(shape + 1)) * mpmath.hyp1f1(
        1, shape + 1, x, maxterms=10**7
    )


def binomial_mass(n, p, k):
    return mpmath.binomial(n, k) * mpmath.mpf(p) ** k * (1 - mpmath.mpf(p)) ** (n - k)


EXTREMES = {
    "normal tail": (lambda: Normal().survival(9), lambda: mpmath.ncdf(-9)),
    "normal far tail": (lambda: Normal(5, 2).cdf(-69), lambda: mpmath.ncdf(-37)),
    "laplace log tail": (lambda: Laplace().log_survival(1000), lambda: -1000 - mpmath.log(2)),
    "cauchy tail": (lambda: Cauchy().survival(1e18), lambda: mpmath.atan(mpmath.mpf(1e-18)) / mpmath.pi),
    "cauchy quantile": (lambda: Cauchy().quantile(1e-20), lambda: -mpmath.cot(mpmath.pi * 1e-20)),
    "exponential near 0": (lambda: Exponential(2).cdf(1e-20), lambda: -mpmath.expm1(-2e-20)),
    "pareto near its start": (lambda: Pareto(3, 1).cdf(1 + 2**-40), lambda: 1 - (1 + mpmath.mpf(2) ** -40) ** -3),
    "huge gamma tail": (lambda: Gamma(1e7).cdf(9_984_000), lambda: gamma_below(10**7, 9_984_000)),
    "huge gamma quantile": (lambda: Gamma(1e7).quantile(float(gamma_below(10**7, 9_984_000))), lambda: 9_984_000),
    "huge poisson tail": (lambda: Poisson(1e7).survival(10_030_000), lambda: gamma_below(10_030_001, 10**7)),
    "huge binomial mass": (
        lambda: Binomial(10**9, 0.3).density(300_020_000),
        lambda: binomial_mass(10**9, 0.3, 300_020_000),
    ),
    "binomial tail": (
        lambda: Binomial(1000, 0.5).survival(989),
        lambda: sum(binomial_mass(1000, 0.5, k) for k in range(990, 1001)),
    ),
    "rare binomial": (lambda: Binomial(10**9, 1e-12).survival(0), lambda: 1 - binomial_mass(10**9, 1e-12, 0)),
    "hypergeometric tail": (
        lambda: Hypergeometric(1000, 500, 100).cdf(0),
        lambda: mpmath.binomial(500, 100) / mpmath.binomial(1000, 100),
    ),
    "beta peak": (lambda: Beta(1000, 1000).density(0.5), lambda: mpmath.mpf(2) ** -1998 / mpmath.beta(1000, 1000)),
    "huge beta peak": (
        lambda: Beta(1e9, 1e9).density(0.5),
        lambda: mpmath.mpf(2) ** (2 - 2 * 10**9) / mpmath.beta(10**9, 10**9),
    ),
    "beta at its end": (lambda: Beta(1, 4).density(0), lambda: 4),
    "t tail": (
        lambda: StudentT(5).survival(1e10),
        lambda: mpmath.betainc(2.5, 0.5, 0, 5 / (5 + mpmath.mpf(10) ** 20), regularized=True) / 2,
    ),
    "t far quantile": (lambda: StudentT(1).quantile(1e-100), lambda: -mpmath.cot(mpmath.pi * 1e-100)),
    "t beyond squaring": (lambda: StudentT(1).cdf(-1e200), lambda: 1 / (mpmath.pi * 1e200)),
    "t quantile beyond squaring": (lambda: StudentT(1).quantile(1e-200), lambda: -1 / (mpmath.pi * 1e-200)),
    "beta far quantile": (
        lambda: Beta(3.35, 197.2).quantile(1e-200),
        lambda: (1e-200 * 3.35 * mpmath.beta(3.35, 197.2)) ** (1 / mpmath.mpf(3.35)),
    ),
    "f far quantile": (
        lambda: mpmath.betainc(390, 21, 0, 1 / (1 + 42 / (780 * float(FisherF(780, 42).quantile(1e-30)))), True),
        lambda: 1e-30,
    ),
    "huge t peak": (lambda: StudentT(1e9).density(0), lambda: 1 / (mpmath.sqrt(10**9) * mpmath.beta(0.5, 5 * 10**8))),
    "huge t entropy": (lambda: StudentT(1e9).entropy, lambda: mpmath.log(2 * mpmath.pi * mpmath.e) / 2 + 1e-9),
    "f tail": (
        lambda: FisherF(4, 10).survival(1e12),
        lambda: mpmath.betainc(5, 2, 0, 10 / (10 + 4 * mpmath.mpf(10) ** 12), regularized=True),
    ),
    "narrow weibull": (
        lambda: Weibull(1e6).variance,
        lambda: mpmath.gamma(1 + mpmath.mpf("2e-6")) - mpmath.gamma(1 + mpmath.mpf("1e-6")) ** 2,
    ),
    "far binomial mass": (
        lambda: Binomial(10**9, 0.5).density(500_474_341),
        lambda: binomial_mass(10**9, 0.5, 500_474_341),
    ),
    "t just past its middle": (lambda: StudentT(1).cdf(5e-9) - 0.5 + 1e-6, lambda: 5e-9 / mpmath.pi + 1e-6),
    "t quantile near a half": (
        lambda: StudentT(6).quantile(0.500000001),
        lambda: (0.500000001 - 0.5) * mpmath.sqrt(6) * mpmath.beta(0.5, 3),
    ),
    "weibull whose variance overflows": (
        lambda: Weibull(0.01).sd,
        lambda: mpmath.sqrt(mpmath.gamma(201) - mpmath.gamma(101) ** 2),
    ),
    "weibull whose gamma overflows": (lambda: Weibull(0.005, 1e-100).mean, lambda: mpmath.gamma(201) * 1e-100),
    "lognormal whose variance overflows": (lambda: LogNormal(0, 20).sd, lambda: mpmath.exp(400)),
    "t with hardly any freedom": (lambda: StudentT(1e-6).quantile(0.500000001), lambda: 2.0000026631e-6),
    "very narrow weibull's lean": (
        lambda: Weibull(1e9).skewness,
        lambda: (lambda g: (g[2] - 3 * g[0] * g[1] + 2 * g[0] ** 3) / (g[1] - g[0] ** 2) ** 1.5)(
            [mpmath.gamma(1 + mpmath.mpf(k) / 10**9) for k in (1, 2, 3)]
        ),
    ),
    "gamma quantile below the floats": (lambda: Gamma(0.001, 1e-100).quantile(0.01), lambda: 0),
    "wide poisson entropy": (lambda: Poisson(1e9).entropy, lambda: mpmath.log(2 * mpmath.pi * mpmath.e * 10**9) / 2),
    "wide negative binomial entropy": (
        lambda: NegativeBinomial(1, 1e-6).entropy,
        lambda: -mpmath.log(1e-6) - (10**6 - 1) * mpmath.log1p(-1e-6),
    ),
}


@pytest.mark.parametrize("name", EXTREMES)
def test_extremes_keep_their_relative_precision(name):
    ours, exact = EXTREMES[name]
    with mpmath.workdps(50):
        assert float(ours()) == pytest.approx(float(exact()), rel=1e-9, abs=0)


def log_beta_density(a, b):
    return lambda x: (a - 1) * mpmath.log(x) + (b - 1) * mpmath.log1p(-x) - mpmath.log(mpmath.beta(a, b))


def log_f_density(m, n):
    of_share = log_beta_density(mpmath.mpf(m) / 2, mpmath.mpf(n) / 2)
    return lambda x: of_share(m * x / (m * x + n)) + mpmath.log(m * n / (m * x + n) ** 2)


LOPSIDED = [
    *((Beta(a, b), log_beta_density(a, b)) for a, b in [(1000, 10**9), (10**9, 3000), (10**8, 10**9), (30, 10**7)]),
    *((FisherF(m, n), log_f_density(m, n)) for m, n in [(2000, 10**9), (10**9, 2000), (10**9, 10**9), (200, 10**6)]),
    (Gamma(10**9), lambda x: (10**9 - 1) * mpmath.log(x) - x - mpmath.loggamma(10**9)),
]


@pytest.mark.parametrize(("variable", "log_density"), LOPSIDED)
@pytest.mark.parametrize("q", [1e-8, 0.5, 0.99])
def test_an_inverse_leaves_its_share_of_the_integrated_density(variable, log_density, q):
    x = float(variable.quantile(q))
    with mpmath.workdps(30):
        ends = np.linspace(max(variable.mean - 14 * variable.sd, 0), x, 5)
        share = mpmath.quad(lambda at: mpmath.exp(log_density(at)), ends, method="gauss-legendre")
        assert abs(share - q) < 1e-9 * x * mpmath.exp(log_density(mpmath.mpf(x)))


def test_missing_moments_are_undefined_or_infinite():
    assert (Cauchy().mean, Cauchy().variance, StudentT(1).mean, StudentT(3).skewness) == (None,) * 4
    assert (StudentT(2).variance, Pareto(1).mean, Pareto(2).variance, FisherF(3, 2).mean) == (math.inf,) * 4


def test_a_quantile_is_the_least_value_that_reaches_it():
    die = DiscreteUniform(1, 6)
    assert die.quantile([0, 1 / 6, 0.17, 0.5, 5 / 6, 1]).tolist() == [1, 1, 2, 3, 5, 6]
    assert Binomial(10, 0.5).quantile(0.623046875) == 5
    assert Binomial(11, 0.5).median == 5
    assert Poisson(3).quantile(0) == 0


@pytest.mark.parametrize("certain", [Binomial(5, 1), Binomial(5, 0), Poisson(0), Geometric(1), Hypergeometric(4, 4, 2)])
def test_certainty_is_a_distribution_too(certain):
    assert (certain.density(certain.mean), certain.variance, certain.entropy, certain.median) == (1, 0, 0, certain.mean)
    assert certain.skewness is None


@pytest.mark.parametrize("x", [1e-9, 0.3, 1, 7.5, 400, 1e12])
def test_trigamma(x):
    assert trigamma(x) == pytest.approx(float(mpmath.psi(1, x)), rel=1e-14)
