"""Trout of unknown ages: bells share out the fish, and the fish move the bells."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from probtui.lessons.mixtures.demo import POINTS, Settings, bells_plot, half_step, scene
from probtui.math.estimation.mixture_fit import Mixture, e_step, m_step
from probtui.math.numerics.arrays import floats
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot, figures_in
from probtui.model.layers import Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

CATCH = (4.0, 5.0, 5.5, 6.0, 6.5, 7.0, 8.0, 9.5, 11.0, 12.0, 13.0, 14.0, 15.5)
KNOWN = Mixture(np.log([0.75, 0.25]), floats([6, 12]), floats([2, 2]))
MIDWAY = 9
THREE_FISH, THEIR_SHARES = floats([4, 8, 12]), floats([1, 0.75, 0.25])


def in_centimetres(plot: Plot, state: Settings) -> Plot:
    across = Axis(2, 18 if max(state.points) < 18 else 26, say("length"))
    return replace(plot, x=across, edits=())


def both(state: Settings) -> Panels:
    first, second = figures_in(scene(state).picture)
    assert isinstance(first, Plot)
    if isinstance(second, Plot) and state.view == "shares":
        second = in_centimetres(second, state)
    elif isinstance(second, Plot) and state.iteration:  # The first leap would flatten all the later gains
        second = replace(second, x=replace(second.x, low=1), y=replace(second.y, low=-34.5, high=-32.5))
    bells = replace(first, layers=[layer for layer in first.layers if layer.name != "sum"])
    return Panels([in_centimetres(bells, state), second], weights=(3, 2))


def pond(state: Settings) -> Plot:
    first = both(state).parts[0]
    assert isinstance(first, Plot)
    return first


def untitled(state: Settings) -> Plot:
    return replace(pond(state), title="")


def one_bell(state: Settings) -> Plot:
    x = floats(state.points)
    return in_centimetres(bells_plot(x, m_step(np.zeros((x.size, 1)), x), None), state)


def known(state: Settings) -> Plot:
    plot = in_centimetres(bells_plot(floats([]), KNOWN, None), state)
    return replace(plot, layers=[*plot.layers, Rule(x=MIDWAY, role=Role.FOCUS, name="fish")])


def midway(_numbers: Values) -> float:
    return float(np.exp(e_step(KNOWN, [MIDWAY]))[0, 0])


def weighted_mean(_numbers: Values) -> float:
    return float(m_step(np.log(THEIR_SHARES)[:, None], THREE_FISH).means[0])


def in_turn(end: Settings) -> Iterator[Settings]:
    """Every E step and every M step, from the first guess."""
    state = end.replace(iteration=0, phase="m")
    while state != end:
        yield state
        state = half_step(state)


GUESS = View(
    "bells each",
    settings={"points": CATCH, "components": 2, "start": "crowded", "phase": "m"},
    picture=pond,
    about="about_bells",
)
RECIPE = GUESS.but(show="bells each sum", picture=known, about="about_known")
SHARED = GUESS.but(show=None, picture=both, about="").at(phase="e")
THREE = GUESS.at(points=POINTS, components=3)
GIANT = GUESS.at(points=(*CATCH, 24.0), components=3, start="spread", iteration=4)

STEPS = (
    Read("catch", GUESS.but(show="bells sum", picture=one_bell, about="about_one")),
    Read("recipe", RECIPE),
    Predict("midway", RECIPE.but(show="bells each fish"), Amount(midway, form="percent", near=0.05)),
    Check(
        "responsibility",
        View(""),
        Amount(
            lambda _: 0.6 * 0.05 / (0.6 * 0.05 + 0.4 * 0.3), {"height": lambda _: 0.03, "unweighted": lambda _: 1 / 7}
        ),
    ),
    Read("guess", GUESS),
    Read("e_step", SHARED),
    Check(
        "weighted",
        View(""),
        Amount(weighted_mean, {"by_n": lambda _: 13 / 3, "hard": lambda _: 6, "plain": lambda _: 8}),
    ),
    Read("m_step", GUESS.at(iteration=1).but(motion=lambda end: [end.replace(iteration=0, phase="e")], pace=1.2)),
    Read("alternate", SHARED.at(iteration=8, phase="m").but(motion=in_turn, pace=0.6)),
    Do(
        "climb",
        SHARED.but(controls="iteration", readouts="log_here").at(view="climb", phase="m", iteration=1),
        lambda v: v["log_likelihood"] > -32.75 and v["iteration"] <= 15,
        {"iteration": "10"},
    ),
    Predict(
        "stuck",
        THREE.at(iteration=40),
        Options("finds merges stays", "stays"),
        after=THREE.at(iteration=1000).but(motion=lambda _: ()),
    ),
    Do(
        "restart",
        THREE.at(iteration=40).but(controls="start", readouts="log_here"),
        lambda v: v["log_likelihood"] > -35,
        {"start": "spread"},
    ),
    Predict(
        "collapse",
        GIANT,
        Options("zero level unbounded", "unbounded"),
        after=GIANT.at(iteration=6).but(pace=0.8),
    ),
    Read("summary", GUESS.but(picture=untitled).at(iteration=20)),
)
