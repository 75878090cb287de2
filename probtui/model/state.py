"""The frozen value that holds all of a lesson's settings."""

from collections.abc import Mapping
from typing import Any


class State:
    """Control values by name: `state.mu`, or `state["mu"]`."""

    __slots__ = ("_settings",)

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = dict(settings)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._settings:
            raise AttributeError(name)
        return self._settings[name]

    def __getitem__(self, name: str) -> Any:
        return self._settings[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._settings == other._settings

    def __hash__(self) -> int:
        return hash(tuple(self._settings.values()))

    def __repr__(self) -> str:
        return f"State({self._settings})"

    def replace(self, **changes: Any) -> "State":
        return State(self._settings | changes)
