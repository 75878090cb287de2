"""The explorer's screen for one family."""

from typing import TYPE_CHECKING

from probtui.model.phrase import say
from probtui.model.state import State
from probtui.render.lesson_text import command_for
from probtui.screens.demo import DemoScreen
from probtui.tools.explorer import explorer_lesson, parameters_in
from probtui.tools.families import FAMILIES
from probtui.widgets.commands import Command, command

if TYPE_CHECKING:
    from probtui.screens.shell import Shell

NAMES = list(FAMILIES)


class ExplorerScreen(DemoScreen):
    def __init__(self, shell: "Shell", name: str, state: State | None) -> None:
        lesson = explorer_lesson(name)
        super().__init__(shell, lesson, state or lesson.defaults)
        self.family = FAMILIES[name]

    def reopening(self) -> str:
        return command_for(["explore", self.family.name], self.lesson, self.demo.state)

    def heading(self) -> tuple[str, str, str]:
        words, name = self.look.words, self.family.name
        position = f"{NAMES.index(name) + 1}/{len(NAMES)}"
        return words.text(f"distributions:{name}.title"), words.text("course:explorer.title"), position

    def text(self) -> str:
        family, values = self.family, parameters_in(self.demo.state, self.family)
        parts = {part: say(f"distributions:{family.name}.{part}") for part in ("story", "formula", "relatives")}
        return self.look.words.text("lesson.text", **parts, scipy=family.scipy_call(values), call=family.call(values))

    def own_commands(self) -> list[Command]:
        turn = Command("next", "n", {"p": lambda: self._turn(-1), "n": lambda: self._turn(1)})
        return [turn, command("all", "e", self.shell.routes.distributions)]

    def _turn(self, steps: int) -> None:
        self.shell.routes.explorer(NAMES[(NAMES.index(self.family.name) + steps) % len(NAMES)])

    def leave(self) -> None:
        super().leave()
        self.shell.routes.keep(f"explorer/{self.family.name}", self.lesson, self.demo.state)
