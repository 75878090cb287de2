"""From scores to decisions. Negatives score N(0, 1), positives N(separation, 1), and high scores are flagged."""

import math

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.real_line import Normal
from probtui.math.estimation.logistic import log_odds, sigmoid
from probtui.math.numerics.arrays import Array, floats


def rates(threshold: ArrayLike, separation: float) -> tuple[Array, Array]:
    """The shares flagged among negatives and among positives: a point of the ROC curve."""
    return Normal().survival(threshold), Normal(separation).survival(threshold)


def confusion(threshold: ArrayLike, separation: float, prevalence: float) -> Array:
    """The probabilities [[miss, catch], [rightly passed, false alarm]]."""
    classes = ((prevalence, Normal(separation)), (1 - prevalence, Normal()))
    return np.array([[share * one.cdf(threshold), share * one.survival(threshold)] for share, one in classes])


def precision(threshold: float, separation: float, prevalence: float) -> float:
    """The share of the flagged that are positive."""
    (_, caught), (_, alarms) = confusion(threshold, separation, prevalence)
    if min(caught, alarms) > 1e-300:
        return float(caught / (caught + alarms))
    if prevalence in (0, 1):
        return float(prevalence)
    # So far out, the tails underflow; their logs do not.
    evidence = Normal(separation).log_survival(threshold) - Normal().log_survival(threshold)
    return float(sigmoid(log_odds(prevalence) + evidence))


def auc(separation: float) -> float:
    """P(a positive outscores a negative). The difference of their scores has variance 1 + 1."""
    return float(Normal(separation, math.sqrt(2)).survival(0))


def sample_auc(positives: ArrayLike, negatives: ArrayLike) -> float:
    """The share of pairs in which the positive scores higher. A tie counts as half."""
    higher, lower = np.sort(floats(positives)), np.sort(floats(negatives))
    halves = np.searchsorted(lower, higher, "left").sum() + np.searchsorted(lower, higher, "right").sum()
    return int(halves) / (2 * higher.size * lower.size)


def expected_cost(threshold: ArrayLike, separation: float, prevalence: float, cost_ratio: float) -> Array:
    """For each case, where a false alarm costs 1 and a miss costs `cost_ratio`."""
    (misses, _), (_, alarms) = confusion(threshold, separation, prevalence)
    return floats(cost_ratio * misses + alarms)


def break_even(cost_ratio: float) -> float:
    """The probability p at which passing, which costs p × cost_ratio, and flagging, which costs 1 − p, tie."""
    return 1 / (1 + cost_ratio)


def posterior(score: ArrayLike, separation: float, prevalence: float) -> Array:
    """P(positive | score): the prior odds times the ratio of the two densities."""
    if prevalence in (0, 1):
        return np.full(np.shape(score), float(prevalence))
    return sigmoid(log_odds(prevalence) + separation * (floats(score) - separation / 2))


def best_threshold(separation: float, prevalence: float, cost_ratio: float) -> float | None:
    """The score at which the posterior breaks even. None if no threshold beats flagging all or nothing."""
    if separation <= 0 or cost_ratio == 0 or prevalence in (0, 1):
        return None
    best = separation / 2 - (float(log_odds(prevalence)) + math.log(cost_ratio)) / separation
    return best if math.isfinite(best) else None
