"""Round probabilities for problems."""

from itertools import pairwise
from random import Random


def split_total(rng: Random, total: int, parts: int, unit: int = 1) -> tuple[int, ...]:
    """Positive multiples of `unit` that add up to `total`."""
    cuts = [0, *sorted(rng.sample(range(unit, total, unit), parts - 1)), total]
    return tuple(high - low for low, high in pairwise(cuts))
