"""The screen for the learner's own data."""

import shlex
from collections.abc import Sequence
from functools import partial

from rich.console import RenderableType

from probtui.data.demos import lesson_for
from probtui.data.report import typeset_report
from probtui.data.study import OneColumn, Study, TwoCategories, study_of
from probtui.lessons import TABLE_LESSONS
from probtui.model.phrase import say
from probtui.plot.prose import Paragraph
from probtui.screens.demo import DemoScreen
from probtui.screens.entries import Entry
from probtui.screens.messages import Offer, Visit
from probtui.screens.session import Session
from probtui.text.lessons import question_of, title_of
from probtui.widgets.keys import key

WIDE_REPORT = 74


class DataScreen(DemoScreen):
    BINDINGS = [key("o", "lessons", "lessons"), key("c", "column", "column"), key("v", "against", "against")]
    FIRST_KEYS = ("lessons", "column", "against")
    replaceable = False

    def __init__(self, session: Session, study: Study) -> None:
        lesson = lesson_for(study)
        super().__init__(session, lesson, lesson.defaults)
        self.study, self._dataset = study, study.origin.dataset

    def reopening(self) -> str:
        options = dict(vars(self._dataset.source))
        words = [*filter(None, [options.pop("path")]), *(f"--column={name}" for name in self.study.names)]
        words += [f"--missing={marker}" for marker in options.pop("missing") or ()]
        words += [f"--{name}={value}" for name, value in options.items() if value is not None]
        return self.look.words(shlex.join(["probtui", "data", *words]))

    def heading(self) -> tuple[str, str, str]:
        words, study = self.look.words, self.study
        status = words.text("data:status", n=study.n, missing=study.missing)
        return words(study.names), words(self._dataset.source.name), status

    def fill_notes(self) -> None:
        wide = self.text_place == "over" and self.app.size.width >= WIDE_REPORT
        self.notes.show(self.look, (id(self.study), wide), lambda: typeset_report(self.study, self.look, wide))

    def task_parts(self) -> Sequence[RenderableType]:
        if not isinstance(self.study, OneColumn) or not self.study.fits:
            return ()
        return [Paragraph(self.look.words(self.study.verdict), "ink-good" if self.study.fits[0].adequate else "")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("column", "against"):
            return len(self._dataset.names) > 1
        return (
            isinstance(self.study, TwoCategories) if action == "lessons" else super().check_action(action, parameters)
        )

    def action_column(self) -> None:
        self._offer_columns([])

    def action_against(self) -> None:
        self._offer_columns(self.study.origin.indexes[:1])

    def _offer_columns(self, beside: Sequence[int]) -> None:
        dataset, words = self._dataset, self.look.words
        entries = [
            Entry(
                (words(name), words.text("data:kinds.numbers" if index in dataset.numeric else "data:kinds.text")),
                "",
                partial(self._examine, [*beside, index]),
            )
            for index, name in dataset.names.items()
            if index not in beside
        ]
        title = say("data:pick_second", name=dataset.names[beside[0]]) if beside else say("data:pick")
        self.post_message(Offer(title, entries))

    def _examine(self, indexes: list[int]) -> None:
        if len(indexes) == 1 and indexes[0] not in self._dataset.numeric:  # Categories are studied in pairs
            self._offer_columns(indexes)
            return
        with self.telling_errors():
            self.study = study_of(self._dataset, indexes)
            lesson = lesson_for(self.study)
            self.load(lesson, lesson.defaults)
            self.show()

    def action_lessons(self) -> None:
        assert isinstance(self.study, TwoCategories)
        words, settings = self.look.words, {"table": self.study.counts}
        entries = [
            Entry((words(title_of(lesson)),), words(question_of(lesson)), Visit(lesson, settings))
            for lesson in TABLE_LESSONS
        ]
        self.post_message(Offer(say("data:pick_lesson"), entries))
