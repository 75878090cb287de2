"""A 2×2 matrix as a map of the plane. It is given by rows: (a, b, c, d).

Whether it flattens the plane, or has real eigenvalues, is decided in exact fractions of the typed numbers.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats
from probtui.math.numerics.rational import as_fraction

Matrix = Sequence[float]


def apply(matrix: Matrix, vector: ArrayLike) -> Array:
    """x of the first column plus y of the second. The vector's x and y may be arrays."""
    (a, b, c, d), (x, y) = matrix, floats(vector)
    first, second = np.array([a * x, c * x]), np.array([b * y, d * y])
    return np.where(np.abs(first + second) > 1e-15 * np.abs(first), first + second, 0.0)  # No rounding dust


def multiply(later: Matrix, earlier: Matrix) -> list[float]:
    """One map after another: the later one moves each column of the earlier."""
    return apply(later, np.reshape(earlier, (2, 2))).ravel().tolist()


def transpose(matrix: Matrix) -> list[float]:
    a, b, c, d = matrix
    return [a, c, b, d]


def determinant(matrix: Matrix) -> float:
    """The factor by which areas change; negative if the plane is turned over."""
    a, b, c, d = map(as_fraction, matrix)
    return float(a * d - b * c)


def inverse(matrix: Matrix) -> list[float] | None:
    """The map back. What has been flattened has none."""
    (a, b, c, d), det = matrix, determinant(matrix)
    return [entry / det + 0.0 for entry in (d, -b, -c, a)] if det else None


def eigenvalues(matrix: Matrix) -> list[float] | None:
    """The roots of λ² − (a + d)λ + det = 0, largest first. None if they are complex."""
    a, b, c, d = map(as_fraction, matrix)
    middle, det = (a + d) / 2, a * d - b * c
    if middle**2 < det:
        return None
    outer = float(middle) + math.copysign(math.sqrt(middle**2 - det), middle)
    # Their product is the determinant. Subtracting the root would lose a small one beside a large one.
    inner = float(det) / outer if middle**2 > det else outer
    return sorted([outer + 0.0, inner + 0.0], reverse=True)


def eigen_angles(matrix: Matrix) -> list[float] | None:
    """The lines that do not turn, in degrees from 0 up to 180, in the order of their eigenvalues.

    None if that is every line, because the matrix only scales.
    """
    a, b, c, d = matrix
    if b == c == 0 and a == d:
        return None
    angles = []
    for value in dict.fromkeys(eigenvalues(matrix) or ()):
        # Either row of (A − λI)v = 0 gives v; the longer one is less spoilt by rounding.
        x, y = max((b, value - a), (value - d, c), key=lambda v: math.hypot(*v))
        angles.append(round(math.degrees(math.atan2(y, x)), 10) % 180)
    return angles


def unit_vector(degrees: ArrayLike) -> Array:
    """Exactly along an axis at each quarter turn."""
    radians = np.radians(floats(degrees) % 360)
    vector = np.array([np.cos(radians), np.sin(radians)])
    return np.where(np.abs(vector) < 1e-15, 0.0, vector)


def turn(matrix: Matrix, degrees: ArrayLike) -> Array:
    """By how many degrees a direction is turned anticlockwise, from −180 to 180. NaN if it is sent to 0."""
    x, y = vector = unit_vector(degrees)
    new_x, new_y = apply(matrix, vector)
    angle = np.degrees(np.arctan2(x * new_y - y * new_x, x * new_x + y * new_y)).round(10) + 0.0
    return np.where((new_x == 0) & (new_y == 0), np.nan, np.where(angle == -180, 180, angle))
