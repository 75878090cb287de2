"""A lesson: controls, a pure function from their values to a scene, and challenges."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from probtui.model.controls import Choice, Control, Number, Seed, checked, tidy
from probtui.model.figures import Figure, Panels
from probtui.model.phrase import InputError, Phrase, unknown_name
from probtui.model.state import State

Values = Mapping[str, Any]
S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Scene:
    picture: Figure | Panels
    values: Values  # The public results, by their JSON names; None is undefined
    readouts: Sequence[Phrase]  # The formula with the current numbers put in, and what to notice


@dataclass(frozen=True)
class Challenge(Generic[S]):
    id: str
    condition: Callable[[S, Values], bool]
    solution: Mapping[str, str]  # Settings that solve it, as they would be typed

    def solved(self, state: S, values: Values) -> bool:
        """Judged on values without their rounding dust: what is 1 on paper and on the screen is 1 here."""
        return self.condition(state, {name: tidy(x) if isinstance(x, float) else x for name, x in values.items()})


@dataclass(frozen=True)
class Playback(Generic[S]):
    """`advance` gives the next frame's state, or None at the end; playing from there starts at `rewind`."""

    advance: Callable[[S], S | None]
    rewind: Callable[[S], S]
    interval: float = 0.1


def sweep(control: Number, interval: float = 0.1) -> Playback[Any]:
    """Playback that takes a slider to its upper end."""

    def advance(state: State) -> State | None:
        value = state[control.name]
        end = min(control.high, control.allowed_in(state)[1])
        return state.replace(**{control.name: min(control.stepped(value, 1), end)}) if value < end else None

    return Playback(advance, lambda state: state.replace(**{control.name: control.low}), interval)


@dataclass(frozen=True)
class Lesson(Generic[S]):
    id: str
    state_type: type[S]  # Its attributes are the controls
    scene: Callable[[S], Scene]
    challenges: Sequence[Challenge[S]] = ()
    source: Sequence[Callable[..., Any]] = ()  # The functions of `math/` that it teaches
    facts: Callable[[], Values] = dict  # The numbers that its text quotes
    playback: Playback[S] | None = None
    check: Callable[[S], None] | None = None  # Raises InputError for settings that cannot go together

    @cached_property
    def controls(self) -> list[Control[Any]]:
        declared = {name: one for kind in reversed(self.state_type.__mro__) for name, one in vars(kind).items()}
        return [one for one in declared.values() if isinstance(one, Control)]

    @cached_property
    def defaults(self) -> S:
        return self.state_type(**{control.name: control.default for control in self.controls})

    @cached_property
    def quoted(self) -> Values:
        return self.facts()

    @property
    def is_random(self) -> bool:
        return any(isinstance(control, Seed) for control in self.controls)

    def control(self, name: str) -> Control[Any]:
        for control in self.controls:
            if control.name == name:
                return control
        raise unknown_name("control", name, (control.name for control in self.controls))

    def in_effect(self, state: S) -> list[Control[Any]]:
        return [control for control in self.controls if control.when is None or control.when(state)]

    def visible(self, state: S) -> list[Control[Any]]:
        return [control for control in self.in_effect(state) if not isinstance(control, Seed)]

    def changed(self, state: S, changes: Values) -> S:
        """The state after these changes and what follows from them. Raises InputError if they cannot be made."""
        state = self._with_choices(state, changes).replace(**changes)
        state = self._pushed(state.replace(**{**self._starts(state, changes), **changes}), fixed=changes)
        if self.check:
            self.check(state)
        return state

    def parse(self, settings: Mapping[str, str]) -> S:
        """The state for settings as they are typed. One that would have no effect is refused."""
        state = self.changed(self.defaults, {name: self.control(name).read(text) for name, text in settings.items()})
        known = [control.name for control in self.in_effect(state)]
        if idle := next((name for name in settings if name not in known), None):
            raise InputError("errors:no_effect", name=idle, known=known)
        return state

    def remarks(self, state: S) -> list[Phrase]:
        return [remark for control in self.in_effect(state) if (remark := control.remark(state[control.name]))]

    def settings(self, state: S) -> dict[str, str]:
        """What to give `parse` to get this state, but for controls that have no effect in it."""
        chosen = {c.name: state[c.name] for c in self.controls if isinstance(c, Choice) and state[c.name] != c.default}
        implied = self._with_choices(self.defaults, chosen).replace(**self._starts(state, chosen))
        differing = [c for c in self.in_effect(state) if c.name in chosen or state[c.name] != implied[c.name]]
        return {control.name: control.spell(state[control.name]) for control in differing}

    def _with_choices(self, state: S, changes: Values) -> S:
        for control in self.controls:
            if isinstance(control, Choice) and control.name in changes:
                state = state.replace(**control.sets.get(changes[control.name], {}))
        return state

    def _starts(self, state: S, changes: Values) -> Values:
        rules = (one.starts_at for one in self.controls if isinstance(one, Choice) and one.name in changes)
        return {name: value for rule in rules if rule for name, value in rule(state).items()}

    def _pushed(self, state: S, fixed: Collection[str]) -> S:
        for control in self.controls:
            if isinstance(control, Number) and control.bounds:
                low, high = control.allowed_in(state)
                if control.name in fixed:
                    checked(control.name, state[control.name], (low, high))
                state = state.replace(**{control.name: min(max(state[control.name], low), high)})
        return state


AnyLesson = Lesson[Any]
