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
        """Any unsolved challenge counts, and so does the one on show if it is being done again."""
        if self.just_solved and self._demo.state == self._demo.lesson.defaults:
            self.move_on()
        again = [] if self.just_solved or self.index in self._unsolved() else [self.index]
        for index in again + self._unsolved()[::-1]:  # If several are solved at once, the first is left on show
            challenge = self._all[index]
            if challenge.solved(self._demo.state, self._demo.scene.values):
                self._progress.solve(self._demo.lesson.id, challenge.id)
                self.index, self.showing = index, "insight"

    def toggle_hint(self) -> None:
        if self.just_solved:
            self.move_on()
        self.showing = "task" if self.showing == "hint" else "hint"

    def move_on(self) -> None:
        others = [index for index in self._unsolved() if index != self.index]
        order = [(self.index + step) % len(self._all) for step in range(1, len(self._all) + 1)]
        self.index, self.showing = next(index for index in order if index in others or not others), "task"
