"""Problems: Sums of random variables."""

from random import Random

from probtui.math.distributions.sums import convolution, expected_visited, pair_chances, visit_chance
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def tenths(rng: Random, size: int) -> list[float]:
    """Probabilities, none of them 0."""
    cuts = sorted(rng.sample(range(1, 10), size - 1))
    return [(high - low) / 10 for low, high in zip([0, *cuts], [*cuts, 10], strict=True)]


def one_total(rng: Random) -> Numeric:
    first, second, total = tenths(rng, 3), tenths(rng, 3), rng.randint(3, 5)
    pairs = pair_chances(first, second, total)
    terms = list(pairs.values())
    return Numeric(
        {"first": first, "second": second, "total": total, "x": list(pairs), "terms": terms},
        sum(terms),
        mistakes={"one_pair": terms[0], "at_most": float(convolution(first, second)[:total].sum())},
        demo={"first": tuple(first), "second": tuple(second), "total": total},
    )


def whole_sum(rng: Random) -> Listed:
    first, second = tenths(rng, 2), tenths(rng, 3)
    return Listed(
        {"first": first, "second": second},
        convolution(first, second)[1:].tolist(),
        {"unflipped": convolution(first[::-1], second)[1:].tolist()},
        demo={"first": tuple(first), "second": tuple(second)},
    )


def given_the_total(rng: Random) -> Numeric:
    first, second, x = tenths(rng, 3), tenths(rng, 3), rng.randint(1, 3)
    pairs = pair_chances(first, second, 4)
    both, total = pairs[x], sum(pairs.values())
    return Numeric(
        {
            "first": first,
            "second": second,
            "x": x,
            "y": 4 - x,
            "terms": list(pairs.values()),
            "both": both,
            "sum": total,
        },
        both / total,
        mistakes={"joint": both, "ignored": first[x - 1]},
        steps={
            "total": Numeric({}, total, {"one_pair": both}),
            "both": Numeric({}, both, {"first_only": first[x - 1]}, lesson="independence"),
        },
        demo={"first": tuple(first), "second": tuple(second), "total": 4},
    )


def busy_experts(rng: Random) -> Numeric:
    experts, inputs = rng.choice([8, 10, 16, 20, 25]), rng.randint(6, 24)
    chance = visit_chance(experts, inputs)
    return Numeric(
        {"experts": experts, "inputs": inputs, "chance": chance},
        expected_visited(experts, inputs),
        mistakes={"idle": experts * (1 - chance), "no_repeats": min(inputs, experts)},
        steps={"chance": Numeric({}, chance, {"missed": 1 - chance, "added": inputs / experts})},
        demo={"view": "indicators", "streets": experts, "parcels": inputs},
    )


def runs(rng: Random) -> Symbolic:
    n, chance = rng.randint(6, 30), {"p": (0.1, 0.9)}
    changes = f"{2 * (n - 1)}p(1-p)"
    return Symbolic(
        {"n": n, "joins": n - 1},
        f"1+{changes}",
        {"no_first": changes, "one_way": f"1+{n - 1}p(1-p)", "every_toss": f"1+{2 * n}p(1-p)"},
        symbols=chance,
        steps={"change": Symbolic({}, "2p(1-p)", {"one_way": "p(1-p)"}, symbols=chance)},
    )


def neighbours(rng: Random) -> Numeric:
    n, p = rng.randint(6, 24), rng.choice([0.2, 0.3, 0.4, 0.5, 0.6])
    one, shared = p**2 * (1 - p**2), p**3 - p**4
    return Numeric(
        {"n": n, "p": p, "one": one, "shared": shared},
        n * (one + 2 * shared),
        mistakes={"independent": n * one, "once": n * (one + shared)},
        steps={
            "one": Numeric({}, one, {"mean": p**2}, lesson="variance"),
            "shared": Numeric({}, shared, {"uncentred": p**3, "independent": 0}),
        },
    )


PROBLEMS = by_level([one_total, whole_sum], [given_the_total, busy_experts], [runs, neighbours])
