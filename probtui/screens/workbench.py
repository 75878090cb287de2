"""The workbench: a model as it is typed, with its answers and its plot."""

import shlex
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from threading import Event

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.message import Message
from textual.timer import Timer

from probtui.calc.bench import Outcome, constants_in, slider_for, work_out
from probtui.calc.classics import CLASSICS
from probtui.calc.report import typeset
from probtui.calc.statements import ModelError, statements_of
from probtui.math.numerics.effort import UNWANTED
from probtui.model.controls import spell_number
from probtui.model.demo import Demo
from probtui.model.figures import Sheet
from probtui.model.lesson import Lesson, Scene
from probtui.model.phrase import say
from probtui.model.state import State
from probtui.plot.prose import Paragraph
from probtui.screens.entries import Entry
from probtui.screens.messages import Offer
from probtui.screens.session import Session
from probtui.screens.stage import StageScreen
from probtui.text.lessons import title_of
from probtui.widgets.boxes import Down
from probtui.widgets.drawn import Lines
from probtui.widgets.editor import Editor
from probtui.widgets.keys import key
from probtui.widgets.page import Page

SAVING_DELAY = 0.5  # Seconds after the last change
CONTEXT = 24  # Characters on each side of an error's place
NO_SCENE = Scene(Sheet([], [], about=title_of("workbench")), {}, [])


@dataclass
class WorkedOut(Message):
    job: Future[Outcome]


def _in_background(text: str, with_working: bool, unwanted: Event) -> Outcome:
    UNWANTED.set(unwanted)
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)  # A key needs the interpreter many times, and would wait 5 ms for each
    try:
        return work_out(text, with_working)
    finally:
        sys.setswitchinterval(usual)


