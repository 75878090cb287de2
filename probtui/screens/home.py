"""The course map: the way to the learner's goal, what the selected lesson needs, and the next thing to do."""

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from probtui.labs import lab_title, labs_of
from probtui.lessons import NEEDS, OPTIONAL, ORDER, PART_OF, PARTS
from probtui.model.phrase import Phrase, say
from probtui.plot.cells import shortened, width_of
from probtui.plot.prose import Paragraph
from probtui.screens import messages as go
from probtui.screens.base import TutorScreen
from probtui.screens.session import Session
from probtui.text.glossary import terms_of
from probtui.text.lessons import question_of, title_of
from probtui.tutor.course import GOALS, WHOLE_COURSE, goal_name, minutes_for, rank_of, way_to
from probtui.tutor.mastery import Standings
from probtui.widgets.boxes import Across, Down
from probtui.widgets.drawn import Lines
from probtui.widgets.keys import key, stepping

TITLE_WIDTH = 28
TOOLS = {
    "placement": go.TakeTest,
    "labs": go.OpenLab,
    "explorer": go.Explore,
    "workbench": go.Calculate,
    "your-data": go.Examine,
}
MARKS = {"new": "○.", "started": "◐o", "learned": "✓+", "mastered": "●*", "kept": "★#", "due": "!!"}  # Unicode, ASCII
MARK_INKS = {
    "new": "ink-faint", "started": "ink-accent", "learned": "ink-accent", "mastered": "ink-good", "kept": "ink-good",
    "due": "ink-bad",
}  # fmt: skip


