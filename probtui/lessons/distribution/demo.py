"""A distribution keeps a variable's values and their probabilities, and forgets its story."""

import numpy as np

from probtui.math.distributions.random_variables import agreement, loaded_die, roll, same_distribution, zero_or_one
from probtui.math.moments.summaries import expectation
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.controls import Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Bars, Layer, Note, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.state import State

FACES = np.arange(1, 7)
FAIR = np.full(6, 1 / 6)
FAIR_MEAN = expectation(FACES, FAIR)
UPWARD = Axis(0, 1.1, ticks={0: "0", 0.5: "0.5", 1: "1"})  # With room for a name over a full bar


class Settings(State):
    p_coin = Number(0.7, 0, 1, 0.05)
    p_exam = Number(0.7, 0, 1, 0.05)
    p_six = Number(0.5, 0, 1, (*(step / 20 for step in range(20)), 1 / 6))
    n = Whole(0, 0, 1000, (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500), symbol="n", limits=(0, 100_000))
    seed = Seed()


def draws(state: Settings, story: str) -> Array:
    """The zeros and ones of the coin or of the exam, each from its own stream."""
    stream = ("coin", "exam").index(story)
    return roll(zero_or_one(state[f"p_{story}"]), state.n, generator(state.seed, stream)) - 1


def stories_plot(numbers: Values, coin_alone: bool = False) -> Plot:
    layers: list[Layer] = []
    stories = (("coin", ("tails", "heads"), Role.DATA, -0.22), ("exam", ("fail", "pass"), Role.CONTRAST, 0.22))
    for story, outcomes, role, aside in stories[: 1 if coin_alone else 2]:
        shares, shift = numbers[story], 0 if coin_alone else aside
        middles, tops = np.arange(2) + shift, shares
        if (ones := numbers[f"sample_share_{story}"]) is None:
            layers.append(Bars(middles, shares, 0.34, role=role, label=say(story)))
        else:  # A mark fills a whole row, so only a bar can show that a share is level with its probability
            seen = zero_or_one(ones)
            layers.append(Bars(middles - 0.06, shares, 0.22, role=role, label=say(story)))
            layers.append(Bars(middles + 0.11, seen, 0.12, role=Role.ESTIMATE, label=say("in_sample")))
            tops = np.maximum(shares, seen)
        for x, outcome in enumerate(outcomes):
            layers.append(Note(x + shift, tops[x], say(outcome), role=role, rows_up=1))
    title = say("stories_same" if numbers["same_distribution"] else "stories_differ")
    about = say("about_stories", **numbers)
    return Plot(Axis(-0.5, 1.5, whole=True), UPWARD, layers, title=title, about=about, name="stories")


def dice_plot(numbers: Values) -> Plot:
    layers = [
        Bars(FACES - 0.18, FAIR, 0.34, role=Role.PRIOR, label=say("fair"), name="fair"),
        Bars(FACES + 0.18, numbers["loaded"], 0.34, role=Role.FOCUS, label=say("loaded"), name="loaded"),
        Rule(x=numbers["loaded_mean"], role=Role.ESTIMATE, label=say("mean"), name="mean"),
    ]
    across = Axis(0.5, 6.5, ticks={face: str(face) for face in range(1, 7)})
    title = say("dice_same" if numbers["same_dice"] else "dice_differ")
    return Plot(across, UPWARD, layers, title=title, about=say("about_dice", **numbers), name="dice")


def results(state: Settings) -> Values:
    coin, exam, loaded = zero_or_one(state.p_coin), zero_or_one(state.p_exam), loaded_die(state.p_six)
    return {
        "same_distribution": same_distribution(coin, exam),
        "agreement": agreement(coin, exam),
        "loaded": loaded,
        "loaded_mean": expectation(FACES, loaded),
        "fair_mean": FAIR_MEAN,
        "same_dice": same_distribution(FAIR, loaded),
        "sample_share_coin": float(draws(state, "coin").mean()) if state.n else None,
        "sample_share_exam": float(draws(state, "exam").mean()) if state.n else None,
    }


def quoted(state: Settings) -> Values:
    """The results, and what else the figures and words need."""
    values, stories = results(state), {"coin": zero_or_one(state.p_coin), "exam": zero_or_one(state.p_exam)}
    return {**values, **stories, "other": values["loaded"][0], **vars(state)}


def scene(state: Settings) -> Scene:
    values, numbers = results(state), dict(quoted(state))
    if values["same_dice"]:
        numbers |= {"p_six": "1/6", "other": "1/6"}
    readouts = [say(key, **numbers) for key in ("laws", "agree", "other_faces", "mean_here")]
    return Scene(Panels([stories_plot(numbers), dice_plot(numbers)]), values, readouts)


def facts() -> Values:
    alike = zero_or_one(0.7)
    return {"fair_mean": FAIR_MEAN, "agreement": agreement(alike, alike)}


LESSON = Lesson(
    "distribution",
    Settings,
    scene,
    challenges=(
        Challenge("low_mean", lambda state, values: values["loaded_mean"] == 3.3, {"p_six": "0.1"}),
        Challenge(
            "least_agreement",
            lambda state, values: values["same_distribution"] and abs(state.p_coin - 0.5) < 1e-9,
            {"p_coin": "0.5", "p_exam": "0.5"},
        ),
        Challenge(
            "mirror",
            lambda state, values: (
                0 < state.p_coin < 1 and abs(state.p_coin + state.p_exam - 1) < 1e-9 and not values["same_distribution"]
            ),
            {"p_exam": "0.3"},
        ),
    ),
    source=(zero_or_one, loaded_die, same_distribution, agreement),
    facts=facts,
)
