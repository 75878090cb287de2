"""Ada and Leo's games night: a rule turns outcomes into points, and probability follows the arrows backwards."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

import numpy as np

from probtui.lessons.counting.listing import listing_plot
from probtui.lessons.random_variable.demo import HEIGHT, Settings, as_area
from probtui.math.distributions.random_variables import distribution_of
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Bars, Layer, Line, Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

FACES = range(1, 7)
ROLLS = list(product(FACES, repeat=2))
TOTALS, SHARES = distribution_of([first + second for first, second in ROLLS])
ADA, LEO, LARGER = 11, 12, 3
CORNERS = list(product((-1, 1), repeat=2))
PIPS = {5: [*CORNERS, (0, 0)], 6: [*CORNERS, (-1, 0), (1, 0)]}


def rolls(marked: Callable[[int, int], bool] = lambda first, second: False) -> Callable[[Settings], Plot]:
    def picture(_state: Settings) -> Plot:
        rows = [[f"{first},{second}" for second in FACES] for first in FACES]
        chosen = [f"{first},{second}" for first, second in ROLLS if marked(first, second)]
        about = say("about_marked", rolls=[f"({roll})" for roll in chosen]) if chosen else say("about_rolls")
        return listing_plot(rows, say("rolls"), about, chosen)

    return picture


def die_face(pips: int, x: float, role: Role) -> list[Layer]:
    """The pips are placed by text rows, which keeps them even."""
    outline = Line(x + 2 * np.array([-1, 1, 1, -1, -1]), 2.2 * np.array([-1, -1, 1, 1, -1]), role=role)
    return [outline, *(Note(x + across, 0, "•", rows_up=2 * upward, role=role) for across, upward in PIPS[pips])]


def bets(_state: Settings) -> Plot:
    """One way to each total, so that the two bets look alike."""
    layers: list[Layer] = []
    for name, total, x, role in (("ada", ADA, -6, Role.DATA), ("leo", LEO, 6, Role.CONTRAST)):
        layers += [*die_face(total - 6, x - 2.5, role), *die_face(6, x + 2.5, role)]
        layers.append(Note(x, 3, say(name, total=total), role=role))
    about = say("about_bets")
    return Plot(Axis(-12, 12), Axis(-4.2, 4.2), layers, equal=True, framed=False, title=say("bets"), about=about)


def totals(_state: Settings) -> Plot:
    fractions = [f"{round(share * len(ROLLS))}/{len(ROLLS)}" for share in SHARES]
    layers = [Bars(TOTALS, SHARES), *(Note(*place, rows_up=1) for place in zip(TOTALS, SHARES, fractions, strict=True))]
    across = Axis(1.5, 12.55, ticks={total: say("number", x=total) for total in TOTALS})
    about = say("about_totals", values=TOTALS, shares=fractions)
    return Plot(across, Axis(0, 0.2), layers, title=say("totals"), about=about)


def dice_facts(_state: Settings) -> Values:
    larger = [roll for roll in ROLLS if max(roll) == LARGER]
    return {"rolls": len(ROLLS), "ways": len(larger), "p_larger": len(larger) / len(ROLLS), "larger": LARGER}


def heights(state: Settings) -> Plot:
    """Without the numbers on its upright axis, which a later lesson explains."""
    _, plot, _ = as_area(state)
    return replace(plot, x=replace(plot.x, label="cm"), y=Axis(0, plot.y.high, ticks={}), title=say("heights"))


def closing_in(end: Settings) -> list[Settings]:
    return [end.replace(a=end.a - reach, b=end.b + reach) for reach in range(10, 0, -1)]


CARDS = View("arrows", settings={"example": "label", "a": 0, "b": 2}, title="cards", about="about_cards")
DOGS = CARDS.but(title="").at(a=1, b=1)
CATS = DOGS.but(show="arrows chances", about="about_points").at(a=0, b=0)
ROLLED = View(picture=rolls(), facts=dice_facts)
DIE = View("arrows chances ends", settings={"a": 2, "b": 3})
HEIGHTS = View(settings={"example": "height"}, picture=heights)

STEPS = (
    Read("cards", CARDS),
    Predict("random", CARDS.but(title=""), Options("rule card both", "card"), after=DOGS),
    Check(
        "backwards",
        CARDS.but(title=""),
        Amount("probability", {"values": lambda v: 1 / 3, "one_card": lambda v: 1 / 6}, form="chance"),
        after=CATS,
    ),
    Read("notation", CATS),
    Predict(
        "totals",
        ROLLED.but(picture=bets),
        Options("ada leo same", "ada"),
        after=ROLLED.but(picture=rolls(lambda first, second: first + second >= ADA)),
    ),
    Read("discrete", ROLLED.but(picture=totals)),
    Check(
        "larger",
        ROLLED,
        Amount(
            "p_larger",
            {"values": lambda v: 1 / 6, "unordered": lambda v: 3 / 36, "any": lambda v: 11 / 36},
            form="chance",
        ),
        after=ROLLED.but(picture=rolls(lambda first, second: max(first, second) == LARGER)),
    ),
    Do(
        "range",
        DIE.but(controls="b", readouts="range_here"),
        lambda v: abs(v["probability"] - 4 / 6) < 1e-9,
        {"b": "5"},
    ),
    Read("height", HEIGHTS),
    Predict(
        "exactly",
        HEIGHTS,
        Amount("probability", form="percent", near=0.001),
        after=HEIGHTS.at(a=HEIGHT.mu, b=HEIGHT.mu).but(motion=closing_in, pace=0.15),
    ),
    Check("kind", View(""), Options("halves time tosses", "time")),
    Read("summary", CATS),
)
