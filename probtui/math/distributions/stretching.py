"""A continuous variable as a function of a place on a short line, along which its weight falls off quickly."""

import math
from collections.abc import Sequence

import numpy as np

from probtui.math.distributions.base import quietly
from probtui.math.distributions.batches import CONTINUOUS, standard_log_density
from probtui.math.numerics import special
from probtui.math.numerics.arrays import Array

FIRST_EDGES = np.array([0, 0.6, 1.2, 1.9, 2.7, 3.6, 5, 7, 12, 25, 60])


class Stretch:
    """First the support is opened out into the whole line, by a log or a logit; then its tails are drawn in by sinh."""

    @quietly
    def __init__(self, family: str, typical_shapes: Sequence[float]) -> None:
        self._family, typical = family, CONTINUOUS[family].make(*typical_shapes)
        self._low, self._high = typical.support
        quartiles = typical.quantile([0.25, 0.5, 0.75])
        if math.isfinite(self._high):
            opened, ends = np.log(quartiles) - np.log1p(-quartiles), (-690.0, 690.0)
        elif math.isfinite(self._low):
            opened, ends = np.log(quartiles - self._low), (-36.0 if self._low else -690.0, 230.0)
        else:
            opened, ends = quartiles, (-1e100, 1e100)
        lower, self._centre, upper = np.clip(opened, ends[0] / 2, ends[1] / 2).tolist()
        self._width = (upper - lower) / 1.35 or 1.0
        first, last = np.arcsinh((np.array(ends) - self._centre) / self._width)
        inner = np.union1d(-FIRST_EDGES, FIRST_EDGES)
        self.edges = np.concatenate([[first], inner[(first < inner) & (inner < last)], [last]])

    @quietly
    def value(self, parameters: Sequence[Array], place: Array) -> Array:
        _, location, scale = CONTINUOUS[self._family].split(*parameters)
        return location + scale * self._standard(self._centre + self._width * np.sinh(place))

    @quietly
    def blur(self, place: Array) -> Array:
        """How far the place can move before a value that is near the top of its range shows it."""
        if not math.isfinite(self._high):
            return np.zeros(place.size)
        y = self._centre + self._width * np.sinh(place)
        return np.minimum(np.exp(y) * 4e-16, 2) / (self._width * np.cosh(place))

    def is_at_an_end(self, place: Array) -> Array:
        """Whether the value has all but been rounded onto an end of its range."""
        return math.isfinite(self._high) & (np.abs(self._centre + self._width * np.sinh(place)) > 30)

    def _standard(self, y: Array) -> Array:
        if math.isfinite(self._high):
            return 1 / (1 + np.exp(-y))
        return self._low + np.exp(y) if math.isfinite(self._low) else y

    @quietly
    def log_weight(self, parameters: Sequence[Array], place: Array) -> Array:
        """The log of the density of the place."""
        shapes = CONTINUOUS[self._family].split(*parameters)[0]
        y, log_slope = self._centre + self._width * np.sinh(place), np.log(self._width * np.cosh(place))
        if math.isfinite(self._high):  # From y itself, as 1 − z would be rounded
            a, b = shapes or (1, 1)
            log_beta = special.betaln(a, b) if shapes else 0
            return log_slope - a * np.logaddexp(0, -y) - b * np.logaddexp(0, y) - log_beta
        log_density = standard_log_density(self._family, shapes, self._standard(y))
        return log_slope + log_density + (y if math.isfinite(self._low) else 0)
