"""Goals, and the way to each through what its lessons need."""

from collections.abc import Iterable

from probtui.lessons import CORE, NEEDS, OPTIONAL, ORDER, PARTS, load_steps
from probtui.model.phrase import Phrase, say

WHOLE_COURSE = "course"
GOALS = {
    WHOLE_COURSE: ORDER,
    "core": CORE,
    "generative": PARTS["generative"],
    "evaluation": ("bootstrap", "hypothesis-test", *PARTS["evaluation"]),
    "bayesian": PARTS["bayesian"],
}


def with_needs(lesson_ids: Iterable[str]) -> list[str]:
    """These and all that they need, in the course's order."""
    wanted = set(lesson_ids)
    for lesson in reversed(ORDER):
        if lesson in wanted:
            wanted.update(NEEDS[lesson])
    return [lesson for lesson in ORDER if lesson in wanted]


def way_to(goal: str) -> list[str]:
    return with_needs(GOALS.get(goal, [goal]))


def goal_name(goal: str) -> Phrase:
    return say(f"course:goals.{goal}.name" if goal in GOALS else f"{goal}:title")


def rank_of(lesson_id: str) -> str:
    return "core" if lesson_id in CORE else "optional" if lesson_id in OPTIONAL else "further"


def minutes_for(lesson_id: str) -> int:
    """An estimate, from the kinds of its steps."""
    return round(sum(step.minutes for step in load_steps(lesson_id)))
