"""Drives the real app through Textual's Pilot, from tests that need not be async."""

import asyncio
import inspect
from dataclasses import replace

from textual import events
from textual.keys import _character_to_key

from probtui.app import TutorApp
from probtui.lessons import load_lesson
from probtui.model.controls import Choice, Number
from probtui.plot.look import Look
from probtui.screens import messages as go
from probtui.screens.session import Session
from probtui.text.wording import Wording
from probtui.tutor.progress import Progress
from probtui.tutor.store import Store, default_path

MOST_PRESSES = 5
RUNNING = []  # Closed after each test


def key_event(name):
    name = {" ": "space", "\n": "enter"}.get(name, name)
    character = " " if name == "space" else name if len(name) == 1 else None
    return events.Key(_character_to_key(character) if len(name) == 1 and not name.isalnum() else name, character)


class Learner:
    """The app starts with the first thing that is asked of it; on the map, unless that is `open` or `go`."""

    def __init__(self, language="en", size=(80, 24), ascii=False, depth=24):
        self.session = Session(Look(Wording(language, ascii), depth=depth), Progress(Store(default_path())))
        self._size, self._loop, self._jobs = size, None, asyncio.Queue()

    def _start(self, message):
        self._loop, self._app = asyncio.new_event_loop(), TutorApp(self.session, message)
        self._task = self._loop.create_task(self._serve())
        RUNNING.append(self)
        self.do(lambda: None)

    async def _serve(self):
        async with self._app.run_test(size=self._size) as self.pilot:
            while job := await self._jobs.get():
                action, done = job
                try:
                    result = action()
                    result = await result if inspect.iscoroutine(result) else result
                    await self._app.settled()
                except Exception as error:
                    done.set_exception(error)
                else:
                    done.set_result(result)
                if self._app._exception:
                    break

    def do(self, action):
        """Runs it inside the app, and waits until all that follows from it is over."""
        if self._loop is None:
            self._start(go.ShowMap())
        self._jobs.put_nowait((action, done := self._loop.create_future()))
        self._loop.run_until_complete(asyncio.wait([done, self._task], return_when=asyncio.FIRST_COMPLETED))
        if self._app._exception:
            raise self._app._exception
        return done.result() if done.done() else self._task.result()

    def close(self):
        RUNNING.remove(self)
        self._jobs.put_nowait(None)
        self._loop.run_until_complete(self._task)
        self._loop.close()
        self.session.progress.flush()

    @property
    def app(self):
        if self._loop is None:
            self._start(go.ShowMap())
        return self._app

    def go(self, message):
        self._start(message) if self._loop is None else self.send(message)
        return self

    def send(self, *messages):
        """All at once, as in one packet."""
        self.do(lambda: [self._app.post_message(message) for message in messages])
        return self

    def open(self, lesson_id, **settings):
        state = load_lesson(lesson_id).parse({name: str(text) for name, text in settings.items()})
        return self.go(go.OpenLesson(lesson_id, state))

    def learn(self, lesson_id, seed=None):
        return self.go(go.Learn(lesson_id, seed))

    def become(self, state):
        """The demo in this state, with no challenge judged."""
        self.screen.demo.state = state
        self.do(self.screen.show)
        return self

    def restyle(self, **changes):
        self.session.look = replace(self.session.look, **changes)
        self.do(self.screen.show)
        return self

    def resize(self, width, height):
        return self.send(events.Resize.from_dimensions((width, height), None))

    def press(self, keys):
        """Key names, separated by spaces; `right*3` repeats one."""
        for word in keys.split():
            key, _, count = word.rpartition("*")
            for name in [key] * int(count) if key and count.isdigit() else [word]:
                self.send(key_event(name))
        return self

    def type(self, text):
        return self.send(*map(key_event, text))

    def answer(self, *lines):
        """Each is pasted and entered."""
        return self.send(*(event for line in lines for event in (events.Paste(str(line)), key_event("enter"))))

    def mouse(self, kind, x, y):
        return self.send(kind(None, x, y, 0, 0, 1, False, False, False, screen_x=x, screen_y=y))

    def drag(self, start, *stops):
        self.mouse(events.MouseDown, *start)
        for stop in stops:
            self.mouse(events.MouseMove, *stop)
        return self.mouse(events.MouseUp, *(start, *stops)[-1])

    def click(self, text, offset=0):
        x, y = self.find(text)
        return self.drag((x + offset, y))

    def find(self, text):
        """The first place where ASCII or narrow text stands."""
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if text in line)
        return line.index(text), y

    def set_by_keys(self, name, text):
        """A slider's value has to be one that the arrow keys reach, though a far one is typed."""
        control = self.screen.lesson.control(name)
        wanted = control.parse(text)
        if control.kind == "seed":
            return self.press(f"r*{wanted - self.state[name]}")
        rows = [row.setting for row in self.screen.focus_chain]
        assert control in rows, f"{name} is hidden"
        tabs = ["tab"] * ((rows.index(control) - rows.index(self.screen.focused.setting)) % len(rows))
        keys = ["=", *text, "enter"]
        if isinstance(control, Number | Choice):
            key = "left" if isinstance(control, Number) and wanted < self.state[name] else "right"
            value, presses = self.state[name], 0
            while value != wanted and presses < 400:
                value, presses = control.stepped(value, 1 if key == "right" else -1), presses + 1
            assert value == wanted, f"the arrow keys do not reach {name}={text}"
            keys = [key] * presses if isinstance(control, Choice) or presses <= MOST_PRESSES else keys
        self.send(*map(key_event, tabs + keys))
        assert self.state[name] == wanted, f"the keys do not reach {name}={text}"
        return self

    @property
    def screen(self):
        return self.app.screen

    @property
    def state(self):
        return next(screen for screen in reversed(self.app.screen_stack) if hasattr(screen, "demo")).demo.state

    @property
    def has_quit(self):
        return self.app.return_code is not None

    @property
    def strips(self):
        def composed():
            update = self.screen._compositor.render_update(full=True, screen_stack=self.app._background_screens)
            return [[segment for strip in line for segment in strip] for line in update.strips]

        return self.do(composed)

    @property
    def text(self):
        return "\n".join("".join(segment.text for segment in line).rstrip() for line in self.strips)

    @property
    def prose(self):
        """The screen's text with line breaks undone."""
        return " ".join(self.text.translate(dict.fromkeys(map(ord, "▁▂▃▄▅▆▇"), " ")).split())
