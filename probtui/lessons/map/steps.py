"""A coach doubts one good trial: her prior becomes a penalty, and its shape decides what is left of the estimate."""

from collections.abc import Iterator

import numpy as np

from probtui.lessons.map.demo import PRIORS, ROLES, Settings
from probtui.math.distributions.bounded import Uniform
from probtui.math.distributions.real_line import Laplace, Normal
from probtui.math.estimation.flat_prior import chance_of_faster, density_of_speed
from probtui.math.estimation.shrinkage import data_term, lasso, ridge
from probtui.math.numerics.arrays import Array
from probtui.model.answers import Amount
from probtui.model.axis import Axis
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Role
from probtui.model.lesson import Values
from probtui.model.phrase import Words, say
from probtui.model.step import Check, Do, Predict, Read, View

TRIALS = {"shoes": 1.6, "socks": 0.2, "beetroot": 0.7, "late_night": -1.2, "music": -0.3, "ice_bath": 0.5}
LAP, LAP_TIME, BRISK = 400, Uniform(50, 100), 6
FLAT_HEIGHT = 0.05  # Any would do: an improper prior has no height of its own


def prior_density(state: Settings, theta: Array) -> Array:
    if state.prior == "laplace":
        return Laplace(0, 1 / state.strength).density(theta)
    return Normal(0, state.strength**-0.5).density(theta) if state.strength else np.full(theta.shape, FLAT_HEIGHT)


def densities(state: Settings) -> Plot:
    penalty, solve = PRIORS[state.prior]
    estimate = float(solve(state.mle, state.strength))
    theta = np.union1d(np.linspace(-5, 7, 601), [estimate])  # Wider than the plot, to hold all of the area
    posterior = np.exp(-data_term(theta, state.mle) - penalty(theta, state.strength))
    posterior /= np.trapezoid(posterior, theta)
    layers = [
        Line(theta, prior_density(state, theta), dashed=True, role=Role.PRIOR, label=say("prior"), name="prior"),
        Line(theta, Normal(state.mle, 1).density(theta), label=say("likelihood")),
        Line(theta, posterior, role=Role.POSTERIOR, label=say("posterior"), name="posterior"),
        Marks(estimate, posterior.max(), "diamond", role=ROLES[state.prior], label="MAP", name="peak"),
    ]
    upward = Axis(0, 1.05 if state.prior == "laplace" else 0.6, say("density"))
    about = say("about_posterior", mle=state.mle, estimate=estimate)
    return Plot(Axis(-3, 4.5, say("seconds_saved")), upward, layers, about=about)


def widening(end: Settings) -> Iterator[Settings]:
    return (end.replace(strength=strength) for strength in np.geomspace(1, 0.02, 20).tolist())


def trial_facts(state: Settings) -> Values:
    mles = list(TRIALS.values())
    ridges, lassos = ([float(solve(mle, state.strength)) for mle in mles] for solve in (ridge, lasso))
    return {"mles": mles, "ridges": ridges, "lassos": lassos, "zeros": lassos.count(0)}


def six_ideas(state: Settings) -> BarList:
    facts, largest = trial_facts(state), max(TRIALS.values())
    series = [
        BarSeries("MLE", facts["mles"]),
        BarSeries(say("ridge"), facts["ridges"], ROLES["gaussian"], largest, name="shrunk"),
        BarSeries(say("lasso"), facts["lassos"], ROLES["laplace"], largest, name="shrunk"),
    ]
    return BarList([say(f"idea_{name}") for name in TRIALS], series, about=say("about_shrunk", **facts))


def lap_facts(_state: Settings) -> Values:
    times = {"lap": LAP, "quickest": LAP_TIME.low, "slowest": LAP_TIME.high, "cut": LAP / BRISK}
    times |= {"quick_span": times["cut"] - LAP_TIME.low, "span": LAP_TIME.high - LAP_TIME.low}
    speeds = {"slow": LAP / LAP_TIME.high, "fast": LAP / LAP_TIME.low, "speed": BRISK}
    return times | speeds | {"faster": chance_of_faster(LAP_TIME, LAP, BRISK)}


