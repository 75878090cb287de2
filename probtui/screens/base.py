"""What every screen has: a title, a key bar, and a place for a passing notice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from textual.app import ComposeResult

from probtui.model.phrase import InputError, Words, say
from probtui.plot.look import Look
from probtui.plot.prose import Paragraph
from probtui.screens.session import Session
from probtui.terminal.ordered_app import OrderedScreen
from probtui.text.catalogue import find
from probtui.widgets.bars import KeyBar, TitleBar
from probtui.widgets.drawn import Lines

SMALLEST = (60, 20)
# The classes that the stylesheet lays screens out by, and the least width and height of each.
SIZES = {"-wide": (110, 0), "-wider": (120, 0), "-tall": (0, 31)}


class TutorScreen(OrderedScreen, inherit_bindings=False):
    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    FIRST_KEYS: ClassVar[tuple[str, ...]] = ()
    HELP_SECTION = ""  # For a tool, the heading of its keys
    replaceable = True  # Opening a lesson closes it; otherwise Esc leads back to it

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.title_bar, self.key_bar, self._notice = TitleBar(), KeyBar(), Lines("notice")
        self._notice.display = False
        self.set_class(not session.look.tinted, "-plain", update=False)
        self._fit(update=False)

    @property
    def look(self) -> Look:
        return self.session.look

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def fill(self) -> None:
        """Give each widget what it should show now. Those whose content is the same do nothing."""
        raise NotImplementedError

    def save_unsaved(self) -> None:
        """Whatever has been typed, when the app has to end at once."""

    def first_keys(self) -> Sequence[str]:
        return self.FIRST_KEYS

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.body()
        yield self._notice
        yield self.key_bar

    def show(self) -> None:
        if self.is_mounted:
            self.fill()
            look, language = self.look, self.session.next_language
            name = "english_name" if look.ascii or look.words.language == "en" else "name"
            self.key_bar.show(look, self.first_keys(), language=find("language", name, language))

    def on_screen_resume(self) -> None:
        self.on_resize()

    def on_descendant_focus(self) -> None:
        self.show()

    def on_resize(self) -> None:
        was_tiny = self.has_class("-tiny")
        self._fit()
        self.show()
        if was_tiny or self.has_class("-tiny"):
            self.dismiss_notice()

    def _fit(self, update: bool = True) -> None:
        width, height = self.app.size
        sizes = {name: width >= least[0] and height >= least[1] for name, least in SIZES.items()}
        self.update_classes(sizes | {"-tiny": width < SMALLEST[0] or height < SMALLEST[1]}, update, animate=False)

    def tell(self, message: Words, style: str = "") -> None:
        """Shown above the key bar until the next key."""
        self._notice.show(self.look, Paragraph(self.look.words(message), style))
        self._notice.display = True

    def before_key(self) -> None:
        self.dismiss_notice()

    def use_pause(self) -> None:
        """Called when a frame has been sent and no key is waiting."""

    def dismiss_notice(self) -> None:
        if self.has_class("-tiny"):
            width, height = self.app.size
            self.tell(say("screens:too_small", width=width, height=height, columns=SMALLEST[0], rows=SMALLEST[1]))
        elif self._notice.display:
            self._notice.display = False

    def report(self) -> None:
        """Show what was left for this screen to say, and any news of the progress file."""
        while self.session.remarks:
            self.tell(self.session.remarks.pop(0))
        if news := self.session.progress.news():
            self.tell(news, "ink-bad")

    @contextmanager
    def telling_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.tell(error.phrase, "ink-bad")
