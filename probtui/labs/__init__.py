"""The labs, in the order of their lessons. Each is one function for the learner to write."""

from importlib import import_module
from typing import TYPE_CHECKING

from probtui.model.phrase import Phrase, say, unknown_name

if TYPE_CHECKING:
    from probtui.model.lab import Lab

LESSON_OF = {
    "marginal": "marginal",
    "conditional": "conditional",
    "sequence-probability": "chain-rule",
    "bayes-rule": "base-rate",
    "expectation": "expectation",
    "variance": "variance",
    "gaussian-log-density": "gaussian",
    "covariance": "covariance",
    "inverse-transform": "sampling",
    "monte-carlo": "monte-carlo",
    "binomial": "binomial",
    "markov-steps": "markov-chains",
    "bootstrap-interval": "bootstrap",
    "softmax": "categorical",
    "log-sum-exp": "categorical",
    "entropy": "entropy",
    "kl": "entropy",
    "mutual-information": "mutual-information",
    "cross-entropy": "classifier",
    "gaussian-mle": "mle",
    "line-fit": "least-squares",
    "gradient-step": "logistic-regression",
    "beta-update": "bayes",
    "metropolis-step": "mcmc",
    "em-step": "mixtures",
    "elbo": "elbo",
    "top-p": "decoding",
    "diffusion-step": "diffusion",
}


def load_lab(lab_id: str) -> "Lab":
    if lab_id not in LESSON_OF:
        raise unknown_name("lab", lab_id, LESSON_OF)
    return import_module(f"{__name__}.{lab_id.replace('-', '_')}.lab").LAB


def lab_title(lab_id: str) -> Phrase:
    return say(f"lab-{lab_id}:title")


def labs_of(lesson_id: str) -> list[str]:
    return [lab_id for lab_id, lesson in LESSON_OF.items() if lesson == lesson_id]
