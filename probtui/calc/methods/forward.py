"""Running a model forward on many rows at once, which is how it is simulated."""

import ast
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from probtui.calc.evaluation import Columns, evaluate, value_of
from probtui.calc.laws import TABLE, Law, outcomes
from probtui.calc.scope import Scope
from probtui.math.distributions import batches
from probtui.math.numerics.arrays import Array
from probtui.math.numerics.effort import TooLarge, checkpoint
from probtui.math.numerics.exact import compare, inexact, truth
from probtui.math.sampling.seeds import generator
from probtui.math.tables.weighted import shares
from probtui.model.phrase import InputError

MOST_NUMBERS = 6e7  # Drawn or worked out in one simulation
MOST_AT_ONCE = 5e6
LEAST_RUNS, LEAST_EFFECTIVE = 10_000, 200


def parameters_of(law: Law, columns: Columns) -> list[Array]:
    return [inexact(evaluate(node, columns, dust=0)) for node in law.parameters]


def _table_parts(parameters: Sequence[Array]) -> tuple[Array, Array, Array]:
    values, weights = np.split(np.array(np.broadcast_arrays(*parameters)), 2)
    total = weights.sum(axis=0)
    return values, weights / total, (weights >= 0).all(axis=0) & (total > 0)


@np.errstate(all="ignore")
def log_likelihood(law: Law, parameters: Sequence[Array], x: Array) -> Array:
    """NaN where the parameters are not possible."""
    if law.family == TABLE:
        values, chances, is_valid = _table_parts(parameters)
        chance = sum(compare(np.equal, value, x) * share for value, share in zip(values, chances, strict=True))
        return np.where(is_valid, np.log(chance), np.nan)
    return np.where(batches.are_valid(law.family, parameters), batches.log_density(law.family, parameters, x), np.nan)


@dataclass(frozen=True)
class Sample:
    columns: list[Array]  # Of the targets, in the runs that met the conditions
    weights: Array
    runs: int
    log_evidence: float

    @property
    def effective(self) -> float:
        return float(self.weights.sum() ** 2 / (self.weights @ self.weights)) if self.weights.size else 0.0


@np.errstate(all="ignore")
def simulate(scope: Scope, seed: int, wanted: int = 400_000) -> Sample:
    """Observed values weight the runs; other conditions drop them. It goes on until enough have counted."""
    cost = sum(_cost(law) for law in scope.laws.values()) + len(scope.variables) - len(scope.laws) + 1
    if MOST_NUMBERS / cost < LEAST_RUNS:
        raise TooLarge
    size = int(min(wanted, max(MOST_AT_ONCE / (len(scope.variables) + 1), 1000), MOST_NUMBERS / cost))
    rng, rounds = generator(seed), list[tuple[list[Array], Array]]()
    while True:
        rounds.append(_run(scope, size, rng))
        log_weights, runs = np.concatenate([logs for _, logs in rounds]), size * len(rounds)
        peak = log_weights.max(initial=-np.inf)
        weights = np.exp(log_weights - peak)
        columns = [np.concatenate(parts) for parts in zip(*(columns for columns, _ in rounds), strict=True)]
        sample = Sample(columns, weights, runs, float(peak + np.log(weights.sum() / runs)) + scope.log_jacobian)
        if (
            (runs >= wanted and sample.effective >= wanted / 10)
            or runs >= 10 * wanted
            or (runs + size) * cost > MOST_NUMBERS
        ):
            break
    if sample.effective < LEAST_EFFECTIVE:
        raise InputError("calc:too_rare_to_simulate", runs=runs)
    return sample


def _cost(law: Law) -> float:
    copies = (value_of(law.count) or 10) if law.count and not law.is_urn else 1
    return float(copies) * (len(law.parameters) / 4 + 1 if law.family == TABLE else 1)


def _run(scope: Scope, size: int, rng: np.random.Generator) -> tuple[list[Array], Array]:
    columns, log_weights = dict[str, Array](), np.zeros(size)
    for name, definition in scope.in_order.items():
        checkpoint()
        if not isinstance(definition, Law):
            columns[name] = evaluate(definition, columns)
        elif name in scope.pins:
            columns[name] = inexact(evaluate(scope.pins[name], columns))
            log_weights += log_likelihood(definition, parameters_of(definition, columns), columns[name])
            if not (log_weights < math.inf).all():
                raise InputError("calc:bad_parameter", name=name.partition("#")[0])
        else:
            columns[name] = _draws(name, definition, columns, size, rng)
    holds = [np.broadcast_to(truth(evaluate(condition, columns)), size) for condition in scope.filters]
    kept = np.all([log_weights > -math.inf, *(one != 0 for one in holds)], axis=0)
    targets = [np.broadcast_to(inexact(evaluate(target, columns)), size)[kept] for target in scope.targets]
    if any(np.isnan(values).any() for values in (*targets, *(one[kept] for one in holds))):
        raise InputError("calc:undefined_somewhere")
    return targets, log_weights[kept]


def _draws(name: str, law: Law, columns: Columns, size: int, rng: np.random.Generator) -> Array:
    if law.is_urn:
        if law.parents:
            raise TooLarge
        table = outcomes(name, law, law.constants, 0)
        return rng.choice(inexact(table.columns[name]), size, p=shares(table.weights))
    parameters = parameters_of(law, columns)
    counts = inexact(evaluate(law.count or ast.Constant(1), columns))
    values, chances, is_valid = _table_parts(parameters) if law.family == TABLE else (counts, counts, None)
    is_valid = batches.are_valid(law.family, parameters) if is_valid is None else is_valid
    if not (np.all(is_valid) and ((counts >= (law.repeat != "sum")) & (counts % 1 == 0)).all()):
        raise InputError("calc:bad_parameter", name=name.partition("#")[0])
    if counts.max() * size > 5 * MOST_NUMBERS:
        raise TooLarge
    combine, total = {"max": np.maximum, "min": np.minimum}.get(law.repeat, np.add), np.zeros(size)
    for copy in range(int(counts.max())):
        checkpoint()
        if law.family == TABLE:
            index = (np.cumsum(chances, axis=0)[:-1] <= rng.random(size)).sum(axis=0)
            drawn = np.broadcast_to(values, (len(values), size))[index, np.arange(size)]
        else:
            drawn = batches.sample(law.family, parameters, size, rng)
        total = np.where(copy < counts, combine(total, drawn) if copy else drawn, total)
    return total
