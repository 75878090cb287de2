"""An answer, with how it was reached and how far it can be trusted."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from probtui.math.numerics.exact import Number, as_float
from probtui.model.phrase import Phrase, say

METHODS = ("exact", "numeric", "simulated")
READABLE = 24  # Digits in a fraction
ROUNDING = 1e-14  # Of a sum of floats, relative to the size of its terms


@dataclass(frozen=True)
class Estimate:
    value: Number | None  # None is undefined
    method: str = "exact"
    error: float = 0.0  # For an exact method, what rounding may have done
    note: Phrase | None = None
    how: Phrase | None = None  # The rule or the method, for the working

    @property
    def fraction(self) -> str | None:
        if self.value is None or isinstance(self.value, float) or self.method != "exact":
            return None
        top, bottom = Fraction(self.value).as_integer_ratio()
        is_short = bottom == 1 or abs(top) * bottom < 10**READABLE
        return str(Fraction(top, bottom)) if is_short else None

    def decimal(self, most_digits: int) -> str:
        """As programs read it, with no digit that the method cannot vouch for."""
        value = as_float(self.value or 0) + 0.0
        if self.fraction and "/" not in self.fraction:
            return self.fraction
        if self.method == "simulated" and self.error and value:  # To the first digit of its standard error
            return f"{value:#.{max(_exponent(value) - _exponent(self.error) + 1, 1)}g}".replace(".e", "e").rstrip(".")
        if self.error and value:
            most_digits = max(min(most_digits, _exponent(value) - _exponent(2 * self.error)), 1)
        elif value == round(value) and abs(value) < 1e15:
            return f"{value:.0f}"
        return f"{float(f'{value:.{most_digits}g}'):.12g}"


def _exponent(size: float) -> int:
    return math.floor(math.log10(abs(size)))


def rounded(
    value: Number, size: float, method: str = "exact", error: float = 0.0, how: Phrase | None = None
) -> Estimate:
    """A result of terms of this size. What cannot be told from 0 is 0."""
    if not isinstance(value, float):
        return Estimate(value, method, error, how=how)
    error += ROUNDING * size
    return Estimate(0.0 if abs(value) < error and method != "simulated" else value, method, error, how=how)


def least_sure(methods: Iterable[str]) -> str:
    return max(methods, key=METHODS.index, default="exact")


IMPOSSIBLE = Estimate(None, note=say("calc:impossible_condition"))
NO_MOMENT = Estimate(None, note=say("calc:no_moment"))
NO_SPREAD = Estimate(None, note=say("calc:no_spread"))
UNSETTLED = Estimate(None, note=say("calc:unsettled"))
POLE = Estimate(None, note=say("calc:pole"))
TOO_SLOW = Estimate(None, note=say("calc:too_slow"))  # Never an answer: the question is refused
