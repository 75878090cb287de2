"""A face drawn in sand is shaken away, and new sand is steered into a face."""

from collections.abc import Iterator
from math import sqrt

from probtui.lessons.diffusion.demo import Settings, advance
from probtui.math.sampling.diffusion import LAST
from probtui.model.answers import Amount, Options
from probtui.model.lesson import Values
from probtui.model.step import Check, Do, Predict, Read, View

# Round numbers for the sums that are done by hand
VARIANCE, BETA, NEXT_BETA = 4, 0.1, 0.2
CENTRE, HEAP_VARIANCE, PLACE = 2, 0.25, 2.75


def journey(end: Settings) -> Iterator[Settings]:
    """Every frame of the way, which a step's own motion would cut to a few."""
    state: Settings | None = end.replace(t=0 if end.direction == "forward" else LAST)
    while state and state.t != end.t:
        yield state
        state = advance(state)


def givens(_: Settings) -> Values:
    return {"v": VARIANCE, "b": BETA, "c": NEXT_BETA, "centre": CENTRE, "spread": HEAP_VARIANCE, "place": PLACE}


FACE = View("tray")
SUMS = View("", facts=givens)
SCHEDULE = View("tray schedule noise")
HEAPS = View("heaps grains arrows", settings={"data": "heaps", "t": 100}, about="about_arrows")
NOISE = FACE.at(direction="reverse", t=LAST)
RETURNED = FACE.at(direction="reverse")

STEPS = (
    Read("sand", FACE),
    Read("shake", FACE.at(t=LAST).but(motion=journey)),
    Check(
        "steady",
        FACE.at(t=LAST).but(facts=givens),
        Amount(
            lambda v: (1 - BETA) * VARIANCE + BETA,
            {"unshrunk": lambda v: VARIANCE + BETA, "squared": lambda v: (1 - BETA) ** 2 * VARIANCE + BETA**2},
        ),
    ),
    Check(
        "two_shakes",
        SUMS,
        Amount(
            lambda v: (1 - BETA) * (1 - NEXT_BETA),
            {"added": lambda v: 1 - BETA - NEXT_BETA, "root": lambda v: sqrt((1 - BETA) * (1 - NEXT_BETA))},
        ),
    ),
    Predict(
        "halfway",
        FACE,
        Amount("alpha_bar", form="percent", near=0.05),
        after=SCHEDULE.at(t=500).but(show="tray schedule", about="about_halfway"),
    ),
    Do(
        "even", SCHEDULE.at(t=100).but(controls="t", readouts="ratio"), lambda v: abs(v["snr"] - 1) < 0.07, {"t": "260"}
    ),
    Read("score", HEAPS.but(motion={"t": 0})),
    Check(
        "pull",
        SUMS,
        Amount(
            lambda v: (CENTRE - PLACE) / HEAP_VARIANCE,
            {
                "outward": lambda v: (PLACE - CENTRE) / HEAP_VARIANCE,
                "by_sd": lambda v: (CENTRE - PLACE) / sqrt(HEAP_VARIANCE),
            },
        ),
        after=HEAPS.but(facts=givens),
    ),
    Read("learn", HEAPS),
    Predict("leap", NOISE, Options("face noise blob", "blob"), after=NOISE.at(view="guesses")),
    Read(
        "back",
        View(
            "paths heaps grains arrows",
            settings={"data": "heaps", "direction": "reverse"},
            about="about_back",
            motion=journey,
        ),
    ),
    Do("return", NOISE.at(t=400).but(controls="t"), lambda v: 0 < v["t"] <= 20, {"t": "20"}),
    Read("paper", RETURNED),
    Read("summary", RETURNED.but(motion=journey)),
)
