"""A lesson's challenges: which one is shown, and whether the demo has just solved one."""

from probtui.model.demo import Demo
from probtui.model.layers import Role
from probtui.model.phrase import say
from probtui.render.canvas import BOLD
from probtui.render.look import Look
from probtui.render.palette import Ink, ink_of
from probtui.render.prose import Row, wrap_spans
from probtui.tutor.progress import Progress
from probtui.widgets.commands import Command, command


class Challenges:
    def __init__(self, demo: Demo, progress: Progress) -> None:
        self._demo, self._progress = demo, progress
        self._all = demo.lesson.challenges
        self._index = next(iter(self._unsolved()), 0)
        self._showing = "task"
        demo.on_change = self._judge

    def _unsolved(self) -> list[int]:
        lesson = self._demo.lesson.id
        return [index for index, one in enumerate(self._all) if (lesson, one.id) not in self._progress.solved]

    @property
    def stars(self) -> str:
        unsolved = self._unsolved()
        return "".join("☆" if index in unsolved else "★" for index in range(len(self._all)))

    @property
    def just_solved(self) -> bool:
        return self._showing == "insight"

    def _judge(self) -> None:
        """Any unsolved challenge counts, and so does the one on show if it is being done again."""
        if self.just_solved and self._demo.state == self._demo.lesson.defaults:
            self._next()
        again = [] if self.just_solved or self._index in self._unsolved() else [self._index]
        for index in again + self._unsolved()[::-1]:  # If several are solved at once, the first is left on show
            challenge = self._all[index]
            if challenge.solved(self._demo.state, self._demo.scene.values):
                self._progress.solve(self._demo.lesson.id, challenge.id)
                self._index, self._showing = index, "insight"

    def commands(self) -> list[Command]:
        return [command("hint", "i", self._toggle_hint), command("challenge", "c", self._next)]

    def _toggle_hint(self) -> None:
        if self.just_solved:
            self._next()
        self._showing = "task" if self._showing == "hint" else "hint"

    def _next(self) -> None:
        others = [index for index in self._unsolved() if index != self._index]
        order = [(self._index + step) % len(self._all) for step in range(1, len(self._all) + 1)]
        self._index, self._showing = next(index for index in order if index in others or not others), "task"

    def rows(self, look: Look, width: int) -> tuple[Row, ...]:
        part = self._showing
        ink = {"task": Ink.ACCENT, "hint": ink_of(Role.TRUTH), "insight": Ink.GOOD}[part]
        lead = look.words.text(f"screens:challenge.{part}", star=self.stars[self._index], number=self._index + 1)
        text = look.words(say(f"challenges.{self._all[self._index].id}.{part}", **self._demo.lesson.quoted))
        return wrap_spans(((lead, ink | BOLD), (f" {text}", Ink.TEXT)), width)
