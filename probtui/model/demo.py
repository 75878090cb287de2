"""A lesson's demo while it is being used: its state, its scene and its playback."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from probtui.model.controls import Seed
from probtui.model.lesson import AnyLesson, Scene
from probtui.model.phrase import InputError
from probtui.model.state import State

LONGEST_LOOK_AHEAD = 0.03  # Seconds


class Demo:
    def __init__(self, lesson: AnyLesson, state: State, on_change: Callable[[], object] = lambda: None) -> None:
        self.lesson = lesson
        self.state = state
        self.playing = False
        self._on_change = on_change  # Called after every change, however fast they come
        self._scenes: dict[State, Scene] = {}
        self._seconds = 0.0  # That the latest of them took
        self.repeat: dict[str, Any] = {}  # The change that pressing the last key again would make

    @property
    def scene(self) -> Scene:
        """Computed when it is first needed."""
        return self._scene_of(self.state)

    def _scene_of(self, state: State) -> Scene:
        if state not in self._scenes:
            start, kept = time.perf_counter(), {x: scene for x, scene in self._scenes.items() if x == self.state}
            self._scenes = kept | {state: self.lesson.scene(state)}
            self._seconds = time.perf_counter() - start
        return self._scenes[state]

    def look_ahead(self) -> Scene | None:
        """The scene of that repeat, unless working it out would hold up some other key."""
        if self.repeat and not self.playing and self._seconds < LONGEST_LOOK_AHEAD:
            with suppress(InputError):
                return self._scene_of(self.lesson.changed(self.state, self.repeat))
        return None

    def set(self, name: str, value: Any) -> None:
        """Raises InputError, and keeps the present state, if the value cannot be used."""
        self._become(self.lesson.changed(self.state, {name: value}))

    def reset(self) -> None:
        self.playing = False
        self._become(self.lesson.defaults)

    def resample(self) -> None:
        for seed in self.lesson.controls:
            if isinstance(seed, Seed):
                self.set(seed.name, seed.next(self.state[seed.name]))
                self.repeat = {seed.name: seed.next(self.state[seed.name])}

    def play_or_pause(self) -> None:
        if playback := self.lesson.playback:
            self.playing = not self.playing
            if self.playing and playback.advance(self.state) is None:
                self._become(self.lesson.changed(playback.rewind(self.state), {}))

    def advance(self) -> None:
        following = self.lesson.playback.advance(self.state) if self.lesson.playback and self.playing else None
        self.playing = False  # It stays so if the next state is refused
        if following is not None:
            state, self.playing = self.lesson.changed(following, {}), True
            self._become(state)

    def _become(self, state: State) -> None:
        self.state, self.repeat = state, {}
        self._on_change()
