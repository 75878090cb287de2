"""Values as an exam's tables print them, so that an answer uses the very number that its question gives."""

import math

TABLED_Z = (0.5, 0.8, 1, 1.2, 1.5, 2, 2.5)  # The columns of the table of Φ in the problems' words
TABLED_T = {
    4: {0.9: 2.353, 0.95: 3.182, 0.99: 5.841},
    5: {0.9: 2.132, 0.95: 2.776, 0.99: 4.604},
    9: {0.9: 1.860, 0.95: 2.306, 0.99: 3.355},
    16: {0.9: 1.753, 0.95: 2.131, 0.99: 2.947},
    25: {0.9: 1.711, 0.95: 2.064, 0.99: 2.797},
}  # By sample size, then by confidence level


def tabled_cdf(z: float) -> float:
    """Φ(z), to four decimals."""
    return round(math.erfc(-z / math.sqrt(2)) / 2, 4)
