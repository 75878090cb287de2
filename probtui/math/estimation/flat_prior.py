"""A belief about the time that a distance takes, restated as one about speed. Flat in one is not flat in the other."""

from numpy.typing import ArrayLike

from probtui.math.distributions.base import Distribution
from probtui.math.numerics.arrays import Array, floats


def density_of_speed(time: Distribution, distance: float, speed: ArrayLike) -> Array:
    """A unit of speed covers distance / speed² units of time, and holds their probability."""
    speed = floats(speed)
    return floats(time.density(distance / speed) * distance / speed**2)


def chance_of_faster(time: Distribution, distance: float, speed: float) -> float:
    return float(time.cdf(distance / speed))
