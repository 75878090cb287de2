"""The named distributions."""

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.bounded import Beta, Uniform
from probtui.math.distributions.discrete import (
    Binomial,
    DiscreteUniform,
    Geometric,
    Hypergeometric,
    NegativeBinomial,
    Poisson,
    bernoulli,
)
from probtui.math.distributions.positive import Exponential, FisherF, Gamma, LogNormal, Pareto, Weibull, chi_squared
from probtui.math.distributions.real_line import Cauchy, Laplace, Logistic, Normal, StudentT

__all__ = [
    "Beta",
    "Binomial",
    "Cauchy",
    "DiscreteUniform",
    "Distribution",
    "Exponential",
    "FisherF",
    "Gamma",
    "Geometric",
    "Hypergeometric",
    "Laplace",
    "LogNormal",
    "Logistic",
    "NegativeBinomial",
    "Normal",
    "Pareto",
    "Poisson",
    "StudentT",
    "Uniform",
    "Weibull",
    "bernoulli",
    "chi_squared",
]
