"""Tess's coin and Ravi's exams: two stories leave the same pattern, yet not the same numbers."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from probtui.lessons.distribution.demo import FACES, Settings, draws, quoted, stories_plot
from probtui.math.distributions.random_variables import zero_or_one
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Bars, Layer, Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

ROLES = {"coin": Role.DATA, "exam": Role.CONTRAST}
IN_A_ROW, SIZE = 20, 100
FIRST_SEED, FRESH_SEED = 2, 16  # The words describe these samples, and the second must not be recognised


def written_out(state: Settings, stories: list[str]) -> Plot:
    layers: list[Layer] = []
    for place, story in enumerate(stories):
        digits = "".join(map(str, draws(state, story)))
        for row, start in enumerate(range(0, len(digits), IN_A_ROW)):
            line = " ".join(digits[first : first + 5] for first in range(start, start + IN_A_ROW, 5))
            layers.append(Note((place + 0.1) / len(stories), 0.5, line, "left", 2 - row, role=ROLES[story]))
    about = say("about_draws", n=state.n)
    return Plot(Axis(0, 1), Axis(0, 1), layers, framed=False, title=say("sample", n=state.n), about=about)


def coin(state: Settings) -> Plot:
    numbers = quoted(state)
    return replace(stories_plot(numbers, coin_alone=True), title=say("probability"), about=say("about_coin", **numbers))


def coin_sample(state: Settings) -> Panels:
    return Panels([written_out(state, ["coin"]), coin(state)], "across", (2, 3))


def both_samples(state: Settings) -> Plot:
    """In one colour, or it would tell which is which."""
    plot = written_out(state, ["exam", "coin"])
    layers = [replace(layer, role=Role.ESTIMATE) for layer in plot.layers]
    return replace(plot, layers=layers, title=say("two_samples"), about=say("about_two_samples", n=state.n))


def one_by_one(end: Settings) -> list[Settings]:
    return [end.replace(n=n) for n in (*range(1, 10), *range(10, end.n, 5))]


def pairs(state: Settings) -> Plot:
    """The box of all outcomes, cut by X across and by Y upward."""
    x, y = (np.cumsum([0, *zero_or_one(p)]) for p in (state.p_coin, state.p_exam))
    layers: list[Layer] = []
    for j in (1, 0):  # The upper pieces are filled from the floor, and the lower ones cover them
        for i in (0, 1):
            role, label = (Role.POSTERIOR, "X = Y") if i == j else (Role.PRIOR, "")
            layers.append(Area(x[i : i + 2], y[j + 1], faint=i != j, role=role, label=label))
            area = say("area", width=x[i + 1] - x[i], height=y[j + 1] - y[j])
            layers.append(Note(x[i : i + 2].mean(), y[j : j + 2].mean(), area, role=Role.PRIOR))
    across = Axis(0, 1, ticks={x[i : i + 2].mean(): f"X = {i}" for i in (0, 1)})
    upward = Axis(0, 1, ticks={y[j : j + 2].mean(): f"Y = {j}" for j in (0, 1)})
    return Plot(across, upward, layers, title=say("all_pairs"), about=say("about_pairs", p=state.p_coin, q=x[1]))


def loaded_faces(known: bool, chosen: tuple[int, ...] = ()) -> Callable[[Settings], Plot]:
    def picture(state: Settings) -> Plot:
        numbers = quoted(state)
        shares, inside = np.where(known | (FACES == 6), numbers["loaded"], np.nan), np.isin(FACES, chosen)
        layers: list[Layer] = [
            Bars(FACES, np.where(inside, np.nan, shares), role=Role.FOCUS),
            Bars(FACES, np.where(inside, shares, np.nan), role=Role.POSTERIOR, label="X ∈ A" if chosen else ""),
        ]
        for face, share in zip(FACES.tolist(), shares.tolist(), strict=True):
            text = "?" if np.isnan(share) else say("number", x=share)
            layers.append(Note(face, np.nan_to_num(share), text, rows_up=1, role=Role.FOCUS))
        across = Axis(0.5, 6.55, "x", ticks={face: str(face) for face in range(1, 7)})
        about = say("about_loaded" if known else "about_six", **numbers)
        return Plot(across, Axis(0, 0.6, ticks={0: "0", 0.5: "0.5"}), layers, title=say("loaded_die"), about=about)

    return picture


def more_facts(state: Settings) -> Values:
    numbers = quoted(state)
    return {**numbers, "q": 1 - state.p_coin, "even": numbers["loaded"][FACES % 2 == 0].sum()}


COIN = View(picture=coin, facts=more_facts)
DRAWN = COIN.but(picture=coin_sample, about="about_sample").at(n=SIZE, seed=FIRST_SEED)
BOTH = View("stories", facts=more_facts)
PAIRS = View(picture=pairs, facts=more_facts)
LOADED = PAIRS.but(picture=loaded_faces(known=True))

STEPS = (
    Read("coin", COIN),
    Read("draws", DRAWN.but(motion=one_by_one, pace=0.2)),
    Predict(
        "whose",
        DRAWN.but(picture=both_samples, about="").at(seed=FRESH_SEED),
        Options("now more never", "never"),
        after=BOTH.at(n=1000, seed=FRESH_SEED),
    ),
    Read("bernoulli", BOTH),
    Do("revise", BOTH.but(controls="p_exam", readouts="laws"), lambda v: v["p_exam"] == 0.8, {"p_exam": "0.8"}),
    Predict("agree", BOTH, Amount("agreement", form="percent", near=0.04), after=PAIRS),
    Check(
        "formula",
        PAIRS,
        Algebra("p", "p^2 + (1-p)^2", {"only_ones": "p^2", "differ": "2*p*(1-p)", "equal": "1"}),
    ),
    Check(
        "rest",
        LOADED.but(picture=loaded_faces(known=False)),
        Amount("other", {"fair": lambda v: 1 / 6, "by_six": lambda v: (1 - v["p_six"]) / 6}, form="chance"),
        after=LOADED,
    ),
    Check(
        "even",
        LOADED.but(picture=loaded_faces(known=True, chosen=(2, 4, 6))),
        Amount("even", {"counted": lambda v: 3 / 6, "odd": lambda v: 1 - v["even"]}, form="chance"),
    ),
    Read("dice", View("dice fair loaded", facts=more_facts, about="about_two_dice", motion={"p_six": 1 / 6}, pace=0.2)),
    Check("twin", COIN, Options("flipped tickets signed", "tickets")),
    Read("summary", View("stories dice fair loaded", facts=more_facts, about="about_all")),
)
