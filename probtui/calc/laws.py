"""What stands after ~: a named family, a table of weights, or the sum or extreme of copies of one."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from probtui.calc.evaluation import Node, names_in, value_of
from probtui.explore.families import FAMILIES, OTHER_NAMES
from probtui.math.distributions import batches
from probtui.math.distributions.base import Distribution
from probtui.math.numerics.effort import TooLarge
from probtui.math.numerics.exact import Number, as_float
from probtui.math.tables.copies import drawn_from_urn, extreme_of_copies, sum_of_copies
from probtui.math.tables.elimination import EXACT_BITS, MOST_ROWS, ExactTable, Table, table_of
from probtui.model.controls import checked
from probtui.model.phrase import InputError

TABLE = "table"  # Its parameters are its values, and then their weights
BOOK_NAMES = OTHER_NAMES | {
    "bin": "binomial", "ber": "bernoulli", "bern": "bernoulli", "poi": "poisson", "pois": "poisson", "geo": "geometric",
    "geom": "geometric", "exp": "exponential", "expo": "exponential", "uni": "uniform", "unif": "uniform",
    "u": "uniform", "n": "normal", "negbin": "negative_binomial", "hypgeo": "hypergeometric",
}  # fmt: skip
MOST_EXACT_VALUES = 20_000


@dataclass(frozen=True)
class Law:
    family: str
    parameters: tuple[Node, ...]
    repeat: str = ""  # "sum", "max" or "min"
    count: Node | None = None
    is_urn: bool = False  # The copies are drawn from a table of counts, without replacement

    @cached_property
    def inputs(self) -> tuple[Node, ...]:
        return (*self.parameters, self.count) if self.count else self.parameters

    @cached_property
    def parents(self) -> frozenset[str]:
        return frozenset().union(*map(names_in, self.inputs))

    @property
    def is_continuous(self) -> bool:
        return self.family in batches.CONTINUOUS

    @property
    def constants(self) -> list[Any]:
        return [value_of(node) for node in self.inputs]

    @property
    def stray_total(self) -> Number | None:
        """Of weights that look like probabilities, but do not sum to 1."""
        weights = self.constants[len(self.parameters) // 2 : len(self.parameters)]
        if self.family != TABLE or self.parents or max(weights) >= 1 or math.isclose(sum(weights), 1):
            return None
        return sum(weights)

    @cached_property
    def distribution(self) -> Distribution | None:
        """If it is one member of a named family."""
        is_member = not (self.parents or self.repeat or self.family == TABLE)
        return member_of(self.family, self.constants) if is_member else None


def family_called(name: str) -> str:
    name = re.sub(r"[\s-]", "_", name.strip().lower())
    return BOOK_NAMES.get(name, name)


def member_of(family: str, values: Sequence[Number]) -> Distribution:
    """Raises InputError for parameters that it cannot have."""
    settings: dict[str, float] = {}
    for parameter, value in zip(FAMILIES[family].parameters, map(as_float, values), strict=True):
        if parameter.whole and not abs(value - np.round(value)) <= 1e-9:
            raise InputError("errors:not_whole", name=parameter.name, value=value)
        settings[parameter.name] = checked(
            parameter.name, round(value) if parameter.whole else value, parameter.allowed
        )
    return FAMILIES[family].distribution(settings)


def check_weights(weights: Sequence[Number]) -> None:
    if (wrong := next((weight for weight in weights if not 0 <= weight < math.inf), None)) is not None:
        raise InputError("calc:bad_weight", value=as_float(wrong))
    if not any(weights):
        raise InputError("calc:no_weight")


def count_of(law: Law, value: Number) -> int:
    least = int(law.repeat != "sum")
    if not (least <= value <= 1e15 and value == int(value)):
        raise InputError("calc:bad_count", repeat=law.repeat, least=least, value=as_float(value))
    return int(value)


def outcomes(name: str, law: Law, inputs: Sequence[Number], tail: float, observed: Number | None = None) -> Table:
    """For these values of its inputs. Far tails are cut at `tail`. An observed value gets its density."""
    if law.repeat:
        count = count_of(law, inputs[-1])
        if law.is_urn:
            return _from_urn(name, inputs[:-1], count, law.repeat)
        one = outcomes(name, Law(law.family, law.parameters), inputs[:-1], tail)
        return sum_of_copies(one, count) if law.repeat == "sum" else extreme_of_copies(one, count, law.repeat == "max")
    if law.family == TABLE:
        values, weights = inputs[: len(inputs) // 2], inputs[len(inputs) // 2 :]
        check_weights(weights)
        return table_of(name, values, weights, sum(weights))
    if law.family == "discrete_uniform" and (table := _die(name, inputs[0], inputs[1], observed)) is not None:
        return table
    distribution = member_of(law.family, inputs)
    if (
        distribution.discrete
        and (table := _exact_outcomes(name, law.family, inputs, distribution, observed)) is not None
    ):
        return table
    if observed is not None:
        log_density = float(distribution.log_density(as_float(observed)))
        if log_density == math.inf:
            raise InputError("calc:infinite_density", name=name)
        if log_density == -math.inf:
            return table_of(name, [], [])
        return Table(table_of(name, [observed], [1]).columns, np.ones(1), log_density)
    return _rounded_outcomes(name, distribution, tail)


def _die(name: str, low: Number, high: Number, observed: Number | None) -> Table | None:
    """None for one that is too large to list, or that its family has to check."""
    if isinstance(low, float) or isinstance(high, float) or low % 1 or high % 1 or not -1e9 <= low <= high <= 1e9:
        return None
    if observed is None and high - low >= MOST_EXACT_VALUES:
        return None
    if observed is not None and not (low <= observed <= high and observed % 1 == 0):
        return table_of(name, [], [])
    first, last, faces = (*map(int, (low, high) if observed is None else (observed, observed)), int(high - low + 1))
    values = np.arange(first, last + 1)
    return ExactTable({name: values}, np.array([1] * values.size, object), -math.log(faces), denominator=faces)


def _from_urn(name: str, inputs: Sequence[Any], count: int, repeat: str) -> Table:
    values, held = inputs[: len(inputs) // 2], [int(number) for number in inputs[len(inputs) // 2 :]]
    if count > sum(held):
        raise InputError("calc:urn_too_small", draws=count, total=sum(held))
    if count > MOST_EXACT_VALUES or any(isinstance(value, float) for value in values):
        raise TooLarge
    return drawn_from_urn(name, dict(zip(values, held, strict=True)), count, repeat)


def is_rational(law: Law) -> bool:
    """Whether its whole table can be had exactly, and quickly."""
    return law.distribution is not None and _is_small(law.family, law.constants, law.distribution)


def _is_small(family: str, inputs: Sequence[Any], distribution: Distribution, values: float | None = None) -> bool:
    if not distribution.discrete or family == "poisson" or any(isinstance(number, float) for number in inputs):
        return False
    low, high = distribution.support
    if family == "discrete_uniform":
        return high - low < MOST_EXACT_VALUES
    if family == "hypergeometric":
        bits = inputs[2] * math.log2(inputs[0])
    else:
        trials = inputs[0] if family == "binomial" else 1 if family == "bernoulli" else math.inf
        bits = trials * inputs[-1].denominator.bit_length()
    return bits <= EXACT_BITS and bits * (values or high - low + 1) <= 100 * EXACT_BITS


def _exact_outcomes(name: str, family: str, inputs: Sequence[Any], member: Distribution, observed: Any) -> Table | None:
    low, high = member.support
    if observed is not None and not (low <= observed <= high and observed % 1 == 0):
        return table_of(name, [], [])
    if family == "geometric" and observed is not None and observed < 200 and not isinstance(inputs[0], float):
        return table_of(name, [observed], [inputs[0] * (1 - Fraction(inputs[0])) ** int(observed - 1)])
    if family == "discrete_uniform" or not _is_small(family, inputs, member, None if observed is None else 1):
        return None
    values = range(int(low), int(high) + 1) if observed is None else [int(observed)]
    if family == "hypergeometric":
        total, good, draws = map(int, inputs)
        ways = [math.comb(good, k) * math.comb(total - good, draws - k) for k in values]
        return table_of(name, values, ways, math.comb(total, draws))
    n, (wins, whole) = int(inputs[0]) if family == "binomial" else 1, inputs[-1].as_integer_ratio()
    return table_of(name, values, [math.comb(n, k) * wins**k * (whole - wins) ** (n - k) for k in values], whole**n)


def _rounded_outcomes(name: str, member: Distribution, tail: float) -> Table:
    (low, high), centre, reach = member.support, member.mean or 0, 12 * (member.sd or 0) + 30
    while True:
        first, last = max(low, math.floor(centre - reach)), min(high, math.ceil(centre + reach))
        if last - first >= MOST_ROWS:
            raise TooLarge
        lost = float(member.cdf(first - 1) + member.survival(last))
        if lost <= tail:
            break
        reach *= 1.5
    values = np.arange(int(first), int(last) + 1)
    is_cut = (first, last) != (low, high)
    return Table({name: values}, member.density(values), 0.0, math.log(max(lost, 1e-300)) if is_cut else -math.inf)
