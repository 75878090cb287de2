"""A mixture of Gaussians on a line, fitted by expectation and maximisation."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats

COLLAPSED = 1e-9  # A σ below this share of the smallest gap between points is resting on one value


class Mixture(NamedTuple):
    log_weights: Array  # As logs, so that a starved component never has a weight of exactly 0
    means: Array
    sds: Array

    @property
    def weights(self) -> Array:
        return floats(np.exp(self.log_weights))


def log_heights(mixture: Mixture, x: ArrayLike) -> Array:
    """log(weight × density), with a row for each x and a column for each component."""
    z = (floats(x)[:, None] - mixture.means) / mixture.sds
    return floats(mixture.log_weights - z**2 / 2 - np.log(mixture.sds * np.sqrt(2 * np.pi)))


def log_likelihood(mixture: Mixture, x: ArrayLike) -> float:
    """Add over the components, take the log, and add over the points."""
    return float(np.logaddexp.reduce(log_heights(mixture, x), axis=1).sum())


def e_step(mixture: Mixture, x: ArrayLike) -> Array:
    """The log of each component's responsibility for each point: Bayes' theorem."""
    heights = log_heights(mixture, x)
    return floats(heights - np.logaddexp.reduce(heights, axis=1, keepdims=True))


def m_step(log_responsibilities: Array, x: Array) -> Mixture:
    """Fit each Gaussian to all the points, each counted by its responsibility."""
    log_counts = np.logaddexp.reduce(log_responsibilities, axis=0)
    shares = np.exp(log_responsibilities - log_counts)
    anchor = x[shares.argmax(axis=0)]  # Measured from a point, equal points have a spread of exactly 0
    offsets = x[:, None] - anchor
    shift = (shares * offsets).sum(axis=0)
    variances = (shares * (offsets - shift) ** 2).sum(axis=0)
    return Mixture(log_counts - np.log(x.size), anchor + shift, np.sqrt(variances))


def smallest_gap(x: ArrayLike) -> float:
    """Between different values; infinite if there is only one."""
    return float(np.diff(np.unique(floats(x))).min(initial=np.inf))


def first_guess(x: Array, components: int, start: str) -> Mixture:
    """Equal weights and widths. The means are spread over the range, crowded into its lowest third, or the same."""
    even = (np.arange(components) + 0.5) / components
    along = {"spread": even, "crowded": even / 3, "same": np.full(components, 0.5)}[start]
    span = float(np.ptp(x))
    return Mixture(np.full(components, -np.log(components)), x.min() + span * along, np.full(components, span / 6))


def run_em(x: Array, first: Mixture, iterations: int) -> list[Mixture]:
    """The mixture after 0, 1, 2, … iterations. It ends early, with a σ of 0, if a component collapses."""
    history, narrowest = [first], COLLAPSED * smallest_gap(x)
    while len(history) <= iterations and history[-1].sds.all():
        mixture = m_step(e_step(history[-1], x), x)
        history.append(mixture._replace(sds=np.where(mixture.sds < narrowest, 0.0, mixture.sds)))
    return history
