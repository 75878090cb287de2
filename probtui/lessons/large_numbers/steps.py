"""A coin decides who washes up: luck is never paid back, only diluted."""

from dataclasses import replace

import numpy as np

from probtui.lessons.large_numbers.demo import DRAWN, Settings, scene
from probtui.math.distributions.real_line import Cauchy
from probtui.math.moments.summaries import variance_of_mean
from probtui.math.sampling.averages import coin_miss_chance, expected_heads
from probtui.math.sampling.limit_theorems import SOURCES
from probtui.math.sampling.seeds import generator
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot, figures_in
from probtui.model.layers import Area, Line, Marks, Note, Role, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

COIN, SPOT = SOURCES["coin"], Cauchy()
STREAK = 10
SUPPOSED = 0.4  # A share of runs outside the band that the variance cannot pay for
RAYS = 16


def coin_facts(state: Settings) -> Values:
    assert COIN.variance is not None
    expected = float(expected_heads(STREAK, state.n))
    return {
        "streak": STREAK,
        "rest": state.n - STREAK,
        "expected": expected,
        "surplus": expected - state.n / 2,
        "expected_share": expected / state.n,
        "gap": state.n**0.5,
        "gap_share": state.n**-0.5,
        "variance": COIN.variance,
        "mean_square": variance_of_mean(COIN.variance, state.n),
        "supposed": SUPPOSED,
        "exact": coin_miss_chance(state.n, state.epsilon),
    }


def streak_plot(state: Settings) -> Plot:
    opening, later = np.array([0, STREAK]), np.array([STREAK, state.n])
    layers = [
        Line([0, state.n], [0, state.n / 2], dashed=True, role=Role.TRUTH, label=say("half")),
        Line(opening, expected_heads(STREAK, opening), label=say("so_far")),
        Line(later, expected_heads(STREAK, later), role=Role.ESTIMATE, label=say("expected"), name="expected"),
    ]
    about = say("about_expected", **coin_facts(state))
    return Plot(Axis(0, state.n, say("nights")), Axis(0, 0.6 * state.n, say("turns")), layers, about=about)


