"""Bayes' rule: for an illness after positive tests, in exact fractions, and for a belief about a coin."""

import math
import sys
from fractions import Fraction

from numpy.typing import ArrayLike

from probtui.math.distributions.bounded import Beta
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.seeds import generator

LARGEST = Fraction(sys.float_info.max)


def positive_shares(
    prevalence: Fraction, sensitivity: Fraction, specificity: Fraction, tests: int
) -> tuple[Fraction, Fraction]:
    """The shares of everyone who are ill, and who are well, and test positive every time.

    The powers assume that the results are independent among the ill, and among the well.
    """
    ill = prevalence * sensitivity**tests
    well = (1 - prevalence) * (1 - specificity) ** tests
    return ill, well


def posterior(ill: Fraction, well: Fraction) -> Fraction | None:
    """Bayes' rule: the ill as a share of all who test positive, if anyone does."""
    return ill / (ill + well) if ill + well > 0 else None


def odds(favour: Fraction, against: Fraction) -> float | None:
    """How many times more probable one thing is than another."""
    if favour == against == 0:
        return None
    return float(favour / against) if favour < against * LARGEST else math.inf


def bayes_rule(prior: ArrayLike, likelihood: ArrayLike) -> Array:
    """The posterior over a list of hypotheses."""
    joint = floats(prior) * floats(likelihood)
    evidence = joint.sum()
    return joint / evidence


def updated(prior: Beta, heads: int, tails: int) -> Beta:
    """The same rule for a Beta prior, where it comes down to adding the counts."""
    return Beta(prior.a + heads, prior.b + tails)


def beta_mode(belief: Beta) -> float | None:
    """Where the density is highest, if that is a single place."""
    a, b = belief.a, belief.b
    if a > 1 and b > 1:
        return (a - 1) / ((a - 1) + (b - 1))
    if a == b == 1 or (a < 1 and b < 1):
        return None  # Flat, or infinite at both ends
    return 0.0 if a < b else 1.0


def credible_interval(belief: Beta, level: float = 0.95) -> Array:
    """Leaves out the same probability on each side."""
    tail = (1 - level) / 2
    return belief.quantile([tail, 1 - tail])


def lands_heads(theta: float, toss: int, seed: int) -> bool:
    """Each toss has a random stream of its own, so a run can be paused and resumed."""
    return generator(seed, toss).random() < theta
