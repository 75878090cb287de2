"""Problems: Random variables."""

from itertools import product
from random import Random

from probtui.math.distributions.random_variables import distribution_of, lands_between
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.phrase import say
from probtui.model.problem import Numeric, Pick


def die_between(rng: Random) -> Numeric:
    a = rng.randint(1, 4)
    b = rng.randint(a + 1, 6)
    count = int(lands_between(range(1, 7), a, b).sum())
    mistakes = {"one_end": (count - 1) / 6, "no_ends": (count - 2) / 6}
    numbers = {"a": a, "b": b, "faces": list(range(a, b + 1)), "count": count}
    return Numeric(numbers, count / 6, mistakes, demo={"example": "die", "a": a, "b": b})


def two_dice(rng: Random) -> Numeric:
    sides, name = rng.choice([4, 6]), rng.choice(["total", "larger"])
    outcomes = list(product(range(1, sides + 1), repeat=2))
    number_of = {outcome: sum(outcome) if name == "total" else max(outcome) for outcome in outcomes}
    values, shares = distribution_of(list(number_of.values()))
    index = rng.randrange(1, values.size)
    pairs = [outcome for outcome in outcomes if number_of[outcome] == values[index]]
    numbers = {"sides": sides, "rule": say(name), "x": values[index], "count": len(pairs), "outcomes": len(outcomes)}
    return Numeric(
        numbers | {"pairs": [f"({first}, {second})" for first, second in pairs]},
        float(shares[index]),
        mistakes={"values": 1 / values.size, "order": sum(first <= second for first, second in pairs) / len(outcomes)},
    )


def find_continuous(rng: Random) -> Pick:
    answer = rng.choice(["waiting", "weight"])
    return Pick({}, answer, [answer, *rng.sample(["halves", "tosses", "accuracy", "word"], 3)])


PROBLEMS = by_level(
    [
        die_between,
        two_dice,
        find_continuous,
        spot_the_false_claim(
            true=["fixed_rule", "many_to_one", "neither", "event"], false=["two_numbers", "equally_likely"]
        ),
    ],
    [],
    [],
)
