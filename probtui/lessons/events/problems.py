"""Problems: Events."""

from fractions import Fraction
from random import Random

from probtui.lessons.events.demo import relation
from probtui.math.tables.events import union
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric


def two_events(rng: Random) -> tuple[Fraction, Fraction, Fraction, dict[str, float]]:
    both, only_a, only_b = (Fraction(rng.randint(1, 6), 20) for _ in range(3))
    a, b = both + only_a, both + only_b
    return a, b, both, {"p_a": float(a), "p_b": float(b), "p_both": float(both)}


def either(rng: Random) -> Numeric:
    a, b, both, numbers = two_events(rng)
    mistakes = {"added": a + b, "independent": union(a, b, a * b), "exactly_one": a + b - 2 * both}
    wrong = {name: float(value) for name, value in mistakes.items()}
    return Numeric(numbers, float(union(a, b, both)), wrong, demo=numbers)


def once_known(rng: Random) -> Numeric:
    a, b, both, numbers = two_events(rng)
    wrong = {"reversed": float(both / a), "undivided": float(both), "unchanged": float(a)}
    return Numeric(numbers, float(both / b), wrong, demo={**numbers, "event": "conditional"})


PROBLEMS = by_level(
    [
        either,
        once_known,
        relation,
        spot_the_false_claim(
            true=["complement", "overlap", "forced", "at_least"],
            false=["always_add", "symmetric", "never_raises", "disjoint"],
        ),
    ],
    [],
    [],
)
