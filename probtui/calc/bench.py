"""What the workbench shows for a model's text: its sliders, and all that comes of working it out."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, field

from probtui.calc import syntax
from probtui.calc.calculation import Calculation
from probtui.calc.estimates import IMPOSSIBLE
from probtui.calc.pictures import picture_of
from probtui.calc.report import answer_line, readings_of, table_of
from probtui.calc.spreads import listing_of
from probtui.calc.statements import ModelError, Statement, statements_of
from probtui.calc.working import Part, working_of
from probtui.model.axis import round_up
from probtui.model.controls import Number
from probtui.model.expression import parse_number
from probtui.model.figures import Figure
from probtui.model.phrase import InputError, Phrase, excerpt, say
from probtui.model.state import State

MOST_SLIDERS, MOST_ROWS = 12, 60
ANY = (-1e100, 1e100)


@dataclass(frozen=True)
class Constant:
    value: float
    is_whole: bool  # As it is written
    span: tuple[int, int]  # Of its value, in the text


def constants_in(text: str) -> dict[str, Constant]:
    found: dict[str, Constant] = {}
    with suppress(InputError):
        for statement in statements_of(text):
            match = re.fullmatch(rf"({syntax.NAME})\s*=\s*([^,]+)", statement.text)
            if match and not hasattr(State, match[1]) and len(found) < MOST_SLIDERS:
                with suppress(InputError):
                    span = statement.start + match.start(2), statement.start + match.end(2)
                    if not re.search(r"[^\W\d]", re.sub(syntax.PLAIN_NUMBER, "", match[2])):
                        found.setdefault(
                            match[1], Constant(parse_number(match[2]), match[2].lstrip("-").isdigit(), span)
                        )
    return {name: constant for name, constant in found.items() if abs(constant.value) < ANY[1]}


def slider_for(name: str, constant: Constant) -> Number:
    """A range round the value, guessed from how it is written."""
    value, reach = constant.value, round_up(max(2 * abs(constant.value), 10 if constant.is_whole else 1))
    low, high, step = -reach if value < 0 else 0, reach, 10.0 ** math.floor(math.log10(reach / 20))
    if constant.is_whole:
        low, step = low or min(value, 1), max(step / 10, 1)
    elif 0 <= value <= 1:
        low, high, step = (value / 100, 1, 0) if 1e-100 < value < 0.01 else (0, 1, 0.01)
    return Number(value, low, high, step or None, name=name, symbol=excerpt(name, 16), caption="unnamed", limits=ANY)


@dataclass
class Outcome:
    answers: list[Phrase] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)
    working: list[Part] = field(default_factory=list)
    picture: Figure | None = None
    error: ModelError | None = None


def work_out(text: str, with_working: bool) -> Outcome:
    calculation, outcome, last = Calculation(), Outcome(), None
    try:
        for last in calculation.answers(list(statements_of(text))):
            if last.estimate:
                outcome.answers.append(answer_line(last))
                outcome.notes = [last.estimate.note] if last.estimate.note else []
        if last is None:
            outcome.notes = [say("calc:no_query")]
            return outcome
        try:
            outcome.picture = picture_of(calculation.solver, last)
        except InputError:
            if not last.estimate:  # Otherwise the answer stands without its plot
                raise
        if not (last.estimate or outcome.picture):
            outcome.notes = [IMPOSSIBLE.note] if IMPOSSIBLE.note else []
        if with_working:
            outcome.working = [*readings_of(calculation), *working_of(calculation, last)]
            listing = None if last.estimate else listing_of(calculation.solver, last.queries[0])
            outcome.working += [table_of(last, listing)] if listing and len(listing.rows) <= MOST_ROWS else []
    except InputError as error:
        outcome.error = error if isinstance(error, ModelError) else ModelError(error.phrase, Statement(""))
    outcome.notes += calculation.remarks[:1] or ([] if with_working or outcome.error else readings_of(calculation)[-1:])
    return outcome
