"""The working behind an answer: the rule, the table or sum, a book's approximation, and the lesson that explains it."""

import ast
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from probtui.calc.calculation import Answer, Calculation
from probtui.calc.estimates import Estimate
from probtui.calc.evaluation import Node, all_of, constant, names_in, operation, written
from probtui.calc.laws import Law
from probtui.calc.methods import closed
from probtui.calc.query import Query
from probtui.calc.scope import Scope
from probtui.calc.spreads import curve_of, spread_of
from probtui.math.distributions.discrete import DiscreteUniform
from probtui.math.distributions.intervals import intervals_where
from probtui.math.distributions.real_line import Normal
from probtui.math.numerics.effort import TooLarge
from probtui.math.numerics.exact import Number, as_float
from probtui.model.figures import Sheet
from probtui.model.phrase import InputError, Phrase, Words, excerpt, say

MOST_ROWS = 14
LESSONS = {
    "P": "events", "E": "expectation", "Var": "variance", "sd": "variance", "Cov": "covariance", "corr": "covariance",
    "skewness": "moments", "H": "entropy", "I": "mutual-information", "distribution": "distribution",
}  # fmt: skip
Part = Phrase | Sheet


def in_words(estimate: Estimate, digits: int = 10) -> Words:
    """A fraction, if there is a short one, and then its decimal."""
    if estimate.value is None:
        return say("common:labels.undefined")
    if isinstance(estimate.value, float) and math.isinf(estimate.value):
        return say("calc:infinite", sign="-" * (estimate.value < 0))
    decimal = estimate.decimal(digits)
    if estimate.method == "simulated":
        return say("calc:give_or_take", value=decimal, error=estimate.error)
    if estimate.fraction in (None, decimal):
        return decimal
    return f"{estimate.fraction} {'=' if Fraction(decimal) == estimate.value else '≈'} {decimal}"


def _brief(estimate: Estimate) -> Words:
    is_short = estimate.fraction and len(estimate.fraction) <= 11
    return (
        estimate.fraction
        if is_short and estimate.fraction
        else in_words(replace(estimate, value=estimate.value and as_float(estimate.value)), 6)
    )


def _number(value: Number) -> Words:
    return _brief(Estimate(value))


def _spelt(nodes: list[Node]) -> str:
    return excerpt(", ".join(map(written, nodes)), 36)


def working_of(calculation: Calculation, answer: Answer) -> list[Part]:
    parts: list[Part] = []
    for query in answer.queries[:4]:
        if len(answer.queries) > 1:
            inside = _spelt([*query.targets]) + (f" | {_spelt([*query.conditions])}" if query.conditions else "")
            parts.append(
                say("calc:working.part", kind=query.kind, inside=inside, value=_brief(calculation.solved(query)))
            )
        with suppress(InputError, TooLarge):  # The answer stands even where its pieces are out of reach
            parts.extend(_pieces(calculation, query))
    if not answer.queries:
        parts.append(
            say("calc:working.counting" if "!" in answer.text or "C(" in answer.text else "calc:working.arithmetic")
        )
    lessons = dict.fromkeys(lesson for query in answer.queries for lesson in _lessons(calculation, query))
    return parts + [
        say("calc:working.lesson", title=say(f"{x}:title"), lesson=x) for x in list(lessons or ["counting"])[:3]
    ]


