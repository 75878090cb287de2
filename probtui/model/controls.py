"""Controls that hold one value. Each owns its default, range, stepping and parsing."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from probtui.model.expression import Formula, parse_formula, parse_number
from probtui.model.phrase import InputError, Phrase, Words, unknown_name
from probtui.model.state import State

Value = TypeVar("Value", covariant=True)
LADDER = (1, 1.5, 2, 3, 4, 5, 7)


def spell_number(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def tidy(value: float) -> float:
    """Drop the dust that adding steps leaves: 0.1 + 0.2 is 0.3."""
    return float(f"{value:.14g}") + 0.0


def checked(name: str, value: float, limits: tuple[float, float]) -> float:
    if not limits[0] <= value <= limits[1]:
        raise InputError("errors:out_of_range", name=name, value=value, low=limits[0], high=limits[1])
    return value


@dataclass(frozen=True)
class Control(ABC, Generic[Value]):
    """Declared as an attribute of a State, which gives it its name."""

    kind: ClassVar[str]

    default: Value
    _: KW_ONLY
    name: str = ""
    symbol: str = ""
    caption: str = ""  # Its key under `controls` in the text, if that is not its name
    when: Callable[[Any], bool] | None = None  # Shown only in these states
    shared: bool = False  # Its value follows the learner to other lessons with this control

    def __set_name__(self, owner: type, name: str) -> None:
        object.__setattr__(self, "name", name)

    if TYPE_CHECKING:  # A state holds its values as plain attributes, which hide the controls

        def __get__(self, state: State, owner: type) -> Value: ...

    @abstractmethod
    def parse(self, text: str) -> Any: ...

    def read(self, text: str) -> Any:
        """`parse`, with the control named in any error."""
        try:
            return self.parse(text)
        except InputError as error:
            if error.phrase.arguments.get("name") == self.name:
                raise
            raise InputError("errors:in_setting", name=self.name, cause=error.phrase) from None

    def spell(self, value: Any) -> str:
        """Text that `parse` turns back into the value."""
        return str(value)

    def remark(self, value: Any) -> Phrase | None:
        """What to say of a typed value that is not used quite as it stands."""
        return None

    def as_json(self, value: Any) -> Any:
        return value

    def describe(self) -> dict[str, Any]:
        return {"name": self.name, "kind": self.kind, "default": self.as_json(self.default)}


@dataclass(frozen=True)
class Number(Control[float]):
    """A slider from `low` to `high`. Typed values may go as far as `limits`, and are not rounded.

    `step` is the distance between its stops, or the stops themselves. Without it the slider climbs
    a ladder of round numbers (1, 1.5, 2, 3, 4, 5, 7, 10, …).
    """

    kind = "number"
    whole: ClassVar[bool] = False

    low: float
    high: float
    step: float | tuple[float, ...] | None = None
    _: KW_ONLY
    limits: tuple[float, float] | None = None
    bounds: Callable[[Any], tuple[float, float]] | None = None  # Limits set by other controls, which push this one
    value_names: tuple[Words, ...] = ()  # Shown in place of 1, 2, 3, …

    def parse(self, text: str) -> float:
        value = parse_number(text, self.whole)
        if self.whole:
            if abs(value - round(value)) > 1e-9:
                raise InputError("errors:not_whole", name=self.name, value=value)
            value = round(value)
        return checked(self.name, value, self.allowed)

    def spell(self, value: float) -> str:
        return spell_number(value)

    def describe(self) -> dict[str, Any]:
        extra = {"min": self.low, "max": self.high, "limits": self.allowed, "whole": self.whole}
        return super().describe() | extra

    @property
    def allowed(self) -> tuple[float, float]:
        return self.limits or (self.low, self.high)

    def allowed_in(self, state: State) -> tuple[float, float]:
        low, high = self.bounds(state) if self.bounds else self.allowed
        return max(low, self.allowed[0]), min(high, self.allowed[1])

    @cached_property
    def stops(self) -> tuple[float, ...]:
        """The values that the arrow keys visit."""
        if isinstance(self.step, tuple):
            between = list(self.step)
        elif self.step:
            count = round((self.high - self.low) / self.step)
            between = [round(self.low + index * self.step, 12) for index in range(count)]
        else:
            decades = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
            between = [tidy(rung * 10.0**decade) for decade in decades for rung in LADDER]
        inside = {value for value in (*between, self.low, self.high, self.default) if self.low <= value <= self.high}
        return tuple(sorted({round(value) if self.whole else value + 0.0 for value in inside}))

    def stepped(self, value: float, steps: int) -> float:
        if not self.low <= value <= self.high:
            return self._stepped_outside(value, steps)
        if steps > 0:
            ahead = [stop for stop in self.stops if stop > value]
        else:
            ahead = [stop for stop in reversed(self.stops) if stop < value]
        return ahead[: abs(steps)][-1] if ahead else value

    def _stepped_outside(self, value: float, steps: int) -> float:
        """A typed value beyond the slider moves from where it is, rather than jumping back."""
        last_step = 1 if isinstance(self.step, tuple) and self.whole else self.stops[-1] - self.stops[-2]
        step = self.step if isinstance(self.step, int | float) else last_step
        moved = tidy(value + steps * step) if self.step else float(f"{value * 1.5**steps:.2g}")
        moved = max(moved, self.low) if value > self.high else min(moved, self.high)
        moved = min(max(moved, self.allowed[0]), self.allowed[1])
        return round(moved) if self.whole else moved

    def name_of(self, value: float) -> Words | None:
        return dict[float, Words](enumerate(self.value_names, 1)).get(value)

    def nearest_stop(self, value: float) -> float:
        return min(self.stops, key=lambda stop: abs(stop - value))


@dataclass(frozen=True)
class Whole(Number):
    """A slider on whole numbers."""

    whole = True

    if TYPE_CHECKING:

        def __get__(self, state: State, owner: type) -> int: ...


@dataclass(frozen=True)
class Choice(Control[str]):
    """One of a few names. Choosing one also applies its entry in `sets` to other controls."""

    kind = "choice"

    choices: tuple[str, ...]
    _: KW_ONLY
    sets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    starts_at: Callable[[Any], Mapping[str, Any]] | None = None  # Like `sets`, but worked out from the new state
    preset: bool = False  # It only applies `sets`, so it shows no choice once those values are edited
    labels: Mapping[str, Words] = field(default_factory=dict)  # In place of those in the lesson's text

    def parse(self, text: str) -> str:
        if text in self.choices:
            return text
        for choice in self.choices:
            if choice.lower() == text.strip().lower():
                return choice
        raise unknown_name("choice", text, self.choices)

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"choices": self.choices}

    def stepped(self, value: str, steps: int) -> str:
        return self.choices[(self.choices.index(value) + (1 if steps > 0 else -1)) % len(self.choices)]


@dataclass(frozen=True)
class Expression(Control[Formula]):
    """A typed function of x. The arrow keys go through `examples`, of which the default is one."""

    kind = "expression"

    examples: tuple[str, ...]

    def parse(self, text: str) -> Formula:
        return parse_formula(text)

    def spell(self, value: Formula) -> str:
        return value.text

    def as_json(self, value: Formula) -> str:
        return value.text

    def stepped(self, value: Formula, steps: int) -> Formula:
        if value.text not in self.examples:
            return parse_formula(self.examples[0])
        index = self.examples.index(value.text) + (1 if steps > 0 else -1)
        return parse_formula(self.examples[index % len(self.examples)])


@dataclass(frozen=True)
class FreeText(Control[str]):
    """One line of the user's own words. The arrow keys go through `examples`, of which the default is one."""

    kind = "text"

    examples: tuple[str, ...]
    _: KW_ONLY
    longest: int = 200  # Characters

    def parse(self, text: str) -> str:
        """Line breaks, escapes and whatever else cannot be printed become spaces."""
        line = " ".join("".join(one if one.isprintable() else " " for one in text).split())
        if len(line) > self.longest:
            raise InputError("errors:too_long", limit=self.longest)
        return line

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"longest": self.longest}

    def stepped(self, value: str, steps: int) -> str:
        if value not in self.examples:
            return self.examples[0]
        return self.examples[(self.examples.index(value) + (1 if steps > 0 else -1)) % len(self.examples)]


@dataclass(frozen=True)
class Seed(Control[int]):
    """Fixes whatever is random. It has no row on the screen: the resample key moves it on."""

    kind = "seed"
    LAST: ClassVar[int] = 2**32 - 1

    default: int = 0

    def parse(self, text: str) -> int:
        return int(Whole(0, 0, self.LAST, name=self.name).parse(text))

    def next(self, value: int) -> int:
        return (value + 1) % (self.LAST + 1)
