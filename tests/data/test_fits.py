"""Fits and verdicts, through the command and over many samples."""

import numpy as np
import pytest
from scipy import optimize, stats

from probtui.data.fits import fit_all
from probtui.explore.families import FAMILIES
from probtui.math.estimation.rounding import as_rounded
from tests.support.commands import as_json, probtui, refusal


def fitted(sample):
    return as_json("data", "-", stdin="\n".join(map(repr, np.asarray(sample).tolist())))


def test_large_values_close_together():
    assert fitted([1e9 + small for small in (4, 7, 13, 16)])["sd"] ** 2 == pytest.approx(30)
    assert fitted([0.1] * 3).items() >= {"mean": 0.1, "sd": 0, "fits": []}.items()
    assert fitted([5])["sd"] is None


TRUTHS = {
    "normal": stats.norm(-3, 2),
    "laplace": stats.laplace(1, 2),
    "lognormal": stats.lognorm(0.8),
    "gamma": stats.gamma(3),
    "weibull": stats.weibull_min(2.5),
    "uniform": stats.uniform(-1, 5),
    "pareto": stats.pareto(2),
    "beta": stats.beta(0.7, 2),
    "poisson": stats.poisson(4),
    "geometric": stats.geom(0.3),
    "negative_binomial": stats.nbinom(2, 0.2),
    "binomial": stats.binom(10, 0.7),
    "bernoulli": stats.bernoulli(0.2),
    "exponential": stats.expon(scale=40),
}


@pytest.mark.parametrize("family", TRUTHS)
def test_the_true_family_is_found(family):
    sample = TRUTHS[family].rvs(3000, random_state=1)
    found = fitted(sample)
    fits = {fit["family"]: fit for fit in found["fits"]}
    assert [fit["aic"] for fit in fits.values()] == sorted(fit["aic"] for fit in fits.values())
    assert fits[family]["aic"] < found["fits"][0]["aic"] + 2
    assert fits[family]["adequate"]
    assert found["quantiles"]["0.99"] == pytest.approx(np.quantile(sample, 0.99))
    if found["rounded_to"] == 0:
        assert fits["normal"]["aic"] == pytest.approx(4 - 2 * stats.norm.logpdf(sample, *stats.norm.fit(sample)).sum())


def test_an_honest_verdict_when_none_fits():
    rng = np.random.default_rng(0)
    for sample in (np.append(rng.normal(0, 1, 500), rng.normal(8, 1, 500)), np.append(rng.normal(0, 1, 999), 40)):
        assert "None of these families fits" in probtui("data", "-", stdin="\n".join(map(str, sample))).out


def fits_of(sample):
    return {fit.family: fit for fit in fit_all(as_rounded(np.sort(sample).astype(float)), None, lambda _: None)[0]}


def round_to(sample, step):
    return np.round(np.round(sample / step) * step, 10)


def roundings(truth, sample):
    """Exact, to two significant digits, and to round steps of about a twentieth and a half of the spread."""
    if hasattr(truth, "pmf"):
        return [sample] * 4
    spread = truth.ppf(0.75) - truth.ppf(0.25)
    steps = [min(STEPS, key=lambda step: abs(np.log(step / spread / share))) for share in (0.05, 0.5)]
    return [sample, np.array([float(f"{x:.2g}") for x in sample]), *(round_to(sample, step) for step in steps)]


STEPS = [lead * 10.0**power for power in range(-3, 3) for lead in (1, 5)]
SIZES = (30, 100, 300, 1000, 5000)


def test_the_true_family_is_rejected_at_most_one_time_in_fifty():
    verdicts = []
    for family, truth in TRUTHS.items():
        for size in SIZES:
            for sample in roundings(truth, truth.rvs(size, random_state=size))[:: 1 + 3 * hasattr(truth, "pmf")]:
                fit = fits_of(sample).get(family)
                verdicts.append((family, size, bool(fit and fit.adequate)))
    rejected = [verdict for verdict in verdicts if not verdict[2]]
    assert len(rejected) <= 0.02 * len(verdicts), rejected


WRONG = {
    "normal": ["exponential", "lognormal", "pareto", "geometric"],
    "uniform": ["normal", "gamma", "laplace", "poisson"],
    "exponential": ["normal", "uniform", "weibull", "poisson"],
    "poisson": ["negative_binomial", "geometric", "binomial"],
}


@pytest.mark.parametrize("wrong", WRONG)
def test_a_plainly_wrong_family_is_not_accepted(wrong):
    for truth in map(TRUTHS.get, WRONG[wrong]):
        for sample in roundings(truth, truth.rvs(500, random_state=2)):
            fit = fits_of(sample).get(wrong)
            assert fit is None or not fit.adequate


