"""A positive test for a rare illness: most of the positives are well."""

from probtui.math.estimation.bayes import odds, positive_shares, posterior
from probtui.math.numerics.rational import as_fraction
from probtui.model.controls import Number, Whole
from probtui.model.figures import Crowd, Group
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.state import State

PEOPLE = 1000
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
PREVALENCE, SENSITIVITY, SPECIFICITY = 0.02, 0.95, 0.9


class Settings(State):
    prevalence = Number(PREVALENCE, 0.001, 0.5, limits=(0, 1))
    sensitivity = Number(SENSITIVITY, 0.5, 1, 0.01, limits=(0, 1))
    specificity = Number(SPECIFICITY, 0.5, 1, 0.01, limits=(0, 1))
    positives = Whole(1, 1, 5, 1, limits=(0, 50))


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


def groups_of(values: Values) -> dict[str, Group]:
    """In whole people. The two kinds of positive stand side by side, so that they can be compared."""
    ill, caught = round(values["ill"]), round(values["true_positives"])
    alarmed = min(round(values["false_positives"]), PEOPLE - ill)
    counts = {"missed": ill - caught, "caught": caught, "alarmed": alarmed, "cleared": PEOPLE - ill - alarmed}
    looks = ((Role.CONTRAST, False), (Role.CONTRAST, True), (Role.DATA, True), (Role.PRIOR, False))
    return {
        name: Group(say(name, count=count), count, role, filled)
        for (name, count), (role, filled) in zip(counts.items(), looks, strict=True)
    }


def crowd(values: Values, positives: int) -> Crowd:
    groups = groups_of(values)
    title = say("one_test" if positives == 1 else "more_tests", people=PEOPLE, positives=positives)
    about = say("about", people=PEOPLE, positives=positives, **{name: one.count for name, one in groups.items()})
    return Crowd(list(groups.values()), title=title, about=about, name="crowd")


def scene(state: Settings) -> Scene:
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
    return {
        **once,
        **test,
        "once": once["posterior"],
        "twice": twice["posterior"],
        "thrice": thrice["posterior"],
        "perfect": perfect,
    }


def between(values: Values, low: float, high: float) -> bool:
    return low < (values["posterior"] or 0) < high


def same_test(state: Settings) -> bool:
    return (state.sensitivity, state.specificity) == (SENSITIVITY, SPECIFICITY)


LESSON = Lesson(
    "base-rate",
    Settings,
    scene,
    challenges=(
        Challenge(
            "common_enough",
            lambda state, values: same_test(state) and state.positives == 1 and between(values, 0.7, 0.8),
            {"prevalence": "0.2"},
        ),
        Challenge(
            "better_test",
            lambda state, values: state.prevalence == PREVALENCE and state.positives == 1 and between(values, 0.6, 0.7),
            {"specificity": "0.99"},
        ),
        Challenge(
            "test_again",
            lambda state, values: same_test(state) and state.prevalence == PREVALENCE and between(values, 0.9, 0.99),
            {"positives": "3"},
        ),
    ),
    source=(positive_shares, posterior, odds),
    facts=facts,
)
