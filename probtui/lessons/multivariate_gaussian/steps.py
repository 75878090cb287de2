"""Two quizzes: what the first mark says of the second, and which pair of marks is the odd one."""

import math
from dataclasses import replace

import numpy as np

from probtui.lessons.multivariate_gaussian.demo import Settings, joint_plot, slice_plot
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Line, Marks, Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

AMY, BEN = (3, 3), (2, -2)


def quizzes(state: Settings) -> Plot:
    plot = joint_plot(state)
    ends = [plot.x.low, plot.x.high]
    same_marks = Line(ends, ends, dashed=True, role=Role.CONTRAST, label="y = x", name="diagonal")
    across, upward = replace(plot.x, label=say("first_quiz")), replace(plot.y, label=say("second_quiz"))
    return replace(plot, x=across, y=upward, layers=[same_marks, *plot.layers])


def sliced(state: Settings) -> Panels:
    return Panels([joint_plot(state), slice_plot(state)])


def slice_facts(state: Settings) -> Values:
    return {"explained": state.rho**2 * state.sigma_y**2, "z": state.x / state.sigma_x}


def pupils(state: Settings) -> Plot:
    gaussian = state.gaussian
    layers = [Marks(0, 0, "cross", role=Role.PRIOR), Line(*gaussian.ellipse(1), role=Role.TRUTH, name="one")]
    for name, place, role in (("amy", AMY, Role.DATA), ("ben", BEN, Role.CONTRAST)):
        layers += [
            Line(*gaussian.ellipse(gaussian.mahalanobis(*place) or 0), role=role, name="rings"),
            Marks(*place, role=role),
            Note(place[0] + 0.7, place[1], say(name), "left", role=role),
        ]
    return Plot(Axis(-7, 7, "x"), Axis(-5, 5, "y"), layers, equal=True, about=say("about_rings"))


def pupil_facts(state: Settings) -> Values:
    gaussian, (x, y) = state.gaussian, BEN
    amy, ben = (gaussian.mahalanobis(*place) or 0 for place in (AMY, BEN))
    solved = np.linalg.solve(gaussian.entries, BEN)
    return {
        "amy": amy,
        "amy_ruler": math.hypot(*AMY),
        "ratio": math.exp((ben**2 - amy**2) / 2),
        "first": x / state.sigma_x,
        "within": (y - gaussian.conditional_mean(x)) / math.sqrt(gaussian.conditional_variance()),
        "cov": gaussian.covariance,
        "solved": solved,
        "solved_x": solved[0],
        "solved_y": solved[1],
        "squared": ben**2,
        "root": math.sqrt(gaussian.determinant),
    }


CLOUD = View("joint cloud", settings={"x": 3}, picture=quizzes, facts=slice_facts, about="about_cloud")
CUT = CLOUD.but(show="joint cloud cut")
MEANS = CLOUD.but(show="joint cloud cut means", about="about_means")
SLICED = View("joint slice cut means spread", settings={"x": 3}, picture=sliced, facts=slice_facts, about="about_both")
UNEQUAL = CUT.at(sigma_y=1, x=-3)
PUPILS = View("one", settings={"x": BEN[0]}, picture=pupils, facts=pupil_facts, about="about_pupils")
RINGS = PUPILS.but(show="rings", about="about_rings")

STEPS = (
    Read("quizzes", CLOUD),
    Predict(
        "second",
        CUT,
        Amount("conditional_mean", near=0.4),
        after=MEANS.but(show="joint cut means diagonal"),
        mark="y",
    ),
    Read("recipe", MEANS.but(show="joint cloud means")),
    Check(
        "noise",
        MEANS.but(show="joint cloud means"),
        Amount(
            "conditional_variance",
            {"unsquared": lambda v: v["marginal_variance"] * (1 - v["rho"]), "explained": "explained"},
        ),
    ),
    Read("slice", SLICED),
    Predict("width", SLICED, Options("wider same narrower", "same"), after=SLICED.at(x=0)),
    Read("formulas", SLICED.but(motion={"x": -4}, pace=0.1)),
    Check(
        "unequal",
        UNEQUAL,
        Amount(
            "conditional_mean",
            {"unscaled": lambda v: v["rho"] * v["x"], "unshrunk": lambda v: v["z"] * v["sigma_y"]},
        ),
        after=UNEQUAL.but(show=MEANS.show, about=MEANS.about),
    ),
    Do(
        "narrow",
        SLICED.but(controls="rho", readouts="slice_sd").at(x=2),
        lambda v: 0.8 < v["conditional_sd"] < 1.1,
        {"rho": "0.85"},
    ),
    Predict("odd", PUPILS, Options("amy ben equal", "ben"), after=RINGS),
    Check(
        "distance",
        RINGS,
        Amount("mahalanobis", {"squared": "squared", "added": lambda v: v["first"] - v["within"]}),
    ),
    Read("density", RINGS),
    Read("matrix", RINGS),
    Read("summary", SLICED),
)