@pytest.mark.parametrize("size", [30, 60, 2000])
@pytest.mark.parametrize("values", [(-1, 1), (0, 10), (1.5, 2.5), (1, 3)])
def test_two_values_with_a_hole_between_fit_nothing(values, size):
    assert not any(fit.adequate for fit in fits_of(np.resize(values, size)).values())


RNG = np.random.default_rng(5)
ROUNDED = {
    "whole kilograms": (RNG.normal(60, 8, 500).round(), "normal", 1),
    "counts near 80": (RNG.poisson(80, 500), "poisson", 1),
    "some round to 0.0": (np.append(RNG.gamma(2, 1, 2000).round(1), [0, 0]), "gamma", 0.1),
    "one has a decimal": (np.append(RNG.normal(170, 7, 2000).round(), 170.1), "normal", 1),
    "half have a decimal": (np.append(RNG.normal(170, 7, 900).round(), RNG.normal(170, 7, 900).round(1)), "normal", 1),
    "to 25 grams": (round_to(RNG.normal(4000, 300, 900), 25), "normal", 25),
    "inches in centimetres": ((RNG.normal(67, 3, 3000).round() * 2.54).round(2), "normal", 2.54),
    "inches in whole centimetres": ((RNG.normal(67, 3, 3000).round() * 2.54).round(), "normal", 2.54),
    "Fahrenheit in Celsius": (((RNG.normal(70, 5, 3000).round() - 32) / 1.8).round(1), "normal", 1 / 1.8),
    "float32": (RNG.normal(5, 0.3, 3000).round(1).astype(np.float32), "normal", 0.1),
    "a die": (RNG.integers(1, 7, 600), "discrete_uniform", 1),
}


@pytest.mark.parametrize("case", ROUNDED)
def test_rounding_is_found_and_counts_are_ranked_with_measurements(case):
    sample, family, step = ROUNDED[case]
    found = fitted(sample)
    fit = next(fit for fit in found["fits"] if fit["family"] == family)
    assert found["rounded_to"] == pytest.approx(step, rel=0.01)
    assert fit["adequate"]
    assert fit["aic"] < found["fits"][0]["aic"] + 2
    assert {"normal", "discrete_uniform" if step == 1 else "normal"} <= {fit["family"] for fit in found["fits"]}


@pytest.mark.parametrize("family", [name for name, truth in TRUTHS.items() if hasattr(truth, "pdf")])
def test_interval_estimates_agree_with_a_general_optimiser_on_scipys_cdf(family):
    sample = roundings(TRUTHS[family], TRUTHS[family].rvs(400, random_state=4))[-1]
    fit, step = fits_of(sample)[family], as_rounded(np.sort(sample)).step
    values, counts = np.unique(sample, return_counts=True)

    def loss(estimates):
        call = FAMILIES[family].scipy_call(dict(zip(fit.parameters, estimates, strict=True)))
        theirs = eval(call, {"stats": stats, "np": np})
        masses = theirs.cdf(values + step / 2) - theirs.cdf(values - step / 2)
        return -counts @ np.log(np.maximum(masses, 1e-300) / step)

    ours = list(fit.parameters.values())
    assert fit.log_likelihood == pytest.approx(-loss(ours), abs=1e-5)
    assert optimize.minimize(loss, ours, method="Nelder-Mead").fun > loss(ours) - 1e-5


def test_every_family_is_either_ranked_or_named_with_its_reason():
    found = fitted([-1.5, 0.5, 2.25, 3])
    assert {fit["family"] for fit in found["fits"]} == {"normal", "laplace", "uniform"}
    assert (len(found["not_fitted"]), found["not_fitted"]["gamma"], found["not_fitted"]["poisson"]) == (
        12, "negative", "not_counts",
    )  # fmt: skip
    assert "as there are negative values: lognormal" in probtui("data", "-", stdin="-1.5 0.5 2.25 3").out


def test_kind_limits_the_families():
    def families(kind):
        return {fit["family"] for fit in as_json("data", "-", "--kind", kind, stdin="1 2 2 3 5 9")["fits"]}

    assert "poisson" in families("counts") - families("measurements")
    assert "normal" in families("measurements") - families("counts")
    assert "whole numbers" in refusal("data", "-", "--kind", "counts", stdin="1 2.5 3")
    assert "two columns" in refusal("data", "-", "--kind", "categories", stdin="1 2 4")


def test_fits_in_threads_are_those_of_one_thread(monkeypatch):
    data = as_rounded(np.sort(np.random.default_rng(0).beta(2, 5, 60_000)))

    def results():
        fits, unfitted = fit_all(data, None, lambda share: None)
        return [(fit.family, fit.parameters, fit.aic, fit.adequate) for fit in fits], unfitted

    threaded = results()
    monkeypatch.setattr("probtui.data.fits.WORTH_THREADS", data.size)
    assert threaded == results()
    assert (threaded[0][0][0], threaded[1]["poisson"]) == ("beta", "not_counts")
