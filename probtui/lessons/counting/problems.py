"""Problems: Counting."""

import math
from random import Random

from probtui.math.tables.counting import collision, combinations, hit_chance, multisets, permutations, sequences
from probtui.model.generators import by_level
from probtui.model.phrase import say
from probtui.model.problem import Numeric, Symbolic


def committee(rng: Random) -> Numeric:
    n, k = rng.randint(7, 25), rng.randint(2, 5)
    return Numeric(
        {"n": n, "k": k, "factors": list(range(n, n - k, -1)), "orders": math.factorial(k)},
        combinations(n, k),
        mistakes={"ordered": permutations(n, k), "sequences": sequences(n, k), "repeats": multisets(n, k)},
        exact=True,
        demo={"n": n, "k": k},
    )


def which_count(rng: Random) -> Numeric:
    n, k = rng.randint(6, 12), rng.randint(3, 5)
    counts = {count.__name__: count(n, k) for count in (sequences, permutations, combinations, multisets)}
    kind = rng.choice(list(counts))
    working = say(f"problems.which_count.labels.{kind}", n=n, k=k)
    numbers = {"n": n, "k": k, "story": say(f"story_{kind}", n=n, k=k), "working": working}
    answer = counts.pop(kind)
    return Numeric(numbers, answer, counts, exact=True, demo={"n": n, "k": k})


def repeat_chance(rng: Random) -> Numeric:
    n, k = rng.randint(12, 40), rng.randint(3, 5)
    chance, every, fresh = collision(n, k), sequences(n, k), permutations(n, k)
    return Numeric(
        {"n": n, "k": k, "factors": list(range(n, n - k, -1)), "all": every, "fresh": fresh},
        chance,
        mistakes={"none": 1 - chance, "pairs": combinations(k, 2) / n, "first": hit_chance(n, k - 1)},
        steps={
            "all": Numeric({}, every, {"added": n * k, "unordered": multisets(n, k)}, exact=True),
            "fresh": Numeric({}, fresh, {"unordered": combinations(n, k), "once": n * (n - 1) ** (k - 1)}, exact=True),
        },
        demo={"n": n, "k": k},
    )


def three_way_split(rng: Random) -> Numeric:
    n, test, tuning = rng.randint(10, 18), rng.randint(2, 4), rng.randint(2, 4)
    left = n - test
    first, second, afresh = combinations(n, test), combinations(left, tuning), combinations(n, tuning)
    ordered = permutations(left, tuning)
    return Numeric(
        {"n": n, "test": test, "tuning": tuning, "left": left, "rest": left - tuning, "first": first, "second": second},
        first * second,
        mistakes={"added": first + second, "afresh": first * afresh, "pooled": combinations(n, test + tuning)},
        exact=True,
        steps={
            "first": Numeric({}, first, {"ordered": permutations(n, test)}, exact=True),
            "second": Numeric({}, second, {"afresh": afresh, "ordered": ordered}, exact=True),
        },
    )


def spot_check(rng: Random) -> Numeric:
    n, bad, k = rng.randint(14, 25), rng.randint(3, 6), rng.randint(3, 5)
    good = n - bad
    every, others = combinations(n, k), combinations(good, k - 1)
    none, one = combinations(good, k), bad * others
    replaced = 1 - (good**k + k * bad * good ** (k - 1)) / n**k
    return Numeric(
        {"n": n, "bad": bad, "good": good, "k": k, "fewer": k - 1, "all": every, "none": none, "one": one},
        1 - (none + one) / every,
        mistakes={"passes": (none + one) / every, "at_least_one": 1 - none / every, "replaced": replaced},
        steps={
            "all": Numeric({}, every, {"ordered": permutations(n, k)}, exact=True),
            "none": Numeric({}, none, {"ordered": permutations(good, k)}, exact=True),
            "one": Numeric({}, one, {"which": others, "any": bad * combinations(n - 1, k - 1)}, exact=True),
        },
    )


def lucky_guesses(rng: Random) -> Symbolic:
    options, k, length = rng.randint(3, 6), rng.randint(2, 5), {"n": range(7, 14)}
    places, misses, sheets = f"C(n,{k})", f"{options - 1}^(n-{k})", f"{options}^n"
    return Symbolic(
        {"options": options, "wrong": options - 1, "k": k},
        f"{places}*{misses}/{sheets}",
        {"one_order": f"{misses}/{sheets}", "one_miss": f"{places}/{sheets}", "fair_coin": f"{places}/2^n"},
        symbols=length,
        steps={
            "sheets": Symbolic({}, sheets, {"swapped": f"n^{options}", "added": f"{options}n"}, symbols=length),
            "ways": Symbolic({}, f"{places}*{misses}", {"one_order": misses, "one_miss": places}, symbols=length),
        },
    )


PROBLEMS = by_level([committee, which_count], [repeat_chance, three_way_split], [spot_check, lucky_guesses])
