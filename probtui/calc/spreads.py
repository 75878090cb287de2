"""The whole distribution of an expression, for a table or a plot."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from probtui.calc.estimates import Estimate
from probtui.calc.evaluation import Node, constant
from probtui.calc.laws import is_rational
from probtui.calc.methods import closed
from probtui.calc.methods.forward import simulate
from probtui.calc.methods.integrand import Integration
from probtui.calc.methods.integration import REACHES, integrated_table
from probtui.calc.methods.simulation import by_simulation
from probtui.calc.methods.tables import tables_of
from probtui.calc.query import Query
from probtui.calc.scope import Scope
from probtui.calc.solving import Solver
from probtui.math.distributions.base import Distribution
from probtui.math.distributions.intervals import Interval
from probtui.math.numerics.arrays import Array
from probtui.math.numerics.effort import TooLarge
from probtui.math.numerics.exact import Number, is_exact
from probtui.math.tables import weighted
from probtui.model.phrase import InputError

QUANTILES = tuple(Fraction(share, 1000) for share in (25, 250, 500, 750, 975))
MOST_LISTED = 100_000


@dataclass(frozen=True)
class Spread:
    """Weighted values: every one of a discrete expression, or a simulated sample."""

    values: Array
    weights: Array
    in_event: Array  # The part of each weight for which the event holds
    method: str
    is_continuous: bool = False
    doubt: float = 0.0  # The error of any probability; for a simulation, 1 over the effective number of runs

    def rows(self) -> list[tuple[Number, Estimate]]:
        if self.values.size > MOST_LISTED:
            raise InputError("calc:too_many_values", limit=MOST_LISTED)
        if is_exact(self.weights):
            total = self.weights.sum()
            return [(x, Estimate(Fraction(w, total))) for x, w in zip(self.values.tolist(), self.weights, strict=True)]
        chances = weighted.shares(self.weights)
        errors = (
            np.sqrt(chances * (1 - chances) * self.doubt)
            if self.method == "simulated"
            else self.doubt + 1e-14 * chances
        )
        rows = zip(self.values.tolist(), chances.tolist(), errors.tolist(), strict=True)
        least = 0 if self.method == "simulated" else 1e-15 if self.doubt else 0
        return [
            (x, Estimate(p, self.method, error)) for x, p, error in rows if p > least and (p > 2 * error or not least)
        ]


@dataclass(frozen=True)
class Curve:
    """A named distribution, with the stretches where the event and the conditions hold."""

    distribution: Distribution
    name: str
    event: Sequence[Interval]
    given: Sequence[Interval]


def curve_of(solver: Solver, subject: Node, conditions: Sequence[Node], event: Node | None) -> Curve | None:
    scope = Scope(solver.model, [subject, event or subject], conditions)
    with suppress(closed.NotClosed):
        line, left = closed.line_of(scope, subject)
        if line.slope_and_offset(subject) == (1, 0) or not line.name:
            lit = line.intervals([event, *left]) if event else []
            is_tabled = bool(line.name) and is_rational(scope.laws[line.name])
            if not ((left and not event) or (is_tabled and not left)):
                return Curve(line.distribution, line.name, lit, line.intervals(left) if left else [])
    return None


def spread_of(solver: Solver, subject: Node, conditions: Sequence[Node], event: Node | None = None) -> Spread | None:
    """None if the conditions are impossible."""
    targets = [subject, event or constant(0)]
    scope = Scope(solver.model, targets, conditions)
    is_continuous = scope.is_continuous(subject)
    with suppress(TooLarge):
        if not scope.latent:
            for table, doubt in tables_of(scope):
                if doubt < 1e-20:
                    return _grouped([*table.columns.values()], table.weights, "exact", doubt)
            return None
        if not is_continuous:
            evidence = -np.inf
            for reach in REACHES:
                if not len((integration := Integration(scope, reach)).cases):
                    return None
                earlier, (evidence, columns, weights, doubt) = evidence, integrated_table(integration, targets)
                if not integration.is_cut or abs(evidence - earlier) < 1e-9:
                    return _grouped(columns, weights, "numeric", doubt) if weights.size else None
    try:
        sample = simulate(scope, solver.seed, 100_000)
    except TooLarge:
        raise InputError("calc:too_large") from None
    if is_continuous:
        values, holds = sample.columns
        return Spread(values, sample.weights, sample.weights * holds, "simulated", True, 1 / sample.effective)
    return _grouped(sample.columns, sample.weights, "simulated", 1 / sample.effective)


def _grouped(columns: Sequence[Array], weights: Array, method: str, doubt: float) -> Spread:
    values, totals = weighted.grouped(columns[:1], weights)
    return Spread(values, totals, weighted.grouped(columns[:1], weights * (columns[1] != 0))[1], method, doubt=doubt)


@dataclass(frozen=True)
class Listing:
    """Each value with its probability; or for a continuous expression, each of a few shares with its quantile."""

    rows: Sequence[tuple[Number, Estimate]]
    is_of_quantiles: bool = False


def listing_of(solver: Solver, query: Query) -> Listing | None:
    scope = solver.scope(query)
    if not scope.is_continuous(query.targets[0]):
        spread = spread_of(solver, query.targets[0], query.conditions)
        return Listing(spread.rows()) if spread else None
    rows = []
    for share in QUANTILES:
        quantile = Query("quantile", query.targets, query.conditions, share)
        is_quick = len(scope.latent) != 2 or curve_of(solver, query.targets[0], query.conditions, None)
        rows.append((share, solver.solve(quantile) if is_quick else by_simulation(scope, quantile, solver.seed)))
    return None if rows[0][1].value is None else Listing(rows, is_of_quantiles=True)
