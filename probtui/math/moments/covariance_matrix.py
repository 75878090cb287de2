"""A 2×2 covariance matrix: its axes, its ellipses, and clouds that have it. Points are columns (x, y)."""

import math
from dataclasses import dataclass

import numpy as np

from probtui.math.numerics.arrays import Array


@dataclass(frozen=True)
class CovarianceMatrix:
    sigma_x: float
    sigma_y: float
    rho: float

    @property
    def covariance(self) -> float:
        return self.rho * self.sigma_x * self.sigma_y + 0.0

    @property
    def correlation(self) -> float | None:
        return self.rho if self.sigma_x and self.sigma_y else None

    @property
    def entries(self) -> Array:
        return np.array([[self.sigma_x**2, self.covariance], [self.covariance, self.sigma_y**2]])

    def eigenvalues(self) -> tuple[float, float]:
        """The variances along the ellipse's long and short axes."""
        (var_x, cov), (_, var_y) = self.entries.tolist()
        larger = (var_x + var_y) / 2 + math.hypot((var_x - var_y) / 2, cov)
        # Their product is the determinant. Subtracting the hypotenuse would lose a thin ellipse's width.
        determinant = var_x * var_y * (1 - self.rho) * (1 + self.rho)
        return larger, min(determinant / larger, larger) if larger else 0.0

    def angle(self) -> float | None:
        """From the x axis to the long axis, in degrees. A circle has no long axis."""
        if self.sigma_x == self.sigma_y and self.covariance == 0:
            return None
        return math.degrees(math.atan2(2 * self.covariance, self.sigma_x**2 - self.sigma_y**2) / 2)

    def half_axes(self) -> Array:
        """The eigenvectors as columns, each one standard deviation long."""
        turn = math.radians(self.angle() or 0)
        directions = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
        return directions * np.sqrt(self.eigenvalues())

    def ellipse(self, radius: float) -> Array:
        turn = np.linspace(0, 2 * np.pi, 73)
        return radius * self.half_axes() @ np.array([np.cos(turn), np.sin(turn)])

    def colour(self, white: Array) -> Array:
        """Give this covariance to two uncorrelated rows of variance 1."""
        shared, own = white
        mixed = self.rho * shared + np.sqrt(1 - self.rho**2) * own
        return np.array([self.sigma_x * shared, self.sigma_y * mixed])

    def whiten(self, points: Array) -> Array | None:
        """Make the covariance the identity. A cloud that is flat in some direction cannot be stretched back."""
        if self.correlation is None or abs(self.rho) == 1:
            return None
        x, y = points[0] / self.sigma_x, points[1] / self.sigma_y
        # With equal spreads the eigenvectors are the diagonals, and the eigenvalues are 1 ± ρ.
        return np.array([(x + y) / np.sqrt(2 * (1 + self.rho)), (y - x) / np.sqrt(2 * (1 - self.rho))])


def parabola(z: Array) -> Array:
    """Standard Gaussian draws over their squares, centred and scaled to variance 1: dependent, yet uncorrelated."""
    return np.array([z, (z**2 - 1) / np.sqrt(2)])


def share_in_ellipse(radius: float) -> float:
    """The probability that a two-dimensional Gaussian puts inside its ellipse of `radius` standard deviations."""
    return -math.expm1(-(radius**2) / 2)
