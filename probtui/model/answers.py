"""What a step asks for: a number, one of a few options, or a formula."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from probtui.model.controls import checked, spell_number, tidy
from probtui.model.expression import Formula, parse_formula, parse_number
from probtui.model.lesson import Values
from probtui.model.phrase import Phrase, say
from probtui.model.problem import LETTERS, Numeric, Symbolic, option_index

Source = str | Callable[[Values], float]  # The name of one of the step's numbers, or a function of them


def _worked_out(source: Source, numbers: Values) -> float:
    return float(numbers[source] if isinstance(source, str) else source(numbers))


@dataclass(frozen=True)
class Amount:
    answer: Source
    mistakes: Mapping[str, Source] = field(default_factory=dict)  # What each usual wrong route arrives at
    _: KW_ONLY
    form: str = ""  # "count", "chance" (from 0 to 1), or "percent" (the same, shown in percent)
    near: float | None = None  # How far off a guess may be and still be close; by default 15% of the answer

    def problem(self, numbers: Values) -> Numeric:
        mistakes = {name: _worked_out(source, numbers) for name, source in self.mistakes.items()}
        return Numeric({}, tidy(_worked_out(self.answer, numbers)), mistakes, exact=self.form == "count")

    def line(self, numbers: Values) -> str:
        return spell_number(self.problem(numbers).answer)

    def read(self, typed: str) -> float:
        return parse_number(typed, self.form == "count")

    def read_guess(self, typed: str) -> float:
        """A chance above 1 can only be a percentage."""
        guess = self.read(typed)
        if self.form in ("chance", "percent"):
            return checked("P", guess / 100 if 1 < guess <= 100 and "%" not in typed else guess, (0, 1))
        return guess

    def written(self, value: float) -> Phrase:
        return say("learn:percent" if self.form == "percent" else "learn:number", value=value)

    def side_of(self, guess: float, numbers: Values) -> str:
        answer = self.problem(numbers).answer
        near = 0.15 * abs(answer) if self.near is None else self.near
        return "near" if abs(guess - answer) <= near + 1e-12 else "low" if guess < answer else "high"


@dataclass(frozen=True)
class Options:
    names: str  # In the order shown, with spaces between them
    answer: str

    def line(self, _numbers: Values) -> str:
        return LETTERS[self.names.split().index(self.answer)]

    def read(self, typed: str) -> str:
        names = self.names.split()
        return names[option_index(typed, len(names))]


@dataclass(frozen=True)
class Algebra:
    """A formula in one letter, which is tried at values between 0 and 1."""

    symbol: str
    answer: str
    mistakes: Mapping[str, str] = field(default_factory=dict)

    def line(self, _numbers: Values) -> str:
        return self.answer

    def read(self, typed: str) -> Formula:
        return parse_formula(typed, self.symbol)

    def problem(self, _numbers: Values) -> Symbolic:
        return Symbolic({}, self.answer, self.mistakes, symbols={self.symbol: (0.1, 0.9)})


Answer = Amount | Options | Algebra


def fault_in(ask: Answer, given: Any, numbers: Values) -> str | None:
    """None if it is right; otherwise the name of the mistake or of the option, or "" for one that has no name."""
    if isinstance(ask, Options):
        return None if given == ask.answer else given
    problem = ask.problem(numbers)
    return None if problem.accepts(given) else problem.mistake_behind(given) or ""