def _pieces(calculation: Calculation, query: Query) -> Iterator[Part]:
    (target, *_), given, kind = query.targets, [*query.conditions], query.kind
    scope, name = calculation.solver.scope(query), _spelt([query.targets[0]])

    def solved(kind: str, *targets: Node, conditions: list[Node] = given) -> Words:
        return _brief(calculation.solved(Query(kind, targets, conditions)))

    found = calculation.solved(query) if kind != "distribution" else None
    if found and found.value is None:
        return
    if scope.equations:
        yield say("calc:working.densities", given=_spelt(given))
    elif given and kind == "P":
        both, evidence = solved("P", all_of([target, *given]), conditions=[]), solved("P", all_of(given), conditions=[])
        yield say("calc:working.conditional", event=name, given=_spelt(given), both=both, evidence=evidence)
    elif given:
        yield say("calc:working.restricted", given=_spelt(given), evidence=solved("P", all_of(given), conditions=[]))
    if kind in ("Var", "sd"):
        square = solved("E", operation(target, ast.Pow(), constant(2)))
        yield say("calc:working.variance", square=square, mean=solved("E", target), variance=solved("Var", target))
    if kind in ("Cov", "corr"):
        other, product = query.targets[1], operation(target, ast.Mult(), query.targets[1])
        means = {"product": solved("E", product), "first": solved("E", target), "second": solved("E", other)}
        yield say("calc:working.covariance", **means, covariance=solved("Cov", target, other))
    if kind == "I":
        entropies = [solved("H", one) for one in query.targets]
        yield say("calc:working.information", entropies=entropies, joint=solved("H", *query.targets))
    if kind not in ("P", "Var", "Cov", "I", "distribution"):
        yield say(f"calc:working.rules.{kind}")
    if found and found.how:
        yield found.how
    if kind == "P":
        yield from _causes(calculation, query, scope)
    if kind in ("P", "E", "Var", "sd", "H", "median", "mode", "quantile") and len(query.targets) == 1:
        yield from _table(calculation, query, scope)
    if kind == "P" and not given:
        yield from _z_scores(calculation, target)
        yield from _normal_approximation(calculation, target, scope)


def _causes(calculation: Calculation, query: Query, scope: Scope) -> Iterator[Part]:
    """Bayes' rule as a table, for a question about a cause with few values, given its effects."""
    subject = closed.subject_of(query.targets[0])
    if not (_is_inverse(query, scope) and isinstance(subject, ast.Name)) or scope.is_continuous(subject):
        return
    if not (prior := spread_of(calculation.solver, subject, [])) or prior.values.size > 8:
        return
    rows: list[list[Words | float | None]] = []
    for value, chance in prior.rows():
        case = ast.Compare(subject, [ast.Eq()], [constant(value)])
        if scope.equations:
            product = math.exp(calculation.solver.evidence([case, *query.conditions]).value or 0)
            likelihood, joint = _number(product / as_float(chance.value or 1)), _number(product)
        else:
            asked = Query("P", [all_of(query.conditions)], [case]), Query("P", [all_of([case, *query.conditions])])
            likelihood, joint = (_brief(calculation.solved(one)) for one in asked)
        rows.append([_number(value), _brief(chance), likelihood, joint])
    header: list[Words] = [
        subject.id,
        *(say(f"calc:working.columns.{name}") for name in ("prior", "likelihood", "product")),
    ]
    yield say("calc:working.bayes")
    yield Sheet(header, rows, about=say("calc:working.bayes"))


def _is_inverse(query: Query, scope: Scope) -> bool:
    asked = names_in(query.targets[0])
    effects = frozenset().union(*map(names_in, query.conditions)) - asked
    return bool(asked & scope.model.behind(map(ast.Name, effects)).keys())


def _table(calculation: Calculation, query: Query, scope: Scope) -> Iterator[Part]:
    event = query.targets[0] if query.kind == "P" else None
    subject = closed.subject_of(event) if event else query.targets[0]
    if scope.is_continuous(subject) or not names_in(subject):
        return
    spread = spread_of(calculation.solver, subject, query.conditions, event)
    if not spread or spread.method == "simulated" or spread.values.size > 20_000:
        return
    rows: list[list[Words | float | None]] = []
    total, counted = spread.weights.sum(), spread.in_event if event else spread.weights
    if event and 0 < np.count_nonzero(others := spread.weights - counted) <= min(5, np.count_nonzero(counted) / 3):
        counted, event = others, None
        yield say("calc:working.complement")
    chosen = np.flatnonzero(counted > 0)
    for at in np.sort(chosen[np.argsort(-(counted[chosen] / total).astype(float), kind="stable")[:MOST_ROWS]]):
        value, weight = spread.values[at : at + 1].tolist()[0], counted[at]
        chance = Fraction(weight, total) if isinstance(weight, int) else float(weight / total)
        rows.append([_number(value), _number(chance), *([_number(value * chance)] if query.kind == "E" else [])])
    columns = ["in_event" if event else "probability", *(["term"] if query.kind == "E" else [])]
    if rows:
        yield Sheet(
            [_spelt([subject]), *(say(f"calc:working.columns.{x}") for x in columns)],
            rows,
            about=say("calc:how.tables"),
        )
    if chosen.size > MOST_ROWS:
        yield say("calc:working.more_rows", count=chosen.size - MOST_ROWS)


