"""How well probabilities foretell labels of 0 and 1."""

from dataclasses import dataclass

import numpy as np

from probtui.math.information.calibration import reliability
from probtui.math.information.decisions import sample_auc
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


@np.errstate(divide="ignore")
def log_loss(probabilities: Array, labels: Array) -> float:
    """In nats. Nothing is clipped, so one certain mistake makes it infinite."""
    return float(-np.mean(np.where(labels == 1, np.log(probabilities), np.log1p(-probabilities))))


def auc(scores: Array, labels: Array) -> float | None:
    """It takes both classes."""
    ones, zeros = scores[labels == 1], scores[labels == 0]
    return sample_auc(ones, zeros) if ones.size and zeros.size else None


def filled_bins(probabilities: Array, labels: Array, count: int = 10) -> list[Bin]:
    rows = zip(*(column.tolist() for column in reliability(probabilities, labels, count)), strict=True)
    return [Bin(k / count, (k + 1) / count, n, round(n * observed), said) for k, n, said, observed in rows]
