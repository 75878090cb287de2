"""Three noisy readings of one position: score each candidate by the product of their densities."""

from functools import partial

import numpy as np

from probtui.lessons.likelihood.demo import POINTS, Settings
from probtui.math.distributions.real_line import Normal
from probtui.math.estimation.likelihood import gaussian_log_likelihood
from probtui.math.moments.summaries import sample_mean
from probtui.math.numerics.arrays import floats
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Line, Marks, Note, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

STREET = Axis(POINTS.low, POINTS.high, "x")
FURTHER = Axis(0, 14, "x", ticks={0: "0", 5: "5", 10: "10"})  # No tick at the answer


def heights(state: Settings) -> Values:
    bell = Normal(state.mu, state.sigma)
    return {"heights": bell.density(state.points), "logs": bell.log_density(state.points), "n": len(state.points)}


def street(state: Settings, across: Axis = STREET) -> Plot:
    """The readings alone, before any candidate gives the plot a height."""
    layers = [
        Rule(x=sample_mean(state.points), role=Role.ESTIMATE, label=say("their_mean"), name="mean"),
        Marks(state.points, 0, "fulcrum"),
        *(Note(x, 0, f"{x:g}", rows_up=1) for x in state.points),
    ]
    upward = Axis(0, 1, say("street"), ticks={})
    return Plot(across, upward, layers, about=say("about_readings", points=state.points))


def with_its_log(state: Settings) -> Panels:
    along, points = Axis(-1, 3, "μ"), floats(state.points)
    logs, here = (floats(gaussian_log_likelihood(points, mu, state.sigma)) for mu in (along.grid(), state.mu))
    about = say("about_logs", mle=sample_mean(points))
    curves = (
        (Axis(0, 0.03, "L(μ)"), np.exp(logs), np.exp(here), Role.ESTIMATE),
        (Axis(-10, -3, "log L(μ)"), logs, here, Role.POSTERIOR),
    )
    return Panels(
        [
            Plot(along, upward, [Line(along.grid(), y, role=role), Marks(state.mu, mark, role=Role.FOCUS)], about=about)
            for upward, y, mark, role in curves
        ]
    )


READINGS = View("", picture=street, about="about_readings")
OTHERS = READINGS.at(points=(3, 4, 11), mu=6).but(picture=partial(street, across=FURTHER))
HEIGHTS = View("candidate readings bell heights", facts=heights, about="about_heights")
BEST = HEIGHTS.at(mu=1).but(show="candidate readings bell heights likelihood peak your_mu", about="about_curve")
LOGS = View(picture=with_its_log, facts=heights, about="about_logs")
PRODUCT = "rounded_product just_result"  # In plain decimals, wherever μ is

STEPS = (
    Read("readings", READINGS),
    Read("candidate", HEIGHTS.but(lit="heights")),
    Check("product", HEIGHTS, Amount("likelihood", {"added": lambda v: v["heights"].sum()})),
    Read("name", HEIGHTS.at(mu=-1).but(motion={"mu": 0}, readouts=PRODUCT)),
    Do(
        "climb",
        HEIGHTS.at(mu=-1).but(controls="mu", readouts=PRODUCT),
        lambda v: abs(v["mu"] - v["mle"]) < 0.05,
        {"mu": "1"},
        after=BEST.but(controls="mu", readouts=PRODUCT),
    ),
    Predict("area", BEST, Amount("area", near=0.05), after=BEST.but(show=None, about="", lit="area")),
    Check(
        "logs",
        LOGS,
        Amount("log_likelihood", {"multiplied": lambda v: v["logs"].prod(), "sign": lambda v: -v["log_likelihood"]}),
    ),
    Read("squares", LOGS.at(mu=1)),
    Check("best", OTHERS, Amount("mle", {"middle": lambda v: v["points"][1]}), after=OTHERS.but(show="mean")),
    Predict(
        "more_data",
        BEST,
        Options("higher same lower", "lower"),
        after=BEST.at(points=POINTS.default * 4).but(
            show="candidate readings bell heights likelihood your_mu", about="about_sharper"
        ),
    ),
    Read("summary", BEST),
)
