"""Listening for a whale: a posterior is replaced by the nearest bell, without ever being computed."""

from dataclasses import replace

import numpy as np

from probtui.lessons.elbo.demo import Settings, best_fits, curves_plot
from probtui.model.answers import Amount, Options
from probtui.model.figures import BarList, BarSeries, Plot, Sheet
from probtui.model.layers import Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

JOINT, HALF = np.array([0.02, 0.18]), 0.5


def sea(state: Settings) -> Plot:
    plot = curves_plot(state, "prior posterior q reading")
    return replace(plot, x=replace(plot.x, label=say("position")))


def two_places(_: Settings) -> BarList:
    series = [
        BarSeries("p(x, z)", JOINT, Role.POSTERIOR, HALF),
        BarSeries("q(z)", [HALF, HALF], Role.FOCUS, HALF),
        BarSeries("w = p(x, z)/q(z)", JOINT / HALF, Role.DATA, HALF),
    ]
    return BarList([say("west"), say("east")], series, "z", about=say("about_places", joint=JOINT, ratios=JOINT / HALF))


def place_facts(_: Settings) -> Values:
    return {"joint": JOINT, "ratios": JOINT / HALF}


def dictionary(_: Settings) -> Sheet:
    parts = {"x": "image", "z": "code", "q_φ(z|x)": "encoder", "p_θ(x|z)": "decoder"}
    rows = [(symbol, say(f"whale_{part}"), say(part)) for symbol, part in parts.items()]
    return Sheet(["", say("at_sea"), say("in_vae")], rows, about=say("about_dictionary"))


def at_best(view: View, direction: int) -> View:
    best = best_fits("two-humped", 0)[direction]
    return view.at(mu=round(best.mu, 2) + 0.0, sigma=round(best.sigma, 2))


SEA = View("curves prior posterior reading", picture=sea, about="about_sea")
CHORD = View(settings={"view": "jensen"})
BAR = View(readouts="bound gap")
ISLAND = View("curves posterior", settings={"target": "two-humped", "x": 0}, picture=sea, about="about_island")
FITTED = ISLAND.but(show="curves posterior q", about="about_fitted", readouts="gap")
SPLIT = View(settings={"view": "vae", "mu": 1, "sigma": 0.8})
PENALTY = View("curves prior q", settings={"mu": 3}, picture=sea, about="about_penalty")

STEPS = (
    Read("whale", SEA),
    Read("stand_in", SEA.but(show="curves posterior q", lit="q", about="about_fitted")),
    Check(
        "ratio",
        View(picture=two_places, facts=place_facts),
        Amount(lambda v: v["ratios"].mean(), {"sum": lambda v: v["ratios"].sum(), "joint": lambda v: JOINT.mean()}),
    ),
    Predict(
        "jensen",
        CHORD.but(show="jensen", about="about_log"),
        Options("lower same higher", "lower"),
        after=CHORD,
    ),
    Read("bound", CHORD),
    Predict(
        "ceiling",
        View("curves posterior q reading bar", about="about_low"),
        Options("rises stays falls", "stays"),
        after=View("curves posterior q reading bar ceiling", settings={"mu": 0.3}, about="about_raised"),
    ),
    Read("gap", View(settings={"mu": -0.5}, lit="gap")),
    Do("climb", BAR.but(controls="mu sigma"), lambda v: v["kl"] < 0.005, {"mu": "1", "sigma": "0.7"}),
    Predict("island", ISLAND, Options("both between one", "one"), after=at_best(FITTED, 0)),
    Predict(
        "forward",
        at_best(FITTED, 0).but(readouts=""),
        Options("stays covers narrows", "covers"),
        after=at_best(FITTED, 1).but(readouts="forward"),
    ),
    Read("split", SPLIT),
    Check(
        "penalty",
        PENALTY,
        Amount("kl_to_prior", {"unhalved": lambda v: v["mu"] ** 2, "no_one": lambda v: v["kl_to_prior"] + 0.5}),
    ),
    Read("vae", View(picture=dictionary)),
    Read("summary", View(settings={"mu": -0.2, "sigma": 0.7}, motion={"mu": -1.0})),
)
