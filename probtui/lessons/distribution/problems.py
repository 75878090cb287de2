"""Problems: Distributions."""

from random import Random

from probtui.lessons.distribution.demo import FACES
from probtui.math.distributions.random_variables import agreement, loaded_die, zero_or_one
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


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


PROBLEMS = by_level(
    [
        loaded_set,
        agree,
        find_twin,
        spot_the_false_claim(
            true=["two_experiments", "family", "every_set", "cdf"],
            false=["same_values", "always_equal", "other_mean"],
        ),
    ],
    [],
    [],
)