class HomeScreen(TutorScreen):
    BINDINGS = [
        key("enter,space", "open", "open", "⏎"),
        *stepping("up", "down", "move", "walk", "↑↓"),
        *stepping("left", "right", "move_across", "part", "←→"),
        key("tab", "move(1)"),
        key("shift+tab", "move(-1)"),
        key("pagedown", "move(10)"),
        key("pageup", "move(-10)"),
        key("end", "move(1000)"),
        key("home", "move(-1000)"),
        key("f", "free_play", "free_play"),
        key("x", "practise", "practise"),
        key("o", "goal", "goal"),
        key("p", "place", "place"),
        key("t", "test", "test"),
        key("m", "mixed", "mixed"),
        key("e", "explore", "explore"),
        key("b", "labs", "labs"),
        key("c", "calculate", "calculate"),
        key("v", "review", "review"),
        key("R", "forget", "forget"),
        key("escape", "stay"),
    ]
    replaceable = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list, self._advice, self._details = OptionList(compact=True), Lines("advice"), Lines("details")
        self._list.can_focus = False
        self._left_at: object = None
        self._listed: object = None
        self._pointed = self.selected = ORDER[0]
        self._read_progress()

    def body(self) -> ComposeResult:
        with Down(id="map"):
            yield self._advice
            yield Across(self._list, self._details)

    def on_screen_resume(self) -> None:
        self.session.progress.reload()
        self._read_progress()

    def _read_progress(self) -> None:
        """The selection moves to the next thing to do whenever that has changed."""
        self._standings = standings = Standings(self.session.progress)
        way = way_to(standings.goal)
        parts = {name: [lesson for lesson in lessons if lesson in way] for name, lessons in PARTS.items()}
        self._sections = {name: entries for name, entries in {**parts, "tools": list(TOOLS)}.items() if entries}
        self._entries = [*way, *TOOLS]
        self._rows = [row for name, entries in self._sections.items() for row in ("", f"#{name}", *entries)][1:]
        if self._left_at != (now := (standings.to_continue(), standings.goal)):
            self._left_at, self.selected = now, now[0]

    def first_keys(self) -> tuple[str, ...]:
        review = ("review",) if self._standings.totals()["due"] else ()
        return ("open", "walk", *review, "goal", "search", "language", "free_play", "practise", "test")

    def fill(self) -> None:
        look, words, sums = self.look, self.look.words, self._standings.totals()
        status = [say("progress:mastered", lessons=len(ORDER), **sums)]
        if sums["due"]:
            status.append(say("progress:due", **sums))
        self.title_bar.show(look, f"probtui: {words.text('screens:home.subtitle')}", status=words(status))
        first, second = self._advised()
        self._advice.show(look, Paragraph(words(first)), Paragraph(words(second), "heading"))
        if self._listed != (look, self._standings):
            self._listed, self._pointed = (look, self._standings), self.selected
            self._list.set_options(Option(self._row(row), disabled=row not in self._entries) for row in self._rows)
        for entry in {self._pointed, self.selected} if self._pointed != self.selected else ():
            self._list.replace_option_prompt_at_index(self._rows.index(entry), self._row(entry))
        self._pointed, self._list.highlighted = self.selected, self._rows.index(self.selected)
        self.call_after_refresh(self._scroll_to_selected)
        self._details.show(look, *self._about_selected())
        if self.selected in ORDER:
            self.app.post_message(go.Prepare(self.selected))

    def _scroll_to_selected(self) -> None:
        """With two rows to spare on each side, so that its heading and what comes next are in sight."""
        row, top, height = self._rows.index(self.selected), self._list.scroll_y, self._list.size.height
        self._list.scroll_to(y=min(max(top, row + 3 - height), row - 2), animate=False, immediate=True)

    def _advised(self) -> tuple[Phrase, Phrase]:
        standings, following = self._standings, self._standings.to_continue()
        if not standings.started and standings.goal == WHOLE_COURSE and following == ORDER[0]:
            return say("screens:home.welcome"), say("screens:home.begin")
        way = way_to(standings.goal)
        taken = sum(map(standings.is_taken, way))
        goal = say("screens:home.goal", goal=goal_name(standings.goal), taken=taken, count=len(way))
        if due := standings.totals()["due"]:
            return goal, say("screens:home.review_next", due=due)
        if all(standings.is_taken(lesson) or lesson in OPTIONAL for lesson in way) and standings.is_taken(following):
            return goal, say("screens:home.arrived")
        return goal, say("screens:home.learn_next", lesson=title_of(following))

    def _row(self, row: str) -> Content:
        look = self.look
        if row not in self._entries:
            return Content.styled(f" {look.words.text(f'course:parts.{row[1:]}')}" if row else "", "bold $ink-accent")
        title = shortened(look.words(title_of(row)), TITLE_WIDTH, look.ascii)
        pointer = (look.glyphs.pointer if row == self.selected else " ", "$ink-accent")
        if row in TOOLS:
            return Content.assemble(pointer, f"  {title}")
        status = self._standings.status(row)
        mark, rank = (MARKS[status][look.ascii], f"${MARK_INKS[status]}"), f"course:ranks.{rank_of(row)}.mark"
        gap = " " * (TITLE_WIDTH + 1 - width_of(title))
        return Content.assemble(pointer, mark, " ", title, gap, (look.words.text(rank), "$ink-dim"))

    def _marked(self, lesson: str, text: str, style: str = "") -> Text:
        status = self._standings.status(lesson)
        return Text.assemble((MARKS[status][self.look.ascii], MARK_INKS[status]), " ", (text, style))

    def _about_selected(self) -> list[RenderableType]:
        words, lesson, gap = self.look.words, self.selected, Paragraph("")
        parts: list[RenderableType] = [
            Paragraph(words(title_of(lesson)), "heading"),
            Paragraph(words(question_of(lesson)), "strong"),
        ]
        if lesson in TOOLS:
            return parts
        standing, status = self._standings[lesson], self._standings.status(lesson)
        length = {"steps": standing.steps, "minutes": minutes_for(lesson)}
        rank = say(f"course:ranks.{rank_of(lesson)}.name")
        parts += [Paragraph(words.text("screens:home.length", rank=rank, **length)), gap]
        progress = words.text(f"screens:home.{status}") + (
            f": {words(self._standings.in_words(lesson))}" if status != "new" else ""
        )
        parts += [
            Paragraph(self._marked(lesson, progress, "ink-dim"), hang=2),
            gap,
        ]
        parts.append(Paragraph(words.text("screens:home.needs" if NEEDS[lesson] else "screens:home.free"), "ink-dim"))
        parts += [self._marked(need, words(title_of(need))) for need in NEEDS[lesson]]
        terms = words.text("screens:home.terms", terms=[term.name for term in terms_of(lesson)])
        parts += [gap, Paragraph(terms, "ink-dim")]
        for lab in labs_of(lesson):
            mark = words.spelt(" ✓") if lab in self.session.progress.labs else " (b)"
            parts.append(Paragraph(words.text("labs:of_lesson", title=lab_title(lab)) + mark, "ink-dim"))
        return parts

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("practise", "free_play", "test") or self.selected in ORDER

    def action_move(self, rows: int) -> None:
        self.selected = self._entries[min(max(self._entries.index(self.selected) + rows, 0), len(self._entries) - 1)]
        self.show()

    def action_move_across(self, steps: int) -> None:
        sections = list(self._sections.values())
        index = next(index for index, entries in enumerate(sections) if self.selected in entries)
        self.selected = sections[min(max(index + steps, 0), len(sections) - 1)][0]
        self.show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.selected = self._rows[event.option_index]
        self.action_open()

    def action_open(self) -> None:
        self.post_message(TOOLS[self.selected]() if self.selected in TOOLS else go.EnterLesson(self.selected))

    def action_free_play(self) -> None:
        self.post_message(go.OpenLesson(self.selected))

    def action_practise(self) -> None:
        self.post_message(go.Practise([self.selected]))

    def action_place(self) -> None:
        self.post_message(go.TakeTest())

    def action_test(self) -> None:
        self.post_message(go.TakeTest(PART_OF[self.selected]))

    def action_goal(self) -> None:
        from probtui.screens.indexes import goal_entries

        self.post_message(go.Offer(say("screens:home.choose_goal"), goal_entries(self.look.words, [*GOALS, *ORDER])))

    def action_mixed(self) -> None:
        self.post_message(go.Practise(self._standings.started or ORDER))

    def action_explore(self) -> None:
        self.post_message(go.Explore())

    def action_labs(self) -> None:
        """The selected lesson's, if it has one."""
        labs = [lab for lab in labs_of(self.selected) if lab not in self.session.progress.labs]
        self.post_message(go.OpenLab(next(iter(labs), None)))

    def action_calculate(self) -> None:
        self.post_message(go.Calculate())

    def action_review(self) -> None:
        self.post_message(go.Review())

    def action_forget(self) -> None:
        self.post_message(go.ConfirmReset())

    def action_stay(self) -> None:
        """There is nothing behind the map to go back to."""
