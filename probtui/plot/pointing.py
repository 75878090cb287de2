"""How a figure takes part in editing: the cursor it shows, and what a click on it means."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Cursor:
    control: str
    place: Any  # A table's (row, column), a list's index, or an x among points


@dataclass(frozen=True)
class Pointed:
    """The places, one for each control, that the mouse is at."""

    controls: tuple[str, ...]
    places: tuple[Any, ...]
