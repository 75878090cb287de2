"""A distribution keeps a variable's values and their probabilities, and forgets its story."""

from random import Random

import numpy as np

from probtui.math.moments import expectation
from probtui.math.random_variables import agreement, loaded_die, same_distribution, zero_or_one
from probtui.model.axis import Axis
from probtui.model.controls import Number
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Bars, Layer, Note, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.problem import Numeric, Pick, spot_the_false_claim
from probtui.model.state import State

FACES = np.arange(1, 7)
FAIR = np.full(6, 1 / 6)
FAIR_MEAN = expectation(FACES, FAIR)
UPWARD = Axis(0, 1.1, ticks={0: "0", 0.5: "0.5", 1: "1"})  # With room for a name over a full bar

CONTROLS = (
    Number("p_coin", 0.7, 0, 1, 0.05),
    Number("p_exam", 0.7, 0, 1, 0.05),
    Number("p_six", 0.5, 0, 1, (*(step / 20 for step in range(20)), 1 / 6)),
)


def stories_plot(numbers: Values) -> Plot:
    layers: list[Layer] = []
    stories = (("coin", ("tails", "heads"), Role.DATA, -0.22), ("exam", ("fail", "pass"), Role.CONTRAST, 0.22))
    for story, outcomes, role, shift in stories:
        shares = numbers[story]
        layers.append(Bars(np.arange(2) + shift, shares, 0.34, role=role, label=say(story)))
        layers += [Note(x + shift, shares[x], say(outcome), role=role, rows_up=1) for x, outcome in enumerate(outcomes)]
    title = say("stories_same" if numbers["same_distribution"] else "stories_differ")
    return Plot(Axis(-0.5, 1.5, whole=True), UPWARD, layers, title=title, about=say("about_stories", **numbers))


def dice_plot(numbers: Values) -> Plot:
    layers = [
        Bars(FACES - 0.18, FAIR, 0.34, role=Role.PRIOR, label=say("fair")),
        Bars(FACES + 0.18, numbers["loaded"], 0.34, role=Role.FOCUS, label=say("loaded")),
        Rule(x=numbers["loaded_mean"], role=Role.ESTIMATE, label=say("mean")),
    ]
    across = Axis(0.5, 6.5, ticks={face: str(face) for face in range(1, 7)})
    title = say("dice_same" if numbers["same_dice"] else "dice_differ")
    return Plot(across, UPWARD, layers, title=title, about=say("about_dice", **numbers))


def scene(state: State) -> Scene:
    coin, exam, loaded = zero_or_one(state.p_coin), zero_or_one(state.p_exam), loaded_die(state.p_six)
    values = {
        "same_distribution": same_distribution(coin, exam),
        "agreement": agreement(coin, exam),
        "loaded": loaded,
        "loaded_mean": expectation(FACES, loaded),
        "fair_mean": FAIR_MEAN,
        "same_dice": same_distribution(FAIR, loaded),
    }
    numbers = {**values, "coin": coin, "exam": exam, "other": loaded[0]} | {c.name: state[c.name] for c in CONTROLS}
    if values["same_dice"]:
        numbers |= {"p_six": "1/6", "other": "1/6"}
    readouts = [say(key, **numbers) for key in ("laws", "agree", "other_faces", "mean_here")]
    return Scene(Panels([stories_plot(numbers), dice_plot(numbers)]), values, readouts)


def facts() -> Values:
    alike = zero_or_one(0.7)
    return {"fair_mean": FAIR_MEAN, "agreement": agreement(alike, alike)}


def loaded_set(rng: Random) -> Numeric:
    p_six, least = rng.choice([0.25, 0.3, 0.4, 0.5, 0.6, 0.75]), rng.randint(2, 5)
    loaded, count = loaded_die(p_six), 6 - least
    return Numeric(
        {"p_six": p_six, "least": least, "other": loaded[0], "count": count},
        float(loaded[least <= FACES].sum()),
        mistakes={"fair": (count + 1) / 6, "unshared": p_six + count / 6, "above": float(loaded[least < FACES].sum())},
        demo={"p_six": p_six},
    )


def agree(rng: Random) -> Numeric:
    p = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.75, 0.8, 0.9])
    return Numeric(
        {"p": p, "q": 1 - p},
        agreement(zero_or_one(p), zero_or_one(p)),
        mistakes={"equal": 1, "only_ones": p**2},
        demo={"p_coin": p, "p_exam": p},
    )


def find_twin(rng: Random) -> Pick:
    count, answer = rng.choice([2, 4, 5]), rng.choice(["urn", "top"])
    others = rng.sample(["flipped", "signed", "coin"], 2)
    return Pick({"count": count, "rest": 6 - count}, answer, [answer, "losing", *others])


LESSON = Lesson(
    "distribution",
    CONTROLS,
    scene,
    challenges=(
        Challenge("low_mean", lambda state, values: values["loaded_mean"] < FAIR_MEAN - 1e-9, {"p_six": "0.15"}),
        Challenge(
            "least_agreement",
            lambda state, values: values["same_distribution"] and abs(state.p_coin - 0.5) < 1e-9,
            {"p_coin": "0.5", "p_exam": "0.5"},
        ),
        Challenge(
            "mirror",
            lambda state, values: abs(state.p_coin + state.p_exam - 1) < 1e-9 and not values["same_distribution"],
            {"p_exam": "0.3"},
        ),
    ),
    problems={
        "loaded_set": loaded_set,
        "agree": agree,
        "find_twin": find_twin,
        "false_claim": spot_the_false_claim(
            true=["two_experiments", "family", "every_set", "cdf"],
            false=["same_values", "always_equal", "other_mean"],
        ),
    },
    source=(zero_or_one, loaded_die, same_distribution, agreement),
    facts=facts,
)
