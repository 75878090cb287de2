"""Practice problems: numbers drawn afresh from a seed, an answer, and the usual ways to miss it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from random import Random
from typing import Any

from probtui.model.phrase import InputError

MAX_DRAWS = 200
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


@dataclass(frozen=True)
class Numeric:
    """`numbers` fill the question, hint, solution and feedback, which may also use `{answer}`."""

    numbers: Mapping[str, Any]
    answer: float
    mistakes: Mapping[str, float]  # What each usual wrong route arrives at
    exact: bool = False  # A count
    demo: Mapping[str, Any] = field(default_factory=dict)  # Control values that show the problem in its lesson

    def accepts(self, given: float) -> bool:
        return abs(given - self.answer) <= (1e-9 if self.exact else tolerance(self.answer))

    def mistake_behind(self, given: float) -> str | None:
        near = {name: abs(given - value) for name, value in self.mistakes.items()}
        reach = {name: tolerance(value) for name, value in self.mistakes.items()}
        if self.exact:
            reach |= {name: 1e-9 for name, value in self.mistakes.items() if value == round(value)}
        return min((name for name in near if near[name] <= reach[name]), key=near.__getitem__, default=None)

    @property
    def is_fair(self) -> bool:
        """Whether the answer and every wrong route can be told apart, even after rounding."""
        results = [self.answer, *self.mistakes.values()]
        if not all(map(math.isfinite, results)):
            return False
        return all(abs(one - other) > tolerance(one) + tolerance(other) for one, other in combinations(results, 2))


@dataclass(frozen=True)
class Pick:
    """One right option among wrong ones, each of which has its own feedback."""

    numbers: Mapping[str, Any]
    answer: str
    options: Sequence[str]  # All of them, the answer too; they are shuffled before they are asked
    demo: Mapping[str, Any] = field(default_factory=dict)


Problem = Numeric | Pick
ProblemType = Callable[[Random], Problem]


def draw(problem_type: ProblemType, rng: Random) -> Problem:
    """Draw until no wrong route happens to give the right answer."""
    for _ in range(MAX_DRAWS):
        problem = problem_type(rng)
        if isinstance(problem, Pick):
            return replace(problem, options=rng.sample(problem.options, len(problem.options)))
        if problem.is_fair:
            return problem
    raise AssertionError(f"{problem_type.__name__} cannot tell its wrong routes from its answer")


def spot_the_false_claim(true: Sequence[str], false: Sequence[str]) -> ProblemType:
    """One of the false claims, hidden among three of the true ones."""

    def false_claim(rng: Random) -> Pick:
        claim = rng.choice(false)
        return Pick({}, claim, [claim, *rng.sample(true, 3)])

    return false_claim
