"""Problems: Base rates."""

from random import Random

from probtui.lessons.base_rate.demo import PEOPLE, results
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.phrase import say
from probtui.model.problem import Numeric, Pick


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


PROBLEMS = by_level(
    [
        one_positive,
        two_positives,
        best_improvement,
        spot_the_false_claim(
            true=["population", "accuracy", "useless", "no_alarms"], false=["transposed", "always_multiply"]
        ),
    ],
    [],
    [],
)
