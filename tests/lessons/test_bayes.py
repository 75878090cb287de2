import math
import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import constants, integrate, special, stats

from probtui.lessons import load_lesson
from probtui.math.distributions.bounded import Beta
from probtui.math.estimation.evidence import beta_evidence, likelihood_times_prior
from probtui.model.demo import Demo
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@pytest.mark.parametrize(("heads", "tails", "a", "b"), [(4, 1, 2, 2), (0, 9, 3, 0.5), (4000, 1500, 0.5, 7)])
def test_values_agree_with_scipy(heads, tails, a, b):
    shown, posterior = values("bayes", heads=heads, tails=tails, a=a, b=b), stats.beta(a + heads, b + tails)
    assert shown["posterior_mean"] == pytest.approx(posterior.mean(), rel=1e-13)
    assert posterior.cdf(shown["interval"]) == pytest.approx([0.025, 0.975], rel=1e-9)
    assert shown["mle"] == heads / (heads + tails)
    assert posterior.logpdf(shown["map"]) > max(posterior.logpdf([shown["map"] - 1e-6, shown["map"] + 1e-6]))


@pytest.mark.parametrize(
    ("a", "b", "mode", "said"),
    [
        (1, 1, None, "is flat"),
        (0.5, 0.7, None, "at both 0 and 1"),
        (0.5, 3, 0, "density is ∞"),
        (1, 0.5, 1, "density is ∞"),
        (1, 4, 0, "(peak) = 0"),
        (4, 1, 1, "(peak) = 1"),
    ],
)
def test_modes_that_the_formula_gets_wrong(a, b, mode, said):
    settings = {"heads": 0, "tails": 0, "a": a, "b": b}
    shown, text = values("bayes", **settings), Learner().open("bayes", **settings).text
    assert (shown["map"], shown["mle"]) == (mode, None)
    assert said in text
    assert "no tosses" in text


@pytest.mark.parametrize(
    ("a", "b", "theta", "density"), [(1, 4, 0, 4), (1000, 1000, 0.5, 35.678022), (0.5, 2, 0, math.inf)]
)
def test_hard_densities(a, b, theta, density):
    assert values("bayes", heads=0, tails=0, a=a, b=b, theta=theta)["density_at_theta"] == pytest.approx(density)


def played(theta, seed):
    lesson = load_lesson("bayes")
    state = lesson.playback.rewind(lesson.parse({"theta": str(theta), "seed": str(seed)}))
    while following := lesson.playback.advance(state):
        state = following
    return state.heads, state.heads + state.tails


@pytest.mark.parametrize("theta", [0, 0.3, 1])
def test_playback_tosses_a_coin_of_the_true_bias(theta):
    heads, tosses = map(sum, zip(*(played(theta, seed) for seed in range(20)), strict=True))
    assert abs(heads / tosses - theta) <= 4 * math.sqrt(theta * (1 - theta) / tosses)


def posterior_of_biased(prior, bias, heads, **_):
    odds = Fraction(prior) / (1 - Fraction(prior)) * (2 * Fraction(bias)) ** heads
    return odds / (1 + odds)


def test_the_coming_tosses_are_those_that_are_played_and_resampling_changes_them():
    learner = Learner().open("bayes")
    first = re.search("next tosses: ([HT]+)", learner.text)[1]
    coming = re.search("next tosses: ([HT]+)", learner.press("r").text)[1]
    assert coming != first
    learner.do(learner.screen.demo.play_or_pause)  # Without the timer, which would race this test
    for toss in coming:
        heads = learner.state.heads
        learner.do(learner.screen.demo.advance)
        assert learner.state.heads - heads == (toss == "H")


