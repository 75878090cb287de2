"""Exact answers for discrete models, by variable elimination.

Variables are added one at a time to independent tables, and each is summed out as soon as nothing later needs it.
"""

import ast
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from probtui.calc.evaluation import Node, constant, evaluate, names_in, operands, value_of
from probtui.calc.laws import TABLE, Law, outcomes
from probtui.calc.model import Definition
from probtui.calc.scope import Scope
from probtui.math.numerics.arrays import Array
from probtui.math.numerics.effort import TooLarge
from probtui.math.numerics.exact import is_exact, tidied, truth
from probtui.math.tables.copies import convolved, with_denominator
from probtui.math.tables.elimination import MOST_ROWS, Table, distinct_rows
from probtui.model.phrase import InputError

MOST_CASES = 30_000  # Of one variable's parameters
WHOLE = 3  # An expression of up to this many variables is worked out in one go


@dataclass(frozen=True)
class Job:
    name: str  # Empty for a condition
    definition: Definition
    parents: frozenset[str]
    pin: Node | None = None


class Elimination:
    def __init__(self, scope: Scope, tail: float) -> None:
        self._tail, self._jobs, self._made = tail, list[Job](), 0
        self._coins = {name for name, law in scope.laws.items() if law.family == "bernoulli" and not law.repeat}
        for name, definition in scope.in_order.items():
            if isinstance(definition, Law):
                parameters = tuple(map(self._simplified, definition.parameters))
                law = replace(definition, parameters=parameters) if definition.parents else definition
                pin = scope.pins.get(name)
                self._jobs.append(Job(name, law, law.parents | names_in(pin) if pin else law.parents, pin))
            else:
                self._add(name, definition)
        for condition in scope.filters:
            self._add("", condition)
        self._targets = [self._named(target).id for target in scope.targets]
        self._uses = Counter([*self._targets, *(parent for job in self._jobs for parent in job.parents)])
        self._tables: dict[str, Table] = {}  # The one that each variable is in
        self._settled = Table(log_scale=0.0)  # What is left of those that have been summed out altogether
        self._cases: dict[object, Table] = {}
        self._log_jacobian = scope.log_jacobian

    def _add(self, name: str, node: Node) -> None:
        node = self._simplified(node)
        self._jobs.append(Job(name, node, names_in(node)))

    def _named(self, node: Node) -> ast.Name:
        if isinstance(node, ast.Name):
            return node
        self._made += 1
        self._add(name := f"#{self._made}", node)
        return ast.Name(name)

    def _simplified(self, node: Node) -> Node:
        """The operands of a large expression get variables of their own, so that theirs can be summed out sooner."""
        count = len(names_in(node))
        if count < 2 or (count <= WHOLE and (not _is_additive(node) or names_in(node) <= self._coins)):
            return node
        if isinstance(node, ast.IfExp):  # A branch may have no value where it is not taken
            return ast.IfExp(self._named(node.test), node.body, node.orelse)
        parts: list[Node] = [part if isinstance(part, ast.Constant) else self._named(part) for part in operands(node)]
        match node:
            case ast.BinOp(op=operator):
                return ast.BinOp(parts[0], operator, parts[1])
            case ast.Compare(ops=signs):
                return ast.Compare(parts[0], signs, parts[1:])
            case ast.BoolOp(op=join):
                return ast.BoolOp(join, parts)
            case ast.UnaryOp(op=sign):
                return ast.UnaryOp(sign, parts[0])
        assert isinstance(node, ast.Call)
        return ast.Call(node.func, parts, [])

    def run(self) -> Table:
        """The targets' joint table, in columns named 0, 1, …. Its total is the probability of the conditions."""
        roots = {job.name: job for job in self._jobs if not job.parents and job.name}
        waiting = {
            index: set(job.parents - roots.keys()) for index, job in enumerate(self._jobs) if job.name not in roots
        }
        children = defaultdict(list)
        for index, parents in waiting.items():
            for parent in parents:
                children[parent].append(index)
        ready = [index for index, parents in reversed(waiting.items()) if not parents]
        while ready and len(self._settled):
            ready.remove(index := min(reversed(ready[-50:]), key=lambda index: self._growth(self._jobs[index], roots)))
            job = self._jobs[index]
            for parent in sorted(job.parents & roots.keys()):
                self._do(roots.pop(parent))
            self._do(job)
            for child in reversed(children[job.name]):
                waiting[child].remove(job.name)
                ready += [] if waiting[child] else [child]
        for job in roots.values():
            self._do(job)
        table = self._together(self._targets) if len(self._settled) else self._settled
        table = table.times(self._settled) if len(table) else table
        columns = {str(index): table.columns.get(name, np.empty(0)) for index, name in enumerate(self._targets)}
        return Table(columns, table.weights, table.log_scale + self._log_jacobian, table.log_lost + self._log_jacobian)

    def _growth(self, job: Job, roots: dict[str, Job]) -> float:
        """Roughly, in variables. A condition only takes rows away, and a function adds none."""
        own = 0.0 if not job.name else 0.1 if job.pin else 1.0 if isinstance(job.definition, Law) else 0.6
        return own + sum((parent in roots) - (self._uses[parent] == 1) for parent in job.parents)

    def _together(self, names: Sequence[str]) -> Table:
        tables = {id(self._tables[name]): self._tables[name] for name in names}
        return reduce(Table.times, tables.values()) if tables else Table()

    def _do(self, job: Job) -> None:
        if not len(self._settled):
            return
        table = self._convolution(job)
        if table is None:
            table = self._together(sorted(job.parents))
            if isinstance(job.definition, Law):
                table = self._drawn(table, job, job.definition)
            else:
                table = _applied(table, job.name, evaluate(job.definition, table.columns))
        self._uses.subtract(job.parents)
        kept = [name for name in table.columns if self._uses[name] > 0]
        table = table.keeping(kept) if len(kept) < len(table.columns) else table
        if kept and len(table):
            self._tables.update(dict.fromkeys(kept, table))
        else:
            self._settled = self._settled.times(Table({}, table.weights, table.log_scale, table.log_lost))

    def _convolution(self, job: Job) -> Table | None:
        """For the sum, difference or comparison of two long, independent variables that nothing else needs."""
        node = job.definition
        if isinstance(node, Law) or not _is_additive(node) or len(job.parents) != 2:
            return None
        names = [operand.id for operand in operands(node) if isinstance(operand, ast.Name)]
        tables = [self._tables[name] for name in names]
        if len(names) != 2 or len(tables[0]) * len(tables[1]) < 2000:
            return None
        for name, table in zip(names, tables, strict=True):
            if self._uses[name] > 1 or len(table.columns) > 1 or table.columns[name].dtype != np.int64:
                return None
        sign = 1 if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add) else -1
        total = convolved("#", tables[0], replace(tables[1], columns={"#": sign * tables[1].columns[names[1]]}))
        result = ast.Compare(ast.Name("#"), node.ops, [constant(0)]) if isinstance(node, ast.Compare) else ast.Name("#")
        return _applied(total, job.name, evaluate(result, total.columns))

    def _drawn(self, table: Table, job: Job, law: Law) -> Table:
        nodes = [*law.inputs, job.pin] if job.pin else law.inputs
        if not job.parents:
            return self._case(job, law, [value_of(node) for node in nodes])
        # Fractions are dear, so the parameters are worked out once for each combination of the parents.
        parents, combination = distinct_rows({name: table.columns[name] for name in sorted(job.parents)}, len(table))
        size = max(column.size for column in parents.values())
        varying = {at: evaluate(node, parents) for at, node in enumerate(nodes) if names_in(node)}
        varying, case = distinct_rows({at: x if x.size == size else x.repeat(size) for at, x in varying.items()}, size)
        if max(column.size for column in varying.values()) > MOST_CASES:
            raise TooLarge
        inputs, cases, rows = [value_of(node) for node in nodes], list[Table](), 0
        is_running_sum = law.repeat == "sum" and not law.is_urn and list(varying) == [len(nodes) - 1]
        for values in zip(*(column.tolist() for column in varying.values()), strict=True):
            has_one_more = is_running_sum and bool(cases) and values[0] == inputs[-1] + 1
            for at, value in zip(varying, values, strict=True):
                inputs[at] = value
            if has_one_more:
                one = self._case(job, law, [*inputs[:-1], 1])
                cases.append(with_denominator(convolved(job.name, cases[-1], one), one, int(values[0])))
            else:
                cases.append(self._case(job, law, inputs))
            if (rows := rows + len(cases[-1])) > MOST_ROWS:
                raise TooLarge
        return table.extended(cases, case[combination])

    def _case(self, job: Job, law: Law, inputs: list[float]) -> Table:
        """Chains and networks use the same few again and again."""
        key = law.family, law.repeat, law.is_urn, not job.pin, *inputs, *map(type, inputs)
        if key not in self._cases:
            self._cases[key] = self._new_case(job, law, inputs)
        found = self._cases[key]
        return found if job.name in found.columns else found.renamed(job.name)

    def _new_case(self, job: Job, law: Law, inputs: list[float]) -> Table:
        if not job.pin:
            return outcomes(job.name, law, inputs, self._tail)
        if law.family == TABLE:
            half = len(inputs) // 2
            hits = [value == inputs[-1] or math.isclose(value, inputs[-1], rel_tol=1e-13) for value in inputs[:half]]
            table = outcomes(job.name, law, inputs[:-1], self._tail)
            rows = np.array([hit for hit, weight in zip(hits, inputs[half:-1], strict=True) if weight])
            return replace(table, columns={job.name: table.columns[job.name][rows]}, weights=table.weights[rows])
        return outcomes(job.name, law, inputs[:-1], self._tail, observed=inputs[-1])


def _is_additive(node: Node) -> bool:
    return isinstance(node, ast.Compare) or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub))


def _applied(table: Table, name: str, values: Array) -> Table:
    """With a new column, or for a condition only the rows where it holds."""
    if name:
        return table.having(name, tidied(values))
    if not is_exact(holds := truth(values)):
        raise InputError("calc:undefined_somewhere")
    return table.where(np.broadcast_to(holds == 1, len(table)))
