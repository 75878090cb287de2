import math

import mpmath
import numpy as np
import pytest
from scipy import optimize, special, stats

from probtui.lessons import load_lesson
from probtui.model.phrase import InputError
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("entropy")


@pytest.mark.parametrize(
    ("p", "q"),
    [
        ([8, 4, 2, 2], [2, 8, 6, 4]),
        ([1, 0, 3], [2, 2, 1]),
        ([1, 2, 3], [1, 0, 1]),
        ([1, 0, 2], [5, 0, 1]),
        ([1, 0], [0, 1]),
    ],
)
def test_values_agree_with_scipy(p, q):
    terms = special.rel_entr(np.divide(p, sum(p)), np.divide(q, sum(q)))
    assert values("entropy", p=p, q=q) == pytest.approx(
        {
            "extra": terms[terms > 0].sum(),
            "savings": -terms[terms < 0].sum(),
            "entropy": stats.entropy(p),
            "entropy_bits": stats.entropy(p, base=2),
            "cross_entropy": stats.entropy(p) + stats.entropy(p, q),
            "kl": stats.entropy(p, q),
            "reverse_kl": stats.entropy(q, p),
        },
        rel=1e-12,
    )


@pytest.mark.parametrize(("p", "q"), [([1e6, 1e6 + 1], [1, 1]), ([1, 1e-20], [1, 1e-30]), ([1, 1], [1e15, 1e-100])])
def test_nearly_equal_and_nearly_certain_distributions_keep_their_digits(p, q):
    shown = values("entropy", p=p, q=q)
    with mpmath.workdps(150):
        p, q = ([weight / mpmath.fsum(weights) for weight in weights] for weights in (p, q))
        entropy = -sum(a * mpmath.log(a) for a in p)
        kl = sum(a * mpmath.log(a / b) for a, b in zip(p, q, strict=True))
    assert (shown["entropy"], shown["kl"]) == pytest.approx((float(entropy), float(kl)), rel=1e-7, abs=0)


def test_proportional_weights_have_no_divergence():
    shown = values("entropy", p="1,2,3", q="0.1,0.2,0.3")
    assert shown["kl"] == shown["extra"] == shown["savings"] == 0


def test_missing_outcomes_count_as_zero_and_the_screen_says_so():
    learner = Learner().open("entropy").set_by_keys("p", "1,1,1,1,1")
    assert learner.screen.demo.scene.values["kl"] == math.inf
    assert "q is shorter" in learner.text
    assert "q(5) = 0" in learner.text
    learner.set_by_keys("q", "1,1,1,1,1,1")
    assert learner.screen.demo.scene.values["kl"] == pytest.approx(math.log(6 / 5))
    assert "p is shorter" in learner.text


@pytest.mark.parametrize("q", ["0,0", "1,-1", "1e15,1e-320"])
def test_unusable_weights_are_refused(q):
    with pytest.raises(InputError):
        values("entropy", q=q)


@pytest.mark.parametrize(("p", "q"), [("8,4,2,2", "2,8,6,4"), ("1,0,3", "2,2,1"), ("1,1", "1,1")])
def test_the_areas_that_can_be_seen_are_the_numbers(p, q):
    scene = LESSON.scene(LESSON.parse({"p": p, "q": q}))
    *behind, front = scene.picture.parts[-1].layers
    extra, savings = (np.trapezoid(np.maximum(layer.y - front.y, 0), layer.x) for layer in behind)
    both = np.trapezoid(front.y, front.x)
    names = ("extra", "savings", "kl", "entropy", "cross_entropy")
    seen = [extra, savings, extra - savings, both + savings, both + extra]
    assert seen == pytest.approx([scene.values[name] for name in names])


def test_quoted_numbers():
    p, q = LESSON.defaults.p, LESSON.defaults.q
    assert LESSON.quoted == pytest.approx(
        {"coin": math.log(2), "four": math.log(4), "forward": stats.entropy(p, q), "reverse": stats.entropy(q, p)}
    )


def test_answers():
    def divergence(p, q):
        return special.rel_entr(p, q).sum()

    def false_claim(some, outcomes, **_):
        narrow, wide = (np.arange(outcomes) < some) / some, np.full(outcomes, 1 / outcomes)
        nats = {
            "uniform": special.entr(wide).sum(),
            "cross": -special.xlogy(narrow, wide).sum(),
            "zero_loss": -special.xlogy(narrow, narrow).sum(),
            "divergence": divergence(narrow, wide),
        }
        reverse = "∞" if math.isinf(divergence(wide, narrow)) else "finite"
        return {name: value / math.log(2) for name, value in nats.items()} | {"symmetric": reverse}

    def coin_divergence(p1, q1, **_):
        terms = special.rel_entr([p1, 1 - p1], [q1, 1 - q1])
        return {"terms": terms, "answer": terms.sum()}

    def perplexity(q, **_):
        answer = 1 / math.prod(q) ** (1 / len(q))
        return {"mean": math.log(answer), "answer": answer}

    def smoothed_floor(classes, epsilon, **_):
        target = (1 - epsilon) * np.eye(classes)[0] + epsilon / classes

        def loss(first):  # By symmetry the wrong classes share the rest equally
            return -target @ np.log([first, *[(1 - first) / (classes - 1)] * (classes - 1)])

        best = optimize.minimize_scalar(loss, bounds=(0, 1), options={"xatol": 1e-10})
        return {"target": target[:2], "best": best.x, "answer": best.fun}

    def gaussian_divergence(mean, sd, **_):
        z = np.array([-1, 1])  # Two points integrate a quadratic exactly against a Gaussian

        def answer(mu, sigma):
            return np.mean(stats.norm.logpdf(mu + sigma * z, mu, sigma) - stats.norm.logpdf(mu + sigma * z, mean, sd))

        return {
            "own": np.mean(z**2 / 2),
            "other": lambda mu, sigma: np.mean((mu + sigma * z - mean) ** 2),
            "answer": answer,
        }

    check_answers(
        "entropy",
        entropy_of=lambda p, **_: special.entr(p).sum(),
        predict_zero=lambda p, q, **_: min(divergence(p, q), divergence(q, p)),
        false_claim=false_claim,
        coin_divergence=coin_divergence,
        perplexity=perplexity,
        smoothed_floor=smoothed_floor,
        gaussian_divergence=gaussian_divergence,
    )


def test_steps():
    def bits(*weights):
        return stats.entropy(*weights, base=2)

    joon, ana = [4, 2, 1, 1], [1, 4, 2, 1]
    check_steps("entropy", halvings=math.log2(4 * 8), average=bits(joon), net=bits(joon, ana), bound=0)
    net, favourite, match, never = (step_numbers("entropy", name) for name in ("net", "favourite", "match", "never"))
    assert net["terms"] == pytest.approx([1, -1 / 4, -1 / 8, 0])
    assert (net["extra_bits"], net["savings_bits"]) == pytest.approx((1, 3 / 8))
    assert net["saved"] == pytest.approx([1 / 4, 1 / 8])
    assert favourite["first_paid"] == pytest.approx(-math.log2(3 / 4))
    assert favourite["beliefs"] == pytest.approx([3 / 4, 1 / 8, 1 / 16, 1 / 16])
    assert (favourite["extra_bits"], favourite["savings_bits"]) == pytest.approx((1 / 2, math.log2(1.5) / 2))
    assert (match["was_cross"], match["cross"]) == pytest.approx((bits(joon) + bits(joon, ana), bits(joon)))
    assert (never["kl"], never["reverse_bits"]) == pytest.approx((math.inf, bits([4, 2, 2, 0], joon)))
