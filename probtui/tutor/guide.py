"""A learner's way through a lesson's steps, whether on a screen or in a pipe."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from probtui.lessons import load_lesson, load_steps
from probtui.model.answers import Amount, Options, fault_in
from probtui.model.controls import Control, Seed, tidy
from probtui.model.demo import Demo
from probtui.model.figures import Figure, Panels
from probtui.model.layers import Role, Rule
from probtui.model.lesson import Scene, Values
from probtui.model.phrase import InputError, Phrase, say
from probtui.model.state import State
from probtui.model.step import Check, Do, Predict, Read, Step, View
from probtui.tutor.progress import Progress
from probtui.tutor.staging import frames_of, numbers_of, picture_of, readouts_of, state_of


@dataclass(frozen=True)
class Outcome:
    state: State
    done: bool  # False if it was skipped
    guess: Any = None


@dataclass(frozen=True)
class Stage:
    picture: Figure | Panels | None
    readouts: list[Phrase]
    controls: list[Control[Any]]


class Guide:
    """Progress is noted, for whoever runs it to flush. With None, nothing is kept."""

    def __init__(
        self,
        lesson_id: str,
        progress: Progress | None,
        seed: int | None = None,
        on_change: Callable[[], object] = lambda: None,
    ) -> None:
        self.lesson, self.steps = load_lesson(lesson_id), load_steps(lesson_id)
        self._progress, self._seed, self._on_change = progress, seed, on_change
        self.index = 0
        self.outcomes: dict[str, Outcome] = {}
        self.remark: Phrase | None = None  # A hint, or why the last answer was not right
        self.frames: list[State] = []  # What is still to be shown before the demo's own state
        self.has_movement = False
        self.demo = Demo(self.lesson, self.lesson.defaults)
        self._scenes: dict[State, Scene] = {}
        self._staged: tuple[object, Stage] | None = None

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def outcome(self) -> Outcome | None:
        return self.outcomes.get(self.step.id)

    @property
    def is_asking(self) -> bool:
        return not isinstance(self.step, Read) and self.outcome is None

    @property
    def is_last(self) -> bool:
        return self.index == len(self.steps) - 1

    @property
    def view(self) -> View:
        return self.step.view if self.is_asking else self.step.result

    @property
    def undone(self) -> list[int]:
        saved = self._progress.steps if self._progress else set()
        return [index for index, step in enumerate(self.steps) if (self.lesson.id, step.id) not in saved]

    def resume(self) -> None:
        """Where it was left. From the end, that is the first step that was skipped, or else the beginning."""
        ids = [step.id for step in self.steps]
        place = self._progress.place_in(self.lesson.id) if self._progress else None
        self.go(ids.index(place) if place in ids[:-1] else next(iter(self.undone), 0))

    def go(self, index: int) -> None:
        self.index, self.remark = index, None
        if self._progress:
            self._progress.stand_at(self.lesson.id, self.step.id)
        if isinstance(self.step, Read):
            self._settle(done=True)
        else:
            self._show(self.outcome.state if self.outcome else self._state(self.step.view))

    def start_again(self) -> None:
        self.outcomes.pop(self.step.id, None)
        self.go(self.index)

    def replay(self) -> None:
        step, end = self.step, self.outcome.state if self.outcome else self._state(self.step.view)
        self._show(end, self._state(step.view) if self.outcome else None)

    def hint(self) -> None:
        self.remark = None if self.remark and self.remark.key == "practice:hint" else self.hint_phrase

    @property
    def hint_phrase(self) -> Phrase:
        return say("practice:hint", hint=self.phrase(self.step, "hint"))

    def answer(self, typed: str) -> None:
        """Raises InputError for what cannot be read. A wrong answer leaves a remark, and the step still asking."""
        step = self.step
        if isinstance(step, Predict):
            self._settle(True, step.ask.read_guess(typed) if isinstance(step.ask, Amount) else step.ask.read(typed))
        elif isinstance(step, Check):
            given: Any = step.ask.read(typed)
            fault = fault_in(step.ask, given, numbers := self.numbers_after(step))
            if fault is None:
                self._settle(done=True)
            elif fault:
                key = f"options.{fault}.reply" if isinstance(step.ask, Options) else f"mistakes.{fault}"
                self.remark = say("practice:wrong_because", why=Phrase(f"steps.{step.id}.{key}", numbers))
            elif not isinstance(step.ask, Options):
                self.remark = step.ask.problem(numbers).near_miss(given)

    def tried(self, settings: Mapping[str, str]) -> State:
        """The step's state with these settings, as they are typed. Only the controls on show may be set."""
        state, known = self._state(self.step.view), self.step.view.controls.split()
        if hidden := next((name for name in settings if name not in known), None):
            raise InputError("learn:not_on_show", name=hidden[:40], known=known)
        return self.lesson.changed(state, {name: self.lesson.control(name).read(x) for name, x in settings.items()})

    def skip(self) -> None:
        """The result is still shown, because the next step builds on it."""
        self._settle(done=False, state=self.tried(self.step.solution) if isinstance(self.step, Do) else None)

    def judge(self) -> None:
        """After every change that the learner makes to the demo."""
        if isinstance(self.step, Do) and self.is_asking:
            numbers = self._numbers(self.step.view, self.demo.state)
            if self.step.goal({name: tidy(x) if isinstance(x, float) else x for name, x in numbers.items()}):
                self.outcomes[self.step.id], self.remark = Outcome(self.demo.state, done=True), None
                self._note_done()
        self._on_change()

    def _settle(self, done: bool, guess: Any = None, state: State | None = None) -> None:
        state, self.remark = state or self._state(self.step.result), None
        self.outcomes[self.step.id] = Outcome(state, done, guess)
        if done:
            self._note_done()
        self._show(state, None if isinstance(self.step, Read) else self.demo.state)

    def _note_done(self) -> None:
        if self._progress:
            self._progress.finish_step(self.lesson.id, self.step.id)

    def _show(self, state: State, start: State | None = None) -> None:
        moves = self.is_asking or self.step.after or isinstance(self.step, Read | Do)
        self.frames = frames_of(self.lesson, self.view, state, start) if moves else []
        self.has_movement = bool(self.frames)
        self.demo = Demo(self.lesson, state, self.judge)

    def look_ahead(self) -> None:
        """Works out the scene that comes next, while this one is being read."""
        if self.is_asking or not self.is_last:
            view = self.step.result if self.is_asking else self.steps[self.index + 1].view
            self._numbers(view, self._state(view))

    def _state(self, view: View) -> State:
        return state_of(self.lesson, view, self._seed)

    def _scene(self, state: State) -> Scene:
        if state not in self._scenes:
            self._scenes = dict(list(self._scenes.items())[-30:]) | {state: self.lesson.scene(state)}
        return self._scenes[state]

    def _numbers(self, view: View, state: State) -> Values:
        return numbers_of(self.lesson, view, state, self._scene(state))

    def phrase(self, step: Step, part: str) -> Phrase:
        """Words that are read before the step is answered."""
        return Phrase(f"steps.{step.id}.{part}", self._numbers(step.view, self._state(step.view)))

    def numbers_after(self, step: Step) -> Values:
        """Those of its result; those that it started with, as `was_NAME`; and `answer`."""
        start = self._state(step.view)
        if outcome := self.outcomes.get(step.id):
            end = outcome.state
        elif isinstance(step, Do):
            end = self.lesson.changed(start, {x: self.lesson.control(x).parse(y) for x, y in step.solution.items()})
        else:
            end = self._state(step.result)
        numbers = {f"was_{name}": value for name, value in self._numbers(step.view, start).items()}
        numbers |= self._numbers(step.result, end)
        if isinstance(step, Predict | Check) and isinstance(step.ask, Amount):
            numbers["answer"] = step.ask.problem(numbers).answer
        return numbers

    @property
    def can_resample(self) -> bool:
        return any(isinstance(self.lesson.control(name), Seed) for name in self.view.controls.split())

    @property
    def stage(self) -> Stage:
        view, state, step = self.view, self.frames[0] if self.frames else self.demo.state, self.step
        if self._staged is None or self._staged[0] != (self.index, self.outcome, state):
            scene, numbers, marks = self._scene(state), self._numbers(view, state), []
            if isinstance(step, Predict) and step.mark and self.outcome and self.outcome.done:
                place = {step.mark: self.outcome.guess}
                marks.append(Rule(place.get("x"), place.get("y"), role=Role.FOCUS, label=say("learn:your_guess")))
            shown = {control.name: control for control in self.lesson.visible(state)}
            stage = Stage(
                picture_of(view, state, scene, numbers, marks),
                readouts_of(view, scene, numbers),
                [replace(shown[name], **view.relabel.get(name, {})) for name in view.controls.split() if name in shown],
            )
            self._staged = (self.index, self.outcome, state), stage
        return self._staged[1]
