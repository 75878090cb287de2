"""The screen for the learner's own data."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rich.console import RenderableType

from probtui.data.findings import LEVEL, Calibration, OneColumn, Paired, Study, TwoCategories
from probtui.data.report import typeset_report
from probtui.data.sentences import conclusion
from probtui.data.study import experiment_of, study_of
from probtui.data.views import views_of
from probtui.lessons import ORDER, TABLE_LESSONS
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
    HELP_SECTION = "data"
    BINDINGS = [
        key("a", "ask", "ask"),
        key("o", "lessons", "lessons"),
        key("c", "column", "column"),
        key("v", "against", "against"),
    ]
    FIRST_KEYS = ("ask", "lessons", "column", "against")
    replaceable = False

    def __init__(self, session: Session, study: Study) -> None:
        self._view, lesson = next(iter(views_of(study).items()))
        super().__init__(session, lesson, lesson.defaults)
        self._study, self._dataset = study, study.origin.dataset

    @property
    def study(self) -> Study:
        """At the level that the slider shows."""
        if self._view == "intervals" and self.demo.state["level"] != self._study.level:
            self._study = replace(self._study, level=self.demo.state["level"])
        return self._study

    @property
    def _job(self) -> str | None:
        return {Paired: "paired", Calibration: "calibration"}.get(type(self._study))

    def reopening(self) -> str:
        options = dict(vars(self._dataset.source))
        words = [*filter(None, [options.pop("path")]), *(f"--column={name}" for name in self.study.names)]
        words += [f"--missing={marker}" for marker in options.pop("missing") or ()]
        words += [f"--{name}={value}" for name, value in options.items() if value is not None]
        words += [f"--{self._job}"] * bool(self._job)
        words += [f"--level={self.study.level}"] * bool(self.study.lesson and self.study.level != LEVEL)
        return self.look.words(shlex.join(["probtui", "data", *words]))

    def heading(self) -> tuple[str, str, str]:
        words, study = self.look.words, self.study
        status = words.text("data:status", n=study.n, missing=study.missing)
        return words(study.names), words(self._dataset.source.name), status

    def fill_notes(self) -> None:
        wide = self.text_place == "over" and self.app.size.width >= WIDE_REPORT
        self.notes.show(
            self.look,
            (id(self.study.origin), self.study.level, wide),
            lambda: typeset_report(self.study, self.look, wide),
        )

    def task_parts(self) -> Sequence[RenderableType]:
        if self._view == "intervals" or (self.study.lesson and not isinstance(self.study, OneColumn)):
            return [Paragraph(self.look.words(conclusion(self.study)))]
        if not isinstance(self.study, OneColumn) or not self.study.fits:
            return ()
        return [Paragraph(self.look.words(self.study.verdict), "ink-good" if self.study.fits[0].adequate else "")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("column", "against"):
            return len(self._dataset.names) > 1
        if action == "ask":
            return len(self._questions()) > 1
        return bool(self._lessons()) if action == "lessons" else super().check_action(action, parameters)

    def _questions(self) -> list[str]:
        study, dataset = self._study, self._dataset
        if isinstance(study, OneColumn):
            return ["estimate", "summary"]
        jobs = ["paired", "calibration"] * (study.origin.are_numbers and not dataset.source.kind)
        return ["difference"] * bool(study.lesson and not self._job) + jobs + ["summary"]

    def action_ask(self) -> None:
        words = self.look.words
        entries = [
            Entry((words.text(f"experiments:ask.{x}"),), words.text(f"experiments:ask_more.{x}"), partial(self._ask, x))
            for x in self._questions()
        ]
        self.post_message(Offer(say("experiments:pick"), entries))

    def _ask(self, question: str) -> None:
        study, indexes = self.study, self.study.origin.indexes
        with self.telling_errors():
            if question in ("paired", "calibration"):
                study = experiment_of(self._dataset, indexes, question)
            elif self._job:
                study = study_of(self._dataset, indexes)
            self._turn_to(study, "summary" if question == "summary" else "intervals")

    def _turn_to(self, study: Study, view: str | None = None) -> None:
        self._study = replace(study, level=self.study.level)
        views = views_of(self._study)
        self._view = view or next(iter(views))
        self.load(views[self._view], views[self._view].defaults)
        self.show()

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
        dataset, first = self._dataset, indexes[0]
        if len(indexes) == 1 and not (first in dataset.numeric or dataset.is_yes_or_no(first)):
            self._offer_columns(indexes)  # Categories are studied in pairs
            return
        with self.telling_errors():
            self._turn_to(study_of(dataset, indexes))

    def _lessons(self) -> list[Visit]:
        study = self._study
        visits = [Visit(study.lesson, {})] if study.lesson and study.lesson in ORDER else []
        if isinstance(study, TwoCategories) and study.fits_lessons:
            return [Visit(lesson, {"table": study.counts}) for lesson in TABLE_LESSONS] + visits
        return visits

    def action_lessons(self) -> None:
        words = self.look.words
        entries = [
            Entry((words(title_of(visit.lesson_id)),), words(question_of(visit.lesson_id)), visit)
            for visit in self._lessons()
        ]
        is_table = isinstance(self._study, TwoCategories)
        self.post_message(Offer(say("data:pick_lesson" if is_table else "experiments:pick_lesson"), entries))
