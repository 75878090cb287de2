"""The explorer's screen for one family."""

from probtui.explore.demo import explorer_lesson, parameters_in
from probtui.explore.families import FAMILIES, TAUGHT_IN
from probtui.model.phrase import say
from probtui.model.state import State
from probtui.plot.prose import typeset
from probtui.screens.demo import DemoScreen
from probtui.screens.messages import Explore, Learn
from probtui.screens.session import Session
from probtui.text.lessons import command_for, title_of
from probtui.widgets.keys import key

NAMES = list(FAMILIES)


class ExplorerScreen(DemoScreen):
    HELP_SECTION = "explorer"
    BINDINGS = [
        key("n", "turn(1)", "next_family"),
        key("p", "turn(-1)", "previous_family", show=False),
        key("e", "all", "all"),
        key("f", "lesson", "its_lesson"),
    ]
    FIRST_KEYS = ("next_family", "its_lesson", "all", "type")

    def __init__(self, session: Session, name: str, state: State | None) -> None:
        self.family, lesson = FAMILIES[name], explorer_lesson(name)
        super().__init__(session, lesson, state or session.as_left(f"explorer/{name}", lesson))

    def reopening(self) -> str:
        return command_for(["explore", self.family.name], self.lesson, self.demo.state)

    def heading(self) -> tuple[str, str, str]:
        words, name = self.look.words, self.family.name
        position = f"{NAMES.index(name) + 1}/{len(NAMES)}"
        return words.text(f"distributions:{name}.title"), words(title_of("explorer")), position

    def fill_notes(self) -> None:
        family, values = self.family, parameters_in(self.demo.state, self.family)
        parts = {part: say(f"distributions:{family.name}.{part}") for part in ("story", "formula", "relatives")}
        parts["lesson"] = title_of(TAUGHT_IN[family.name])
        text = self.look.words.text("lesson.text", **parts, scipy=family.scipy_call(values), call=family.call(values))
        self.notes.show(self.look, text, lambda: typeset(text))

    def demo_changed(self) -> None:
        self.session.keep(f"explorer/{self.family.name}", self.lesson, self.demo.state)
        super().demo_changed()

    def action_turn(self, steps: int) -> None:
        name = NAMES[(NAMES.index(self.family.name) + steps) % len(NAMES)]
        self.family, lesson = FAMILIES[name], explorer_lesson(name)
        self.load(lesson, self.session.as_left(f"explorer/{name}", lesson))
        self.show()

    def action_lesson(self) -> None:
        self.post_message(Learn(TAUGHT_IN[self.family.name]))

    def action_all(self) -> None:
        self.post_message(Explore())
