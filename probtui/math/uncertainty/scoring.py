"""How well probabilities foretell labels of 0 and 1."""

from dataclasses import dataclass

import numpy as np

from probtui.math.numerics.arrays import Array


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    n: int
    positives: int
    predicted: float  # The mean of its probabilities

    @property
    def observed(self) -> float:
        return self.positives / self.n


def brier(probabilities: Array, labels: Array) -> float:
    return float(np.mean((probabilities - labels) ** 2))


@np.errstate(divide="ignore")
def log_loss(probabilities: Array, labels: Array) -> float:
    """In nats. Nothing is clipped, so one certain mistake makes it infinite."""
    return float(-np.mean(np.where(labels == 1, np.log(probabilities), np.log1p(-probabilities))))


def auc(scores: Array, labels: Array) -> float | None:
    """How often a 1 outscores a 0, a tie counting half. It takes both classes."""
    ones, zeros = np.sort(scores[labels == 1]), np.sort(scores[labels == 0])
    if not (ones.size and zeros.size):
        return None
    halves = int(np.searchsorted(zeros, ones, "left").sum()) + int(np.searchsorted(zeros, ones, "right").sum())
    return halves / (2 * ones.size * zeros.size)


def reliability(probabilities: Array, labels: Array, count: int = 10) -> list[Bin]:
    """Those of the equal bins that hold something. Each has its upper edge, and the first also has 0."""
    places = np.searchsorted(np.arange(1, count) / count, probabilities)
    sizes, positives, sums = (np.bincount(places, weights).tolist() for weights in (None, labels, probabilities))
    return [Bin(k / count, (k + 1) / count, n, int(positives[k]), sums[k] / n) for k, n in enumerate(sizes) if n]


def calibration_error(bins: list[Bin]) -> float:
    """ECE: the gap between predicted and observed, averaged over the bins by their sizes."""
    return sum(one.n * abs(one.observed - one.predicted) for one in bins) / sum(one.n for one in bins)
