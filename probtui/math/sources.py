"""The distributions whose draws are averaged in the limit theorems."""

from probtui.math.distributions import Cauchy, DiscreteUniform, Distribution, Exponential, bernoulli

SOURCES: dict[str, Distribution] = {
    "coin": bernoulli(0.5),
    "die": DiscreteUniform(1, 6),
    "exponential": Exponential(1),
    "cauchy": Cauchy(),
}
