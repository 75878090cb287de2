import math

import mpmath
import numpy as np
import pytest
from scipy import integrate, stats

from probtui.lessons import load_lesson
from probtui.lessons.importance_sampling import demo
from tests.support.commands import as_json
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

NAME = "importance-sampling"


def mean_square(shift, width, low):
    """The integral of p²/q, by quadrature."""

    def height(x):
        return width / math.sqrt(2 * math.pi) * math.exp((x - shift) ** 2 / (2 * width**2) - x**2)

    return integrate.quad(height, low, 40, epsabs=0, points=[low + 1, max(low + 2, 0)])[0]


def readout_keys(**settings):
    lesson = load_lesson(NAME)
    return [one.key for one in lesson.scene(lesson.changed(lesson.defaults, settings)).readouts]


@pytest.mark.parametrize(
    ("t", "shift", "width", "n"), [(3, 2, 1, 100), (9, 9, 1, 500), (-1, 0.5, 2, 7), (1, 1, 0.8, 50)]
)
def test_values_agree_with_scipy(t, shift, width, n):
    shown = values(NAME, threshold=t, shift=shift, width=width, n=n, seed=5)
    x = np.random.default_rng([5, 0]).normal(shift, width, n)
    w, hit, truth = stats.norm.pdf(x) / stats.norm.pdf(x, shift, width), x > t, stats.norm.sf(t)
    expected = {
        "estimate": np.mean(w * hit),
        "reference": truth,
        "effective_n": n / (1 + stats.variation(w) ** 2),
        "hits": hit.sum(),
        "hit_chance": stats.norm.sf(t, shift, width),
        "effective_hits": hit.sum() / (1 + stats.variation(w[hit]) ** 2),
        "self_normalised": w[hit].sum() / w.sum(),
        "sample_standard_error": stats.sem(w * hit),
        "weight_variance": mean_square(shift, width, -40) - 1,
        "relative_error": math.sqrt((mean_square(shift, width, t) - truth**2) / n) / truth,
        "plain_relative_error": stats.binom.std(n, truth) / n / truth,
    }
    assert shown == pytest.approx(expected, rel=1e-7, abs=0)


def test_a_far_tail_is_reached():
    shown = values(NAME, threshold=9, shift=9, n=50_000)
    assert shown["estimate"] == pytest.approx(1.128588e-19, rel=0.06, abs=0)


def test_no_shift_is_plain_monte_carlo():
    shown = values(NAME, threshold=1, shift=0, n=400)
    assert (shown["effective_n"], shown["weight_variance"]) == (400, 0)
    assert shown["estimate"] == shown["hits"] / 400


@pytest.mark.parametrize(("shift", "width"), [(0, 0.7), (3.3, 0.2), (3, 0.7071), (20, 0.01)])
def test_a_narrow_proposal_gives_weights_of_infinite_variance(shift, width):
    shown = values(NAME, shift=shift, width=width)
    assert shown["weight_variance"] == shown["relative_error"] == math.inf
    assert math.isfinite(shown["estimate"])
    assert 1 <= shown["effective_n"] <= 100
    assert "error_infinite" in readout_keys(shift=shift, width=width)
    far, further = (mpmath.npdf(x) ** 2 / mpmath.npdf(x, shift, width) for x in (10**6, 10**7))
    assert 1 < far < further


def test_infinite_variance_reaches_the_json():
    assert as_json("show", NAME, "width=0.5")["values"]["weight_variance"] == "inf"


@pytest.mark.parametrize("width", [0.7072, math.sqrt(0.5)])
def test_just_wide_enough_is_finite_even_where_a_float_cannot_hold_it(width):
    shown, truth = values(NAME, shift=3, width=width, n=1), stats.norm.sf(3)
    assert shown["relative_error"] == pytest.approx(math.sqrt(mean_square(3, width, 3) / truth**2 - 1))
    assert shown["weight_variance"] is None
    assert "error_huge" in readout_keys(shift=-3, width=width)


def test_one_draw_and_no_hit():
    shown = values(NAME, shift=-20, n=1)
    assert (shown["estimate"], shown["effective_n"]) == (0, 1)
    assert shown["effective_hits"] is shown["sample_standard_error"] is None


def test_each_dot_is_at_its_weight_and_the_first_run_is_the_estimate():
    state = load_lesson(NAME).defaults
    for dots in demo.weights_plot(state).layers[2:]:
        assert 10**dots.y == pytest.approx(np.exp(2 - 2 * dots.x))
    assert demo.ratios_of_runs(state)[0] == pytest.approx(values(NAME)["estimate"] / stats.norm.sf(3))


def test_steps():
    truth = stats.norm.sf(3)
    gain = round(math.sqrt(truth * (1 - truth) / (mean_square(3, 1, 3) - truth**2)))
    check_steps(NAME, weight=0.02, estimate=0.0096, gain=100 * gain**2, effective=2.5)
    plain = step_numbers(NAME, "plain")
    assert (plain["hits"], plain["years"], plain["none"]) == (0, 741, pytest.approx(stats.binom.pmf(0, 100, truth)))
    assert step_numbers(NAME, "further")["poor"] >= 15
    assert step_numbers(NAME, "warning")["effective_hits"] < 5
    assert step_numbers(NAME, "narrow")["relative_error"] == math.inf


def test_answers():
    def logged_clicks(old, new, n, a, b, **_):
        rate = new * a / (n * old) + (1 - new) * b / (n * (1 - old))
        return {"weights": np.divide([new, 1 - new], [old, 1 - old]), "total": rate * n, "answer": rate}

    def unknown_constant(x, h, q, **_):
        w = [one / other for one, other in zip(h, q, strict=True)]
        return {"weights": w, "top": np.dot(w, x), "answer": np.average(x, weights=w)}

    def exponential_weights(a, **_):
        def square(rate):
            return integrate.quad(lambda x: a**2 / rate * math.exp(rate * x - 2 * a * x), 0, np.inf)[0]

        return {
            "weight": lambda rate, x: a * math.exp(-a * x) / (rate * math.exp(-rate * x)),
            "square": square,
            "answer": lambda rate: square(rate) - 1,
        }

    def rare_fault(p, q, share, **_):
        variance = np.cov([0, p / q], aweights=[1 - q, q], ddof=0)
        return {"weight": p / q, "relative": variance / p**2, "answer": variance / (share * p) ** 2}

    check_answers(
        NAME,
        three_weights=lambda p, q: np.divide(p, q),
        effective_draws=lambda w, **_: 4 / (1 + np.var(w) / np.mean(w) ** 2),
        logged_clicks=logged_clicks,
        unknown_constant=unknown_constant,
        exponential_weights=exponential_weights,
        rare_fault=rare_fault,
    )
