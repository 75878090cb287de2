"""The screen of one lesson."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from probtui.lessons import ORDER, PART_OF
from probtui.model.lesson import AnyLesson
from probtui.model.phrase import say
from probtui.model.state import State
from probtui.plot.look import Look
from probtui.plot.prose import Paragraph, typeset
from probtui.screens.demo import DemoScreen
from probtui.screens.messages import Learn, OpenLesson, Practise, Read
from probtui.text.lessons import command_for, notes_of, title_of
from probtui.tutor.challenges import Challenges
from probtui.widgets.keys import key

CHALLENGE_STYLES = {"task": "heading", "hint": "hint", "insight": "right"}


class LessonDemo(DemoScreen):
    BINDINGS = [key("s", "source", "source")]

    def reopening(self) -> str:
        return command_for(["open", self.lesson.id], self.lesson, self.demo.state)

    def heading(self) -> tuple[str, str, str]:
        words, lesson = self.look.words, self.lesson.id
        position = f"{ORDER.index(lesson) + 1}/{len(ORDER)}"
        return words(title_of(lesson)), words.text(f"course:parts.{PART_OF[lesson]}"), position

    def fill_notes(self) -> None:
        self.notes.show(self.look, None, lambda: typeset(notes_of(self.lesson, self.look.words)))

    def action_source(self) -> None:
        from probtui.widgets.source import source_listing

        def listing(look: Look) -> RenderableType:
            return source_listing(self.lesson.source, look)

        self.post_message(Read(say("screens:source", lesson=title_of(self.lesson.id)), listing, "s"))


class VisitScreen(LessonDemo):
    """Opened from a problem or a data file, it only leads back there."""

    BINDINGS = [key("escape,ctrl+d", "leave", "return", "Esc")]

    def first_keys(self) -> Sequence[str]:
        return ("return", *super().first_keys())

    def action_leave(self) -> None:
        if self.text_place == "over":
            self.action_toggle_text("over")
        else:
            self.app.pop_screen()


class LessonScreen(LessonDemo):
    BINDINGS = [
        key("i", "hint", "hint"),
        key("c", "challenge", "challenge"),
        key("n", "turn(1)", "next"),
        key("p", "turn(-1)", "previous", show=False),
        key("x", "practise", "practise"),
        key("f", "guided", "guided"),
    ]
    FIRST_KEYS = ("guided", "next", "hint", "type", "type_entry", "resample", "practise", "challenge", "source")

    def load(self, lesson: AnyLesson, state: State) -> None:
        super().load(lesson, state)
        self.challenges = Challenges(self.demo, self.session.progress)
        self.session.keep(lesson.id, lesson, state)

    def demo_changed(self) -> None:
        self.challenges.judge()
        self.session.keep(self.lesson.id, self.lesson, self.demo.state)
        super().demo_changed()

    def heading(self) -> tuple[str, str, str]:
        title, part, position = super().heading()
        return title, part, f"{position}  {self.challenges.stars}"

    def task_parts(self) -> Sequence[RenderableType]:
        words, now = self.look.words, self.challenges
        lead = words.text(f"screens:challenge.{now.showing}", star=now.stars[now.index], number=now.index + 1)
        return [Paragraph(Text.assemble((lead, CHALLENGE_STYLES[now.showing]), " ", words(now.text)))]

    def first_keys(self) -> Sequence[str]:
        if self.challenges.just_solved:  # What to do next goes where it is sure to fit
            return ("next", "challenge" if "☆" in self.challenges.stars else "practise", *super().first_keys())
        return super().first_keys()

    def action_hint(self) -> None:
        self.challenges.toggle_hint()
        self.show()

    def action_challenge(self) -> None:
        self.challenges.move_on()
        self.show()

    def action_turn(self, steps: int) -> None:
        index = ORDER.index(self.lesson.id) + steps
        if 0 <= index < len(ORDER):
            self.post_message(OpenLesson(ORDER[index]))
        else:
            self.tell(say("screens:last_lesson" if steps > 0 else "screens:first_lesson"))

    def action_guided(self) -> None:
        self.post_message(Learn(self.lesson.id))

    def action_practise(self) -> None:
        self.post_message(Practise([self.lesson.id]))
