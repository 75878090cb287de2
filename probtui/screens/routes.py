"""The ways from one screen to another. Screens are imported when they are first opened, to keep start-up short."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from probtui.lessons import load_lesson
from probtui.model.lesson import Lesson, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State
from probtui.render.lesson_text import title_of
from probtui.render.prose import wrap
from probtui.screens.lesson import LessonScreen
from probtui.screens.reader import ReaderScreen, help_rows

if TYPE_CHECKING:
    from probtui.screens.picker import Entry
    from probtui.screens.shell import Shell
    from probtui.tools.data.study import Study
    from probtui.tutor.questions import Question


class Routes:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._states: dict[str, State] = {}
        self._shared: dict[str, Any] = {}

    def keep(self, name: str, lesson: Lesson, state: State) -> None:
        """A demo reopens as it was left, and its shared controls go on to the others that have them."""
        self._states[name] = state
        self._shared |= {control.name: state[control.name] for control in lesson.controls if control.shared}

    def lesson(self, lesson_id: str, state: State | None = None) -> None:
        shell, lesson = self._shell, load_lesson(lesson_id)
        self._clear_the_way()
        if state is None:
            shared = {c.name: self._shared[c.name] for c in lesson.controls if c.shared and c.name in self._shared}
            state = lesson.changed(self._states.get(lesson_id, lesson.defaults), shared)
        shell.push(LessonScreen(shell, lesson, state))
        shell.progress.remember("lesson", lesson_id)

    def visit(self, lesson_id: str, settings: Values) -> None:
        lesson = load_lesson(lesson_id)
        self._shell.push(LessonScreen(self._shell, lesson, lesson.changed(lesson.defaults, settings), visit=True))

    def home(self) -> None:
        from probtui.screens.home import HomeScreen

        self._shell.push(HomeScreen(self._shell))

    def confirm_reset(self) -> None:
        from probtui.screens.reset import ResetScreen

        self._shell.push(ResetScreen(self._shell))

    def pick(self, title: Phrase, entries: Sequence["Entry"]) -> None:
        from probtui.screens.picker import PickerScreen

        self._shell.push(PickerScreen(self._shell, title, entries))

    def search(self) -> None:
        from probtui.screens.indexes import distribution_entries, lesson_entries, term_entries

        shell = self._shell
        self.pick(say("screens:search"), [*lesson_entries(shell), *distribution_entries(shell), *term_entries(shell)])

    def glossary(self) -> None:
        from probtui.screens.indexes import term_entries

        self.pick(say("screens:glossary"), term_entries(self._shell))

    def distributions(self) -> None:
        from probtui.screens.indexes import distribution_entries

        self.pick(title_of("explorer"), distribution_entries(self._shell))

    def help(self) -> None:
        self._shell.push(ReaderScreen(self._shell, say("screens:help"), help_rows, "?"))

    def source(self, lesson: Lesson) -> None:
        from probtui.render.source import source_rows

        title = say("screens:source", lesson=title_of(lesson.id))
        self._shell.push(ReaderScreen(self._shell, title, partial(source_rows, lesson.source), "s"))

    def long_command(self, text: Phrase) -> None:
        page = ReaderScreen(self._shell, say("screens:command"), lambda look, width: wrap(look.words(text), width), "y")
        self._shell.push(page)

    def quiz(self, asked: Sequence["Question"], title: Phrase) -> None:
        from probtui.screens.practice import PracticeScreen
        from probtui.tutor.quiz import Quiz

        self._shell.push(PracticeScreen(self._shell, Quiz(asked, self._shell.progress), title))

    def practice(self, lesson_ids: Sequence[str]) -> None:
        from probtui.tutor.quiz import fresh_seed, problem_set

        self.quiz(problem_set(lesson_ids, fresh_seed()), say("practice:title"))

    def review(self) -> None:
        from probtui.tutor.mastery import due_questions
        from probtui.tutor.quiz import fresh_seed

        if due := due_questions(self._shell.progress, fresh_seed()):
            self.quiz(due, say("practice:review"))
        else:
            self._shell.tell(say("practice:nothing_due"))

    def explorer(self, family: str, state: State | None = None) -> None:
        from probtui.screens.explorer import ExplorerScreen

        self._clear_the_way()
        self._shell.push(ExplorerScreen(self._shell, family, state or self._states.get(f"explorer/{family}")))

    def data(self, study: "Study") -> None:
        from probtui.screens.data import DataScreen

        self._shell.push(DataScreen(self._shell, study))

    def sample_data(self) -> None:
        from probtui.tools.data.dataset import Dataset
        from probtui.tools.data.files import Source
        from probtui.tools.data.study import default_columns, study_of

        dataset = Dataset(Source())
        self.data(study_of(dataset, default_columns(dataset, any_will_do=True)))

    def _clear_the_way(self) -> None:
        """So that Esc does not go back through every lesson that was opened."""
        while self._shell.stack and self._shell.screen.replaceable:
            self._shell.back()
