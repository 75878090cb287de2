"""Bindings are declared once. The key bar, the help and the palette are all made from them.

A binding's description is its name in `text/LANGUAGE/keys.toml`, which has its label and its line of help.
"""

from collections.abc import Iterable
from typing import Any

from textual.binding import ActiveBinding, Binding
from textual.screen import Screen

from probtui.plot.look import Look

BIG_STEP = 10
ASCII_CAPS = {"←→": "h/l", "↑↓": "j/k", "←↑↓→": "arrows"}


def key(keys: str, action: str, name: str = "", cap: str = "", show: bool = True, priority: bool = False) -> Binding:
    return Binding(keys, action, name, show=show and bool(name), key_display=cap or keys, priority=priority)


def stepping(less: str, more: str, action: str, name: str = "", cap: str = "") -> list[Binding]:
    """Two opposite keys, whose action takes a number of steps; with Shift they take ten."""
    return [
        key(more, f"{action}(1)", name, cap),
        key(less, f"{action}(-1)"),
        key(f"shift+{more}", f"{action}({BIG_STEP})"),
        key(f"shift+{less}", f"{action}(-{BIG_STEP})"),
    ]


def working_keys(screen: Screen[Any]) -> list[ActiveBinding]:
    """Textual also lists keys such as / that a text field would take first."""
    field = screen.focused if screen.focused and screen.focused.check_consume_key("q", "q") else None
    return [one for one in screen.active_bindings.values() if not (field and one.binding.key_display in ("/", "?"))]


def named(active: Iterable[ActiveBinding]) -> dict[str, ActiveBinding]:
    """Ours, once each. Textual's own have capitals, and one with no name only goes with another."""
    found: dict[str, ActiveBinding] = {}
    for one in active:
        if one.binding.description.islower() and one.binding.key_display:
            found.setdefault(one.binding.description, one)
    return found


def cap_of(binding: Binding, look: Look) -> str:
    caps = (binding.key_display or binding.key).split()
    return look.words.spelt(" ".join(ASCII_CAPS.get(cap, cap) if look.ascii else cap for cap in caps))
