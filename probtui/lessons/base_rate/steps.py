"""A town takes a test: count the people first, and write the rule afterwards."""

from collections.abc import Callable

from probtui.lessons.base_rate.demo import PEOPLE, Settings, groups_of, results
from probtui.model.answers import Amount, Options
from probtui.model.figures import Crowd, Group
from probtui.model.layers import Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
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
    Read("rule", POSITIVES),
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
    Read("odds", POSITIVES.at(positives=2).but(motion={"positives": 1}, pace=0.8)),
    Check(
        "fraud",
        View("", settings=FRAUD, facts=counts),
        Amount("posterior", {"recall": "sensitivity", "odds": "posterior_odds"}, form="percent"),
    ),
    Read("summary", COUNTED),
)
