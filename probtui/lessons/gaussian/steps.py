"""A bakery's loaves: one bell measured in σ, its formula piece by piece, and the square that its log leaves."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from probtui.lessons.gaussian.demo import STANDARD, WITHIN_1, Settings
from probtui.math.distributions.discrete import Binomial
from probtui.math.distributions.heavy_tails import loss_rise
from probtui.math.distributions.real_line import Normal
from probtui.math.moments.summaries import sample_mean
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import Words, say
from probtui.model.step import Check, Do, Predict, Read, View

APPRENTICE = Normal(1, 1.5)
LOAVES = np.array([-2.0, -1, 0, 5])
GRAMS, DENSITY, Z = Axis(-5, 6, say("grams")), Axis(0, 0.45, say("density")), Axis(-4, 4, "z")


def curve(bell: Normal, role: Role = Role.TRUTH, label: Words = "") -> Line:
    x = np.union1d(GRAMS.grid(), bell.mu)
    return Line(x, bell.density(x), role=role, label=label)


def under(bell: Normal, low: float, high: float, name: str, label: Words, role: Role, faint: bool = False) -> Area:
    """The area between two z-scores."""
    x = bell.mu + bell.sigma * np.linspace(low, high, 81)
    return Area(x, bell.density(x), faint=faint, role=role, name=name, label=label)


def slips(state: Settings) -> Plot:
    """The total of n equal slips, each up or down, sized so that its variance is 1."""
    ups, size = np.arange(state.n + 1), state.n**-0.5
    heights = Binomial(state.n, 0.5).density(ups) / (2 * size)
    layers = [
        Bars((2 * ups - state.n) * size, heights, 2 * size, faint=True, label=say("slips", n=state.n)),
        curve(STANDARD, label=say("gaussian")),
    ]
    return Plot(Axis(-4.5, 4.5, GRAMS.label), DENSITY, layers, about=say("about_slips", n=state.n))


def more_slips(state: Settings) -> Iterator[Settings]:
    return (state.replace(n=n) for n in (1, 2, 3, 4, 6, 9, 12))


def matching(state: Settings) -> Plot:
    yours = Normal(state.mu, state.sigma)
    layers = [under(APPRENTICE, -4, 4, "", say("apprentice"), Role.DATA, faint=True), curve(yours, label=say("yours"))]
    about = say(
        "about_match", mu=state.mu, sigma=state.sigma, peak=APPRENTICE.mu, bend=APPRENTICE.mu + APPRENTICE.sigma
    )
    return Plot(GRAMS, DENSITY.up_to(yours.density(state.mu)), layers, about=about)


def loaves(state: Settings) -> Plot:
    bell, x = Normal(state.mu, state.sigma), state.x
    layers = [
        under(bell, -2, 2, "two", "±2σ", Role.DATA, faint=True),
        under(bell, -1, 1, "one", say("band", width=1, share=WITHIN_1), Role.DATA),
        under(bell, -4, -2, "light", say("too_light"), Role.CONTRAST),
        curve(bell),
        Segments(x, 0, x, bell.density(x), role=Role.FOCUS, name="loaf"),
        Marks(x, bell.density(x), role=Role.FOCUS, label=say("loaf"), name="loaf"),
        Rule(x=state.mu, role=Role.PRIOR, label="μ", name="loaf"),
    ]
    return Plot(GRAMS, DENSITY, layers, about=say("about_bell", mu=state.mu, sigma=state.sigma))


def loaf_facts(state: Settings) -> Values:
    bell = Normal(state.mu, state.sigma)
    low = bell.mu - 2 * bell.sigma
    return {"variance": bell.variance, "light": low, "below": float(bell.cdf(low))}


def graph(
    f: Callable[[ArrayLike], ArrayLike], across: Axis, upward: Axis, places: list[float], about: str
) -> Callable[[Settings], Plot]:
    """A function's curve, with its value written at a few places."""

    def picture(_state: Settings) -> Plot:
        x, heights = across.grid()[1:], np.asarray(f(np.array(places))) + 0.0
        layers: list[Layer] = [Line(x, f(x), role=Role.TRUTH), Marks(places, heights, role=Role.FOCUS)]
        for place, height in zip(places, heights.tolist(), strict=True):
            layers.append(Note(place, height, say("height", y=height), rows_up=1, role=Role.FOCUS))
        if upward.low < 0:
            layers.append(Rule(y=0, role=Role.PRIOR))
        return Plot(across, upward, layers, about=say(about, places=places, heights=heights))

    return picture


def unscaled(z: ArrayLike) -> ArrayLike:
    return np.exp(-loss_rise(STANDARD, z))


