"""A lesson's challenges: which one is shown, and whether the demo has just solved one."""

from probtui.model.demo import Demo
from probtui.model.phrase import Phrase, say
from probtui.tutor.progress import Progress


class Challenges:
    def __init__(self, demo: Demo, progress: Progress) -> None:
        self._demo, self._progress = demo, progress
        self._all = demo.lesson.challenges
        self.index = next(iter(self._unsolved()), 0)
        self.showing = "task"  # Or its hint; or, once it is solved, its insight

    def _unsolved(self) -> list[int]:
        lesson = self._demo.lesson.id
        return [index for index, one in enumerate(self._all) if (lesson, one.id) not in self._progress.solved]

    @property
    def stars(self) -> str:
        unsolved = self._unsolved()
        return "".join("☆" if index in unsolved else "★" for index in range(len(self._all)))

    @property
    def just_solved(self) -> bool:
        return self.showing == "insight"

    @property
    def text(self) -> Phrase:
        return say(f"challenges.{self._all[self.index].id}.{self.showing}", **self._demo.lesson.quoted)

    def judge(self) -> None:
        """Only the one on show counts."""
        demo, challenge = self._demo, self._all[self.index]
        if self.just_solved and demo.state == demo.lesson.defaults:
            self.move_on()
        elif not self.just_solved and challenge.solved(demo.state, demo.scene.values):
            self._progress.solve(demo.lesson.id, challenge.id)
            self.showing = "insight"

    def toggle_hint(self) -> None:
        if self.just_solved:
            self.move_on()
        self.showing = "task" if self.showing == "hint" else "hint"

    def move_on(self) -> None:
        others = [index for index in self._unsolved() if index != self.index]
        order = [(self.index + step) % len(self._all) for step in range(1, len(self._all) + 1)]
        self.index, self.showing = next(index for index in order if index in others or not others), "task"
