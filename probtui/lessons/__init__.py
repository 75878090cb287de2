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
    "random-variables": {
        "random-variable": "events",
        "distribution": "random-variable",
        "slopes-and-areas": "",
        "pmf-pdf-cdf": "distribution",
    },
    "two-variables": {
        "joint": "pmf-pdf-cdf",
        "marginal": "joint",
        "conditional": "marginal",
        "logarithms": "",
        "chain-rule": "conditional",
        "independence": "conditional",
        "base-rate": "independence",
    },
    "spread": {
        "expectation": "marginal",
        "variance": "independence expectation",
        "gaussian": "variance",
        "moments": "gaussian",
        "matrices": "",
        "covariance": "gaussian",
        "conditional-expectation": "variance",
    },
    "simulation": {
        "sampling": "gaussian",
        "large-numbers": "sampling",
        "monte-carlo": "large-numbers",
        "importance-sampling": "monte-carlo",
    },
    "families": {
        "binomial": "counting gaussian",
        "poisson": "sampling binomial",
        "sums": "binomial",
        "change-of-variables": "slopes-and-areas logarithms sampling",
        "multivariate-gaussian": "matrices covariance conditional-expectation",
    },
    "structure": {"bayes-nets": "chain-rule base-rate", "markov-chains": "chain-rule independence matrices"},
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
        "mutual-information": "independence entropy",
        "classifier": "data-distribution entropy",
        "laplace": "gaussian",
    },
    "learning": {
        "likelihood": "sampling",
        "mle": "laplace likelihood",
        "nll": "data-distribution entropy mle",
        "least-squares": "covariance conditional-expectation nll",
        "logistic-regression": "slopes-and-areas base-rate classifier nll",
    },
    "bayesian": {
        "bayes": "base-rate mle",
        "map": "nll bayes",
        "naive-bayes": "logarithms chain-rule classifier bayes",
        "dirichlet": "binomial map",
        "bayesian-regression": "multivariate-gaussian least-squares map",
        "mcmc": "monte-carlo markov-chains bayes",
    },
    "evaluation": {
        "decisions": "base-rate classifier",
        "calibration": "decisions",
        "bias-variance": "least-squares map",
    },
    "generative": {
        "mixtures": "base-rate nll",
        "elbo": "monte-carlo bayes mixtures",
        "gradient-estimators": "change-of-variables elbo",
        "decoding": "chain-rule sampling entropy",
        "diffusion": "markov-chains gradient-estimators",
    },
}
# What machine learning uses every day.
CORE = (
    "random-variable", "distribution", "pmf-pdf-cdf", "joint", "marginal", "conditional", "chain-rule", "independence",
    "expectation", "variance", "gaussian", "moments", "covariance", "conditional-expectation", "sampling",
    "large-numbers", "monte-carlo", "data-distribution", "categorical", "classifier", "laplace", "likelihood", "mle",
    "nll", "bayes", "map",
)  # fmt: skip
OPTIONAL = ("slopes-and-areas", "logarithms", "matrices")  # Refreshers of the maths that the course leans on
TABLE_LESSONS = ("joint", "marginal", "conditional", "chain-rule", "independence", "mutual-information")  # Any table
PARTS = {part: tuple(lessons) for part, lessons in COURSE.items()}
NEEDS = {lesson_id: needs.split() for lessons in COURSE.values() for lesson_id, needs in lessons.items()}
PART_OF = {lesson_id: part for part, lesson_ids in PARTS.items() for lesson_id in lesson_ids}
ORDER = tuple(PART_OF)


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