def test_answers():
    nodes, weights = special.roots_sh_legendre(60)  # Exact for every polynomial here

    def area(f, low, high):
        return (high - low) * weights @ f(low + (high - low) * nodes)

    def mean_after(a, b, heads, tails):
        return np.average(nodes, weights=weights * nodes ** (a - 1 + heads) * (1 - nodes) ** (b - 1 + tails))

    def false_claim(a, b, heads, tails, share, **_):
        mean, odds = mean_after(a, b, heads, tails), 4 * share / (1 - share)
        return {
            "conjugate": mean * (a + b + heads + tails),
            "any_order": mean,
            "flat_mean": mean_after(1, 1, heads, tails),
            "before": mean_after(a, b, 0, 0),
            "swapped": odds / (1 + odds),
        }

    def which_coin(prior, bias, heads, **_):
        biased, fair = stats.binom.pmf(heads, heads, [bias, 0.5]) * [prior, 1 - prior]
        return {"biased": biased, "evidence": biased + fair, "answer": posterior_of_biased(prior, bias, heads)}

    def which_die(four, six, eight, first, second, **_):
        chance = {}
        for sides in (4, 6, 8):
            pairs = list(product(range(1, sides + 1), repeat=2))
            chance[sides] = Fraction(pairs.count((first, second)), len(pairs))
        bag = [4] * four + [6] * six + [8] * eight
        total = sum(chance[die] for die in bag)
        posterior = [bag.count(sides) * chance[sides] / total for sides in chance]
        return {"likelihoods": list(chance.values()), "evidence": total / len(bag), "answer": posterior}

    def predict_more_data(a, b, **_):
        def mean(n, m):
            return mean_after(a, b, n * m, n * (1 - m))

        return {"mean": mean, "answer": lambda n: mean(n, 1) - mean(n, 0)}

    def next_part(share, good, bad, n, **_):
        once, twice = (stats.binom.pmf(k, n + k - 1, [good, bad]) / math.comb(n + k - 1, k) for k in (1, 2))
        priors = np.array([share, 1 - share])
        seen = priors @ once
        return {"likelihoods": once, "posterior": priors * once / seen, "answer": priors @ twice / seen}

    def ferry_gap(power, longest, **_):
        def joint(theta, x):
            return theta**power * stats.uniform.pdf(x, 0, theta)

        def evidence(x):
            return area(lambda theta: joint(theta, x), x, longest)

        return {"product": joint, "area": evidence, "answer": lambda theta, x: joint(theta, x) / evidence(x)}

    check_answers(
        "bayes",
        next_toss=lambda a, b, heads, tails, **_: mean_after(a, b, heads, tails),
        false_claim=false_claim,
        which_coin=which_coin,
        which_die=which_die,
        predict_more_data=predict_more_data,
        next_part=next_part,
        ferry_gap=ferry_gap,
    )


def test_a_very_vague_prior():
    shown = values("bayes", a=0.001, b=0.001, heads=0, tails=0)
    assert (shown["posterior_mean"], shown["map"]) == (0.5, None)
    assert shown["interval"] == [0, 1]


def test_play_starts_from_the_prior_and_a_pause_does_not_rewind():
    lesson = load_lesson("bayes")
    demo = Demo(lesson, lesson.defaults)
    assert (demo.state.heads, demo.state.tails) == (4, 1)
    demo.play_or_pause()
    assert (demo.state.heads, demo.state.tails) == (0, 0)
    demo.set("heads", 4)
    demo.set("tails", 1)  # A run may pass through the opening counts
    demo.play_or_pause()
    demo.play_or_pause()
    demo.advance()
    assert demo.state.heads + demo.state.tails == 6
    demo.reset()
    demo.play_or_pause()
    assert (demo.state.heads, demo.state.tails) == (0, 0)


@pytest.mark.parametrize(("a", "b", "heads", "tails"), [(2, 2, 4, 1), (1, 1, 0, 0), (3.5, 7, 12, 30)])
def test_the_evidence_is_the_area_under_likelihood_times_prior(a, b, heads, tails):
    expected = special.beta(a + heads, b + tails) / special.beta(a, b)
    area, _ = integrate.quad(lambda x: likelihood_times_prior(Beta(a, b), heads, tails, x), 0, 1, epsabs=0)
    assert (beta_evidence(Beta(a, b), heads, tails), area) == pytest.approx((expected, expected), rel=1e-7, abs=0)


def test_steps():
    products = [Fraction(prior, 10) * Fraction(theta, 10) ** 3 for prior, theta in [(1, 2), (8, 5), (1, 8)]]
    heads, tosses = played(0.7, 0)
    livia, cato = (stats.beta(2 + heads, b + tosses - heads) for b in (2, 10))
    check_steps(
        "bayes",
        three_heads=products[-1] / sum(products),
        evidence=sum(products),
        exponents=6,
        next_toss=stats.beta.expect(args=(6, 3)),
        agree=livia.mean() - cato.mean(),
    )
    assert all(low < 0.7 < high for low, high in (livia.interval(0.95), cato.interval(0.95)))
    interval, hard = step_numbers("bayes", "interval"), step_numbers("bayes", "hard")
    assert (interval["low"], interval["high"]) == pytest.approx(stats.beta.interval(0.95, 6, 3))
    assert hard["trillion_years"] == pytest.approx(1e21 / constants.Julian_year / 1e12)
    assert 1 <= 1e9 * constants.day / 10 ** hard["in_a_day"] < 10
    assert 1 <= 1e9 * 80 * constants.year / 10 ** hard["in_a_life"] < 10
