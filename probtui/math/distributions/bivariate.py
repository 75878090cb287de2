"""Two jointly Gaussian variables with mean 0: their slices, distances and density."""

import math
from dataclasses import dataclass

from probtui.math.moments.covariance_matrix import CovarianceMatrix


@dataclass(frozen=True)
class BivariateGaussian(CovarianceMatrix):
    """Both standard deviations are positive. At ρ = ±1, Σ is singular: all the probability lies on a line."""

    @property
    def unexplained(self) -> float:
        """1 − ρ², factorised so that it keeps its digits near ρ = ±1."""
        return (1 - self.rho) * (1 + self.rho)

    @property
    def determinant(self) -> float:
        return (self.sigma_x * self.sigma_y) ** 2 * self.unexplained

    def conditional_mean(self, x: float) -> float:
        """E[Y|x]: the z-score of x, shrunk by ρ, in the units of Y."""
        return self.rho * (x / self.sigma_x) * self.sigma_y + 0.0

    def conditional_variance(self) -> float:
        """Var(Y|x), which is the same for every x."""
        return self.sigma_y**2 * self.unexplained

    def mahalanobis(self, x: float, y: float) -> float | None:
        """√(vᵀΣ⁻¹v), from the z-score of x and that of y within its slice. A singular Σ has no inverse."""
        if not self.unexplained:
            return None
        within = (y - self.conditional_mean(x)) / math.sqrt(self.conditional_variance())
        return math.hypot(x / self.sigma_x, within)

    def density(self, x: float, y: float) -> float | None:
        """Probability per unit of area, which a line does not have."""
        distance = self.mahalanobis(x, y)
        if distance is None:
            return None
        return math.exp(-(distance**2) / 2) / (2 * math.pi * math.sqrt(self.determinant))