def prior_with_part(x: Array, density: Array, is_faster: Array, label: Words = "") -> list[Layer]:
    return [
        Area(x, density, faint=True, role=Role.PRIOR),
        Area(x[is_faster], density[is_faster], role=Role.ESTIMATE, label=label, name="faster"),
    ]


def time_and_speed(state: Settings) -> Panels:
    facts = lap_facts(state)
    time, speed = np.linspace(*LAP_TIME.support, 241), np.linspace(facts["slow"], facts["fast"], 241)
    by_time = prior_with_part(time, LAP_TIME.density(time), time <= facts["cut"], say("faster", speed=BRISK))
    by_speed = prior_with_part(speed, density_of_speed(LAP_TIME, LAP, speed), speed >= BRISK)
    times, speeds, about = Axis(40, 110, say("lap_time")), Axis(3, 9, say("speed")), say("about_speed", **facts)
    return Panels(
        [
            Plot(times, Axis(0, 0.04, say("over_time")), by_time, about=say("about_time", **facts)),
            Plot(speeds, Axis(0, 0.55, say("over_speed")), by_speed, about=about, name="speed"),
        ]
    )


TRIAL = View("", picture=densities, about="about_trial")
PRIOR = TRIAL.but(show="prior", about="about_prior")
PEAK = TRIAL.but(show=None, about="")
TERMS, LOSSES = View("", about="about_terms"), View("sum")
POINTED = {"prior": "laplace", "strength": 2}
IDEAS = View("", settings={"strength": 1}, picture=six_ideas, facts=trial_facts, about="about_trials")
LAPS = View("", picture=time_and_speed, facts=lap_facts, about="about_time")

STEPS = (
    Read("trial", TRIAL),
    Predict(
        "believe",
        PRIOR,
        Amount("estimate"),
        after=TRIAL.but(show="prior posterior", about="about_posterior"),
        mark="x",
    ),
    Read("peak", PEAK),
    Read("logs", LOSSES),
    Check(
        "strength",
        LOSSES,
        Amount("strength", {"unsquared": lambda v: v["strength"] ** 0.5, "variance": lambda v: 1 / v["strength"]}),
        after=LOSSES.at(strength=4),
    ),
    Check(
        "ridge",
        TERMS.at(strength=3),
        Amount("estimate", {"no_data": lambda v: v["mle"] / v["strength"], "no_half": lambda v: v["estimate"] / 2}),
        after=LOSSES.at(strength=3),
    ),
    Predict(
        "pointed",
        PRIOR.at(**POINTED).but(facts=lambda state: {"ridge": float(ridge(state.mle, state.strength))}),
        Amount("estimate", near=0.02),
        after=PEAK.at(**POINTED),
        mark="x",
    ),
    Read("corner", LOSSES.at(**POINTED)),
    Do(
        "release",
        LOSSES.at(**POINTED).but(controls="strength", readouts="just_map"),
        lambda v: v["estimate"] == 1,
        {"strength": "0.6"},
        after=View(settings=POINTED, controls="strength", readouts="just_map"),
    ),
    Check(
        "sparse",
        IDEAS,
        Amount(
            "zeros",
            {
                "signed": lambda v: sum(mle <= v["strength"] for mle in v["mles"]),
                "survivors": lambda v: len(TRIALS) - v["zeros"],
            },
            form="count",
        ),
        after=IDEAS.but(show=None, about=""),
    ),
    Read("flat", PEAK.at(strength=0).but(about="about_flat", motion=widening, pace=0.1)),
    Predict("neutral", LAPS, Amount("faster", form="percent", near=0.05), after=LAPS.but(show=None, about="")),
    Read("summary", View()),
)
