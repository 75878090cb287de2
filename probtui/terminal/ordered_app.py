"""An App that finishes with each key before it starts on the next, and sends one frame for each burst of them.

Textual forwards a key at once, to whatever has the focus. Keys typed ahead would reach the screen that is being left.
"""

import asyncio
import os
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual.app import App
from textual.message_pump import MessagePump
from textual.screen import Screen

from probtui.plot.look import Look
from probtui.terminal.driver import FrameDriver, driver_class
from probtui.terminal.keyboard import command_keys

LONGEST_WAIT = 5.0  # Seconds, for a handler that never returns
PAUSE = 0.003  # Seconds in which the thread that writes has the interpreter to itself


class OrderedScreen(Screen[None], inherit_bindings=False):
    """Composed once for each frame, however many times it is laid out on the way there."""

    BLANK = True
    is_unpainted = False

    def _compositor_refresh(self) -> None:
        self.is_unpainted = isinstance(self.app, OrderedApp) and self.app.is_gathering
        if self.is_unpainted:
            self._dirty_widgets.clear()  # The compositor has noted their regions
        else:
            super()._compositor_refresh()

    def on_unmount(self) -> None:
        """Textual keys this cache by each widget's painted lines, and would keep those of a thousand closed ones."""
        StylesCache.get_inner_outer.cache_clear()


class OrderedApp(App[None], inherit_bindings=False):
    def __init__(self, look: Look) -> None:
        os.environ.pop("NO_COLOR", None)  # Our driver sees to that; Textual's filter would turn colours to greys
        super().__init__(driver_class=driver_class())
        self._look = look
        self.is_gathering = True  # Whether what changes is being gathered into one frame
        self._after_frame: list[Callable[[], object]] = []
        self._waiting: deque[events.Event] = deque()
        self._passing: asyncio.Task[None] | None = None
        self._pause: asyncio.TimerHandle | None = None

    def get_default_screen(self) -> Screen[Any]:
        return OrderedScreen(id="_default")

    @property
    def is_typing(self) -> bool:
        return self._takes_as_text(events.Key("1", "1"))

    def _takes_as_text(self, event: events.Key) -> bool:
        return self.focused is not None and self.focused.check_consume_key(event.key, event.character)

    def before_input(self, event: events.Event) -> None:
        """Called as each key, paste or mouse event gets its turn."""

    def after_input(self) -> None:
        """Called when all that it led to has been handled."""

    def in_pause(self) -> None:
        """Called once the frame has had time to leave, if no more input has come."""

    def after_frame(self, callback: Callable[[], object]) -> None:
        """For work that must not delay what is about to be drawn."""
        self._after_frame.append(callback)

    def before_abrupt_exit(self) -> None:
        """Called, from any thread, if the process has to end without unwinding."""

    def redraw(self, look: Look) -> None:
        self._look = look
        if isinstance(self._driver, FrameDriver):
            self._driver.start_afresh(look)
        if self.screen_stack:
            self.screen.refresh()

    def action_suspend_process(self) -> None:
        if sys.platform != "win32" and isinstance(self._driver, FrameDriver):
            from probtui.terminal.posix import stop_job

            with self.suspend():
                stop_job()
            self.redraw(self._look)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppBlur | events.AppFocus):
            return  # Textual would drop the focus, and redraw, whenever another window is in front
        if isinstance(event, events.InputEvent | events.Paste | events.Resize) and not event.is_forwarded:
            self._waiting.append(event)
            self._start_passing()
            return
        if isinstance(event, events.Compose):
            self.redraw(self._look)
        await super().on_event(event)

    def _start_passing(self) -> None:
        """In a task of its own: bindings come back through the app's queue, so that must not wait."""
        if self._passing is None or self._passing.done():
            self._passing = asyncio.create_task(self._pass_on())

    async def settled(self) -> None:
        """Wait until all input has been handled and drawn."""
        await self._drained()
        for _ in range(2):  # What is done after one frame may call for another
            self._start_passing()
            while self._passing and not self._passing.done():
                await self._passing

    async def _pass_on(self) -> None:
        self.is_gathering = True
        if self._pause:
            self._pause.cancel()
        await self._up_to_date()
        while self._waiting and not self._exit:
            event = self._waiting.popleft()
            if isinstance(event, events.Key) and not self._takes_as_text(event):
                event, *more = command_keys(event) or [event]
                self._waiting.extendleft(reversed(more))
            self.call_later(self._handle, event)
            await self._drained()
            self.after_input()
            await self._up_to_date()
        self.is_gathering = False
        if not self._exit and isinstance(self.screen, OrderedScreen) and self.screen.is_unpainted:
            self.screen._compositor_refresh()
        while self._after_frame:
            self._after_frame.pop(0)()
        self._pause = asyncio.get_running_loop().call_later(PAUSE, self.call_later, self.in_pause)

    async def _handle(self, event: events.Event) -> None:
        if not isinstance(event, events.Resize):
            self.before_input(event)
        elif self._size not in (None, event.size):
            self.redraw(self._look)
        await super().on_event(event)
        if isinstance(event, events.Resize):
            self._check_resize()

    async def _up_to_date(self) -> None:
        """Lay the screen out now, and not at Textual's next tick: the next key may depend on it."""
        await self._drained()
        while not self._exit and _is_stale(self.screen):
            self.screen._on_timer_update()
            await self._drained()

    async def _drained(self) -> None:
        deadline = time.monotonic() + LONGEST_WAIT
        while True:
            await asyncio.sleep(0)
            if self._exit or time.monotonic() > deadline or all(map(_is_idle, (self, *self._registry))):
                return

    def _set_pointer_shape(self, shape: str) -> None:
        """Older terminals print this code as text."""

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Strips go to our driver as they are, which saves writing them as text and reading them back."""
        if isinstance(self._driver, FrameDriver) and isinstance(renderable, LayoutUpdate | ChopsUpdate):
            self._driver.paint(renderable, self.cursor_position if self.is_typing else None)
        else:
            super()._display(screen, renderable)


def _is_stale(screen: Screen[Any]) -> bool:
    needs = (screen._layout_required, screen._scroll_required, screen._repaint_required)
    return any(needs) or bool(screen._dirty_widgets or screen._callbacks)


def _is_idle(pump: MessagePump) -> bool:
    """Waiting for a message, with none to come."""
    ready: Any = pump._message_queue.ready_event
    is_stopped = pump._task.done() if pump._task else not isinstance(pump, App)  # An app has a task only under Pilot
    return is_stopped or (bool(ready._waiters) and not ready.is_set())
