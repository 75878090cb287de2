"""The app: the keys that work everywhere, and the ways from one screen to another.

Screens are imported when they are first opened, to keep start-up short.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

from textual import events
from textual.dom import DOMNode
from textual.message import Message
from textual.theme import Theme

from probtui.lessons import ORDER, load_lesson, load_steps
from probtui.model.phrase import InputError, say
from probtui.plot.look import CURVES, Look
from probtui.plot.palette import NAMED, THEMES, rgb_of
from probtui.screens import messages as go
from probtui.screens.base import TutorScreen
from probtui.screens.lesson import LessonScreen, VisitScreen
from probtui.screens.session import Session
from probtui.terminal.ordered_app import OrderedApp
from probtui.text.lessons import notes_of
from probtui.text.wording import Wording
from probtui.widgets.keys import key, named, working_keys


def textual_theme(name: str) -> Theme:
    inks = {ink: "#{:02x}{:02x}{:02x}".format(*rgb_of(name)[number]) for ink, number in NAMED.items()}
    colours = {"primary": "accent", "foreground": "text", "background": "page", "surface": "panel", "error": "bad"}
    chosen: dict[str, Any] = {part: inks[f"ink-{ink}"] for part, ink in colours.items()}
    return Theme(name, dark=name == "dark", variables=inks, **chosen)


def rehearse(lesson_id: str, words: Wording) -> None:
    """Working out a first scene loads what the lesson needs."""
    lesson = load_lesson(lesson_id)
    lesson.scene(lesson.defaults)
    load_steps(lesson_id)
    notes_of(lesson, words.of_lesson(lesson_id))


class TutorApp(OrderedApp):
    TITLE = "probtui"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # It searches in the background, so a query and Enter typed ahead would miss
    BINDINGS = [
        key("escape", "back", "back", "Esc"),
        key("slash", "search", "search", "/"),
        key("w", "glossary", "glossary"),
        key("ctrl+p", "palette", "palette", "^P", priority=True),
        key("g", "language", "language"),
        key("d", "theme", "theme"),
        key("B", "curves", "curves", show=False),
        key("f2", "picture", "picture", "F2", show=False),
        key("question_mark", "help", "help", "?"),
        key("q", "quit", "quit", "q Ctrl+C"),
        key("ctrl+c", "quit", priority=True),
        key("ctrl+l", "redraw", "redraw", "Ctrl+L", show=False, priority=True),
        key("ctrl+z", "suspend_process", "suspend", "Ctrl+Z", show=False, priority=True),
    ]

    def __init__(self, session: Session, start: Message) -> None:
        super().__init__(session.look)
        self.session, self._start = session, start
        self.animation_level = "none"
        for name in THEMES:
            self.register_theme(textual_theme(name))
        self.set_reactive(TutorApp.theme, session.look.theme)  # Assigning it would parse the stylesheets twice
        self.stylesheet.set_variables(self.get_css_variables())
        self._prepared: set[str] = set()
        self._background = ThreadPoolExecutor(max_workers=1)

    def on_mount(self) -> None:
        self.post_message(self._start)

    def on_unmount(self) -> None:
        self._background.shutdown(wait=False, cancel_futures=True)

    @property
    def _tutor_screen(self) -> TutorScreen | None:
        return self.screen if isinstance(self.screen, TutorScreen) else None

    def before_input(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown) and self._tutor_screen:
            self._tutor_screen.before_key()

    def after_input(self) -> None:
        self._report()
        self.after_frame(self._save)

    def in_pause(self) -> None:
        if self._tutor_screen:
            self._tutor_screen.use_pause()

    def _report(self) -> None:
        if self._tutor_screen:
            self._tutor_screen.report()

    def before_abrupt_exit(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, TutorScreen):
                screen.save_unsaved()
        self.session.progress.flush()

    async def run_action(self, action: Any, default_namespace: DOMNode | None = None, namespaces: Any = None) -> bool:
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except InputError as error:
            if self._tutor_screen:
                self._tutor_screen.tell(error.phrase, "ink-bad")
            return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "suspend_process":  # In an editor, Ctrl+Z undoes
            return not hasattr(self.focused, "undo")
        return action != "palette" or not self.screen.is_modal

    async def action_back(self) -> None:
        self.pop_screen()
        if len(self.screen_stack) == 1:
            self.on_show_map()

    def _restyle(self, look: Look, setting: str, value: str) -> None:
        self.session.look, self.theme = look, look.theme
        self.session.progress.remember(setting, value)
        if setting == "theme":
            self.redraw(look)
        if self._tutor_screen:
            self._tutor_screen.show()

    def action_language(self) -> None:
        if len(self.session.languages) == 1:
            raise InputError("screens:no_korean")
        look, language = self.session.look, self.session.next_language
        self._restyle(replace(look, words=replace(look.words, language=language)), "language", language)

    def action_theme(self) -> None:
        theme = next(other for other in THEMES if other != self.session.look.theme)
        self._restyle(replace(self.session.look, theme=theme), "theme", theme)

    def action_curves(self) -> None:
        curves = next(other for other in CURVES if other != self.session.look.curves)
        self._restyle(replace(self.session.look, curves=curves), "curves", curves)

    def action_redraw(self) -> None:
        self.redraw(self.session.look)

    def action_picture(self) -> None:
        try:
            self.session.remarks.append(say("screens:picture_saved", path=self.save_screenshot(path=".")))
        except OSError as error:
            raise InputError("errors:cannot_write", reason=error) from None

    def action_help(self) -> None:
        from probtui.screens.help import help_page

        screen = type(self._tutor_screen) if self._tutor_screen else None
        self.on_read(go.Read(say("screens:help"), partial(help_page, TutorApp, screen), "?"))

    def action_glossary(self) -> None:
        from probtui.screens.indexes import term_entries

        self.on_offer(go.Offer(say("screens:glossary"), term_entries(self.session.look.words)))

    def action_search(self, with_actions: bool = False) -> None:
        from probtui.screens import indexes

        look, actions = self.session.look, []
        if with_actions:
            working = named(one for one in working_keys(self.screen) if one.node in (self, self.screen))
            actions = indexes.action_entries(look, (one for name, one in working.items() if name != "palette"))
        kinds = (indexes.lesson_entries, indexes.distribution_entries, indexes.term_entries)
        found = [entry for kind in kinds for entry in kind(look.words)]
        self.on_offer(go.Offer(say("screens:palette" if with_actions else "screens:search"), actions + found))

    def action_palette(self) -> None:
        self.action_search(with_actions=True)

    def _clear_the_way(self, until: type[TutorScreen] | None = None) -> None:
        """So that Esc does not go back through every lesson that was opened."""
        while self._tutor_screen and self._tutor_screen.replaceable and type(self.screen) is not until:
            self.pop_screen()

    def on_show_map(self) -> None:
        from probtui.screens.home import HomeScreen

        self.push_screen(HomeScreen(self.session))

    def on_open_lesson(self, message: go.OpenLesson) -> None:
        lesson = load_lesson(message.lesson_id)
        state = message.state or self.session.as_left(lesson.id, lesson)
        self._clear_the_way(until=LessonScreen)
        if isinstance(self.screen, LessonScreen):
            self.screen.load(lesson, state)
            self.screen.show()
        else:
            self.push_screen(LessonScreen(self.session, lesson, state))
        self.session.progress.remember("lesson", lesson.id, later=True)
        index = ORDER.index(lesson.id)
        for neighbour in ORDER[index + 1 : index + 2] + ORDER[max(index - 1, 0) : index]:
            self.on_prepare(go.Prepare(neighbour))

    def _save(self) -> None:
        self.session.progress.save_noted()
        self._report()

    def on_learn(self, message: go.Learn) -> None:
        from probtui.screens.learn import LearnScreen

        self._clear_the_way(until=LearnScreen)
        if isinstance(self.screen, LearnScreen):
            self.screen.load(message.lesson_id, message.seed)
        else:
            self.push_screen(LearnScreen(self.session, message.lesson_id, message.seed))
        self.session.progress.remember("lesson", message.lesson_id, later=True)

    def on_enter_lesson(self, message: go.EnterLesson) -> None:
        lesson, done = message.lesson_id, self.session.progress.steps
        is_finished = all((lesson, step.id) in done for step in load_steps(lesson))
        self.post_message(go.OpenLesson(lesson) if is_finished else go.Learn(lesson))

    def on_aim(self, message: go.Aim) -> None:
        self.session.progress.remember("goal", message.goal)
        if self._tutor_screen:
            self._tutor_screen.post_message(events.ScreenResume())

    def on_prepare(self, message: go.Prepare) -> None:
        if message.lesson_id not in self._prepared:
            self._prepared.add(message.lesson_id)
            self.after_frame(partial(self._background.submit, rehearse, message.lesson_id, self.session.look.words))

    def on_visit(self, message: go.Visit) -> None:
        lesson = load_lesson(message.lesson_id)
        self.push_screen(VisitScreen(self.session, lesson, lesson.changed(lesson.defaults, message.settings)))

    def on_explore(self, message: go.Explore) -> None:
        from probtui.screens.explorer import ExplorerScreen
        from probtui.screens.indexes import distribution_entries

        if message.family is None:
            self.on_offer(go.Offer(say("explorer:title"), distribution_entries(self.session.look.words)))
        else:
            self._clear_the_way()
            self.push_screen(ExplorerScreen(self.session, message.family, message.state))

    def on_examine(self, message: go.Examine) -> None:
        from probtui.data.study import sample_study
        from probtui.screens.data import DataScreen

        self.push_screen(DataScreen(self.session, message.study or sample_study()))

    def on_open_lab(self, message: go.OpenLab) -> None:
        from probtui.screens.indexes import lab_entries
        from probtui.screens.lab import LabScreen

        if message.lab_id is None:
            entries = lab_entries(self.session.look.words, self.session.progress.labs, message.folder)
            self.on_offer(go.Offer(say("labs:title"), entries))
            return
        try:
            screen = LabScreen(self.session, message.lab_id, message.folder)
        except InputError as error:
            self.session.remarks.append(error.phrase)
            if len(self.screen_stack) == 1:
                self.on_show_map()
        else:
            self.switch_screen(screen) if isinstance(self.screen, LabScreen) else self.push_screen(screen)

    def on_calculate(self) -> None:
        from probtui.screens.workbench import WorkbenchScreen

        self.push_screen(WorkbenchScreen(self.session))

    def on_practise(self, message: go.Practise) -> None:
        from probtui.tutor.plans import Climb
        from probtui.tutor.sheets import fresh_seed

        self.on_pose(go.Pose(Climb(message.lesson_ids, self.session.progress, fresh_seed())))

    def on_take_test(self, message: go.TakeTest) -> None:
        from probtui.tutor.placement import Placement
        from probtui.tutor.plans import PartTest
        from probtui.tutor.sheets import fresh_seed

        self.on_pose(go.Pose(PartTest(message.part, fresh_seed()) if message.part else Placement(fresh_seed())))

    def on_review(self) -> None:
        from probtui.tutor.mastery import due_questions
        from probtui.tutor.plans import Fixed
        from probtui.tutor.sheets import fresh_seed

        if due := due_questions(self.session.progress, fresh_seed()):
            self.on_pose(go.Pose(Fixed(due, say("practice:review"))))
        else:
            self.session.remarks.append(say("practice:nothing_due"))

    def on_pose(self, message: go.Pose) -> None:
        from probtui.screens.practice import PracticeScreen
        from probtui.tutor.quiz import Quiz

        self.push_screen(PracticeScreen(self.session, Quiz(message.plan, self.session.progress)))

    def on_summarise(self, message: go.Summarise) -> None:
        from probtui.screens.summary import SummaryScreen

        self.switch_screen(SummaryScreen(self.session, message.quiz))

    def on_offer(self, message: go.Offer) -> None:
        from probtui.screens.finder import Finder

        self.push_screen(Finder(self.session, message.title, message.entries))

    def on_read(self, message: go.Read) -> None:
        from probtui.screens.reader import ReaderScreen

        self.push_screen(ReaderScreen(self.session, message))

    def on_confirm_reset(self) -> None:
        from probtui.screens.prompt import Prompt
        from probtui.tutor.progress import means_yes
        from probtui.widgets.controls import Ask

        def decide(typed: str) -> None:
            erased = means_yes(typed) and self.session.progress.reset()
            self.session.remarks.append(say("progress:erased" if erased else "progress:kept"))

        look = self.session.look
        self.push_screen(
            Prompt(look, Ask(look.words.text("progress:type_yes"), "", say("progress:confirm"), decide), " ")
        )
