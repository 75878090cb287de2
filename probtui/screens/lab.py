"""A lab: the learner's file is checked on every save, and its results are drawn over the right ones."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from importlib.util import decode_source

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult, SuspendNotSupported
from textual.message import Message

from probtui.labs import LESSON_OF, lab_title, load_lab
from probtui.marking import files
from probtui.marking.judging import Check, Verdict
from probtui.marking.pictures import picture_of
from probtui.marking.watching import News, Watcher
from probtui.marking.wrapping import wrapped
from probtui.model.figures import Figure, Panels
from probtui.model.phrase import InputError, say
from probtui.plot.prose import Paragraph
from probtui.screens.base import TutorScreen
from probtui.screens.messages import Learn, OpenLab
from probtui.screens.session import Session
from probtui.text.catalogue import FALLBACK, find
from probtui.widgets.boxes import Across, Down
from probtui.widgets.drawn import Lines
from probtui.widgets.editor import CodeEditor, as_typed
from probtui.widgets.figure import FigureView
from probtui.widgets.keys import key
from probtui.widgets.page import Page
from probtui.widgets.source import highlighted, source_listing

MOST_LINES = 80  # Of the learner's code, beside ours


@dataclass
class Checked(Message):
    news: News


@dataclass(frozen=True)
class WithFormulas:
    text: str
    style: str = ""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Paragraph(wrapped(self.text, options.max_width), self.style)


class LabScreen(TutorScreen):
    HELP_SECTION = "lab"
    BINDINGS = [
        key("e,enter", "edit", "edit", "e"),
        key("b", "edit_here", "edit_here"),
        key("ctrl+s", "save", "save", "^S", priority=True),
        key("escape", "leave_editor", "leave_editor", "Esc", priority=True),
        key("i", "hint", "hint_lab"),
        key("ctrl+t", "hint_here", "hint_here", "^T", priority=True),
        key("t", "task", "lab_task"),
        key("n", "next", "next_lab"),
        key("a", "all", "all_labs"),
        key("f", "lesson", "lab_lesson"),
        key("down,pagedown", "scroll(1)", "scroll", "↑↓"),
        key("up,pageup", "scroll(-1)"),
    ]
    replaceable = False

    def __init__(self, session: Session, lab_id: str, folder: str | None) -> None:
        super().__init__(session)
        self.lab, self._folder, self.path = load_lab(lab_id), folder, files.path_of(lab_id, folder)
        files.start(self.lab, self.path, session.look.words)
        self.figure, self.editor = FigureView(), CodeEditor("")
        self._checks, self._page = Lines("checks"), Page("verdict")
        self._page.can_focus = self.editor.can_focus = False
        self.news, self._hints = News(), 0
        self._wants_task = False  # In place of a failure
        self.verdict: Verdict | None = None  # The latest
        self._picture: Figure | Panels | None = None
        self._loaded: tuple[bytes, str] = b"", ""  # What the editor was given: in the file, and as text

    def body(self) -> ComposeResult:
        yield self.editor
        with Down(id="results"):
            yield Across(self._checks, self.figure)
            yield self._page

    def on_mount(self) -> None:
        self._watcher = Watcher(self.lab, self.path, lambda news: self.post_message(Checked(news)))

    def on_unmount(self) -> None:
        self._watcher.stop()
        self.save_unsaved()

    @property
    def is_editing(self) -> bool:
        return self.has_class("-editing")

    @property
    def _failure(self) -> Check | None:
        return self.verdict.failure if self.verdict and not self.verdict.is_blank else None

    def on_checked(self, message: Checked) -> None:
        self.news = news = message.news
        if news.verdict:
            self.verdict, self._picture = news.verdict, picture_of(self.lab, news.verdict)
            self._wants_task = False
            self._page.scroll_home(animate=False, immediate=True)
            if news.verdict.passed:
                self.session.progress.pass_lab(self.lab.id)
            if self.editor.text == self._loaded[1] and news.source != self._loaded[0]:
                self._load(news.source)
        self.show()
        self.report()

    def _load(self, source: bytes) -> None:
        """What cannot be shown as it is could not be saved as it was either."""
        try:
            text = decode_source(source)
        except (SyntaxError, UnicodeError):
            text = "\0"
        self.editor.read_only = as_typed(text) != text
        self.editor.load_text(self.look.words.text("labs:not_editable") if self.editor.read_only else text)
        self._loaded = source, self.editor.text

    def first_keys(self) -> tuple[str, ...]:
        if self.verdict and self.verdict.passed:
            return ("save", "leave_editor", "next_lab", "scroll", "edit")
        return ("save", "leave_editor", "hint_here", "edit", "lab_task", "hint_lab", "edit_here")

    def fill(self) -> None:
        look, words, verdict = self.look, self.look.words, self.verdict
        status = f"{list(LESSON_OF).index(self.lab.id) + 1}/{len(LESSON_OF)}"
        if not (self.news.verdict or self.news.trouble):
            status = f"{words.text('labs:checking')}  {status}"
        self.title_bar.show(look, words(lab_title(self.lab.id)), words.text("labs:title"), status)
        rows = [Paragraph("")]
        for check in verdict.checks if verdict else ():
            is_waiting = bool(verdict and verdict.is_blank)
            sign, ink = ("✓", "ink-good") if check.passed else ("•", "ink-dim") if is_waiting else ("✗", "ink-bad")
            rows.append(Paragraph(Text.assemble((words.spelt(sign), ink), " ", words(check.name)), hang=2))
        self._checks.show(look, *rows)
        self.figure.show(look, self._picture)
        self.set_class(bool(verdict and verdict.passed), "-passed")
        subject = (id(verdict), self.news.trouble, self._hints, self._wants_task, self.classes)
        self._page.show(look, subject, lambda: Group(*self._said()))

    def _said(self) -> list[RenderableType]:
        words, verdict = self.look.words, self.verdict
        if self.news.trouble:
            return [Paragraph(words(self.news.trouble), "ink-bad")]
        if verdict and verdict.passed:
            return [Paragraph(words.text("labs:passed"), "right"), self._comparison()]
        parts: list[RenderableType] = []
        if self._hints and not self._wants_task:
            hint = say(
                "labs:hint",
                number=self._hints,
                count=self._hint_count,
                hint=say(f"lab-{self.lab.id}:hints.{self._hints}"),
            )
            parts.append(WithFormulas(words(hint), "formula"))
        failure = None if self._wants_task else self._failure
        if failure:
            parts.append(Paragraph(words.text("labs:failed", check=failure.name), "ink-bad"))
            parts += [Paragraph(words(line), hang=2) for line in failure.message]
        printed = [Paragraph(words(line), "ink-dim") for line in (verdict.printed if verdict else ())]
        task = [WithFormulas(files.task_of(self.lab, words), "strong"), WithFormulas(files.example_of(self.lab, words))]
        if self.is_editing:  # The file has the task
            parts += printed
        elif failure:
            parts += [*printed, Paragraph(""), *task] if self.has_class("-tall") else printed
        else:
            parts += [*task, *printed]
        how = say("labs:how_to_save") if self.is_editing else say("labs:how_to_edit", path=str(self.path))
        return [*parts, Paragraph(words(how), "ink-dim")]

    def _comparison(self) -> RenderableType:
        look = self.look
        code = re.sub(r'(?ms)^ *""".*?"""\n', "", self._loaded[1]).strip().split("\n")[:MOST_LINES]
        yours = Group(
            Paragraph(f"\n# {look.words.text('labs:plot.yours')}\n", "ink-dim"), highlighted("\n".join(code), look)
        )
        ours = source_listing(self.lab.source, look)
        if not self.has_class("-wide"):
            return Group(ours, yours)
        table = Table.grid(padding=(0, 2), expand=True)
        table.add_column(ratio=2)
        table.add_column(ratio=3)
        table.add_row(yours, ours)
        return table

    @property
    def _hint_count(self) -> int:
        return len(find(f"lab-{self.lab.id}", "hints", FALLBACK))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("save", "leave_editor", "hint_here"):
            return self.is_editing
        if action == "task" and not self._failure:
            return False
        return not self.is_editing

    def action_edit(self) -> None:
        if not (command := _outside_editor()):
            self.action_edit_here()
            return
        try:
            with self.app.suspend():
                trouble = _run_editor(command, str(self.path))
        except SuspendNotSupported:  # As in a browser
            self.action_edit_here()
            return
        self.app.call_later(self.app.run_action, "redraw")
        if trouble:
            self.session.remarks.append(say("labs:editor_failed", editor=command, reason=trouble))

    def action_edit_here(self) -> None:
        if self.editor.text == self._loaded[1] and (source := files.read(self.path)) != self._loaded[0]:
            self._load(source)
        self.add_class("-editing")
        self._wants_task = False
        self.editor.can_focus = True
        self.set_focus(self.editor)
        last = self.editor.text.rstrip().split("\n")
        if last[-1].lstrip().startswith("raise NotImplementedError"):  # So that typing replaces it
            self.editor.move_cursor((len(last) - 1, len(last[-1]) - len(last[-1].lstrip())))
            self.editor.move_cursor((len(last) - 1, len(last[-1])), select=True)
        self.call_after_refresh(self.editor.scroll_cursor_visible)
        self.show()

    def action_save(self) -> None:
        if (text := self.editor.text) != self._loaded[1]:
            code = text.encode("utf-8", "replace")
            if (place := files.save(self.path, code, self._loaded[0])) == self.path:
                self._loaded = code, text
            else:
                self.session.remarks.append(say("labs:saved_beside", path=str(place)))
                self._load(files.read(self.path))

    def save_unsaved(self) -> None:
        try:
            self.action_save()
        except InputError as error:
            self.session.remarks.append(error.phrase)

    def action_leave_editor(self) -> None:
        self.action_save()
        self.remove_class("-editing")
        self.editor.can_focus = False
        self.set_focus(None)
        self.show()

    def action_hint(self) -> None:
        self._hints, self._wants_task = self._hints % self._hint_count + 1, False
        self._page.scroll_home(animate=False, immediate=True)
        self.show()

    def action_task(self) -> None:
        self._wants_task = not self._wants_task
        self._page.scroll_home(animate=False, immediate=True)
        self.show()

    def action_hint_here(self) -> None:
        self.action_hint()

    def action_scroll(self, steps: int) -> None:
        self._page.scroll_relative(y=3 * steps, animate=False, immediate=True)

    def action_next(self) -> None:
        names = list(LESSON_OF)
        self.post_message(OpenLab(names[(names.index(self.lab.id) + 1) % len(names)], self._folder))

    def action_all(self) -> None:
        self.post_message(OpenLab(None, self._folder))

    def action_lesson(self) -> None:
        self.post_message(Learn(LESSON_OF[self.lab.id]))


def _outside_editor() -> str:
    return (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()


def _run_editor(command: str, path: str) -> OSError | str | None:
    """Returns what went wrong. Textual would not take the terminal back after an exception."""
    try:
        subprocess.run([*shlex.split(command, posix=os.name == "posix"), os.path.abspath(path)], check=False)
    except OSError as error:
        return error
    except ValueError as error:
        return str(error)
    return None
