"""Problems: Events."""

from fractions import Fraction
from random import Random

from probtui.math.tables.events import overlap_range, union
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Listed, Numeric, Pick, Symbolic


def two_events(rng: Random) -> tuple[Fraction, Fraction, Fraction, dict[str, float]]:
    both, only_a, only_b = (Fraction(rng.randint(2, 15), 50) for _ in range(3))
    a, b = both + only_a, both + only_b
    return a, b, both, {"p_a": float(a), "p_b": float(b), "p_both": float(both)}


def floats(**fractions: Fraction) -> dict[str, float]:
    return {name: float(value) for name, value in fractions.items()}


def either(rng: Random) -> Numeric:
    a, b, both, numbers = two_events(rng)
    mistakes = floats(added=a + b, independent=union(a, b, a * b), exactly_one=a + b - 2 * both)
    return Numeric(numbers, float(union(a, b, both)), mistakes, demo=numbers)


def once_known(rng: Random) -> Numeric:
    a, b, both, numbers = two_events(rng)
    mistakes = floats(reversed=both / a, undivided=both, unchanged=a)
    return Numeric(numbers, float(both / b), mistakes, demo={**numbers, "event": "conditional"})


def false_claim(rng: Random) -> Pick | None:
    a, b, both, numbers = two_events(rng)
    large = Fraction(rng.randint(15, 19), 20)
    if a + b >= 1 or abs(both / a - both / b) < 0.02:  # A wrong claim must look possible, and differ when rounded
        return None
    claims = {
        "union": (union(a, b, both), a + b),
        "neither": (1 - union(a, b, both), 1 - both),
        "given": (both / b, both / a),
        "forced": (overlap_range(a, large)[0], Fraction(0)),
        "disjoint": (Fraction(0), a),
    }
    pairs = {name: (float(right), float(wrong)) for name, (right, wrong) in claims.items()}
    return one_false(rng, numbers | floats(large=large), **pairs)


def relation(rng: Random) -> Listed | None:
    a, b = (Fraction(twentieths, 20) for twentieths in rng.sample(range(2, 15), 2))
    if a + b >= 1:
        return None
    added, product, overlapping = float(a + b), float(a * b), float(union(a, b, a * b))
    return Listed(
        floats(p_a=a, p_b=b) | {"product": product, "added": added, "overlapping": overlapping},
        [added, overlapping],
        mistakes={"swapped": [overlapping, added], "same": [added, added], "multiplied": [added, product]},
        steps={"overlaps": Listed({}, [0, product], {"swapped": [product, 0], "same": [0, 0]})},
    )


def from_neither(rng: Random) -> Numeric:
    a, b, both, _ = two_events(rng)
    some, only_a = union(a, b, both), a - both
    return Numeric(
        floats(p_a=a, p_b=b, neither=1 - some, some=some, only_a=only_a),
        float(only_a / (1 - b)),
        mistakes=floats(undivided=only_a, unchanged=a, reversed=only_a / a),
        steps={
            "some": Numeric({}, float(some), floats(added=a + b, independent=union(a, b, a * b))),
            "only_a": Numeric({}, float(only_a), floats(both=both, independent=a * (1 - b))),
        },
    )


def backup_system(rng: Random) -> Symbolic:
    routers, servers = rng.randint(2, 5), rng.randint(2, 5)
    r, s = {"r": (0.5, 0.95)}, {"s": (0.3, 0.9)}
    route, served = f"r^{routers}", f"1-(1-s)^{servers}"
    return Symbolic(
        {"routers": routers, "servers": servers},
        f"{route}*({served})",
        {"all": f"{route}*s^{servers}", "added": f"{route}*{servers}s", "either": f"{route}+{served}"},
        symbols=r | s,
        steps={
            "route": Symbolic({}, route, {"added": f"{routers}r", "any": f"1-(1-r)^{routers}"}, symbols=r),
            "served": Symbolic(
                {}, served, {"added": f"{servers}s", "none": f"(1-s)^{servers}", "not_all": f"1-s^{servers}"}, symbols=s
            ),
        },
    )


def second_checker(rng: Random) -> Numeric:
    a, b = Fraction(rng.randint(6, 17), 20), Fraction(rng.randint(3, 8), 10)
    some = union(a, b, a * b)
    one = some - a * b
    return Numeric(
        floats(first=a, second=b, some=some, one=one, both=a * b),
        float(one / some),
        mistakes=floats(undivided=one, both=a * b / some),
        steps={
            "second": Numeric({}, float(b), floats(disjoint=some - a, missed=1 - b)),
            "one": Numeric({}, float(one), floats(both=a * b, one_way=a * (1 - b))),
        },
    )


PROBLEMS = by_level([either, once_known, false_claim], [relation, from_neither], [backup_system, second_checker])
