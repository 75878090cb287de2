"""Questions about one distribution: `P(3 <= X < 7)`, `quantile(0.95)`, `mean`."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from probtui.explore.families import moment
from probtui.math.distributions import Distribution
from probtui.math.distributions.intervals import (
    Interval,
    conditional_probability,
    intervals_where,
    log_probability,
    probability,
)
from probtui.model.controls import checked
from probtui.model.expression import parse_number
from probtui.model.phrase import InputError, Phrase, excerpt, say, unknown_name

LONGEST_QUERY = 400
MOMENTS = ("mean", "variance", "sd", "median", "skewness", "entropy")
FUNCTIONS = ("p", "pdf", "logpdf", "cdf", "quantile")
OTHER_NAMES = {"pmf": "pdf", "logpmf": "logpdf", "ppf": "quantile", "var": "variance", "std": "sd", "pr": "p"}
COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "==": operator.eq,
    "<": operator.lt, ">": operator.gt, "=": operator.eq,
}  # fmt: skip
SPELLINGS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "∞": "inf", "−": "-", "[": "(", "]": ")"})
QUERY = re.compile(r"(\w+)\s*(?:\((.*)\))?", re.DOTALL)


@dataclass(frozen=True)
class Event:
    holds: Callable[[float], bool]
    cuts: tuple[float, ...]


@dataclass(frozen=True)
class Answer:
    value: float | None
    note: Phrase | None = None  # Why it is undefined, or that 0 stands for something tiny
    shaded: tuple[Interval, ...] = ()
    given: tuple[Interval, ...] = ()
    marked: float | None = None


def answer(variable: Distribution, text: str) -> Answer:
    if len(text) > LONGEST_QUERY or not (match := QUERY.fullmatch(text.translate(SPELLINGS).strip().lower())):
        raise InputError("tools:not_a_query", text=excerpt(text))
    name, argument = OTHER_NAMES.get(match[1], match[1]), (match[2] or "").strip()
    if name not in MOMENTS + FUNCTIONS:
        raise unknown_name("query", name, ("P", *FUNCTIONS[1:], *MOMENTS))
    if (name in MOMENTS) != (argument in ("", "x")):
        raise InputError("tools:not_a_query", text=excerpt(text))
    if name in MOMENTS:
        value = moment(variable, name)
        marked = value if name in ("mean", "median") else None
        return Answer(value, say("tools:no_moment") if value is None else None, marked=marked)
    if name in ("p", "cdf"):
        return _probability(variable, argument if name == "p" else f"x <= {argument}")
    x = _bound(argument)
    if name == "quantile":
        value = float(variable.quantile(checked("q", x, (0, 1))))
        if 0 < x < 1 and not math.isfinite(value):
            raise InputError("tools:overflow")
        return Answer(value, shaded=((-math.inf, value),), marked=value)
    log_density = float(variable.log_density(x))
    if name == "logpdf":
        return Answer(log_density, marked=x)
    value = float(variable.density(x))
    return Answer(value, _tiny(log_density) if value == 0 and math.isfinite(log_density) else None, marked=x)


def _probability(variable: Distribution, text: str) -> Answer:
    wanted, bar, condition = re.sub(r"\|\s*x\s*\|", "abs(x)", text).partition("|")
    event = _event(wanted)
    if not bar:
        where = intervals_where(event.holds, event.cuts, variable)
        value = probability(variable, where)
        return Answer(value, _tiny(log_probability(variable, where)) if where and value == 0 else None, tuple(where))
    known = _event(condition)
    given = intervals_where(known.holds, known.cuts, variable)
    both = intervals_where(lambda x: event.holds(x) and known.holds(x), event.cuts + known.cuts, variable)
    try:
        ratio = conditional_probability(variable, both, given)
    except FloatingPointError:
        raise InputError("tools:condition_too_rare") from None
    return Answer(ratio, say("tools:impossible_condition") if ratio is None else None, tuple(both), tuple(given))


def _tiny(log_value: float) -> Phrase:
    return say("tools:tiny_power", power=log_value / math.log(10)) if math.isfinite(log_value) else say("tools:tiny")


def _event(text: str) -> Event:
    """Comparisons joined by `and` and `or`; `and` binds tighter."""
    groups = [[_chain(part) for part in re.split(r"\band\b|&+", group)] for group in re.split(r"\bor\b", text)]
    cuts = tuple(cut for group in groups for event in group for cut in event.cuts)
    return Event(lambda x: any(all(event.holds(x) for event in group) for group in groups), cuts)


def _chain(text: str) -> Event:
    pieces = [piece.strip() for piece in re.split(f"({'|'.join(COMPARISONS)})", text)]
    sides, signs = pieces[::2], pieces[1::2]
    is_variable = [side.replace(" ", "") in ("x", "abs(x)") for side in sides]
    if is_variable not in ([True, False], [False, True], [False, True, False]) or "" in sides:
        raise InputError("tools:not_an_event", text=excerpt(text.strip().replace("x", "X")))
    if len(signs) == 2 and (signs[0][0] != signs[1][0] or signs[0][0] not in "<>"):
        raise InputError("tools:not_an_event", text=excerpt(text.strip().replace("x", "X")))
    bounds = [None if variable else _bound(side) for side, variable in zip(sides, is_variable, strict=True)]
    absolute = "abs" in sides[is_variable.index(True)]

    def holds(x: float) -> bool:
        values = [(abs(x) if absolute else x) if bound is None else bound for bound in bounds]
        return all(COMPARISONS[sign](*pair) for sign, pair in zip(signs, pairwise(values), strict=True))

    cuts = [bound for bound in bounds if bound is not None]
    return Event(holds, (*cuts, *[-cut for cut in cuts] * absolute))


def _bound(text: str) -> float:
    if re.fullmatch(r"[-+]?inf(inity)?", text):
        return float(text)
    value = parse_number(text)
    # 0.1 * 30 is meant as 3, which matters to a discrete variable.
    computed = re.search(r"[*/^(]|.[-+]", text.replace("e-", "")) is not None
    return float(round(value)) if computed and math.isclose(value, round(value), rel_tol=1e-15) else value
