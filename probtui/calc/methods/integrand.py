"""A model with one or two continuous variables, as an integral over them for each discrete case."""

import ast
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from probtui.calc.evaluation import Node, constant, evaluate, names_in, operands, value_of
from probtui.calc.laws import TABLE, Law
from probtui.calc.methods.elimination import Elimination
from probtui.calc.methods.forward import log_likelihood, parameters_of
from probtui.calc.scope import Scope
from probtui.math.distributions import batches
from probtui.math.distributions.stretching import Stretch
from probtui.math.numerics.arrays import Array, floats
from probtui.math.numerics.cubature import Scaled, has_pole_at, integrate_all, summed, with_doubt_at, with_roots
from probtui.math.numerics.effort import TooLarge
from probtui.math.numerics.exact import inexact, truth
from probtui.math.tables.elimination import Table
from probtui.model.phrase import InputError

MOST_CASES = {1: 4000, 2: 24}
MOST_WORK = 1.2e8  # Places, times the variables to work out at each
MOST_GUIDES = 24
NEGLIGIBLE = -30  # The log of a prior weight at which it does not matter that something has no value
ENORMOUS = 1e250


class Integration:
    """`reach` is how far to go along a count that has no end and depends on a continuous variable."""

    def __init__(self, scope: Scope, reach: int) -> None:
        if not 0 < len(scope.latent) <= 2 or any(scope.laws[name].repeat for name in scope.latent):
            raise TooLarge
        self._scope, self._work, self.is_cut = scope, 0.0, False
        self._latent = [name for name in scope.in_order if name in scope.latent]
        self._is_bounded = any(scope.laws[name].family in ("uniform", "beta") for name in self._latent)
        self._has_pole = self._divides = self.has_overflowed = False
        self.is_divergent = np.zeros(1, bool)  # For the weight and each target of the last integral
        self._below = set(self._latent)  # Those, and all that depends on them
        for name in scope.in_order:
            if scope.parents(name) & self._below:
                self._below.add(name)
        self._filters = [node for node in scope.filters if names_in(node) & self._below]
        self.cases = self._upstream_cases()
        for name, law in scope.laws.items():
            if name in self._below and not law.is_continuous and name not in scope.pins:
                self.cases = self.cases.times(self._possible_values(name, law, reach))
        if len(self.cases) > MOST_CASES[len(self._latent)]:
            raise TooLarge
        self._stretches: dict[str, Stretch] = {}
        if len(self.cases):
            self._columns(np.arange(len(self.cases)), [np.zeros(1)] * len(self._latent))

    def _upstream_cases(self) -> Table:
        """The joint table of the discrete variables that the rest needs."""
        scope = self._scope
        needed = [names_in(node) for node in (*scope.targets, *self._filters)] + [*map(scope.parents, self._below)]
        names = sorted(frozenset().union(*needed) - self._below)
        conditions = [node for node in scope.conditions if not names_in(node) & self._below]
        upstream = Scope(scope.model, [ast.Name(name) for name in names], conditions)
        table = Elimination(upstream, 1e-30).run()
        self._log_offset = scope.log_jacobian - upstream.log_jacobian
        if len(table) and table.log_lost > table.log_total - 35:
            raise TooLarge
        table = table.in_floats()
        columns = {name: table.columns[str(index)] for index, name in enumerate(names)}
        return Table(columns, table.weights, table.log_scale).where(table.weights > 0)

    def _possible_values(self, name: str, law: Law, reach: int) -> Table:
        if law.repeat:
            raise TooLarge
        if law.family == TABLE:
            keys = law.constants[: len(law.parameters) // 2]
            if None in keys:
                raise TooLarge
            values = np.concatenate([evaluate(constant(key), {}).astype(object) for key in set(keys)])
            values = inexact(values) if any(isinstance(key, float) for key in keys) else values
        else:
            known = self.cases.columns.keys()
            inputs = [
                inexact(evaluate(x, self.cases.columns)) if names_in(x) <= known else np.nan for x in law.parameters
            ]
            low, high = batches.DISCRETE[law.family].support(*inputs)
            first, last = float(np.min(floats(low), initial=np.inf)), float(np.max(floats(high), initial=-np.inf))
            if last == math.inf:
                last, self.is_cut = reach, True
            if not last - first < MOST_CASES[1]:
                raise TooLarge
            values = np.arange(int(first), int(last) + 1) if first <= last else np.zeros(1, int)
        return Table({name: values}, np.ones(values.size))

    def _columns(self, cases: Array, places: Sequence[Array]) -> dict[str, Array]:
        self._work += max(cases.size, 2000) * (len(self._below) + 1)
        if self._work > MOST_WORK:
            raise TooLarge
        columns = {name: inexact(column)[cases] for name, column in self.cases.columns.items()}
        for name, definition in self._scope.in_order.items():
            if name in self._latent:
                law = self._scope.laws[name]
                parameters = parameters_of(law, columns)
                if name not in self._stretches:
                    self._stretches[name] = _stretch_for(name, law, parameters)
                columns[name] = self._stretches[name].value(parameters, places[self._latent.index(name)])
            elif name in self._below and name not in columns:
                node = self._scope.pins.get(name, definition)
                assert not isinstance(node, Law)
                columns[name] = evaluate(node, columns, dust=0)
        return columns

    def _integrand(self, targets: Sequence[Node], cases: Array, places: Sequence[Array]) -> Scaled:
        columns, log_prior, log_rest = self._columns(cases, places), np.zeros(cases.size), np.zeros(cases.size)
        for name, law in self._scope.laws.items():
            if name in self._below:
                parameters = parameters_of(law, columns)
                if name in self._latent:
                    log_weight = self._stretches[name].log_weight(parameters, places[self._latent.index(name)])
                    log_weight = np.where(batches.are_valid(law.family, parameters), log_weight, np.nan)
                else:
                    log_weight = log_likelihood(law, parameters, inexact(columns[name]))
                if (np.isnan(log_weight) & (log_prior > NEGLIGIBLE) & (log_rest > -np.inf)).any():
                    raise InputError("calc:bad_parameter", name=name.partition("#")[0])
                total = log_prior if name in self._latent else log_rest
                total += np.where(log_weight < np.inf, log_weight, -np.inf)
        holds = np.ones(cases.size)
        for condition in self._filters:
            here = truth(evaluate(condition, columns, dust=0))
            holds = np.where((holds == 0) | (here == 0), 0, holds * here)
        values = np.array([holds, *(holds * inexact(evaluate(target, columns, dust=0)) for target in targets)])
        is_possible = (holds != 0) & (log_rest > -np.inf)
        if (np.isnan(values).any(axis=0) & is_possible & (log_prior > NEGLIGIBLE)).any():
            raise InputError("calc:undefined_somewhere")
        at_ends = [self._stretches[name].is_at_an_end(x) for name, x in zip(self._latent, places, strict=True)]
        is_remote = np.any([log_prior < NEGLIGIBLE, *at_ends], axis=0)
        is_lost = np.isinf(values) & is_possible & ~is_remote
        # Where a variable is rounded onto the end of its range, a pole there would be cut off and go unnoticed.
        self._has_pole |= bool(((~np.isfinite(values) if self._is_bounded else np.isnan(values)) & is_possible).any())
        values = np.where(np.isfinite(values), values, 0)
        is_doubtful = (np.abs(values) > ENORMOUS) | (self._has_pole & is_remote)
        self.has_overflowed |= bool(is_doubtful.any())
        doubts = np.where(is_lost, ENORMOUS, np.abs(values) * is_doubtful)
        log_scale = np.where(is_possible, log_prior + log_rest + np.log(self.cases.weights)[cases], -np.inf)
        return Scaled(log_scale, values, np.abs(values), doubts)

    def _guides(self, targets: Sequence[Node]) -> list[Node]:
        """Expressions at whose zeros the integrand may jump or bend."""
        scope, nodes = self._scope, [*self._filters, *targets]
        for name, definition in scope.variables.items():
            if name in self._below and isinstance(definition, Law):
                nodes[:0] = definition.inputs
                if name in scope.pins and definition.family not in ("normal", *batches.DISCRETE):
                    nodes += [ast.Compare(ast.Name(name), [ast.Lt()], [x]) for x in (*definition.inputs, constant(0))]
            elif name in self._below and not isinstance(definition, Law):
                nodes.insert(0, definition)
        found = (guide for node in nodes for guide in _turning_points(node, False) if names_in(guide) & self._below)
        return list({ast.dump(guide): guide for guide in found}.values())[:MOST_GUIDES]

    def _integral(self, targets: Sequence[Node], guides: Sequence[Node], cases: Array, *outer: Array) -> Scaled:
        """Over the next continuous variable, for each of these cases and places of the one before."""
        is_last = len(outer) + 1 == len(self._latent)

        def guide_at(guide: Node, owners: Array, places: Array) -> Array:
            unknown = [] if is_last else [np.full(1, np.nan)]
            columns = self._columns(cases[owners], [*(x[owners] for x in outer), places, *unknown])
            return inexact(evaluate(guide, columns, dust=0))

        def integrand(owners: Array, places: Array) -> Scaled:
            known = [*(x[owners] for x in outer), places]
            if is_last:
                return self._integrand(targets, cases[owners], known)
            return self._integral(targets, guides, cases[owners], *known)

        stretch = self._stretches[self._latent[len(outer)]]
        edges = np.repeat(np.arange(cases.size), stretch.edges.size), np.tile(stretch.edges, cases.size)
        finders: list[Callable[[Array, Array], Array]] = [partial(guide_at, guide) for guide in guides]
        owners, places = with_roots(edges, finders)
        found = integrate_all(integrand, (owners, places), cases.size, 4 if outer else 32)
        is_root, blur = ~np.isin(places, stretch.edges), stretch.blur(places)
        if (blurred := is_root & (blur > 1e-11)).any():
            found = with_doubt_at(found, integrand, (owners[blurred], places[blurred]), blur[blurred])
        sharp = (blur < 1e-13) & np.isin(places, stretch.edges[[0, -1]], invert=True) & (is_root | (places == 0))
        if self._divides and sharp.any():
            self.is_divergent |= has_pole_at(integrand, (owners[sharp], places[sharp]))
        return found

    @np.errstate(all="ignore")
    def by_case(self, targets: Sequence[Node]) -> Scaled:
        """For each case, the integral of its weight and of each target times that."""
        self._work, self.is_divergent = 0, np.zeros(len(targets) + 1, bool)
        trees = [*targets, *(one for one in self._scope.variables.values() if not isinstance(one, Law))]
        divisors = (_divisor(part) for tree in trees for part in ast.walk(tree))
        self._divides = any(divisor and names_in(divisor) & self._below for divisor in divisors)
        found = self._integral(targets, self._guides(targets), np.arange(len(self.cases)))
        return found._replace(log_scale=found.log_scale + self.cases.log_scale + self._log_offset)

    def total(self, targets: Sequence[Node]) -> Scaled:
        return summed(self.by_case(targets), np.zeros(len(self.cases), np.intp), 1)

    def is_by_case(self, node: Node) -> bool:
        return names_in(node) <= self.cases.columns.keys()


def _stretch_for(name: str, law: Law, parameters: Sequence[Array]) -> Stretch:
    shapes = [float(np.median(shape)) for shape in batches.CONTINUOUS[law.family].split(*parameters)[0]]
    if not all(1e-6 <= shape <= 1e9 for shape in shapes):
        raise InputError("calc:bad_parameter", name=name.partition("#")[0])
    return Stretch(law.family, shapes)


def _turning_points(node: Node, is_compared: bool) -> Iterator[Node]:
    """The inner ones first. Within a comparison, the zero of an even power may be the middle of a narrow event."""
    parts = operands(node)
    for part in parts:
        yield from _turning_points(part, is_compared or isinstance(node, ast.Compare))
    match node:
        case ast.Compare() | ast.Call(func=ast.Name(id="min" | "max")):
            yield parts[0] if value_of(parts[1]) == 0 else ast.BinOp(parts[0], ast.Sub(), parts[1])
        case ast.Call(func=ast.Name(id="abs")):
            yield parts[0]
        case ast.BinOp(op=ast.Pow()) if is_compared:
            yield parts[0]
    if divisor := _divisor(node):
        yield from _factors(divisor)


def _divisor(node: ast.AST) -> Node | None:
    match node:
        case ast.BinOp(op=ast.Div(), right=divisor):
            return divisor
        case ast.BinOp(op=ast.Pow(), left=base, right=power) if (value_of(power) or 0) < 0:
            return base
        case ast.Call(func=ast.Name(id="tan"), args=angle):
            return ast.Call(ast.Name("cos"), angle, [])
    return None


def _factors(node: Node) -> list[Node]:
    """Each changes sign where it makes the whole 0, as a square would not."""
    match node:
        case ast.BinOp(op=ast.Mult(), left=left, right=right):
            return _factors(left) + _factors(right)
        case ast.BinOp(op=ast.Pow(), left=base):
            return _factors(base)
    return [node]
