"""One question about a model, put to each method in turn: a formula, tables, integration, and last simulation."""

import ast
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from probtui.calc.estimates import IMPOSSIBLE, TOO_SLOW, Estimate, least_sure, rounded
from probtui.calc.evaluation import Node, comparison, constant
from probtui.calc.methods import closed
from probtui.calc.methods.elimination import Elimination
from probtui.calc.methods.independence import by_independence
from probtui.calc.methods.tables import TAILS, by_tables
from probtui.calc.model import Model
from probtui.calc.query import Query, standardised
from probtui.calc.scope import Scope
from probtui.math.numerics.effort import TooLarge
from probtui.math.numerics.exact import as_float
from probtui.model.phrase import InputError, say


class Solver:
    def __init__(self, model: Model, seed: int) -> None:
        self.model, self.seed = model, seed

    def scope(self, query: Query) -> Scope:
        return Scope(self.model, query.targets, query.conditions)

    def solve(self, query: Query) -> Estimate:
        scope = self.scope(query)
        try:
            found = self._by_first_method(scope, query)
        except InputError as error:
            if error.phrase.key == "calc:too_rare_to_simulate" and scope.has_unusable_value:
                raise InputError("calc:cannot_observe") from None
            raise
        if found.note == IMPOSSIBLE.note and scope.has_unusable_value:
            raise InputError("calc:cannot_observe")
        if found.note == TOO_SLOW.note:
            raise InputError("calc:too_slow")
        return found

    def _by_first_method(self, scope: Scope, query: Query) -> Estimate:
        with suppress(closed.NotClosed):
            return _by_formula(scope, query)
        if query.kind == "P" and scope.is_null(query.targets[0]):
            certain = self.solve(replace(query, targets=[constant(1)])) if query.conditions else Estimate(1)
            return certain if certain.value is None else Estimate(0, how=say("calc:how.null"))
        if query.kind == "P" and len(scope.latent) > 1 and not query.conditions:
            parts = by_independence(self.model, query.targets[0], lambda event: self.solve(Query("P", [event])))
            if parts:
                return parts
        is_continuous = any(map(scope.is_continuous, query.targets))
        if query.kind == "logpdf":
            return self._log_density(query, is_continuous)
        if is_continuous and query.kind in ("H", "I"):
            raise InputError("calc:continuous_information")
        if is_continuous and query.kind == "mode":
            return self._peak(query)
        with suppress(TooLarge):
            if not scope.latent:
                return by_tables(scope, query)
            from probtui.calc.methods.integration import by_integration

            return by_integration(scope, query, self.seed)
        from probtui.calc.methods.simulation import by_simulation

        try:
            return by_simulation(scope, query, self.seed)
        except TooLarge:
            raise InputError("calc:too_large") from None

    def evidence(self, conditions: Sequence[Node]) -> Estimate:
        """The log of their probability, or of their density if they give values of continuous variables."""
        scope = Scope(self.model, [], conditions)
        if not scope.latent:
            table = Elimination(scope, TAILS[-1]).run()
            return Estimate(table.log_total, error=1e-14 * (1 + abs(table.log_total)) if len(table) else 0)
        from probtui.calc.methods.integration import log_evidence

        return log_evidence(scope)

    def _log_density(self, query: Query, is_continuous: bool) -> Estimate:
        at = comparison(query.targets[0], ast.Eq(), constant(query.argument))
        if not is_continuous:
            chance = self.solve(Query("P", [at], query.conditions))
            if not chance.value:
                return chance if chance.value is None else replace(chance, value=-math.inf)
            return replace(chance, value=math.log(chance.value), error=chance.error / chance.value)
        if len(Scope(self.model, [], [*query.conditions, at]).equations) == len(self.scope(query).equations):
            raise InputError("calc:no_density")
        try:
            joint, given = self.evidence([*query.conditions, at]), self.evidence(query.conditions)
        except TooLarge:
            raise InputError("calc:no_density") from None
        if joint.value is None or given.value in (None, -math.inf):
            return IMPOSSIBLE
        method = least_sure([joint.method, given.method])
        return Estimate(joint.value - given.value, method, joint.error + given.error, how=say("calc:how.density"))

    def _peak(self, query: Query) -> Estimate:
        from probtui.calc.methods.simulation import rough_quantiles
        from probtui.math.numerics.optimise import highest_point

        def height(x: float) -> float:
            with suppress(closed.NotClosed):
                return as_float(closed.of_one_variable(self.scope(query), "logpdf", x).value or 0)
            at = comparison(query.targets[0], ast.Eq(), constant(x))
            try:
                return as_float(self.evidence([*query.conditions, at]).value or 0)
            except TooLarge:
                raise InputError("calc:no_density") from None

        try:
            grid = rough_quantiles(self.scope(query), self.seed, *np.linspace(0, 1, 25))
        except TooLarge:
            raise InputError("calc:too_large") from None
        if self.solve(replace(query, kind="logpdf", argument=grid[12])).value is None:
            return IMPOSSIBLE
        if (found := highest_point(height, grid)) is None:
            return Estimate(None, note=say("calc:no_single_mode"))
        return rounded(found[0], 0, "numeric", found[1], say("calc:how.peak"))


def _by_formula(scope: Scope, query: Query) -> Estimate:
    if query.kind == "P":
        return closed.chance(scope)
    if query.kind in ("E", "Var", "Cov"):
        return closed.linear_moment(scope, is_mean=query.kind == "E")
    if query.kind == "corr":
        x, y = query.targets
        pairs = (Scope(scope.model, pair, query.conditions) for pair in ([x, y], [x], [y]))
        return standardised(query, *(closed.linear_moment(pair, is_mean=False) for pair in pairs))
    return closed.of_one_variable(scope, query.kind, query.argument)
