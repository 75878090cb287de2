"""The ELBO of a Gaussian q, for a standard Gaussian z that is read with unit noise."""

import numpy as np

from probtui.math.distributions.real_line import Normal
from probtui.math.estimation import variational
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, Sweep

PRIOR = variational.Humps(means=(0.0,), sigma=1.0, log_weights=(0.0,))


def elbo(x: float, mu: float, sigma: float) -> float:
    return variational.elbo(Normal(mu, sigma), PRIOR, x)


def adds_kl(x: float, mu: float, sigma: float) -> float:
    fit = -(np.log(2 * np.pi) + (x - mu) ** 2 + sigma**2) / 2
    return fit + (mu**2 + sigma**2 - 1 - np.log(sigma**2)) / 2


def loss(x: float, mu: float, sigma: float) -> float:
    fit = -(np.log(2 * np.pi) + (x - mu) ** 2 + sigma**2) / 2
    return (mu**2 + sigma**2 - 1 - np.log(sigma**2)) / 2 - fit


def at_the_mean(x: float, mu: float, sigma: float) -> float:
    fit = -(np.log(2 * np.pi) + (x - mu) ** 2) / 2
    return fit - (mu**2 + sigma**2 - 1 - np.log(sigma**2)) / 2


def no_constant(x: float, mu: float, sigma: float) -> float:
    fit = -((x - mu) ** 2 + sigma**2) / 2
    return fit - (mu**2 + sigma**2 - 1 - np.log(sigma**2)) / 2


def log_of_sd(x: float, mu: float, sigma: float) -> float:
    fit = -(np.log(2 * np.pi) + (x - mu) ** 2 + sigma**2) / 2
    return fit - (mu**2 + sigma**2 - 1 - np.log(sigma)) / 2


def sd_as_variance(x: float, mu: float, sigma: float) -> float:
    fit = -(np.log(2 * np.pi) + (x - mu) ** 2 + sigma) / 2
    return fit - (mu**2 + sigma - 1 - np.log(sigma)) / 2


LAB = Lab(
    "elbo",
    elbo,
    {
        "plain": [(1.0, 0.0, 1.0), (2.0, 1.0, 1.0)],
        "other_widths": [(2.0, -1.0, 0.5), tuple(generator(0).uniform(1.5, 4, 3).tolist())],
        "posterior": [(2.0, 1.0, 0.5**0.5)],
        "far_reading": [(100.0, 3.0, 0.001)],
    },
    (adds_kl, loss, at_the_mean, no_constant, log_of_sd, sd_as_variance),
    source=(variational.elbo, variational.reconstruction, variational.gaussian_kl),
    sweep=Sweep(np.linspace(-1, 5, 19).tolist(), lambda x: (x, 1.0, 0.7)),
)
