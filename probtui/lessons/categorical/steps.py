"""A phone names a bird by its song: scores become probabilities, and a wrong one is charged."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from probtui.lessons.categorical.demo import Settings, simplex_plot
from probtui.math.information.softmax import exponentials, softmax, softmax_loss
from probtui.math.information.underflow import logs
from probtui.math.numerics.arrays import floats
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Line, Marks, Note, Role, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

BIRDS = [say(name) for name in ("sparrow", "magpie", "crow")]
SONG, RAISED = (2.0, 0.0, -0.5), (5.0, 3.0, 2.5)  # The first's exponentials add up to 9.00
CROW = 3


def logits_for(*probabilities: float) -> tuple[float, ...]:
    return tuple(logs(probabilities).tolist())


def song_facts(state: Settings) -> Values:
    weights, _ = exponentials(state.logits, state.temperature)
    return {
        "weights": weights,
        "total": weights.sum(),
        "highest": weights.max(),
        "lowest": weights.min(),
        "crow": softmax(state.logits, state.temperature)[CROW - 1],
        "divided": floats(state.logits) / sum(state.logits),
        "leader": softmax(state.logits, state.temperature)[0],
        "raised": RAISED,
        "factor": math.exp(RAISED[0] - SONG[0]),
        "e": math.e,
    }


def birds(state: Settings, asking: bool = False) -> Panels:
    numbers, asked = song_facts(state), range(3) if asking else ()
    probabilities = softmax(state.logits, state.temperature)
    series = [
        BarSeries(say("logit"), state.logits, Role.DATA, full_scale=2, name="logit"),
        BarSeries(say("divided"), numbers["divided"], Role.CONTRAST, name="divided", asked=asked),
        BarSeries("z / T", floats(state.logits) / state.temperature, Role.DATA, full_scale=2, name="scaled"),
        BarSeries("exp(z)", numbers["weights"], Role.POSTERIOR, name="exp"),
        BarSeries(say("probability"), probabilities, Role.ESTIMATE, full_scale=1, name="p", asked=asked),
    ]
    about = say("about_softmax", logits=state.logits, probabilities=probabilities)
    bars = BarList(BIRDS, series, heading=say("bird"), about=about)
    return Panels([bars, simplex_plot(state.logits, state.temperature, BIRDS)], "auto", (4, 3), weights_down=(1, 2))


def exp_plot(state: Settings) -> Plot:
    across, numbers = Axis(-2, 2.5, say("logit")), song_facts(state)
    z, heights = floats(state.logits), numbers["weights"]
    layers = [
        Line(across.grid(), np.exp(across.grid()), role=Role.POSTERIOR),
        Segments(z, 0, z, heights),
        Marks(z, heights),
        *(
            Note(x, y, say("corner", k=name, p=y), "right", rows_up=1)
            for name, x, y in zip(BIRDS, z, heights, strict=True)
        ),
    ]
    return Plot(across, Axis(0, 9, "exp(z)"), layers, about=say("about_exp", logits=z, **numbers))


def loss_plot(state: Settings, label: str = "loss_point") -> Plot:
    p, loss = softmax(state.logits)[CROW - 1], softmax_loss(state.logits, CROW - 1)
    x = np.geomspace(1e-4, 1, 241)
    layers = [
        Line(x, -logs(x), role=Role.CONTRAST),
        Marks(p, loss, role=Role.FOCUS, label=say(label, p=p, loss=loss)),
    ]
    return Plot(Axis(0, 1, "p"), Axis(0, 8, say("loss_axis")), layers, about=say("about_loss", p=p, loss=loss))


def heating(end: Settings) -> Iterator[Settings]:
    return (end.replace(temperature=float(t)) for t in np.geomspace(1, 100, 24))


def crow_gets(p: float) -> tuple[float, ...]:
    return logits_for((1 - p) / 2, (1 - p) / 2, p)


LIST = View("p", settings={"logits": logits_for(0.6, 0.3, 0.1)}, picture=birds, facts=song_facts, about="about_birds")
DIVIDED = LIST.at(logits=SONG).but(show="logit divided", about="about_divided")
SOFTMAX = DIVIDED.but(show="logit exp p", about="about_softmax")
HEATED = SOFTMAX.but(show="scaled p simplex path")
EXP = View(settings={"logits": SONG}, picture=exp_plot, facts=song_facts)
LOSS = View(settings={"logits": SONG, "target": CROW}, picture=loss_plot)

STEPS = (
    Read("birds", LIST),
    Read("triangle", LIST.but(show="p simplex", about="about_triangle", motion={"logits": (-3, -1, 1)}, pace=0.12)),
    Check(
        "divide",
        DIVIDED.but(picture=partial(birds, asking=True), about="about_logits"),
        Amount(
            lambda v: v["divided"][2],
            {"no_sign": lambda v: -v["divided"][2], "sizes": lambda v: v["logits"][2] / np.abs(v["logits"]).sum()},
        ),
        after=DIVIDED,
    ),
    Read("exp", EXP),
    Check(
        "share",
        SOFTMAX.but(picture=partial(birds, asking=True), about="about_weights"),
        Amount(lambda v: v["probabilities"][1], {"impossible": lambda v: 0, "undivided": lambda v: v["weights"][1]}),
        after=SOFTMAX,
    ),
    Predict("shift", SOFTMAX, Options("rises same falls", "same"), after=SOFTMAX.at(logits=RAISED).but(pace=0.1)),
    Do(
        "temperature",
        HEATED.but(controls="temperature", readouts="leader"),
        lambda v: abs(v["leader"] - 0.5) < 0.005,
        {"temperature": "3.2"},
    ),
    Predict(
        "hot",
        HEATED,
        Amount(lambda v: 1 / len(v["logits"]), form="chance", near=0.02),
        after=HEATED.at(temperature=2000).but(motion=heating, pace=0.1),
    ),
    Read("log", EXP),
    Read("loss", LOSS.but(picture=partial(loss_plot, label="crow_point"), facts=song_facts)),
    Check(
        "sure",
        LOSS.at(logits=crow_gets(0.1)),
        Amount(
            "cross_entropy",
            {
                "hundredfold": lambda v: 100 * v["was_cross_entropy"],
                "two": lambda v: 2 * v["was_cross_entropy"],
                "sign": lambda v: -v["cross_entropy"],
            },
        ),
        after=LOSS.at(logits=crow_gets(0.001)),
    ),
    Read("summary", HEATED),
)