class WorkbenchScreen(StageScreen):
    AUTO_FOCUS = "Editor"
    HELP_SECTION = "workbench"
    BINDINGS = [
        key("ctrl+o", "classics", "classics", "^O", priority=True),
        key("tab,shift+tab", "switch", "sliders", "Tab", priority=True),
        key("ctrl+t", "working", "working", "^T", priority=True),
        key("ctrl+g", "copy", "copy_model", "^G", priority=True),
        key("pagedown", "page(1)", "page", "PgDn PgUp", priority=True),
        key("pageup", "page(-1)", priority=True),
    ]
    FIRST_KEYS = ("adjust", "classics", "sliders", "working", "page", "copy_model", "back")
    replaceable = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor = Editor(session.progress.settings.get("model") or self._classic("two_dice"))
        self.outcome = Outcome()
        self.job: Future[Outcome] | None = None
        self._answers, self._working = Lines("answers"), Page("working")
        self._working.can_focus = False
        self._background, self._unwanted = ThreadPoolExecutor(max_workers=1), Event()
        self._saving: Timer | None = None
        self._make_sliders()

    def _classic(self, name: str) -> str:
        return f"# {self.session.look.words.text(f'workbench:classics.{name}.story')}\n{CLASSICS[name]}"

    def body(self) -> ComposeResult:
        with Down(id="model"):
            yield from (self.editor, self.controls, self._answers)
        yield from (self.figure, self._working)

    def on_mount(self) -> None:
        self.editor.move_cursor(self.editor.document.end)
        self._work_out()

    def on_unmount(self) -> None:
        self._unwanted.set()
        self._background.shutdown(wait=False, cancel_futures=True)
        self.save_unsaved()

    def save_unsaved(self) -> None:
        if self._saving:
            self._save()

    def _make_sliders(self) -> None:
        sliders = [slider_for(name, constant) for name, constant in constants_in(self.editor.text).items()]
        self.lesson = Lesson("workbench", State.having(sliders), lambda _: NO_SCENE)
        self.demo = Demo(self.lesson, self.lesson.defaults, self._slid)

    def _slid(self) -> None:
        """The text stays the one record of the model."""
        for name, constant in reversed(constants_in(self.editor.text).items()):
            if constant.value != self.demo.state[name]:
                self.editor.rewrite(spell_number(self.demo.state[name]), *constant.span)

    def on_text_area_changed(self) -> None:
        if {name: one.value for name, one in constants_in(self.editor.text).items()} != vars(self.demo.state):
            self._make_sliders()
        if self._saving:
            self._saving.stop()
        self._saving = self.set_timer(SAVING_DELAY, self._save)
        self._work_out()

    def _save(self) -> None:
        self.session.progress.remember("model", self.editor.text)

    def _work_out(self) -> None:
        self._unwanted.set()
        if self.job:
            self.job.cancel()
        self._unwanted = Event()
        self.job = self._background.submit(_in_background, self.editor.text, self.has_class("-toggled"), self._unwanted)
        self.job.add_done_callback(lambda job: self.post_message(WorkedOut(job)))
        self.show()

    def on_worked_out(self, message: WorkedOut) -> None:
        if message.job is self.job:
            picture, self.outcome, self.job = self.outcome.picture, message.job.result(), None
            if self.outcome.error:  # Half of what is typed is unfinished, and the plot should not flicker
                self.outcome.picture = picture
            self.show()

    def fill(self) -> None:
        look, words, outcome = self.look, self.look.words, self.outcome
        self.title_bar.show(look, words(title_of("workbench")), status=words.text("workbench:busy") if self.job else "")
        self.controls.show(look, self.demo, self.lesson.controls)
        self.controls.display = bool(self.controls.rows)
        lines: list[RenderableType] = [
            Paragraph(words(line), "ink-faint" if self.job else "heading", hang=2) for line in outcome.answers[-4:]
        ]
        if outcome.error:
            lines += [Paragraph(words(outcome.error.phrase), "ink-bad"), self._place_of(outcome.error)]
        lines += [Paragraph(words(note), "ink-dim") for note in outcome.notes]
        self._answers.show(look, *lines)
        self.figure.show(look, outcome.picture)
        self._working.show(look, outcome.working, partial(typeset, outcome.working, look))

    def _place_of(self, error: ModelError) -> Paragraph:
        text, words = error.statement.text.replace("\n", " "), self.look.words
        first, last = (at - error.statement.start for at in error.span)
        line = words.text("workbench:line", number=self.editor.text[: error.span[0]].count("\n") + 1)
        before, inside, after = (
            text[max(first - CONTEXT, 0) : first],
            text[first:last][:60],
            text[last : last + CONTEXT],
        )
        return Paragraph(Text.assemble((line, "ink-dim"), words(before), (words(inside), "cursor"), words(after)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"switch": bool(self.controls.rows), "page": self.has_class("-toggled")}.get(action, True)

    def action_switch(self) -> None:
        self.set_focus(self.controls.rows[0] if self.focused is self.editor else self.editor)

    def action_working(self) -> None:
        self.toggle_class("-toggled")
        self._work_out()

    def action_page(self, pages: int) -> None:
        self._working.scroll_relative(y=pages * max(self._working.size.height - 2, 1), animate=False, immediate=True)

    def action_copy(self) -> None:
        model = "; ".join(" ".join(statement.text.split()) for statement in statements_of(self.editor.text))
        self.app.copy_to_clipboard(command := f"probtui calc {shlex.quote(model)}")
        self.tell(say("calc:copied", command=command if len(command) <= 300 else f"{command[:300]}…"))

    def action_classics(self) -> None:
        words, entries = self.look.words, []
        for name in CLASSICS:
            title, story = (words.text(f"workbench:classics.{name}.{part}") for part in ("title", "story"))
            entries.append(Entry((title,), story, partial(self._load, name), (name, title)))
        self.post_message(Offer(say("workbench:choose"), entries))

    def _load(self, name: str) -> None:
        self.editor.history.checkpoint()
        self.editor.rewrite(self._classic(name))
        self.editor.history.checkpoint()
        self.set_focus(self.editor)
        self.session.remarks.append(say("workbench:undo"))
