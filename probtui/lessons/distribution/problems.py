"""Problems: Distributions."""

from random import Random

from probtui.math.distributions.random_variables import agreement, loaded_die, zero_or_one
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Listed, Numeric, Pick, Symbolic


def find_twin(rng: Random) -> Numeric:
    sides, times = rng.choice([6, 8, 10, 12, 20]), rng.randint(2, 7)
    count = rng.randint(2, sides - 2)
    return Numeric(
        {"sides": sides, "count": count, "rest": sides - count, "tickets": sides * times},
        (sides - count) * times,
        mistakes={"flipped": count * times, "same_count": sides - count},
        exact=True,
    )


def false_claim(rng: Random) -> Pick | None:
    p = rng.randint(2, 18) / 20
    return one_false(
        rng,
        {"p": p, "q": 1 - p},
        equal=(agreement(zero_or_one(p), zero_or_one(p)), 1),
        mirror=(p, 1 - p),
        square=(p, p**2),
        product=(p**2, p),
        doubled=(p, p**2),
    )


def loaded_set(rng: Random) -> Numeric:
    p_six, least = rng.randrange(20, 81, 2) / 100, rng.randint(2, 5)
    loaded, count = loaded_die(p_six), 6 - least
    return Numeric(
        {"p_six": p_six, "least": least, "terms": loaded[least - 1 :].tolist()},
        float(loaded[least - 1 :].sum()),
        mistakes={"fair": (count + 1) / 6, "unshared": p_six + count / 6, "above": float(loaded[least:].sum())},
        steps={"other": Numeric({}, float(loaded[0]), {"fair": 1 / 6, "by_six": (1 - p_six) / 6})},
        demo={"p_six": p_six},
    )


def agree(rng: Random) -> Numeric:
    p = rng.randint(5, 95) / 100
    q = 1 - p
    return Numeric(
        {"p": p, "q": q, "zeros": q**2},
        agreement(zero_or_one(p), zero_or_one(p)),
        mistakes={"equal": 1, "only_ones": p**2, "differ": 2 * p * q},
        steps={"zeros": Numeric({}, q**2, {"not_both": 1 - p**2, "one": q}, lesson="events")},
        demo={"p_coin": p, "p_exam": p},
    )


def two_shots(rng: Random) -> Listed:
    p, q = rng.randint(2, 18) / 20, rng.randint(1, 9) / 10
    none, first, second, both = (1 - p) * (1 - q), p * (1 - q), (1 - p) * q, p * q
    one = first + second
    return Listed(
        {"p": p, "q": q, "not_p": 1 - p, "not_q": 1 - q, "none": none, "both": both},
        [none, one, both],
        mistakes={"even": [1 / 3] * 3, "one_way": [none, first, both], "backwards": [both, one, none]},
        steps={"one": Numeric({}, one, {"one_way": first, "at_least": 1 - none}, lesson="events")},
    )


def click_rank(rng: Random) -> Numeric:
    n, shift = rng.randint(4, 6), rng.randint(1, 9)
    seen = rng.randint(2, n - 2)
    weights = [1 / (x + shift) for x in range(1, n + 1)]
    terms = [f"1/{x + shift}" for x in range(1, n + 1)]
    total, hidden = sum(weights), sum(weights[seen:])
    numbers = {"n": n, "shift": shift, "seen": seen, "terms": terms, "later": terms[seen:]}
    return Numeric(
        numbers | {"total": total, "hidden": hidden},
        hidden / total,
        mistakes={"no_constant": hidden, "shown": 1 - hidden / total, "included": sum(weights[seen - 1 :]) / total},
        steps={"total": Numeric({}, total, {"inverse": 1 / total, "count": n})},
    )


def noisy_labels(rng: Random) -> Symbolic:
    missed, added = rng.sample(range(5, 31, 5), 2)
    lost, raised, kept, slope = missed / 100, added / 100, (100 - missed) / 100, (100 - missed - added) / 100
    recorded = Symbolic(
        {},
        f"{kept}p+{raised}(1-p)",
        {"only_kept": f"{kept}p", "unweighted": f"{kept}p+{raised}", "swapped": f"(1-{raised})p+{lost}(1-p)"},
        symbols={"p": (0.1, 0.9)},
    )
    return Symbolic(
        {"lost": lost, "raised": raised, "kept": kept, "slope": slope},
        f"(q-{raised})/{slope}",
        {"trusted": "q", "forwards": f"{slope}q+{raised}", "unweighted": f"(q-{raised})/{kept}"},
        symbols={"q": (0.35, 0.65)},
        steps={"recorded": recorded},
    )


PROBLEMS = by_level([find_twin, false_claim], [loaded_set, agree, two_shots], [click_rank, noisy_labels])