def gap_plot(state: Settings, longest: int = 1000) -> Plot:
    """The demo's own runs, as a difference of counts."""
    tosses = np.array([COIN.sample(state.n, generator(state.seed, run)) for run in range(DRAWN)])
    nights, gaps = np.arange(1, state.n + 1), np.cumsum(2 * tosses - 1, axis=1)
    every = max(state.n // 200, 1)
    nights, gaps = nights[::every], gaps[:, ::every]
    layers = [
        Line(nights, gaps, label=say("homes", drawn=DRAWN)),
        Line(nights, np.outer([1, -1], np.sqrt(nights)), role=Role.TRUTH, label="±√n", name="root"),
    ]
    reach = 2 * longest**0.5
    across, upward = Axis(0, longest, say("nights")), Axis(-reach, reach, say("gap"))
    return Plot(across, upward, layers, about=say("about_gap", drawn=DRAWN, n=state.n))


def floor_plot(state: Settings) -> Plot:
    """The step never rises above the parabola, which is all there is to Chebyshev's inequality."""
    edge = state.epsilon
    across = Axis(-1.8 * edge, 1.8 * edge, say("miss"))
    x = across.grid()
    layers = [
        Line(x, x**2, label="(x̄ − μ)²"),
        Area([across.low, -edge], edge**2, role=Role.CONTRAST, label=say("floor")),
        Area([edge, across.high], edge**2, role=Role.CONTRAST),
    ]
    return Plot(across, Axis(0, across.high**2, say("squared_miss")), layers, about=say("about_floor", epsilon=edge))


def laser_plot(_state: Settings) -> Plot:
    """Evenly spaced angles. The wall is drawn at height 0, with the density of the spots standing on it."""
    across, spots = Axis(-11, 11, say("wall")), SPOT.quantile((np.arange(RAYS) + 0.5) / RAYS)
    x, laser = across.grid(), -0.25
    layers = [
        Line(x, SPOT.density(x), role=Role.TRUTH, label=say("spot_density")),
        Segments(0, laser, spots, 0, role=Role.PRIOR),
        Marks(spots, 0, label=say("spots")),
        Marks(0, laser, "diamond", role=Role.FOCUS),
        Note(0.6, laser, say("laser"), "left", role=Role.FOCUS),
    ]
    return Plot(across, Axis(laser, 0.35, ticks={}), layers, about=say("about_laser"))


def laser_facts(state: Settings) -> Values:
    beyond = 2 * SPOT.survival([state.epsilon, 10, 100])
    return dict(zip(("beyond", "beyond_10", "beyond_100"), beyond.tolist(), strict=True))


def shares(state: Settings) -> Plot:
    """With n read off along the axis, the legend can say what the curve is."""
    plot = next(one for one in figures_in(scene(state).picture) if isinstance(one, Plot) and one.name == "shares")
    layers = [replace(one, label=say("measured")) if one.name == "now" else one for one in plot.layers]
    return replace(plot, layers=layers)


TOSSES = View(facts=coin_facts)
RUNS = TOSSES.but(show="paths first others band ends", title="share_of_nights")
STREAKY = TOSSES.but(picture=streak_plot)
GAP = TOSSES.at(seed=171).but(picture=gap_plot)  # Five runs that fan out by a typical amount
FLOOR = TOSSES.but(picture=floor_plot)
BOUND = TOSSES.but(show="shares", picture=shares, about="about_bound", readouts="bound_formula bound_here")
COUNTED = BOUND.but(show="shares now", about="about_now")
LASER = View(settings={"source": "cauchy", "epsilon": 1, "n": 1000}, picture=laser_plot, facts=laser_facts)

STEPS = (
    Read("dishes", RUNS.at(n=1000).but(show="paths first", about="about_one_run", motion={"n": 1}, pace=0.15)),
    Predict("streak", STREAKY.but(show="", about="about_streak"), Amount("expected", near=1), after=STREAKY),
    Predict(
        "gap",
        GAP.at(n=30).but(picture=lambda state: gap_plot(state, state.n), show="", about="about_early_gap"),
        Options("smaller larger same", "larger"),
        after=GAP.at(n=1000).but(pace=0.15),
    ),
    Read("band", RUNS.but(controls="n", readouts="just_now", motion={"n": 5}, pace=0.2)),
    Check(
        "mean_square",
        RUNS,
        Algebra("n", "0.25 / n", {"sum": "0.25 * n", "squared": "0.25 / n^2", "error": "0.5 / sqrt(n)"}),
    ),
    Check(
        "floor",
        FLOOR,
        Amount(
            lambda v: SUPPOSED * v["epsilon"] ** 2,
            {"unsquared": lambda v: SUPPOSED * v["epsilon"], "all": lambda v: v["epsilon"] ** 2},
        ),
    ),
    Read("chebyshev", FLOOR),
    Predict(
        "loose",
        BOUND.but(readouts=""),
        Amount("exact", form="percent", near=0.03),
        after=COUNTED.but(readouts=""),
        mark="y",
    ),
    Do(
        "tighter",
        COUNTED.at(epsilon=0.05).but(controls="n"),
        lambda v: v["chebyshev_bound"] == 0.2,
        {"n": "500"},
    ),
    Read("law", COUNTED.at(epsilon=0.05, n=1000).but(readouts="", motion={"epsilon": 0.3}, pace=0.4)),
    Read("laser", LASER),
    Predict(
        "cauchy",
        LASER,
        Amount("beyond", form="percent", near=0.1),
        after=LASER.but(picture=None, show="paths first others band ends", motion={"n": 1}, pace=0.15),
    ),
    Read("summary", RUNS.at(n=1000).but(motion={"n": 1}, pace=0.15)),
)
