"""Hire bikes roll downhill: the flows balance long before the hill is empty, wherever the bikes start."""

import math
from collections.abc import Callable

from probtui.lessons.markov_chains.demo import (
    EXAMPLES,
    ROLES,
    Settings,
    chain_plot,
    distribution_at,
    history_plot,
    matrix_grid,
    scene,
)
from probtui.lessons.markov_chains.transitions import Moves
from probtui.math.tables.markov import stationary
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.figures import Figure, Panels, Plot
from probtui.model.graphs import PAIR, Arrow, Node, brief, graph_plot
from probtui.model.lesson import Values
from probtui.model.phrase import Words, say
from probtui.model.step import Check, Do, Predict, Read, View

BIKES = Moves(((7, 3), (1, 9)))
ISLANDS = Moves(((7, 3, 0), (1, 9, 0), (0, 0, 10)))
TARGET = 0.4
PLACES = ("hill", "port", "park")


def places(state: Settings) -> list[Words]:
    return [say(place) for place in PLACES[: state.transitions.shape[0]]]


def town(state: Settings) -> Plot:
    return chain_plot(state, places(state))


def with_history(left: Callable[..., Figure], levels: bool = False) -> Callable[[Settings], Figure | Panels]:
    def picture(state: Settings) -> Figure | Panels:
        if state.transitions.shape[0] > len(ROLES):  # The learner has typed a larger town
            return scene(state).picture
        history = history_plot(state, places(state), stationary(state.transitions.joint) if levels else None)
        return Panels([left(state, places(state)), history], weights=(8, 7))

    return picture


def with_matrix(state: Settings) -> Panels:
    return Panels([town(state), matrix_grid(state, places(state))])


def unknown_return(state: Settings) -> Plot:
    down = state.transitions.joint[0, 1]
    nodes = [Node(say("node", name=say(PLACES[at]), p=share), PAIR[at]) for at, share in enumerate(("h", "1 − h"))]
    return graph_plot(nodes, [Arrow(0, 1, brief(down)), Arrow(1, 0, "b")], about=say("about_unknown", down=down))


def bike_facts(state: Settings) -> Values:
    matrix, settled = state.transitions.joint, stationary(state.transitions.joint)
    (stay, down), (up, remain) = matrix[:2, :2]
    known = {"stay": stay, "down": down, "up": up, "remain": remain, "kept": stay - up, "target": TARGET}
    known |= {"hill_second": distribution_at(state, 2)[0]}
    if settled is None:
        return {**known, "hill": None}
    gaps = [settled[0] - distribution_at(state, day)[0] for day in range(3)]
    return {**known, "gaps": gaps, "hill": settled[0], "port": settled[1], "flow": settled[0] * down}


def is_rebalanced(v: Values) -> bool:
    keeps_the_port = v["transitions"].shape == BIKES.shape and math.isclose(v["up"], BIKES.joint[1, 0])
    return keeps_the_port and math.isclose(v["hill"], TARGET)


TOWN = View(settings={"transitions": BIKES, "steps": 0}, picture=town, facts=bike_facts)
DAYS = TOWN.but(picture=with_history(chain_plot))
SETTLED = DAYS.at(steps=20).but(picture=with_history(chain_plot, levels=True))
RING = DAYS.at(transitions=EXAMPLES["cycle"])

STEPS = (
    Read("bikes", TOWN),
    Check(
        "two_days",
        TOWN.at(steps=1),
        Amount(
            "hill_second",
            {"stayed": lambda v: v["stay"] ** 2, "returned": lambda v: v["stay"] ** 2 + v["up"]},
            form="chance",
        ),
        after=TOWN.at(steps=2),
    ),
    Read("memory", TOWN.at(steps=2)),
    Read("matrix", TOWN.at(steps=2).but(picture=with_matrix)),
    Predict(
        "long_run", DAYS.at(steps=2), Amount("hill", form="chance", near=0.04), after=DAYS.at(steps=20).but(pace=0.15)
    ),
    Check(
        "flows",
        DAYS.at(steps=20),
        Amount("flow", {"arrow": "up", "stayers": lambda v: v["port"] * v["remain"]}, form="chance"),
    ),
    Read("stationary", SETTLED),
    Check(
        "solve", TOWN.but(picture=unknown_return), Algebra("b", "b/(0.3+b)", {"port": "0.3/(0.3+b)", "ratio": "b/0.3"})
    ),
    Do(
        "rebalance",
        SETTLED.but(picture=with_history(matrix_grid, levels=True), controls="transitions", readouts="hill_share"),
        is_rebalanced,
        {"transitions": "17,3;1,9"},
    ),
    Predict("forget", DAYS.at(start=2), Options("less same more", "same"), after=SETTLED.at(start=2).but(pace=0.15)),
    Predict("ring", RING, Options("even never", "never"), after=RING.at(steps=13).but(pace=0.35)),
    Read("islands", DAYS.at(transitions=ISLANDS, steps=20).but(motion={"steps": 0}, pace=0.1)),
    Read("summary", SETTLED.at(transitions=EXAMPLES["mixing"]).but(motion={"steps": 0}, pace=0.15)),
)
