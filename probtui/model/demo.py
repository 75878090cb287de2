"""A lesson's demo while it is being used: its state, its scene and its playback."""

from collections.abc import Callable
from typing import Any

from probtui.model.controls import Seed
from probtui.model.lesson import AnyLesson, Scene
from probtui.model.state import State


class Demo:
    def __init__(self, lesson: AnyLesson, state: State, on_change: Callable[[], object] = lambda: None) -> None:
        self.lesson = lesson
        self.state = state
        self.playing = False
        self._on_change = on_change  # Called after every change, however fast they come
        self._scene: tuple[State, Scene] | None = None

    @property
    def scene(self) -> Scene:
        """Computed when it is first needed."""
        if self._scene is None or self._scene[0] != self.state:
            self._scene = (self.state, self.lesson.scene(self.state))
        return self._scene[1]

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
        self.state = state
        self._on_change()
