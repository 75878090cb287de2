import math

import numpy as np


def first(x, mu, sigma):
    """The mean of log p(x, z) − log q(z). It is quadratic in z, so two points give it exactly."""
    z = mu + sigma * np.array([-1, 1])
    log_joint = -np.log(2 * np.pi) - (z**2 + (x - z) ** 2) / 2
    log_q = -np.log(sigma * np.sqrt(2 * np.pi)) - ((z - mu) / sigma) ** 2 / 2
    return (log_joint - log_q).mean()


def second(x, mu, sigma):
    """log p(x), less the KL from q to the posterior N(x/2, 1/2)."""
    gap = (mu - x / 2) ** 2 + sigma**2 - (1 + math.log(2 * sigma**2)) / 2
    return -math.log(4 * math.pi) / 2 - x**2 / 4 - gap