def _z_scores(calculation: Calculation, event: Node) -> Iterator[Part]:
    curve = curve_of(calculation.solver, closed.subject_of(event), [], event)
    bounds = sorted({end for interval in curve.event for end in interval if math.isfinite(end)}) if curve else []
    if curve and bounds and isinstance(normal := curve.distribution, Normal):
        z, below = [(end - normal.mu) / normal.sigma for end in bounds], normal.cdf(bounds).tolist()
        yield say("calc:working.z", mean=normal.mu, sd=normal.sigma, bounds=bounds, z=z, below=below)


def _is_a_sum(scope: Scope, node: Node) -> bool:
    def is_long(name: str) -> bool:
        law = scope.variables.get(name)
        if isinstance(law, Law) and law.family in ("binomial", "poisson") and law.distribution:
            return (law.distribution.variance or 0) >= (2 if law.family == "binomial" else 10)
        return name in scope.model.sums

    return any(map(is_long, scope.affine(node) or ())) or len(scope.affine(node) or ()) >= 5


def _normal_approximation(calculation: Calculation, event: Node, scope: Scope) -> Iterator[Part]:
    subject = closed.subject_of(event)
    if not _is_a_sum(scope, subject) or all(law.family == "normal" for law in scope.laws.values()):
        return
    form = scope.affine(subject) or {}
    variables = [name for name in form if name]
    counted = ast.Name(variables[0]) if len(variables) == 1 else subject  # For a mean, its sum
    mean, variance = (calculation.solved(Query(kind, [counted])).value for kind in ("E", "Var"))
    if (
        mean is None or variance is None or not 2 <= variance < math.inf
        if not scope.is_continuous(subject)
        else not variance or variance == math.inf
    ):
        return
    normal, base = Normal(as_float(mean or 0), math.sqrt(variance or 0)), scope.affine(counted) or {}

    def in_terms_of_it(node: Node) -> tuple[Number, Number]:
        other = scope.affine(node)
        slopes = (
            {Fraction(other.get(name, 0)) / Fraction(base[name]) for name in variables} if other is not None else ()
        )
        if other is None or len(slopes) != 1 or set(other) - {"", *variables}:
            raise closed.NotClosed
        return (slope := next(iter(slopes))), other.get("", 0) - slope * base.get("", 0)

    spread = None if scope.is_continuous(counted) else spread_of(calculation.solver, counted, [])
    is_whole = spread is not None and bool((np.diff(spread.values) == 1).all() and spread.values[0] % 1 == 0)
    with suppress(closed.NotClosed):
        holds, cuts = closed.Line(normal, in_terms_of_it).event(event)
        stretches = intervals_where(holds, cuts, DiscreteUniform(-(10**14), 10**14) if is_whole else normal)
        ends = [
            [
                end + is_whole * side if abs(end) < 1e14 else math.copysign(math.inf, end)
                for end, side in zip(pair, (-0.5, 0.5), strict=True)
            ]
            for pair in stretches
        ]
        value = sum(normal.between(low, high) for low, high in ends)
        owner, is_hidden, _ = _spelt([counted]).partition("#")
        name = say("calc:working.sum_behind", name=owner) if is_hidden else owner
        bounds = [end for pair in ends for end in pair if math.isfinite(end)]
        numbers = {"name": name, "mean": normal.mu, "sd": normal.sigma, "bounds": bounds}
        key = "corrected" if is_whole else "normal"
        yield say(f"calc:working.{key}", **numbers, z=[(end - normal.mu) / normal.sigma for end in bounds], value=value)


def _lessons(calculation: Calculation, query: Query) -> Iterator[str]:
    scope = calculation.solver.scope(query)
    if query.conditions and _is_inverse(query, scope):
        yield "bayes" if scope.latent else "base-rate"
    elif query.conditions:
        yield "conditional-expectation" if query.kind == "E" else "conditional"
    yield LESSONS.get(query.kind, "pmf-pdf-cdf") if query.kind != "P" or not scope.latent else "pmf-pdf-cdf"
    if query.kind == "P" and _is_a_sum(scope, closed.subject_of(query.targets[0])):
        yield "clt"
    if query.kind != "distribution" and calculation.solved(query).method == "simulated":
        yield "monte-carlo"
