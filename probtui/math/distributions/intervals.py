"""Probabilities of events about one variable, to full relative precision in far tails and narrow intervals."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np

from probtui.math.distributions.base import Distribution, quietly

Interval = tuple[float, float]  # Both ends included
NARROW = 1e-3  # Of the tail that an interval lies in


def intervals_where(holds: Callable[[float], bool], cuts: Iterable[float], variable: Distribution) -> list[Interval]:
    """The parts of the support where an event holds, given every value at which it can start or stop holding."""
    pieces: list[Interval] = []
    for left, right in pairwise([-math.inf, *sorted({cut for cut in cuts if math.isfinite(cut)}), math.inf]):
        if variable.discrete and left % 1 == 0 and holds(left):
            pieces.append((left, left))
        if holds(math.nextafter(left, right)):
            pieces.append(
                (float(np.floor(left)) + 1, float(np.ceil(right)) - 1) if variable.discrete else (left, right)
            )
    first, last = variable.support
    merged: list[Interval] = []
    for low, high in ((max(low, first), min(high, last)) for low, high in pieces):
        if low < high or (low == high and variable.discrete):
            joins = merged and merged[-1][1] + variable.discrete >= low
            merged.append((merged.pop()[0] if joins else low, high))
    return merged


def probability(variable: Distribution, intervals: list[Interval]) -> float:
    total = 0.0
    for low, high in intervals:
        share = variable.between(low, high)
        tail = min(float(variable.cdf(high)), float(variable.survival(low - variable.discrete)))
        total += share if share >= NARROW * tail else math.exp(_log_share(variable, low, high))
    return min(total, 1.0)


@quietly
def log_probability(variable: Distribution, intervals: list[Interval]) -> float:
    """Goes on where the probability itself is too small for a float, if the variable's log tails do."""
    if (plain := probability(variable, intervals)) > 1e-290:
        return math.log(plain)
    return float(np.logaddexp.reduce([-math.inf, *(_log_share(variable, *ends) for ends in intervals)]))


@quietly
def _log_share(variable: Distribution, low: float, high: float) -> float:
    before = low - variable.discrete
    if variable.cdf(before) > 0.5:
        tail, beyond = float(variable.log_survival(before)), float(variable.log_survival(high))
    else:
        tail, beyond = float(variable.log_cdf(high)), float(variable.log_cdf(before))
    if beyond < tail + math.log1p(-NARROW):
        return tail + math.log(-math.expm1(beyond - tail))
    # The two tails would cancel, or both are lost, so add up the density itself.
    if variable.discrete and high - low < 100_000:
        return float(np.logaddexp.reduce(variable.log_density(np.arange(low, high + 1))))
    if tail == -math.inf:
        return -math.inf
    if variable.discrete:
        return tail + float(np.log(-np.expm1(beyond - tail)))
    nodes, weights = np.polynomial.legendre.leggauss(16)
    terms = variable.log_density(low + (high - low) * (nodes + 1) / 2) + np.log(weights * (high - low) / 2)
    return float(np.logaddexp.reduce(terms))


def conditional_probability(variable: Distribution, both: list[Interval], given: list[Interval]) -> float | None:
    """None where the condition has probability 0. Raises FloatingPointError where it is too unlikely to work with."""
    if not given:
        return None
    evidence, joint = probability(variable, given), probability(variable, both)
    if joint > 1e-290 or not both:
        return min(joint / evidence, 1.0) if both else 0.0
    log_evidence, log_joint = log_probability(variable, given), log_probability(variable, both)
    if not min(log_evidence, log_joint) > -1e6 and log_evidence < -30:
        raise FloatingPointError
    return min(math.exp(log_joint - log_evidence), 1.0)
