"""MAP estimates of one parameter whose data term is ½(θ − mle)²."""

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats


def data_term(theta: ArrayLike, mle: float) -> Array:
    """The negative log-likelihood, up to a constant."""
    return (floats(theta) - mle) ** 2 / 2


def l2_penalty(theta: ArrayLike, strength: float) -> Array:
    """−log of a Gaussian prior with variance 1/λ, up to a constant."""
    return strength * floats(theta) ** 2 / 2


def l1_penalty(theta: ArrayLike, strength: float) -> Array:
    """−log of a Laplace prior with scale 1/λ, up to a constant."""
    return strength * np.abs(floats(theta))


def ridge(mle: float, strength: ArrayLike) -> Array:
    """Minimises the data term plus the L2 penalty."""
    return mle / (1 + floats(strength))


def lasso(mle: float, strength: ArrayLike) -> Array:
    """Minimises the data term plus the L1 penalty: step λ towards 0, but not past it."""
    return mle - np.clip(mle, -floats(strength), strength)
