"""Problems: Counting."""

import math
from random import Random

from probtui.math.tables.counting import (
    collision,
    combinations,
    hit_chance,
    multisets,
    permutations,
    sequences,
)
from probtui.model.generators import by_level
from probtui.model.phrase import say
from probtui.model.problem import Numeric, Pick


def committee(rng: Random) -> Numeric:
    n, k = rng.randint(6, 12), rng.randint(2, 4)
    return Numeric(
        {"n": n, "k": k, "factors": list(range(n, n - k, -1)), "orders": math.factorial(k)},
        combinations(n, k),
        mistakes={"ordered": permutations(n, k), "sequences": sequences(n, k), "repeats": multisets(n, k)},
        exact=True,
        demo={"n": n, "k": k},
    )


def repeat_chance(rng: Random) -> Numeric:
    n, k = rng.choice([6, 8, 10, 12, 20]), rng.randint(3, 4)
    chance = collision(n, k)
    return Numeric(
        {"n": n, "k": k, "factors": list(range(n, n - k, -1)), "all": sequences(n, k), "fresh": permutations(n, k)},
        chance,
        mistakes={"none": 1 - chance, "pairs": combinations(k, 2) / n, "first": hit_chance(n, k - 1)},
        demo={"n": n, "k": k},
    )


def which_count(rng: Random) -> Pick:
    n, k = rng.randint(5, 9), rng.randint(3, 4)
    counts = {count.__name__: count(n, k) for count in (sequences, permutations, combinations, multisets)}
    answer = rng.choice(list(counts))
    story = say(f"story_{answer}", n=n, k=k)
    return Pick({"n": n, "k": k, "story": story, **counts}, answer, list(counts), demo={"n": n, "k": k})


PROBLEMS = by_level([committee, repeat_chance, which_count], [], [])
