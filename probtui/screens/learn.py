"""A guided lesson: one step at a time, on the lesson's own demo."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.timer import Timer
from textual.widgets import OptionList

from probtui.labs import lab_title, labs_of
from probtui.lessons import OPTIONAL, PART_OF
from probtui.model.answers import Algebra, Options
from probtui.model.demo import Demo
from probtui.model.phrase import InputError, Phrase, excerpt, say
from probtui.model.problem import LETTERS
from probtui.model.step import Check, Do, Predict
from probtui.plot.curves import load_plotext
from probtui.plot.prose import Faded, Paragraph, typeset
from probtui.screens.messages import Learn, OpenLab, OpenLesson, Practise, Prepare, Read
from probtui.screens.session import Session
from probtui.screens.stage import EDITING_KEYS, StageScreen
from probtui.terminal.ordered_app import OrderedApp
from probtui.text.lessons import notes_of, title_of
from probtui.tutor import script
from probtui.tutor.guide import Guide
from probtui.tutor.mastery import lesson_after
from probtui.tutor.passages import rendered
from probtui.widgets.boxes import Across, Down
from probtui.widgets.drawn import Lines
from probtui.widgets.keys import key
from probtui.widgets.step_card import StepCard


class LearnScreen(StageScreen):
    BINDINGS = [
        key("enter", "onward", "onward", "⏎", priority=True),
        key("enter", "commit", "commit", "⏎", priority=True),
        key("down,tab", "option(1)", "choose_option", "↑↓"),
        key("up,shift+tab", "option(-1)"),
        *(key(f"{letter.lower()},{letter},{index + 1}", f"pick({index})") for index, letter in enumerate(LETTERS[:4])),
        key("i", "hint", "hint_step"),
        key("n", "skip", "skip", "n PgDn"),
        key("pagedown", "skip", "skip", "PgDn", priority=True),
        key("n,pagedown", "onward"),
        key("backspace", "earlier", "earlier", "⌫ PgUp"),
        key("pageup", "earlier", "earlier", "PgUp", priority=True),
        key("space", "replay", "replay", "Space"),
        key("r", "resample", "resample"),
        key("0", "again", "step_again"),
        key("f", "free_play", "free_play"),
        key("t", "notes", "notes"),
    ]
    FIRST_KEYS = ("onward", "commit", "choose_option", *EDITING_KEYS, "resample", "hint_step", "skip", "earlier")

    def __init__(self, session: Session, lesson_id: str, seed: int | None) -> None:
        super().__init__(session)
        self.card, self._earlier = StepCard(), Lines("earlier")
        self._story = VerticalScroll(self._earlier, self.card, id="story", can_focus=False)
        self._timer: Timer | None = None
        self.load(lesson_id, seed)

    def load(self, lesson_id: str, seed: int | None) -> None:
        self.guide = Guide(lesson_id, self.session.progress, seed, self.show)
        self.lesson = self.guide.lesson
        self._chosen: int | None = None
        self._tried = ""
        self._told: object = None  # What the words were last made for
        self._pages: dict[object, list[RenderableType]] = {}
        self.guide.resume()
        if self.is_mounted:
            self._arrived()

    @property
    def demo(self) -> Demo:  # type: ignore[override]
        return self.guide.demo

    def body(self) -> ComposeResult:
        with Across(id="body"):
            yield self._story
            with Down(id="demo"):
                yield self.figure
                yield Across(self.controls, self.readouts, id="panel")

    def on_mount(self) -> None:
        self._await_frame()

    def fill(self) -> None:
        look, guide, stage = self.look, self.guide, self.guide.stage
        undone, glyphs = guide.undone, "-*>" if look.ascii else "○●◆"
        marks = "".join(glyphs[2 if at == guide.index else at not in undone] for at in range(len(guide.steps)))
        part = look.words.text(f"course:parts.{PART_OF[self.lesson.id]}")
        status = f"{marks}  {guide.index + 1}/{len(guide.steps)}"
        self.title_bar.show(look, look.words(title_of(self.lesson.id)), part, status)
        if self._told != (
            told := (look, guide, guide.index, guide.outcome, guide.remark, self._tried, self.has_class("-wide"))
        ):
            self._told = told
            self._fill_words()
        self.card.offer([look.words(text) for text in self._offered()], self._chosen, look.glyphs.pointer)
        self.controls.show(look, guide.demo, stage.controls)
        self.controls.display, self.readouts.display = bool(stage.controls), bool(stage.readouts)
        wanted = self.card.field if self._is_typed else self.controls.current or next(iter(self.controls.rows), None)
        if self.focused is not wanted:
            self.set_focus(wanted, scroll_visible=False)
        self.set_class(stage.picture is None, "-wordy")
        self.figure.show(look, stage.picture, self.controls.current.cursor if self.controls.current else None)
        self.fill_readouts(stage.readouts)

    def _fill_words(self) -> None:
        """Under a figure, the result takes the question's place. Elsewhere there is room for the page to grow."""
        look, guide, step, is_wide = self.look, self.guide, self.guide.step, self.has_class("-wide")
        has_room = is_wide or guide.stage.picture is None
        result = [] if guide.is_asking else [rendered(part, look) for part in script.resolution(guide, step)]
        asked = [rendered(script.question(guide, step), look)]
        self.card.words.show(look, *([Faded(asked[0]), *result] if result and has_room else result or asked))
        if isinstance(step, Predict | Check) and self._is_typed:
            self.card.field.symbol = step.ask.symbol if isinstance(step.ask, Algebra) else ""
            self.card.ask(look.words.text(f"learn:labels.{step.kind}"), look.words(script.prompt(step)))
        else:
            self.card.ask("", "")
        style = "formula" if guide.remark and guide.remark.key == "practice:hint" else "ink-bad"
        tried = f"{look.words(excerpt(self._tried))}: " if self._tried and style == "ink-bad" else ""
        self.card.remark.show(look, *([Paragraph(tried + look.words(guide.remark), style)] if guide.remark else []))
        earlier = range(guide.index) if is_wide else range(guide.index)[-1:] if has_room else ()
        self._earlier.show(look, *(part for index in earlier for part in self._page(index)))
        self._story.scroll_end(animate=False)

    def _page(self, index: int) -> list[RenderableType]:
        guide, step = self.guide, self.guide.steps[index]
        if (key := (self.look, index, guide.outcomes.get(step.id))) not in self._pages:
            is_known = step.id in guide.outcomes or index not in guide.undone
            parts = [script.question(guide, step), *(script.resolution(guide, step) if is_known else [])]
            self._pages[key] = [*(Faded(rendered(part, self.look)) for part in parts), Paragraph("")]
        return self._pages[key]

    @property
    def _is_typed(self) -> bool:
        step = self.guide.step
        return self.guide.is_asking and isinstance(step, Predict | Check) and not isinstance(step.ask, Options)

    def _offered(self) -> Sequence[Phrase]:
        if self.guide.is_last:
            return [text for text, _ in self._ways_on()]
        return script.options(self.guide, self.guide.step) if self.guide.is_asking else []

    def _option_count(self) -> int:
        """At least 1 at the last step. Every binding asks, so it does not word them."""
        ask = getattr(self.guide.step, "ask", None) if self.guide.is_asking else None
        return len(ask.names.split()) if isinstance(ask, Options) else int(self.guide.is_last)

    def _ways_on(self) -> list[tuple[Phrase, Callable[[], object]]]:
        lesson, undone = self.lesson.id, self.guide.undone
        ways: list[tuple[Phrase, Callable[[], object]]] = []
        if undone:
            ways.append((say("learn:end.skipped", count=len(undone)), partial(self._take_again, undone[0])))
        ways.append((say("learn:end.practise"), partial(self.post_message, Practise([lesson]))))
        if lab := next((one for one in labs_of(lesson) if one not in self.session.progress.labs), None):
            ways.append((say("learn:end.lab", title=lab_title(lab)), partial(self.post_message, OpenLab(lab))))
        following = lesson_after(lesson, self.session.progress)
        if following in OPTIONAL:
            text = say("learn:end.refresher", lesson=title_of(following))
            ways.append((text, partial(self.post_message, Learn(following))))
            following = lesson_after(following, self.session.progress)
        if following:
            text = say("learn:end.next", lesson=title_of(following))
            ways.append((text, partial(self.post_message, Learn(following))))
        else:
            ways.append((say("learn:end.map"), partial(self.app.call_later, self.app.run_action, "back")))
        return [*ways, (say("learn:end.play"), self.action_free_play)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        guide, count = self.guide, self._option_count()
        return {
            "onward": not guide.is_asking and not guide.is_last,
            "commit": self._is_typed or count > 0,
            "option": count > 0,
            "pick": guide.is_asking and parameters < (count,),
            "hint": guide.is_asking and isinstance(guide.step, Check | Do),
            "skip": guide.is_asking,
            "earlier": guide.index > 0,
            "replay": guide.has_movement,
            "resample": guide.can_resample,
            "again": (guide.outcome is not None and guide.step.kind != "read") or isinstance(guide.step, Do),
        }.get(action, True)

    def _arrived(self) -> None:
        """At another step, or at this one's result."""
        self._chosen = 0 if self.guide.is_last else None
        self.card.clear()
        self.readouts.forget_height()
        self._await_frame()
        if self.guide.is_last and (following := lesson_after(self.lesson.id, self.session.progress)):
            self.post_message(Prepare(following))

    def _await_frame(self) -> None:
        if self._timer:
            self._timer.stop()
        if self.guide.frames:
            self._timer = self.set_timer(self.guide.view.pace, self._next_frame)
        elif isinstance(self.app, OrderedApp):
            self.app.after_frame(self.guide.look_ahead)
            self.app.after_frame(load_plotext)  # The first curve may come several steps in
        self.show()

    def _next_frame(self) -> None:
        del self.guide.frames[:1]
        self._await_frame()

    def before_key(self) -> None:
        """A key never waits for what is moving."""
        super().before_key()
        if self.guide.frames:
            self.guide.frames.clear()
            self._await_frame()

    def _take_again(self, index: int) -> None:
        self.guide.index = index
        self.action_again()

    def action_onward(self) -> None:
        self.guide.go(self.guide.index + 1)
        self._arrived()

    def action_earlier(self) -> None:
        self.guide.go(self.guide.index - 1)
        self._arrived()

    def action_skip(self) -> None:
        self.guide.skip()
        self._arrived()

    def action_again(self) -> None:
        self.guide.start_again()
        self._arrived()

    def action_commit(self) -> None:
        guide, typed = self.guide, self.card.field.value.strip() if self._chosen is None else LETTERS[self._chosen]
        if guide.is_last:
            ways, chosen = self._ways_on(), self._chosen or 0
            self._chosen = min(chosen + 1, len(ways) - 1)  # Where to go on coming back
            ways[chosen][1]()
            return
        try:
            if not typed:
                raise InputError("learn:type_first" if self._is_typed else "learn:choose_first")
            guide.answer(typed)
        except InputError as error:
            guide.remark, self._tried = error.phrase, ""
        else:
            self._tried = typed
            self.card.clear()  # So that the keys for a hint and for skipping work
        self.show() if guide.is_asking else self._arrived()

    def action_option(self, steps: int) -> None:
        self.action_pick((min(steps, 0) if self._chosen is None else self._chosen + steps) % len(self._offered()))

    def action_pick(self, index: int) -> None:
        self._chosen = index
        self.show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._chosen = event.option_index
        self.action_commit()

    def on_input_changed(self) -> None:
        self.show()

    def action_hint(self) -> None:
        self.guide.hint()
        self.show()

    def action_replay(self) -> None:
        self.guide.replay()
        self._await_frame()

    def action_resample(self) -> None:
        self.demo.resample()

    def action_free_play(self) -> None:
        self.post_message(OpenLesson(self.lesson.id))

    def action_notes(self) -> None:
        self.post_message(
            Read(title_of(self.lesson.id), lambda _: typeset(notes_of(self.lesson, self.look.words)), "t")
        )
