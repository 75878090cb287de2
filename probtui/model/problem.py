"""The kinds of practice problem: each has an answer, the usual ways to miss it, and a way to read what is typed."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations
from random import Random
from typing import Any, ClassVar, Literal

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.model.cell_controls import split_numbers
from probtui.model.controls import spell_number, tidy
from probtui.model.expression import GREEK, Formula, parse_formula, parse_number
from probtui.model.figures import Figure, Panels
from probtui.model.phrase import InputError, Phrase, say

Domain = range | tuple[float, float]  # Of a symbol: whole numbers, or an interval
TRIAL_POINTS = 12
GREEK_NAMES = {letter: name for name, letter in reversed(GREEK.items())}
LETTERS = "ABCDEF"
# What the same keys give on the number row, and with Korean input on.
OTHER_SPELLINGS = str.maketrans("123456ㅁㅠㅊㅇㄷㄹ", LETTERS * 2)


def option_index(typed: str, count: int) -> int:
    letters, letter = list(LETTERS[:count]), typed.strip().strip("().").upper().translate(OTHER_SPELLINGS)
    if letter not in letters:
        raise InputError("errors:not_an_option", letters=letters)
    return letters.index(letter)


def tolerance(answer: float) -> float:
    """One unit of the third significant digit."""
    if abs(answer) < 1e-300:
        return 1e-12
    exponent = int(f"{answer:.11e}".partition("e")[2])
    return 10.0 ** (exponent - 2) * (1 + 1e-9)


def _agrees(given: float, wanted: float, exact: bool = False) -> bool:
    return abs(given - wanted) <= (1e-9 if exact and wanted == round(wanted) else tolerance(wanted))


def are_apart(one: float, other: float) -> bool:
    """Even after rounding."""
    return abs(one - other) > tolerance(one) + tolerance(other)


@dataclass(frozen=True)
class Problem(ABC):
    """`numbers` fill all of its words, and those of its steps. The words may also use `{answer}`."""

    kind: ClassVar[str]

    numbers: Mapping[str, Any]
    _: KW_ONLY
    steps: Mapping[str, "Problem"] = field(default_factory=dict)  # The results on the way to the answer
    lesson: str = ""  # Of a step: the earlier lesson that teaches it
    demo: Mapping[str, Any] = field(default_factory=dict)  # Control values that show the problem in its lesson
    figure: Figure | Panels | None = field(default=None, repr=False)

    @property
    @abstractmethod
    def typed(self) -> float | str:
        """The answer, as it would be typed."""

    @property
    def shown(self) -> Any:
        """The answer, as words quote it."""
        return self.typed

    @property
    @abstractmethod
    def form(self) -> Phrase:
        """What kind of answer is wanted."""

    @property
    @abstractmethod
    def is_fair(self) -> bool:
        """Whether the answer and every wrong route can be told apart."""

    @abstractmethod
    def read(self, typed: str) -> Any:
        """Raises InputError for what cannot be read."""

    def as_understood(self, given: Any) -> Any:
        return given

    @abstractmethod
    def accepts(self, given: Any) -> bool: ...

    @abstractmethod
    def mistake_behind(self, given: Any) -> str | None: ...

    def near_miss(self, given: Any) -> Phrase:
        """What to say of a wrong answer that has no name."""
        return say("practice:wrong")


@dataclass(frozen=True)
class Numeric(Problem):
    kind = "number"

    answer: float
    mistakes: Mapping[str, float]  # What each usual wrong route arrives at
    exact: bool = False  # A count

    @property
    def typed(self) -> float:
        return round(self.answer) if self.exact else tidy(self.answer)

    @property
    def form(self) -> Phrase:
        return say("practice:give_count" if self.exact else "practice:give_digits")

    @property
    def is_fair(self) -> bool:
        results = [self.answer, *self.mistakes.values()]
        return all(map(math.isfinite, results)) and all(are_apart(*pair) for pair in combinations(results, 2))

    def read(self, typed: str) -> float:
        return parse_number(typed, self.exact)

    def accepts(self, given: float) -> bool:
        return _agrees(given, self.answer, self.exact)

    def mistake_behind(self, given: float) -> str | None:
        near = (name for name, value in self.mistakes.items() if _agrees(given, value, self.exact))
        return min(near, key=lambda name: abs(given - self.mistakes[name]), default=None)

    def near_miss(self, given: float) -> Phrase:
        if not self.exact and abs(given - self.answer) <= 0.03 * abs(self.answer):
            return say("practice:close")
        if not self.exact and 0 < self.answer <= 1 and self.accepts(given / 100):
            return say("practice:percent_sign")
        return say("practice:wrong")


@dataclass(frozen=True)
class Estimate(Problem):
    """A number that is judged by eye, from the figure."""

    kind = "estimate"

    answer: float
    mistakes: Mapping[str, float]
    _: KW_ONLY
    within: float
    mark: Literal["x", "y", None] = None  # The axis of the plot on which the answer is drawn afterwards

    @property
    def typed(self) -> float:
        return tidy(self.answer)

    @property
    def form(self) -> Phrase:
        return say("practice:give_estimate", within=self.within)

    @property
    def is_fair(self) -> bool:
        """No estimate passes and is a mistake too."""
        return all(abs(value - self.answer) > 1.5 * self.within for value in self.mistakes.values()) and all(
            are_apart(*pair) for pair in combinations(self.mistakes.values(), 2)
        )

    def read(self, typed: str) -> float:
        return parse_number(typed)

    def accepts(self, given: float) -> bool:
        return abs(given - self.answer) <= self.within * (1 + 1e-9)

    def mistake_behind(self, given: float) -> str | None:
        near = (name for name, value in self.mistakes.items() if abs(given - value) <= self.within / 2)
        return min(near, key=lambda name: abs(given - self.mistakes[name]), default=None)

    def near_miss(self, given: float) -> Phrase:
        return say("practice:too_low" if given < self.answer else "practice:too_high")


@dataclass(frozen=True)
class Listed(Problem):
    """Several numbers in a stated order, such as a posterior."""

    kind = "list"

    answer: Sequence[float]
    mistakes: Mapping[str, Sequence[float]]

    @property
    def typed(self) -> str:
        return ", ".join(map(spell_number, self.shown))

    @property
    def shown(self) -> list[float]:
        return [tidy(value) for value in self.answer]

    @property
    def form(self) -> Phrase:
        return say("practice:give_list", count=len(self.answer))

    @property
    def is_fair(self) -> bool:
        results = [self.answer, *self.mistakes.values()]
        is_finite = all(math.isfinite(value) for result in results for value in result)
        return is_finite and all(any(map(are_apart, *pair)) for pair in combinations(results, 2))

    def read(self, typed: str) -> list[float]:
        enclosed = re.fullmatch(r"\s*(?:\[(.*)\]|\(([^()]*)\))\s*", typed)
        inside = enclosed[1] or enclosed[2] or "" if enclosed else typed
        entries = inside.split(";") if ";" in inside else split_numbers(inside)
        if len(entries) != len(self.answer):
            raise InputError("practice:list_size", count=len(self.answer), given=len(entries))
        return [parse_number(entry) for entry in entries]

    def accepts(self, given: Sequence[float]) -> bool:
        return all(map(_agrees, given, self.answer))

    def mistake_behind(self, given: Sequence[float]) -> str | None:
        return next((name for name, values in self.mistakes.items() if all(map(_agrees, given, values))), None)

    def near_miss(self, given: Sequence[float]) -> Phrase:
        wrong = [place for place, right in enumerate(map(_agrees, given, self.answer), 1) if not right]
        if len(wrong) == len(given):
            return say("practice:every_entry")
        return say("practice:wrong_entries" if len(wrong) > 1 else "practice:wrong_entry", places=wrong)


@lru_cache(maxsize=256)
def trial_points(*domains: Domain) -> list[Array]:
    """For each symbol, the values at which formulas are compared."""
    rng, turns = Random(0), range(TRIAL_POINTS)
    return [
        np.array([rng.choice(one) if isinstance(one, range) else rng.uniform(*one) for _ in turns]) for one in domains
    ]


@dataclass(frozen=True)
class Symbolic(Problem):
    """A formula in the question's symbols. Two formulas are the same if they agree all over the symbols' domains."""

    kind = "formula"

    answer: str
    mistakes: Mapping[str, str]
    _: KW_ONLY
    symbols: Mapping[str, Domain]  # Single letters

    @property
    def typed(self) -> str:
        return re.sub("[α-ω]", lambda match: GREEK_NAMES[match[0]], self.answer)

    @property
    def shown(self) -> str:
        return self.read(self.answer).as_understood

    @property
    def form(self) -> Phrase:
        names = [
            say("practice:typed_as", letter=x, name=GREEK_NAMES[x]) if x in GREEK_NAMES else x for x in self.symbols
        ]
        return say("practice:give_formula", symbols=names)

    def values_of(self, formula: Formula) -> Array:
        return formula(*trial_points(*self.symbols.values()))

    @cached_property
    def _routes(self) -> dict[str, Array]:
        """The values of each mistake, and under "" those of the answer."""
        return {name: self.values_of(self.read(text)) for name, text in {"": self.answer, **self.mistakes}.items()}

    def _is_like(self, values: Array, route: str, share: float = 1e-9) -> bool:
        wanted = self._routes[route]
        return bool(np.all(np.abs(values - wanted) <= share * np.abs(wanted) + 1e-13 * np.abs(wanted).max()))

    @property
    def is_fair(self) -> bool:
        pairs = combinations(self._routes, 2)
        is_finite = all(np.isfinite(values).all() for values in self._routes.values())
        return is_finite and not any(self._is_like(self._routes[one], other, 1e-6) for one, other in pairs)

    def read(self, typed: str) -> Formula:
        return parse_formula(typed, *self.symbols)

    def as_understood(self, given: Formula) -> str:
        return given.as_understood

    def accepts(self, given: Formula) -> bool:
        return self._is_like(self.values_of(given), "")

    def mistake_behind(self, given: Formula) -> str | None:
        return next((name for name in self.mistakes if self._is_like(self.values_of(given), name)), None)

    def near_miss(self, given: Formula) -> Phrase:
        is_rounded = "." in given.text and self._is_like(self.values_of(given), "", 0.01)
        return say("practice:rounded" if is_rounded else "practice:wrong")


@dataclass(frozen=True)
class Pick(Problem):
    """One right option among wrong ones, each of which has its own feedback."""

    kind = "choice"

    answer: str
    options: Sequence[str]  # All of them, the answer too; they are shuffled before they are asked
    _: KW_ONLY
    claims: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # What each has `said`, and what is `right`

    @property
    def typed(self) -> str:
        return LETTERS[self.options.index(self.answer)]

    @property
    def form(self) -> Phrase:
        return say("practice:give_letter")

    @property
    def is_fair(self) -> bool:
        return True

    def read(self, typed: str) -> str:
        return self.options[option_index(typed, len(self.options))]

    def as_understood(self, given: str) -> str:
        return LETTERS[self.options.index(given)]

    def accepts(self, given: str) -> bool:
        return given == self.answer

    def mistake_behind(self, given: str) -> str:
        return given
