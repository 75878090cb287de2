"""Problem types: functions that draw a problem's numbers afresh from a seed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from random import Random
from typing import Any

from probtui.model.problem import Pick, Problem, are_apart

LEVELS = (1, 2, 3)  # One named formula; a few steps; an exam question
MAX_DRAWS = 200
CLAIMS_SHOWN = 4

Generator = Callable[[Random], Problem | None]  # None turns these numbers down


@dataclass(frozen=True)
class ProblemType:
    level: int
    generate: Generator

    def draw(self, rng: Random) -> Problem:
        """Draw until no wrong route happens to give the right answer."""
        for _ in range(MAX_DRAWS):
            problem = self.generate(rng)
            if problem and all(part.is_fair for part in (problem, *problem.steps.values())):
                if isinstance(problem, Pick):
                    return replace(problem, options=rng.sample(problem.options, len(problem.options)))
                return problem
        raise AssertionError(f"{self.generate.__name__} cannot tell its wrong routes from its answer")


def by_level(*levels: Sequence[Generator]) -> dict[str, ProblemType]:
    """A function's name is its type's id, which learners' progress stores."""
    return {
        generate.__name__: ProblemType(level, generate)
        for level, generators in zip(LEVELS, levels, strict=True)
        for generate in generators
    }


def one_false(rng: Random, numbers: Mapping[str, Any], **claims: tuple[Any, Any]) -> Pick | None:
    """Four claims, of which any may be the false one, so that their wording gives nothing away.

    Each is the right number or phrase and a tempting wrong one. Its words have `{said}`, and may have `{right}`.
    """
    shown = rng.sample(list(claims), CLAIMS_SHOWN)
    # The numbers must suit every claim, or one that they often spoil would seldom be the false one.
    if not all(are_apart(*pair) if isinstance(pair[0], Real) else pair[0] != pair[1] for pair in claims.values()):
        return None
    said = {name: {"said": claims[name][name == shown[0]], "right": claims[name][0]} for name in shown}
    return Pick(numbers, shown[0], shown, claims=said)


def spot_the_false_claim(true: Sequence[str], false: Sequence[str]) -> Generator:
    def false_claim(rng: Random) -> Pick:
        claim = rng.choice(false)
        return Pick({}, claim, [claim, *rng.sample(true, 3)])

    return false_claim
