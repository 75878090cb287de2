"""A positive test for a rare illness: most of the positives are well."""

from random import Random

from probtui.math.bayes import odds, positive_shares, posterior
from probtui.math.rational import as_fraction
from probtui.model.controls import Number
from probtui.model.figures import Crowd, Group
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.problem import Numeric, Pick, spot_the_false_claim
from probtui.model.state import State

PEOPLE = 1000
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
PREVALENCE, SENSITIVITY, SPECIFICITY = 0.02, 0.95, 0.9

CONTROLS = (
    Number("prevalence", PREVALENCE, 0.001, 0.5, limits=(0, 1)),
    Number("sensitivity", SENSITIVITY, 0.5, 1, 0.01, limits=(0, 1)),
    Number("specificity", SPECIFICITY, 0.5, 1, 0.01, limits=(0, 1)),
    Number("positives", 1, 1, 5, 1, whole=True, limits=(0, 50)),
)


def results(prevalence: float, sensitivity: float, specificity: float, positives: int) -> Values:
    base, caught, cleared = map(as_fraction, (prevalence, sensitivity, specificity))
    ill, well = positive_shares(base, caught, cleared, positives)
    belief = posterior(ill, well)
    return {
        "posterior": None if belief is None else float(belief),
        "evidence": float(ill + well),
        "ill": float(PEOPLE * base),
        "well": float(PEOPLE * (1 - base)),
        "true_positives": float(PEOPLE * ill),
        "false_positives": float(PEOPLE * well),
        "false_positive_rate": float(1 - cleared),
        "prior_odds": odds(base, 1 - base),
        "likelihood_ratio": odds(caught, 1 - cleared),
        "posterior_odds": odds(ill, well),
    }


def crowd(values: Values, positives: int) -> Crowd:
    """The two kinds of positive stand side by side, so that they can be compared."""
    ill, caught = round(values["ill"]), round(values["true_positives"])
    alarmed = min(round(values["false_positives"]), PEOPLE - ill)
    counts = {"missed": ill - caught, "caught": caught, "alarmed": alarmed, "cleared": PEOPLE - ill - alarmed}
    looks = ((Role.CONTRAST, False), (Role.CONTRAST, True), (Role.DATA, True), (Role.PRIOR, False))
    groups = [
        Group(say(name, count=count), count, role, filled)
        for (name, count), (role, filled) in zip(counts.items(), looks, strict=True)
    ]
    title = say("one_test" if positives == 1 else "more_tests", people=PEOPLE, positives=positives)
    return Crowd(groups, title=title, about=say("about", people=PEOPLE, positives=positives, **counts))


def scene(state: State) -> Scene:
    values = results(state.prevalence, state.sensitivity, state.specificity, state.positives)
    power = "" if state.positives == 1 else str(state.positives).translate(RAISED)
    everyone = values["true_positives"] + values["false_positives"]
    numbers = {
        **values,
        "sensitivity": state.sensitivity,
        "specificity": state.specificity,
        "power": power,
        "all_positives": everyone,
    }
    verdict = ["nobody"] if values["posterior"] is None else ["posterior_here", "odds_here"]
    readouts = [say(key, **numbers) for key in ("ill_here", "well_here", *verdict)]
    return Scene(crowd(values, state.positives), values, readouts)


def facts() -> Values:
    once, twice, thrice = (results(PREVALENCE, SENSITIVITY, SPECIFICITY, tests) for tests in (1, 2, 3))
    test = {"prevalence": PREVALENCE, "sensitivity": SENSITIVITY, "specificity": SPECIFICITY}
    perfect = results(PREVALENCE, 1, SPECIFICITY, 1)["posterior"]
    return {**once, **test, "twice": twice["posterior"], "thrice": thrice["posterior"], "perfect": perfect}


def screening(rng: Random) -> dict[str, float]:
    return {
        "prevalence": rng.choice([0.01, 0.02, 0.05, 0.1]),
        "sensitivity": rng.choice([0.6, 0.7, 0.8, 0.9]),
        "specificity": rng.choice([0.8, 0.9, 0.95]),
    }


def one_positive(rng: Random) -> Numeric:
    test = screening(rng)
    values = results(**test, positives=1)
    mistakes = {
        "sensitivity": test["sensitivity"],
        "joint": values["true_positives"] / PEOPLE,
        "odds": values["posterior_odds"],
    }
    return Numeric({**test, **values}, values["posterior"], mistakes, demo=test)


def two_positives(rng: Random) -> Numeric:
    test = screening(rng)
    once, twice = (results(**test, positives=tests) for tests in (1, 2))
    mistakes = {
        "one_test": once["posterior"],
        "either": 1 - (1 - once["posterior"]) ** 2,
        "no_base_rate": 1 - twice["false_positive_rate"] ** 2,
    }
    return Numeric({**test, **twice}, twice["posterior"], mistakes, demo={**test, "positives": 2})


def best_improvement(rng: Random) -> Pick:
    """Either change multiplies the odds by a factor that does not depend on the prevalence."""
    sensitivity, new_sensitivity = rng.choice(
        [(0.9, 0.99), (0.8, 0.96), (0.6, 0.9), (0.4, 0.8), (0.3, 0.9), (0.2, 0.8)]
    )
    specificity, new_specificity = rng.choice([(0.9, 0.95), (0.96, 0.98), (0.97, 0.99)])
    test = {"prevalence": rng.choice([0.005, 0.01, 0.02]), "sensitivity": sensitivity, "specificity": specificity}
    better = {"sensitivity": new_sensitivity, "specificity": new_specificity}
    before = results(**test, positives=1)
    after = {name: results(**(test | {name: value}), positives=1) for name, value in better.items()}
    factors = {name: round(after[name]["likelihood_ratio"] / before["likelihood_ratio"], 9) for name in better}
    answer = "same" if len(set(factors.values())) == 1 else max(factors, key=factors.__getitem__)
    working = say("factors", true=factors["sensitivity"], false=factors["specificity"])
    numbers = {**test, "new_sensitivity": new_sensitivity, "new_specificity": new_specificity, "working": working}
    return Pick(numbers, answer, ["specificity", "sensitivity", "same", "neither"], demo=test)


def above(values: Values, level: float) -> bool:
    return (values["posterior"] or 0) > level


def same_test(state: State) -> bool:
    return (state.sensitivity, state.specificity) == (SENSITIVITY, SPECIFICITY)


LESSON = Lesson(
    "base-rate",
    CONTROLS,
    scene,
    challenges=(
        Challenge(
            "common_enough",
            lambda state, values: same_test(state) and state.positives == 1 and above(values, 0.5),
            {"prevalence": "0.1"},
        ),
        Challenge(
            "better_test",
            lambda state, values: state.prevalence <= PREVALENCE and state.positives == 1 and above(values, 0.6),
            {"specificity": "0.99"},
        ),
        Challenge(
            "test_again",
            lambda state, values: same_test(state) and state.prevalence <= PREVALENCE and above(values, 0.9),
            {"positives": "3"},
        ),
    ),
    problems={
        "one_positive": one_positive,
        "two_positives": two_positives,
        "best_improvement": best_improvement,
        "false_claim": spot_the_false_claim(
            true=["population", "accuracy", "useless", "no_alarms"], false=["transposed", "always_multiply"]
        ),
    },
    source=(positive_shares, posterior, odds),
    facts=facts,
)
