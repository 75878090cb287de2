"""A typed model from start to end: its statements are read in turn, and its questions answered."""

import ast
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce

from probtui.calc import syntax
from probtui.calc.estimates import Estimate, least_sure
from probtui.calc.evaluation import (
    ARITIES,
    COMPARISONS,
    OPERATORS,
    Node,
    all_of,
    call,
    chained,
    comparison,
    constant,
    folded,
    names_in,
    operation,
    value_of,
)
from probtui.calc.laws import family_called
from probtui.calc.methods.closed import tiny
from probtui.calc.model import Model
from probtui.calc.query import Query
from probtui.calc.solving import Solver
from probtui.calc.statements import ModelError, Statement
from probtui.explore.families import FAMILIES
from probtui.math.numerics.exact import as_float
from probtui.model.controls import checked
from probtui.model.phrase import InputError, Phrase, excerpt, say, unknown_name

MOST_QUERIES = 200
MOST_VALUES_GIVEN = 60
# The least and the most arguments before the bar.
ARGUMENTS = dict.fromkeys(("Cov", "corr", "I", "quantile", "pdf", "logpdf", "cdf"), (2, 2)) | {
    "P": (1, 5000),
    "H": (1, 20),
}


class Undefined(Exception):
    def __init__(self, estimate: Estimate) -> None:
        self.estimate = estimate


@dataclass(frozen=True)
class Answer:
    text: str
    estimate: Estimate | None  # None for an expression alone, which asks for its distribution
    queries: Sequence[Query]  # Those that it is made of, or that expression and its conditions