def rarity(_state: Settings) -> Values:
    """One in how many lies above 3σ and above 6σ, and what two tempting routes make of the first."""
    three, six = 1 / STANDARD.survival([3, 6])
    rounded = {"three": three, "six": six, "doubled": 2 * three, "squared": three**2}
    return {name: int(float(f"{value:.2g}")) for name, value in rounded.items()}


def error_facts(state: Settings) -> Values:
    return {"loaves": LOAVES, "mse": sample_mean((LOAVES - state.mu) ** 2), "best": sample_mean(LOAVES)}


def errors(state: Settings) -> Plot:
    x, squares = GRAMS.grid(), (LOAVES - state.mu) ** 2
    layers = [
        Line(x, (x - state.mu) ** 2, role=Role.TRUTH),
        Segments(LOAVES, 0, LOAVES, squares),
        Marks(LOAVES, squares, label=say("loaves")),
        Rule(x=state.mu, role=Role.FOCUS, label="μ"),
    ]
    about = say("about_errors", loaves=LOAVES, squares=squares)
    return Plot(GRAMS, Axis(0, 40, "(x − μ)²").holding(squares), layers, about=about)


EXP = graph(np.exp, Axis(-3.5, 2.5, "t"), Axis(0, 9, "exp(t)"), [-2, -1, 0, 1, 2], "about_exp")
SHAPE = graph(unscaled, Z, Axis(0, 1.2, "exp(−z²/2)"), [0, 1, 2, 3], "about_shape")
LOG = graph(np.log, Axis(0, 9, "y"), Axis(-2, 3, "log y"), [0.5, 1, 2], "about_log")
LOG_OF_EIGHT = graph(np.log, Axis(0, 9, "y"), Axis(-2, 3, "log y"), [0.5, 1, 2, 4, 8], "about_log")
PARABOLA = graph(lambda z: loss_rise(STANDARD, z), Z, Axis(0, 8, "−log exp(−z²/2)"), [0, 1, 2, 3], "about_parabola")

BAKER = View("one", picture=loaves, facts=loaf_facts, about="about_band")
HIS = BAKER.at(mu=APPRENTICE.mu, sigma=APPRENTICE.sigma, x=4)
ERRORS = View(settings={"mu": -1}, picture=errors, facts=error_facts, controls="mu", readouts="mse_here")

STEPS = (
    Read("slips", View(settings={"n": 16}, picture=slips, motion=more_slips, pace=0.5)),
    Do(
        "match",
        View(picture=matching, facts=loaf_facts, controls="mu sigma"),
        lambda v: Normal(v["mu"], v["sigma"]) == APPRENTICE,
        {"mu": "1", "sigma": "1.5"},
    ),
    Check(
        "z_score",
        HIS.but(show="loaf", about="about_loaf"),
        Amount(
            "z",
            {
                "grams": lambda v: v["x"] - v["mu"],
                "from_zero": lambda v: v["x"] / v["sigma"],
                "variance": lambda v: (v["x"] - v["mu"]) / v["variance"],
            },
        ),
    ),
    Predict("wider", BAKER, Options("smaller same larger", "same"), after=BAKER.at(sigma=2)),
    Check(
        "light",
        HIS.but(show="two light", about="about_light"),
        Amount(
            "below",
            {"both_tails": lambda v: 1 - v["within_2"], "above": lambda v: 1 - v["below"]},
            form="percent",
        ),
    ),
    Read("exp", View(picture=EXP, facts=lambda _state: {"e": math.e})),
    Read("formula", View(picture=SHAPE)),
    Predict("far", View(picture=SHAPE, facts=rarity), Options("doubled squared six", "six")),
    Check(
        "log",
        View(picture=LOG, facts=lambda _state: {"log_two": math.log(2)}),
        Amount(lambda v: math.log(8), {"four": lambda v: 4 * v["log_two"], "cubed": lambda v: v["log_two"] ** 3}),
        after=View(picture=LOG_OF_EIGHT, facts=lambda _state: {"log_two": math.log(2)}),
    ),
    Check(
        "parabola",
        View(picture=SHAPE),
        Algebra("z", "z^2/2", {"sign": "-z^2/2", "half": "z^2"}),
        after=View(picture=PARABOLA),
    ),
    Read("loss", View(picture=PARABOLA)),
    Do(
        "least_error",
        ERRORS.but(relabel={"mu": {"caption": "prediction"}}),
        lambda v: v["mu"] == v["best"],
        {"mu": "0.5"},
    ),
    Read("summary", View()),
)
