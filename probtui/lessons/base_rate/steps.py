"""A town takes a test: count the people first, and write the rule afterwards."""

from collections.abc import Callable

from probtui.lessons.base_rate.demo import PEOPLE, Settings, groups_of, results
from probtui.model.answers import Amount, Options
from probtui.model.figures import Crowd, Group, Sheet
from probtui.model.layers import Role
from probtui.model.lesson import Values
from probtui.model.phrase import Words, say
from probtui.model.step import Check, Do, Predict, Read, View

FRAUD = {"prevalence": 0.005, "sensitivity": 0.9, "specificity": 0.99}


def counts(state: Settings) -> Values:
    values = results(state.prevalence, state.sensitivity, state.specificity, state.positives)
    return {"people": PEOPLE, "all_positives": values["true_positives"] + values["false_positives"]} | {
        name: group.count for name, group in groups_of(values).items()
    }


def town(names: str, faded: str = "") -> Callable[[Settings], Crowd]:
    """The crowd, with the ill or the well still in one group until their results are counted."""

    def picture(state: Settings) -> Crowd:
        values = results(state.prevalence, state.sensitivity, state.specificity, state.positives)
        groups = groups_of(values)
        ill = groups["missed"].count + groups["caught"].count
        groups["ill"] = Group(say("ill", count=ill), ill, Role.CONTRAST)
        groups["well"] = Group(say("well", count=PEOPLE - ill), PEOPLE - ill, Role.PRIOR, filled=False)
        groups["ill_positive"] = groups["caught"].called(say("ill_positive"))
        groups["well_positive"] = groups["alarmed"].called(say("well_positive"))
        groups["ill_negative"] = groups["missed"].called(say("ill_negative"))
        groups["well_negative"] = groups["cleared"].called(say("well_negative"))
        return Crowd([groups[name].fading(name in faded.split()) for name in names.split()], about=say("about_town"))

    return picture


def shares(state: Settings) -> Values:
    values = results(state.prevalence, state.sensitivity, state.specificity, state.positives)
    return {
        **counts(state),
        "well_share": values["well"] / PEOPLE,
        "ill_and_positive": values["true_positives"] / PEOPLE,
        "well_and_positive": values["false_positives"] / PEOPLE,
    }


def ways(state: Settings) -> Sheet:
    """The two ways to be positive, and their total: as people, in symbols and as probabilities."""
    values = results(state.prevalence, state.sensitivity, state.specificity, state.positives)
    numbers = {**vars(state), **values, **shares(state)}
    people = {"ill": numbers["caught"], "well": numbers["alarmed"], "any": numbers["all_positives"]}
    rows = [
        [say(f"{name}_positive"), count, say(f"{name}_symbols"), say(f"{name}_worked", **numbers)]
        for name, count in people.items()
    ]
    header: list[Words] = ["", say("head_count"), say("in_symbols"), say("divided", people=PEOPLE)]
    return Sheet(header, rows, title=say("ways_title"), about=say("about_ways", **numbers))


def rounds(state: Settings) -> Sheet:
    """Who is left after each positive. Not in whole people, so that every row can be checked."""
    left = [results(state.prevalence, state.sensitivity, state.specificity, tests) for tests in range(3)]
    keys = ("ill_left", "well_left", "odds_left", "belief_left")
    names = ("untested", "positive_once", "positive_twice")
    rows = [[say(name), *(say(key, **values) for key in keys)] for name, values in zip(names, left, strict=True)]
    spoken = [say("round", name=say(name), **values) for name, values in zip(names, left, strict=True)]
    header: list[Words] = ["", *map(say, ("ill_heading", "well_heading", "odds_heading", "belief_heading"))]
    about = say("about_rounds", start=spoken[0], first=spoken[1], second=spoken[2])
    return Sheet(header, rows, title=say("rounds_title"), about=about)


TOWN = View(picture=town("ill well"), facts=counts, about="about_town")
UNCOUNTED = TOWN.but(picture=town("ill_negative ill_positive well_positive well_negative"), about="about_uncounted")
ILL_COUNTED = TOWN.but(picture=town("missed caught well", faded="well"), about="about_ill")
COUNTED = TOWN.but(picture=town("missed caught alarmed cleared"), about="about_counted")
POSITIVES = COUNTED.but(picture=town("missed caught alarmed cleared", faded="missed cleared"))

STEPS = (
    Read("town", TOWN.but(motion={"prevalence": 0.001})),
    Predict("guess", TOWN, Amount("posterior", form="percent", near=0.08), after=UNCOUNTED),
    Check(
        "ill_positives",
        TOWN.but(picture=town("ill well", faded="well")),
        Amount("caught", {"missed": "missed", "everyone": lambda v: PEOPLE * v["sensitivity"]}, form="count"),
        after=ILL_COUNTED,
    ),
    Check(
        "well_positives",
        ILL_COUNTED.but(picture=town("missed caught well", faded="missed caught")),
        Amount(
            "alarmed", {"cleared": "cleared", "everyone": lambda v: PEOPLE * v["false_positive_rate"]}, form="count"
        ),
        after=COUNTED,
    ),
    Read("positives", POSITIVES),
    Read("rule", View(picture=ways, facts=shares)),
    Do(
        "tip",
        POSITIVES.but(controls="prevalence", readouts="posterior_here"),
        lambda v: 0.5 < (v["posterior"] or 0) < 0.7,
        {"prevalence": "0.1"},
    ),
    Predict(
        "improve",
        POSITIVES,
        Options("sensitivity specificity", "specificity"),
        after=POSITIVES.at(specificity=0.99),
    ),
    Read("odds", View(picture=rounds, facts=counts)),
    Check(
        "fraud",
        View("", settings=FRAUD, facts=counts),
        Amount("posterior", {"recall": "sensitivity", "odds": "posterior_odds"}, form="percent"),
    ),
    Read("summary", COUNTED),
)
