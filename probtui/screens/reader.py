"""A page to read and scroll: the help, a lesson's source, a long message."""

from textual import events
from textual.app import ComposeResult

from probtui.screens.base import TutorScreen
from probtui.screens.messages import Read
from probtui.screens.session import Session
from probtui.widgets.page import Page


class ReaderScreen(TutorScreen):
    AUTO_FOCUS = "Page"
    FIRST_KEYS = ("scroll", "page", "back")

    def __init__(self, session: Session, what: Read) -> None:
        super().__init__(session)
        self._what, self._page = what, Page()

    def body(self) -> ComposeResult:
        yield self._page

    def fill(self) -> None:
        self.title_bar.show(self.look, self.look.words(self._what.title))
        self._page.show(self.look, None, lambda: self._what.typeset(self.look))

    def on_key(self, event: events.Key) -> None:
        if event.character == self._what.closer:
            event.stop()
            self.app.pop_screen()
