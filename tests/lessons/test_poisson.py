import math

import numpy as np
import pytest
from scipy import special, stats

from probtui.lessons import load_lesson
from probtui.lessons.poisson import pictures
from probtui.math.distributions.discrete import Geometric
from probtui.math.distributions.positive import Exponential, Weibull
from probtui.math.sampling.arrivals import still_waiting, window_counts
from probtui.model.phrase import InputError
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers


@pytest.mark.parametrize(("rate", "duration", "k"), [(3, 1, 2), (0.5, 2.5, 0), (10, 4, 50), (1000, 7, 7100)])
def test_values_agree_with_scipy(rate, duration, k):
    mean = rate * duration
    assert values("poisson", rate=rate, duration=duration, k=k, view="slots", slots=10**4) == pytest.approx(
        {
            "probability": stats.poisson.pmf(k, mean),
            "at_most": stats.poisson.cdf(k, mean),
            "none": math.exp(-mean),
            "mean": mean,
            "variance": stats.poisson.var(mean),
            "mean_gap": 1 / rate,
            "binomial": stats.binom.pmf(k, 10**4, mean / 10**4),
        },
        rel=1e-9,
        abs=0,
    )


def test_with_no_arrivals_there_is_no_gap():
    shown = values("poisson", rate=0, k=0)
    assert (shown["probability"], shown["mean_gap"]) == (1, None)
    assert values("poisson", duration=0, k=1)["probability"] == 0
    with pytest.raises(InputError):
        values("poisson", rate="1e-200")


def test_simulated_counts_are_poisson_and_extend_as_the_clock_runs():
    times = pictures.arrivals(4, 3000, 0)
    counts = window_counts(times, 1.5, 2000)
    assert counts.sum() == times.size
    assert np.bincount(counts)[:12] / 2000 == pytest.approx(stats.poisson.pmf(range(12), 6), abs=0.025)
    early = pictures.arrivals(4, 5, 0)
    assert (early == times[: early.size]).all()


def test_the_gaps_drawn_follow_their_curve():
    bars, curve, _ = pictures.gap_plot(3, pictures.arrivals(3, 2000, 0), "").layers
    assert bars.height == pytest.approx(np.interp(bars.x, curve.x, curve.y), abs=0.15)
    assert np.trapezoid(curve.y, curve.x) == pytest.approx(1, abs=0.01)


def test_only_geometric_and_exponential_waits_start_afresh():
    assert still_waiting(Geometric(0.999), 500, 2) == pytest.approx(1e-6)
    assert still_waiting(Exponential(2), 7, 1) == pytest.approx(math.exp(-2))
    assert still_waiting(Weibull(2, 1), 1, 1) == pytest.approx(math.exp(-3))
    afresh = next(layer for layer in pictures.memory_plot(0.1, 10, "").layers if layer.name == "afresh")
    assert afresh.height == pytest.approx(stats.geom.pmf(afresh.x - 10, 0.1))
    assert load_lesson("poisson").quoted["never_drawn"] == pytest.approx(1 / math.e)


def test_answers():
    def quiet_line(rate, waited, more, **_):
        now, later = (math.exp(-rate * minutes / 60) for minutes in (waited, waited + more))
        return {"mean": more / (60 / rate), "answer": (now - later) / now}

    def retries(mean, tries, **_):
        passing = sum((1 - 1 / mean) ** failures / mean for failures in range(tries))
        return {"chance": 1 / mean, "failing": 1 - passing, "answer": passing}

    def third_order(phone, web, minutes, **_):
        mean = phone * minutes / 60 + web * minutes / 60
        return {"mean": mean, "fewer": special.pdtr(2, mean), "answer": special.gammainc(3, mean)}

    def whose(n, k, rest):
        return {
            "joint": lambda a, b: stats.poisson.pmf([k, rest], [a, b]).prod(),
            "total": lambda a, b: stats.poisson.pmf(range(n + 1), a) @ stats.poisson.pmf(range(n, -1, -1), b),
            "answer": lambda a, b: stats.binom.pmf(k, n, a / (a + b)),
        }

    check_answers(
        "poisson",
        count=lambda rate, duration, k, **_: stats.poisson.pmf(k, rate * duration),
        rate_by_eye=lambda times, hours, **_: len(set(times)) / hours,
        quiet_line=quiet_line,
        retries=retries,
        third_order=third_order,
        whose=whose,
    )


def test_steps():
    check_steps(
        "poisson",
        usual=stats.poisson.pmf(3, 3),
        minutes=0.05,
        window=stats.expon.sf(40, scale=20),
        spread=stats.poisson.std(36),
        first=lambda p: stats.geom.pmf(4, p),
        caught=stats.gamma.mean(2, scale=20),
    )
    numbers = step_numbers("poisson", "gaps")
    shares = np.diff(stats.expon.cdf([0, 10, 15, 25], scale=20))[::2]
    assert [numbers["short"], numbers["middling"]] == pytest.approx(shares)
    assert [numbers["by_minute"], numbers["by_second"]] == pytest.approx([0.95**60, (1199 / 1200) ** 3600])
    assert math.exp(-3 * 1.6) < 0.01 < math.exp(-3 * 1.5)
