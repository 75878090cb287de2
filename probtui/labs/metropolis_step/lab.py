"""One step of a Metropolis walk, from a log density."""

from functools import cache

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling import single_steps
from probtui.math.sampling.single_steps import LogDensity
from probtui.model.lab import RNG, Code, Lab


def metropolis_step(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    return single_steps.metropolis_step(x, log_f, step, rng)


def upside_down(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    new = x + step * rng.standard_normal()
    return new if np.log(rng.random()) < log_f(x) - log_f(new) else x


def ratio_of_logs(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    new = x + step * rng.standard_normal()
    return new if rng.random() < log_f(new) / log_f(x) else x


def uphill_only(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    new = x + step * rng.standard_normal()
    return new if rng.random() < log_f(new) - log_f(x) else x


def greedy(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    new = x + step * rng.standard_normal()
    return new if log_f(new) > log_f(x) else x


def always_moves(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    return x + step * rng.standard_normal()


def tries_again(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    while True:
        new = x + step * rng.standard_normal()
        if np.log(rng.random()) < log_f(new) - log_f(x):
            return new


def underflow_stays(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    new = x + step * rng.standard_normal()
    return new if rng.random() < np.exp(log_f(new)) / np.exp(log_f(x)) else x


def underflow_moves(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    new = x + step * rng.standard_normal()
    return new if rng.random() < min(1, np.exp(log_f(new)) / np.exp(log_f(x))) else x


def uniform_proposal(x: float, log_f: LogDensity, step: float, rng: np.random.Generator) -> float:
    new = x + rng.uniform(-step, step)
    return new if np.log(rng.random()) < log_f(new) - log_f(x) else x


@cache
def _function(text: str) -> LogDensity:
    function: LogDensity = eval(text, {"np": np})
    return function


def _cdf(at: Array, x: float, log_f: Code, step: float, _: Code) -> Array:
    return single_steps.metropolis_step_cdf(at, x, _function(log_f.text), step)


LAB = Lab(
    "metropolis-step",
    metropolis_step,
    {
        "plain": [(1.0, Code("lambda x: -x**2 / 2"), 2.0, RNG)],
        "small_step": [(3.0, Code("lambda x: -8 * abs(x - 2.9)"), 0.2, RNG)],
        "tiny_density": [(1.0, Code("lambda x: -x**2 / 2 - 1000"), 2.0, RNG)],
        "zero_density": [(0.5, Code("lambda x: -x if x > 0 else -np.inf"), 1.0, RNG)],
    },
    (
        upside_down,
        ratio_of_logs,
        uphill_only,
        greedy,
        always_moves,
        tries_again,
        underflow_stays,
        underflow_moves,
        uniform_proposal,
    ),
    source=(single_steps.metropolis_step,),
    cdf=_cdf,
    repeats=1500,
)