class Calculation:
    def __init__(self, seed: int = 0, decimal_commas: bool = False) -> None:
        self.model = Model(self._read_inside)
        self.solver, self._decimal_commas = Solver(self.model, seed), decimal_commas
        self.remarks: list[Phrase] = []
        self._constants: dict[str, Estimate] = {}
        self._solved: dict[str, Estimate] = {}
        self._names: set[str] = set()
        self._depth = 0  # Inside a query or a random variable's definition, a number is taken as it stands
        self._taken_in = Estimate(1)  # The least sure number that has been, with its error as a share
        self._used: list[Estimate] = []
        self._queries: list[Query] = []
        self._nudged: int | None = None

    def answers(self, statements: Sequence[Statement]) -> Iterator[Answer]:
        for statement in statements:
            try:
                if answer := self._run(statement.text):
                    yield answer
            except Undefined as undefined:
                raise ModelError(say("calc:has_no_value", why=undefined.estimate.note), statement) from None
            except RecursionError:
                raise ModelError(say("errors:too_deep", limit=syntax.DEEPEST), statement) from None
            except InputError as error:
                raise ModelError(error.phrase, statement) from None

    def _run(self, text: str) -> Answer | None:
        names, sign, rest = syntax.split_definition(text)
        for index, name in enumerate(names):
            if name in self._names or name in names[:index]:
                raise InputError("calc:defined_twice", name=name)
            if name in syntax.RESERVED:
                raise InputError("calc:reserved", name=name)
        typed = syntax.parse(rest, self._names, sign == "~", self._decimal_commas and not names and "C(" not in rest)
        subjects, conditions = syntax.sides_of_bar(typed)
        if len(subjects) != 1 or (names and conditions) or (sign == "=" and len(names) > 1):
            raise InputError("calc:one_thing", text=excerpt(rest.strip()))
        answer = None
        if sign == "~":
            self.model.add_random(names, subjects[0])
            if (total := getattr(self.model.variables[names[0]], "stray_total", None)) is not None:
                self.remarks.append(say("calc:rescaled", name=names[0], total=as_float(total)))
        elif self._is_random(subjects[0]) or conditions:
            node = self._read_inside(subjects[0])
            if names:
                self.model.define(names[0], node)
            else:
                answer = Answer(text, None, [Query("distribution", [node], self._conditions(conditions))])
        elif names:
            if (estimate := self._estimate(subjects[0], text)).value is None:
                raise Undefined(estimate)
            self._constants[names[0]] = estimate
        else:
            answer = Answer(text, self._estimate(subjects[0], text), self._queries)
        self._names.update(names)
        return answer

    def _is_random(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return syntax.name_of(node.func) not in syntax.QUERIES and any(map(self._is_random, node.args))
        if isinstance(node, ast.Name):
            return syntax.name_of(node) in self.model.variables
        return any(map(self._is_random, ast.iter_child_nodes(node)))

    def _estimate(self, tree: Node, text: str) -> Estimate:
        """Its error is what moving each uncertain number in it by that number's own error does."""
        self._used, self._queries, self._nudged = [], [], None
        try:
            value = value_of(self._read(tree))
        except Undefined as undefined:
            return undefined.estimate
        used, queries, error = self._used, self._queries, 0.0
        has_infinity = any(isinstance(one.value, float) and math.isinf(one.value) for one in used)
        if isinstance(value, float) and (math.isnan(value) or (math.isinf(value) and not has_infinity)):
            raise InputError("errors:not_finite", text=excerpt(text))
        if not isinstance(value, float) and math.isinf(as_float(value)):
            raise InputError("tools:overflow")
        if len(used) == 1 and used[0].value == value and not isinstance(tree, ast.BinOp):
            found = used[0]
        else:
            for index in (index for index, one in enumerate(used) if one.error):
                self._used, self._queries, self._nudged = [], [], index
                error += abs(as_float(value_of(self._read(tree))) - as_float(value))
            method = least_sure(one.method for one in used)
            found = Estimate(
                value, method, error if math.isfinite(error) else 0.0, how=used[0].how if len(queries) == 1 else None
            )
            if method == "simulated":
                found = replace(found, note=say("calc:partly_simulated", error=found.error))
            elif isinstance(value, float) and abs(value) < error:
                found = replace(found, value=0.0, note=say("calc:zero_within", error=error))
        self._queries, self._nudged = queries, None
        return self._with_what_was_taken_in(found) if queries else found

    def _with_what_was_taken_in(self, found: Estimate) -> Estimate:
        value: float | Fraction = found.value or 0
        if not isinstance(value, float) and value and not as_float(value):
            found = replace(found, note=tiny(math.log(abs(value.numerator)) - math.log(value.denominator)))
        if self._taken_in.method == "exact" or not math.isfinite(value):
            return found
        method = least_sure([found.method, self._taken_in.method])
        return replace(found, method=method, error=found.error + 10 * self._taken_in.error * abs(as_float(value)))

    def _read_inside(self, node: Node) -> Node:
        self._depth += 1
        try:
            return self._read(node)
        finally:
            self._depth -= 1

    def _uncertain(self, estimate: Estimate) -> Node:
        if estimate.value is None:
            raise Undefined(estimate)
        if self._depth:
            if estimate.method == "simulated":
                raise InputError("calc:simulated_inside")
            share = estimate.error / (abs(as_float(estimate.value)) or 1)
            self._taken_in = Estimate(
                1, least_sure([estimate.method, self._taken_in.method]), max(share, self._taken_in.error)
            )
            return constant(estimate.value)
        self._used.append(estimate)
        return constant(estimate.value + estimate.error if self._nudged == len(self._used) - 1 else estimate.value)

    def _read(self, node: Node) -> Node:
        """Only what is listed here can be in an expression."""
        match node:
            case ast.Constant(value=str() as decimal):
                return constant(syntax.number_in(decimal))
            case ast.Name():
                return self._named(syntax.name_of(node))
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as operator, right=right):
                return operation(self._term(left), operator, self._term(right))
            case ast.BinOp(left=left, op=operator, right=right) if type(operator) in OPERATORS:
                return operation(self._read(left), operator, self._read(right))
            case ast.UnaryOp(op=sign, operand=operand):
                return folded(ast.UnaryOp(sign, self._read(operand)))
            case ast.BoolOp(op=join, values=values):
                return _joined(join, [self._read(_checked_event(value)) for value in values])
            case ast.Compare(left=left, ops=[ast.In() | ast.NotIn() as sign], comparators=[ast.Set(elts=members)]):
                found = _joined(ast.Or(), [comparison(self._read(left), ast.Eq(), self._read(x)) for x in members])
                return found if isinstance(sign, ast.In) else folded(ast.UnaryOp(ast.Not(), found))
            case ast.Compare(left=left, ops=signs, comparators=others) if all(type(x) in COMPARISONS for x in signs):
                if {isinstance(x, ast.Lt | ast.LtE) for x in signs if not isinstance(x, ast.Eq | ast.NotEq)} == {
                    True,
                    False,
                }:
                    raise InputError("calc:turning_chain")
                if len(others) > 1 and isinstance(left, ast.Name) and ast.dump(left) == ast.dump(others[-1]):
                    raise InputError("calc:turning_chain")
                return chained([self._read(term) for term in (left, *others)], signs)
            case ast.IfExp(test=test, body=body, orelse=other):
                return folded(ast.IfExp(self._read(test), self._read(body), self._read(other)))
            case ast.Call(func=ast.Name() as function):
                return self._called(syntax.name_of(function), node)
        raise InputError("calc:unreadable")

    def _term(self, node: Node) -> Node:
        """A float may lose its digits in a sum, so its last one is counted as uncertain."""
        term = self._read(node)
        if isinstance(value := value_of(term), float) and math.isfinite(value) and not self._depth:
            return self._uncertain(Estimate(value, error=2 * math.ulp(value)))
        return term

    def _named(self, name: str) -> Node:
        if name in self.model.variables:
            return ast.Name(name)
        if name in self._constants:
            return self._uncertain(self._constants[name])
        if name.lower() in syntax.CONSTANTS and name != "E":
            return self._uncertain(Estimate(syntax.CONSTANTS[name.lower()]))
        if name == syntax.GIVEN:
            raise InputError("calc:one_bar")
        if not self._names:
            raise InputError("calc:not_defined", name=excerpt(name))
        raise unknown_name("variable", name, sorted(self._names))

    def _called(self, name: str, node: ast.Call) -> Node:
        if name in syntax.QUERIES:
            return self._asked(syntax.QUERIES[name], node)
        if name not in ARITIES and (family_called(name) in (*FAMILIES, "die", "draw", "sum")):
            raise InputError("calc:law_after_tilde", name=name)
        if name not in ARITIES:
            raise unknown_name("function", name, dict.fromkeys([*syntax.QUERIES.values(), *ARITIES]))
        arguments = [self._read(argument) for argument in node.args]
        if node.keywords or not (len(arguments) == ARITIES[name] or (name in ("min", "max") and len(arguments) > 2)):
            raise InputError("calc:argument_count", name=name, count=ARITIES[name])
        return (
            reduce(lambda one, other: call(name, one, other), arguments)
            if ARITIES[name] == 2
            else call(name, *arguments)
        )

    def _conditions(self, nodes: Sequence[Node]) -> list[Node]:
        if len(nodes) > 1 and any(isinstance(node, ast.Constant) for node in nodes):
            raise InputError("calc:decimal_comma")
        return [_as_condition(self.model, self._read_inside(_checked_event(node))) for node in nodes]

    def _asked(self, kind: str, node: ast.Call) -> Node:
        subjects, given = syntax.sides_of_bar(node)
        least, most = ARGUMENTS.get(kind, (1, 1))
        if not least <= len(subjects) <= most:
            raise InputError("calc:argument_count", name=syntax.name_of(node.func), count=least)
        bare = [x for x in given if isinstance(x, ast.Name) and syntax.name_of(x) in self.model.variables]
        if kind == "H" and bare:  # The conditional entropy
            rest = [x for x in given if x not in bare]
            bar = [ast.Name(syntax.GIVEN), *rest] if rest else []
            joint, known = (self._asked(kind, ast.Call(node.func, [*x, *bar], [])) for x in (subjects + bare, bare))
            return operation(joint, ast.Sub(), known)
        conditions, argument = self._conditions(given), None
        targets = [all_of(self._conditions(subjects))] if kind == "P" else [self._read_inside(x) for x in subjects]
        if kind in ("quantile", "pdf", "logpdf", "cdf"):
            if (argument := value_of(targets.pop())) is None or math.isnan(as_float(argument)):
                raise InputError("calc:needs_number", name=syntax.name_of(node.func))
            checked("q", as_float(argument), (0, 1)) if kind == "quantile" else None
        query = Query(kind, targets, conditions, argument)
        if kind != "P" and bare and self._depth:
            if len(bare) > 1:
                raise InputError("calc:too_many_given", name=syntax.name_of(bare[1]), limit=MOST_VALUES_GIVEN)
            others = [read for typed, read in zip(given, conditions, strict=True) if typed is not bare[0]]
            return self._of_each_value(query, syntax.name_of(bare[0]), others)
        if kind != "P" and bare and self._nudged is None:
            self.remarks.append(say("calc:bare", name=syntax.name_of(bare[0])))
        if not self._depth:
            self._queries.append(query)
        return self._uncertain(self.solved(query))

    def _of_each_value(self, query: Query, name: str, others: Sequence[Node]) -> Node:
        """The random variable that is the answer for whichever value `name` takes, as in E[E[Y | X]]."""
        from probtui.calc.spreads import spread_of

        spread = spread_of(self.solver, ast.Name(name), others)
        if not spread or spread.method != "exact" or spread.doubt or spread.values.size > MOST_VALUES_GIVEN:
            raise InputError("calc:too_many_given", name=name, limit=MOST_VALUES_GIVEN)
        cases = [comparison(ast.Name(name), ast.Eq(), constant(value)) for value in spread.values.tolist()]
        *answers, last = (self._uncertain(self.solved(replace(query, conditions=[x, *others]))) for x in cases)
        for case, answer in zip(cases, answers, strict=False):
            last = ast.IfExp(case, answer, last)
        return last

    def solved(self, query: Query) -> Estimate:
        key = repr(
            [query.kind, query.argument, [ast.dump(x) for x in query.targets], [*map(ast.dump, query.conditions)]]
        )
        if key not in self._solved:
            if len(self._solved) >= MOST_QUERIES:
                raise InputError("calc:too_many_queries", limit=MOST_QUERIES)
            self._solved[key] = self._solve(query)
        return self._solved[key]

    def _solve(self, query: Query) -> Estimate:
        """Some are others by another name."""
        (target, *_), kind = query.targets, query.kind
        if kind == "median":
            return self.solver.solve(replace(query, kind="quantile", argument=Fraction(1, 2)))
        if kind == "cdf" or (kind == "pdf" and not self.solver.scope(query).is_continuous(target)):
            event = comparison(target, ast.LtE() if kind == "cdf" else ast.Eq(), constant(query.argument))
            return self.solver.solve(Query("P", [event], query.conditions))
        found = self.solver.solve(replace(query, kind={"sd": "Var", "pdf": "logpdf"}.get(kind, kind)))
        if found.value is None or kind not in ("sd", "pdf"):
            return found
        value = value_of(call("sqrt" if kind == "sd" else "exp", constant(found.value)))
        if kind == "pdf":
            is_tiny = value == 0 and math.isfinite(found.value)
            return replace(
                found,
                value=value,
                error=found.error and found.error * value,
                note=tiny(float(found.value)) if is_tiny else found.note,
            )
        error = found.error / (2 * value) if value else math.sqrt(found.error)
        note = found.note and replace(found.note, arguments={**found.note.arguments, "error": error})
        return replace(found, value=value, error=error, note=note)


def _joined(join: ast.boolop, parts: Sequence[Node]) -> Node:
    """In pairs, as a balanced tree would lose the order in which a chain's variables can be summed out."""
    return reduce(lambda one, other: folded(ast.BoolOp(join, [one, other])), parts)


def _checked_event(node: Node) -> Node:
    """In `X = 2 or 4`, and in `A - B`, the writer did not mean "is not 0"."""
    if isinstance(node, ast.Constant) or (isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Mult | ast.Mod)):
        raise InputError("calc:not_an_event")
    return node


def _as_condition(model: Model, node: Node) -> Node:
    """`H` and `not H` give the value of a variable that can only be 0 or 1."""
    is_denial = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    name = next(iter(names_in(node)), "")
    subject = node.operand if isinstance(node, ast.UnaryOp) and is_denial else node
    if isinstance(subject, ast.Name) and getattr(model.variables[name], "family", "") == "bernoulli":
        return comparison(subject, ast.Eq(), constant(int(not is_denial)))
    return node
