"""The course, in order. A lesson's modules are imported when they are first needed."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from probtui.model.phrase import unknown_name

if TYPE_CHECKING:
    from probtui.model.generators import ProblemType
    from probtui.model.lesson import AnyLesson
    from probtui.model.step import Step

# Each part's lessons, with the lessons that each needs. A lesson's steps use nothing else.
COURSE = {
    "chance": {"events": "", "counting": "events"},
    "random-variables": {"random-variable": "events", "distribution": "random-variable", "pmf-pdf-cdf": "distribution"},
    "two-variables": {
        "joint": "pmf-pdf-cdf",
        "marginal": "joint",
        "conditional": "marginal",
        "chain-rule": "conditional",
        "independence": "conditional",
        "base-rate": "independence",
    },
    "spread": {
        "expectation": "marginal",
        "variance": "independence expectation",
        "gaussian": "variance",
        "moments": "gaussian",
        "covariance": "gaussian",
        "conditional-expectation": "variance",
    },
    "simulation": {"sampling": "gaussian", "large-numbers": "sampling", "monte-carlo": "large-numbers"},
    "uncertainty": {
        "clt": "large-numbers",
        "confidence-interval": "clt",
        "bootstrap": "confidence-interval",
        "hypothesis-test": "counting clt",
    },
    "losses": {
        "data-distribution": "sampling",
        "categorical": "distribution",
        "entropy": "expectation categorical",
        "classifier": "data-distribution entropy",
        "laplace": "gaussian",
    },
    "learning": {
        "likelihood": "sampling",
        "mle": "laplace likelihood",
        "nll": "data-distribution entropy mle",
        "least-squares": "covariance conditional-expectation nll",
        "bayes": "base-rate mle",
        "map": "nll bayes",
        "mcmc": "monte-carlo bayes",
    },
}
BEYOND_THE_CORE = (
    "events", "counting", "base-rate", "clt", "confidence-interval", "bootstrap", "hypothesis-test", "entropy",
    "least-squares", "mcmc",
)  # fmt: skip
PARTS = {part: tuple(lessons) for part, lessons in COURSE.items()}
NEEDS = {lesson_id: needs.split() for lessons in COURSE.values() for lesson_id, needs in lessons.items()}
PART_OF = {lesson_id: part for part, lesson_ids in PARTS.items() for lesson_id in lesson_ids}
ORDER = tuple(PART_OF)
TABLE_LESSONS = PARTS["two-variables"][:5]  # Those that open any joint table


def _module(lesson_id: str, name: str) -> ModuleType:
    if lesson_id not in PART_OF:
        raise unknown_name("lesson", lesson_id, ORDER)
    return import_module(f"{__name__}.{lesson_id.replace('-', '_')}.{name}")


def load_lesson(lesson_id: str) -> "AnyLesson":
    return _module(lesson_id, "demo").LESSON


def load_steps(lesson_id: str) -> "tuple[Step, ...]":
    return _module(lesson_id, "steps").STEPS


def load_problems(lesson_id: str) -> "dict[str, ProblemType]":
    return _module(lesson_id, "problems").PROBLEMS
