"""The screen for the learner's own data."""

import shlex
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from probtui.lessons import TABLE_LESSONS
from probtui.model.phrase import say
from probtui.render.lesson_text import question_of, title_of
from probtui.render.palette import Ink
from probtui.render.prose import Row, wrap
from probtui.screens.demo import DemoScreen
from probtui.screens.picker import Entry
from probtui.tools.data.demos import lesson_for
from probtui.tools.data.study import OneColumn, Study, TwoCategories, study_of
from probtui.widgets.commands import Command, command
from probtui.widgets.report import report_rows

if TYPE_CHECKING:
    from probtui.screens.shell import Shell


class DataScreen(DemoScreen):
    replaceable = False

    def __init__(self, shell: "Shell", study: Study) -> None:
        lesson = lesson_for(study)
        super().__init__(shell, lesson, lesson.defaults)
        self.study = study
        self._report = lru_cache(maxsize=1)(partial(report_rows, study))

    def reopening(self) -> str:
        source = self.study.origin.dataset.source
        options = [
            word
            for name, value in vars(source).items()
            if value is not None and name != "path"
            for word in (f"--{name}", value)
        ]
        columns = [f"--column={name}" for name in self.study.names]
        return self.look.words(shlex.join(["probtui", "data", *filter(None, [source.path]), *columns, *options]))

    def heading(self) -> tuple[str, str, str]:
        words, study = self.look.words, self.study
        return (
            words(study.names),
            words(study.origin.dataset.source.name),
            words.text("data:status", n=study.n, missing=study.missing),
        )

    def text_rows(self, width: int) -> list[Row]:
        return self._report(self.look, width)

    def task_rows(self, width: int) -> tuple[Row, ...]:
        if not isinstance(self.study, OneColumn) or not self.study.fits:
            return ()
        return tuple(
            wrap(self.look.words(self.study.verdict), width, Ink.GOOD if self.study.fits[0].adequate else Ink.TEXT)
        )

    def own_commands(self) -> list[Command]:
        others = [
            command("column", "c", partial(self._pick_column, [])),
            command("against", "v", partial(self._pick_column, self.study.origin.indexes[:1])),
        ] * (len(self.study.origin.dataset.names) > 1)
        return [command("lessons", "o", self._pick_lesson)] * isinstance(self.study, TwoCategories) + others

    def _pick_column(self, beside: Sequence[int]) -> None:
        table, words = self.study.origin.dataset, self.look.words
        entries = [
            Entry(
                (words(name), words.text("data:kinds.numbers" if index in table.numeric else "data:kinds.text")),
                "",
                partial(self._study, [*beside, index]),
            )
            for index, name in table.names.items()
            if index not in beside
        ]
        self.shell.routes.pick(
            say("data:pick_second", name=table.names[beside[0]]) if beside else say("data:pick"), entries
        )

    def _study(self, indexes: list[int]) -> None:
        if len(indexes) == 1 and indexes[0] not in self.study.origin.dataset.numeric:  # Categories are studied in pairs
            self._pick_column(indexes)
            return
        study = study_of(self.study.origin.dataset, indexes)
        self.shell.back()
        self.shell.routes.data(study)

    def _pick_lesson(self) -> None:
        assert isinstance(self.study, TwoCategories)
        words, settings = self.look.words, {"table": self.study.counts}
        entries = [
            Entry(
                (words(title_of(lesson)),),
                words(question_of(lesson)),
                partial(self.shell.routes.visit, lesson, settings),
            )
            for lesson in TABLE_LESSONS
        ]
        self.shell.routes.pick(say("data:pick_lesson"), entries)
