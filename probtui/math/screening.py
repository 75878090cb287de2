"""What positive test results say about an illness, in exact fractions."""

import math
from fractions import Fraction


def positive_shares(
    prevalence: Fraction, sensitivity: Fraction, specificity: Fraction, tests: int
) -> tuple[Fraction, Fraction]:
    """The shares of everyone who are ill, and who are well, and test positive every time.

    The powers assume that the results are independent among the ill, and among the well.
    """
    ill = prevalence * sensitivity**tests
    well = (1 - prevalence) * (1 - specificity) ** tests
    return ill, well


def posterior(ill: Fraction, well: Fraction) -> Fraction | None:
    """Bayes' rule: the ill as a share of all who test positive, if anyone does."""
    return ill / (ill + well) if ill + well > 0 else None


def odds(favour: Fraction, against: Fraction) -> float | None:
    """How many times more probable one thing is than another."""
    if against == 0:
        return math.inf if favour > 0 else None
    return float(favour / against)
