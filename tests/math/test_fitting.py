import numpy as np
import pytest
from scipy import optimize, stats

from probtui.math.distributions.discrete import Poisson
from probtui.math.distributions.real_line import Normal
from probtui.math.estimation import fitting, goodness
from probtui.math.estimation.rounding import as_rounded

RNG = np.random.default_rng(3)
POSITIVE = [np.sort(x) for x in (RNG.gamma(0.4, 3, 300), RNG.weibull(9, 41) * 1e6, RNG.lognormal(-8, 2, 1000))]


@pytest.mark.parametrize("x", POSITIVE)
def test_continuous_fits_agree_with_scipy(x):
    assert fitting.normal(as_rounded(x)) == pytest.approx(stats.norm.fit(x))
    assert fitting.laplace(as_rounded(x)) == pytest.approx(stats.laplace.fit(x))
    assert fitting.exponential(as_rounded(x))[0] == pytest.approx(1 / stats.expon.fit(x, floc=0)[1])
    sigma, _, scale = stats.lognorm.fit(x, floc=0)
    assert fitting.lognormal(as_rounded(x)) == pytest.approx((np.log(scale), sigma))
    shape, _, scale = stats.gamma.fit(x, floc=0)
    assert fitting.gamma(as_rounded(x)) == pytest.approx((shape, 1 / scale))
    assert fitting.pareto(as_rounded(x)) == pytest.approx(stats.pareto.fit(x, floc=0)[::2])
    shape, scale = fitting.weibull(as_rounded(x))
    best = stats.weibull_min.logpdf(x, shape, scale=scale).sum()
    assert best >= stats.weibull_min.logpdf(x, *stats.weibull_min.fit(x, floc=0)).sum() - 1e-9
    for step in (0.9999, 1.0001):
        assert best > stats.weibull_min.logpdf(x, shape * step, scale=scale).sum()
        assert best > stats.weibull_min.logpdf(x, shape, scale=scale * step).sum()


@pytest.mark.parametrize("shapes", [(0.3, 0.5), (2, 5), (400, 30)])
def test_beta(shapes):
    x = np.sort(np.random.default_rng(0).beta(*shapes, 500))
    assert fitting.beta(as_rounded(x)) == pytest.approx(stats.beta.fit(x, floc=0, fscale=1)[:2])


def test_negative_binomial():
    x = np.sort(np.random.default_rng(0).negative_binomial(3, 0.3, 800)).astype(float)
    found = optimize.minimize(lambda p: -stats.nbinom.logpmf(x, *p).sum(), (3, 0.3), method="Nelder-Mead", tol=1e-10)
    assert fitting.negative_binomial(as_rounded(x)) == pytest.approx(found.x, rel=1e-5)


def test_binomial():
    x = np.sort(np.random.default_rng(0).binomial(20, 0.4, 800)).astype(float)
    best = max(range(int(x[-1]), 200), key=lambda n: stats.binom.logpmf(x, n, x.mean() / n).sum())
    assert fitting.binomial(as_rounded(x)) == pytest.approx((best, x.mean() / best))


def test_goodness_agrees_with_scipy_and_numpy():
    x = np.sort(np.random.default_rng(0).normal(0.2, 1, 500))
    assert goodness.largest_gap(Normal(), as_rounded(x)) == pytest.approx(stats.kstest(x, "norm").statistic)
    assert as_rounded(x).log_likelihood(Normal()) == pytest.approx(stats.norm.logpdf(x).sum())
    q = np.linspace(0, 1, 14)
    assert goodness.sorted_quantiles(x, q) == pytest.approx(np.quantile(x, q))
    heights, edges = np.histogram(x, 9, density=True)
    assert goodness.binned_density(x, edges) == pytest.approx(heights)
    assert goodness.largest_gap(Poisson(1), as_rounded(np.array([0.0, 0, 3, 3]))) == pytest.approx(
        stats.poisson.cdf(2, 1) - 0.5
    )
