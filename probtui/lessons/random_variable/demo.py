"""A random variable is a function: an arrow from each outcome to a number."""

import numpy as np

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.random_variables import distribution_of, lands_between
from probtui.math.distributions.real_line import Normal
from probtui.math.numerics.arrays import floats
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, Words, say
from probtui.model.state import State

HEIGHT = Normal(170, 10)
PHOTOS = (("cat", 1, 0), ("cat", 2, 0), ("cat", 3, 0), ("dog", 1, 1), ("dog", 2, 1), ("bird", 1, 2))
PEOPLE = (152.6, 161.2, 168.9, 171.5, 176.3, 187.4)
# Each outcome with its number. The people are only a few of the outcomes behind HEIGHT.
ARROWS: dict[str, list[tuple[Words, float]]] = {
    "die": [("•" * pips, pips) for pips in range(1, 7)],
    "coin": [(say("tails"), -1), (say("heads"), 1)],
    "label": [(say(animal, index=index), label) for animal, index, label in PHOTOS],
    "height": [(say("person", letter=letter), height) for letter, height in zip("ABCDEF", PEOPLE, strict=True)],
}
# A little lopsided, so that no value falls on the edge between two columns.
ACROSS = {"die": (0, 7.1), "coin": (-2, 2.05), "label": (-1, 3.05), "height": (135, 205)}
INTERVALS = {"die": (2, 4), "coin": (0, 1.5), "label": (0.5, 2.5), "height": (160, 180)}

# One slider serves every example, so it skips from the die's numbers to the heights.
STOPS = (*(half / 2 for half in range(-4, 15)), *range(135, 206, 5))
LOW, HIGH = STOPS[0], STOPS[-1]


class Settings(State):
    example = Choice("die", tuple(ARROWS), sets={name: {"a": a, "b": b} for name, (a, b) in INTERVALS.items()})
    a = Number(2, LOW, HIGH, STOPS, symbol="a", limits=(-1e12, 1e12))
    b = Number(4, LOW, HIGH, STOPS, symbol="b", limits=(-1e12, 1e12))


def arrows_plot(state: Settings) -> Plot:
    names, numbers = zip(*ARROWS[state.example], strict=True)
    inside = lands_between(numbers, state.a, state.b)
    starts = 1 - (np.arange(len(names)) + 0.5) / len(names)
    # Each number stands level with the middle of the outcomes that share it.
    ends = floats([starts[np.equal(numbers, number)].mean() for number in numbers])
    layers: list[Layer] = []
    for chosen, role in ((~inside, Role.PRIOR), (inside, Role.FOCUS)):
        layers += [
            Segments(0.34, starts[chosen], 0.72, ends[chosen], role=role),
            Marks(0.76, ends[chosen], "right", role=role),
        ]
        for index in np.flatnonzero(chosen):
            layers += [
                Note(0.28, starts[index], names[index], "right", role=role),
                Note(0.83, ends[index], say("number", x=numbers[index]), "left", role=role),
            ]
    pairs = [say("arrow", outcome=name, x=number) for name, number in ARROWS[state.example]]
    about = say("about_arrows", pairs=pairs, count=int(inside.sum()), a=state.a, b=state.b)
    return Plot(Axis(0, 1), Axis(0, 1), layers, framed=False, title=say("mapping"), about=about, name="arrows")


def with_ends(state: Settings, across: Axis, upward: Axis, layers: list[Layer], about: Phrase) -> Plot:
    ends = {"a = b": state.a} if state.a == state.b else {"a": state.a, "b": state.b}
    rules = [Rule(x=place, role=Role.FOCUS, name="ends") for place in ends.values()]
    names = [Note(place, upward.high, name, role=Role.FOCUS, name="ends") for name, place in ends.items()]
    return Plot(across, upward, [*layers, *rules, *names], about=about, edits=("b",), name="chances")


def event_label(state: Settings) -> Phrase:
    return say("equals", x=state.a) if state.a == state.b else say("between", a=state.a, b=state.b)


def as_area(state: Settings) -> tuple[float, Plot, Phrase]:
    """The probability from a to b, its picture and its working."""
    a, b, across = state.a, state.b, Axis(*ACROSS["height"], "x")
    probability, curve = HEIGHT.between(a, b), across.grid()
    layers: list[Layer] = [Line(curve, HEIGHT.density(curve), role=Role.TRUTH)]
    if (start := max(a, across.low)) < (end := min(b, across.high)):
        stretch = np.linspace(start, end, 81)
        layers.append(Area(stretch, HEIGHT.density(stretch), role=Role.FOCUS, label=event_label(state)))
    about = say("about_area", mean=HEIGHT.mu, a=a, b=b, probability=probability)
    plot = with_ends(state, across, Axis(0, 0.05, say("density")), layers, about)
    return probability, plot, say("area", probability=probability)


def as_bars(state: Settings) -> tuple[float, Plot, Phrase]:
    """The same three, for a discrete example."""
    a, b, numbers = state.a, state.b, [number for _, number in ARROWS[state.example]]
    probability = float(lands_between(numbers, a, b).mean())
    values, shares = distribution_of(numbers)
    counted = lands_between(values, a, b)
    fractions = [f"{round(share * len(numbers))}/{len(numbers)}" for share in shares]
    layers: list[Layer] = [
        Bars(values, np.where(counted, np.nan, shares), role=Role.PRIOR),
        Bars(values, np.where(counted, shares, np.nan), role=Role.FOCUS, label=event_label(state)),
        *(Note(*place, role=Role.PRIOR, rows_up=1) for place in zip(values, shares, fractions, strict=True)),
    ]
    across = Axis(*ACROSS[state.example], "x", ticks={value: say("number", x=value) for value in values})
    about = say("about_bars", values=values, shares=fractions, a=a, b=b, probability=probability)
    plot = with_ends(state, across, Axis(0, 0.7, say("probability")), layers, about)
    terms = [fraction for fraction, kept in zip(fractions, counted, strict=True) if kept]
    return probability, plot, say("sum", terms=terms, probability=probability) if terms else say("nothing")


def scene(state: Settings) -> Scene:
    a, b, discrete = state.a, state.b, state.example != "height"
    probability, plot, working = (as_bars if discrete else as_area)(state)
    readouts = [say(f"rule_{state.example}"), say("asked", a=a, b=b), say("reversed") if a > b else working]
    picture = Panels([arrows_plot(state), plot], "across", (2, 3))
    return Scene(picture, {"probability": probability, "discrete": discrete}, readouts)


def facts() -> Values:
    return {"mean": HEIGHT.mu, "near_mean": HEIGHT.between(HEIGHT.mu - 0.5, HEIGHT.mu + 0.5)}


LESSON = Lesson(
    "random-variable",
    Settings,
    scene,
    challenges=(
        Challenge(
            "shared_number",
            lambda state, values: state.a == state.b and abs(values["probability"] - 1 / 3) < 1e-9,
            {"example": "label", "a": "1", "b": "1"},
        ),
        Challenge(
            "empty_stretch",
            lambda state, values: state.example == "coin" and -1 < state.a < 0 < state.b < 1,
            {"example": "coin", "a": "-0.5", "b": "0.5"},
        ),
        Challenge(
            "exact_height",
            lambda state, values: state.example == "height" and state.a == state.b == HEIGHT.mu,
            {"example": "height", "a": "170", "b": "170"},
        ),
    ),
    source=(lands_between, distribution_of, Distribution.between),
    facts=facts,
)
