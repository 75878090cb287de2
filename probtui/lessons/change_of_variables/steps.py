"""Poppy seeds in dough: stretching it thins them, folding it piles them up, and none are lost."""

import math
from dataclasses import replace

from probtui.lessons.change_of_variables.demo import STRIP, Settings, after_plot, before_plot, graph_plot, scene
from probtui.math.distributions.transforms import BASE, Exp
from probtui.model.answers import Amount
from probtui.model.figures import BarList, BarSeries, Panels
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

START, SLOPES = 0.3, (2, 0.5, 5)


def both(state: Settings) -> Panels:
    return Panels([before_plot(state), after_plot(state)])


def with_graph(state: Settings) -> Panels:
    return Panels([graph_plot(state), after_plot(state)])


def same_ruler(state: Settings) -> Panels:
    """On equal axes, a stretch is seen at its true size."""
    after = after_plot(state)
    before = replace(before_plot(state), x=replace(after.x, label="x"), y=replace(after.y, label=say("before")))
    return Panels([before, after])


def strip_facts(state: Settings) -> Values:
    share = round(BASE.between(STRIP, 2 * STRIP), 2)
    return {"width": STRIP, "share": share, "height": share / STRIP, "wider": state.a * STRIP}


def uneven_facts(_state: Settings) -> Values:
    g = Exp()
    return {"squeezed": float(g(-1) - g(-1 - STRIP)), "pulled": float(g(1 + STRIP) - g(1)), "width": STRIP}


def heights(state: Settings) -> Values:
    x = math.log(state.y) if state.g == "exp" else math.sqrt(state.y)
    return {"x": x, "height": float(BASE.density(x)), "peak": float(BASE.density(0))}


def working(state: Settings) -> Values:
    """The division; or outside the tin, why there is none."""
    return {"working": next(one for one in scene(state).readouts if one.key in ("divided", "unreached"))}


def layers(_state: Settings) -> BarList:
    names = [say("layer", k=k + 1) for k in range(len(SLOPES))]
    return BarList(names, [BarSeries(say("slope_there"), SLOPES)], about=say("about_layers", slopes=SLOPES))


def layer_facts(_state: Settings) -> Values:
    return {"start": START, "each": SLOPES, "product": math.prod(SLOPES)}


BEFORE = View("before", picture=both, facts=heights, about="about_dough")
BOTH = BEFORE.but(show="before after", about="about_stretched")
MARKED = BOTH.but(show="before after strip point", about="about_marked")
ASKED = BEFORE.but(show="before strip point")
EVEN = BOTH.but(picture=same_ruler, about="about_even").at(g="linear", a=1, y=0)
TRIPLE = EVEN.but(show="before after strip", facts=strip_facts).at(a=3, y=2)
GRAPH = View("graph edges", picture=graph_plot, facts=uneven_facts, about="about_exp")
TIN = View(
    "graph after strip point",
    settings={"g": "sigmoid", "y": 0.9},
    controls="y",
    relabel={"y": {"low": 0, "high": 1, "step": 0.05}},
    readouts="working",
    about="about_tin",
    picture=with_graph,
    facts=working,
)
FLOW = BOTH.but(about="about_flow").at(g="flow")

STEPS = (
    Read("dough", BEFORE),
    Predict("double", EVEN.but(show="before", about="about_dough"), Amount("density"), after=EVEN.at(a=2)),
    Check(
        "strip",
        TRIPLE,
        Amount(lambda v: v["share"] / v["wider"], {"same": "height", "multiplied": lambda v: v["height"] * v["a"]}),
    ),
    Read("uneven", GRAPH),
    Predict(
        "peak",
        GRAPH,
        Amount("mode", near=0.2),
        after=BOTH.but(show="after", about="about_lognormal"),
        mark="x",
    ),
    Read("rule", MARKED.but(motion={"y": 0.2}, pace=0.12)),
    Check(
        "apply",
        ASKED,
        Amount("density", {"undivided": "height", "multiplied": lambda v: v["height"] * v["y"]}),
        after=MARKED,
    ),
    Read("jacobian", BOTH.but(show="after wrong", about="about_wrong")),
    Check(
        "flip",
        BEFORE.at(g="linear", a=-0.5, y=0),
        Amount("density", {"negative": lambda v: -v["density"], "multiplied": lambda v: v["peak"] * abs(v["a"])}),
        after=EVEN.at(a=-0.5),
    ),
    Check(
        "fold",
        ASKED.at(g="square", y=4),
        Amount("density", {"one_half": lambda v: v["density"] / 2, "undivided": "without_jacobian"}),
        after=MARKED.at(g="square", y=4),
    ),
    Do(
        "tin",
        TIN,
        lambda v: v["density"] > 1.59,
        {"y": "0.5"},
    ),
    Read("flow", FLOW.but(motion={"depth": 0}, pace=0.15)),
    Check(
        "layers",
        View(picture=layers, facts=layer_facts),
        Amount(
            lambda v: v["start"] / v["product"],
            {"added": lambda v: v["start"] / sum(v["each"]), "multiplied": lambda v: v["start"] * v["product"]},
        ),
    ),
    Read("summary", MARKED),
)
