"""The course, in order. A lesson's modules are imported when they are first needed."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from probtui.model.phrase import unknown_name

if TYPE_CHECKING:
    from probtui.model.lesson import AnyLesson
    from probtui.model.problem import ProblemType

PARTS = {
    "chance": ("events", "counting"),
    "random-variables": ("random-variable", "distribution", "pmf-pdf-cdf", "sampling"),
    "two-variables": (
        "joint", "marginal", "conditional", "chain-rule", "independence", "base-rate", "data-distribution",
    ),
    "expectation": (
        "expectation", "variance", "moments", "covariance", "conditional-expectation", "large-numbers", "monte-carlo",
    ),
    "losses": ("categorical", "entropy", "classifier", "gaussian", "laplace"),
    "uncertainty": ("clt", "confidence-interval", "bootstrap", "hypothesis-test"),
    "learning": ("likelihood", "mle", "nll", "least-squares", "bayes", "map", "mcmc"),
}  # fmt: skip
PART_OF = {lesson_id: part for part, lesson_ids in PARTS.items() for lesson_id in lesson_ids}
ORDER = tuple(PART_OF)
TABLE_LESSONS = PARTS["two-variables"][:5]  # Those that open any joint table


def _module(lesson_id: str, name: str) -> ModuleType:
    if lesson_id not in PART_OF:
        raise unknown_name("lesson", lesson_id, ORDER)
    return import_module(f"{__name__}.{lesson_id.replace('-', '_')}.{name}")


def load_lesson(lesson_id: str) -> "AnyLesson":
    return _module(lesson_id, "demo").LESSON


def load_problems(lesson_id: str) -> "dict[str, ProblemType]":
    return _module(lesson_id, "problems").PROBLEMS
