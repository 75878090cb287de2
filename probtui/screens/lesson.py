"""The screen of one lesson."""

from typing import TYPE_CHECKING

from probtui.lessons import ORDER, PART_OF
from probtui.model.demo import Demo
from probtui.model.lesson import Lesson
from probtui.model.phrase import say
from probtui.model.state import State
from probtui.render.lesson_text import command_for, question_of, title_of
from probtui.render.prose import Row
from probtui.screens.demo import DemoScreen
from probtui.widgets.challenges import Challenges
from probtui.widgets.commands import Command, command

if TYPE_CHECKING:
    from probtui.screens.shell import Shell


class LessonScreen(DemoScreen):
    """As a `visit`, from a problem or a data file, it only leads back there."""

    def __init__(self, shell: "Shell", lesson: Lesson, state: State, visit: bool = False) -> None:
        super().__init__(shell, lesson, state)
        self.challenges = Challenges(Demo(lesson, state) if visit else self.demo, shell.progress)
        self.visit = visit

    def reopening(self) -> str:
        return command_for(["open", self.lesson.id], self.lesson, self.demo.state)

    @property
    def likely_next(self) -> tuple[str, ...]:
        index = ORDER.index(self.lesson.id)
        return ORDER[index + 1 : index + 2] + ORDER[max(index - 1, 0) : index]

    def heading(self) -> tuple[str, str, str]:
        words, lesson = self.look.words, self.lesson.id
        status = f"{ORDER.index(lesson) + 1}/{len(ORDER)}  {self.challenges.stars}"
        return words(title_of(lesson)), words.text(f"course:parts.{PART_OF[lesson]}"), status

    def text(self) -> str:
        return f"**{self.look.words(question_of(self.lesson.id))}**\n\n{super().text().lstrip()}"

    def task_rows(self, width: int) -> tuple[Row, ...]:
        return () if self.visit else self.challenges.rows(self.look, width)

    def own_commands(self) -> list[Command]:
        source = command("source", "s", lambda: self.shell.routes.source(self.lesson))
        if self.visit:
            return [source]
        turn = Command("next", "n", {"p": lambda: self._turn(-1), "n": lambda: self._turn(1)})
        practise = command("practise", "x", lambda: self.shell.routes.practice([self.lesson.id]))
        hint, *rest = self.challenges.commands()
        return [turn, hint, practise, *rest, source]

    def commands(self) -> list[Command]:
        commands = super().commands()
        if self.visit and not self.field and not self._reading:
            return [command("return", "Esc", self.shell.back, "escape", "ctrl+d"), *commands]
        if self.challenges.just_solved:  # What to do next goes where it is sure to fit
            first = "challenge" if "☆" in self.challenges.stars else "practise"
            return sorted(commands, key=lambda item: item.name not in (first, "next"))
        return commands

    def _turn(self, steps: int) -> None:
        index = ORDER.index(self.lesson.id) + steps
        if 0 <= index < len(ORDER):
            self.shell.routes.lesson(ORDER[index])
        else:
            self.shell.tell(say("screens:last_lesson" if steps > 0 else "screens:first_lesson"))

    def leave(self) -> None:
        super().leave()
        if not self.visit:
            self.shell.routes.keep(self.lesson.id, self.lesson, self.demo.state)
