"""A command is declared once, with its keys and its name; the footer and the help are made from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from probtui.render.canvas import BOLD, Canvas
from probtui.render.cells import width_of
from probtui.render.look import Look
from probtui.render.palette import Ink

# With Korean input on, each letter's key sends the jamo that it has in the two-set layout.
JAMO = dict(zip("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㄲ", "qwertyuiopasdfghjklzxcvbnmR", strict=True))
ARROWS = dict(zip("hjkl", ("left", "down", "up", "right"), strict=True))
ARROWS |= {letter.upper(): f"shift+{arrow}" for letter, arrow in ARROWS.items()}
ASCII_CAPS = {"←→": "h/l", "↑↓": "j/k", "←↑↓→": "arrows"}
BIG_STEP = 10


@dataclass(frozen=True)
class Command:
    name: str  # Its key in content/interface/keys.toml
    cap: str  # How its keys are shown
    actions: Mapping[str, Callable[[], object]]


def command(name: str, cap: str, action: Callable[[], object], *keys: str) -> Command:
    return Command(name, cap, dict.fromkeys(keys or (cap,), action))


def stepping(name: str, cap: str, move: Callable[[int], object], less: str, more: str) -> Command:
    """Two opposite keys; with Shift they take ten steps."""
    steps = {less: -1, more: 1, f"shift+{less}": -BIG_STEP, f"shift+{more}": BIG_STEP}
    return Command(name, cap, {key: partial(move, count) for key, count in steps.items()})


def as_command_key(key: str) -> str:
    key = JAMO.get(key, key)
    return ARROWS.get(key, key)


def shown_cap(cap: str, look: Look) -> str:
    return look.words.spelt(ASCII_CAPS.get(cap, cap) if look.ascii else cap)


def paint_footer(canvas: Canvas, look: Look, commands: Sequence[Command], always: Sequence[Command]) -> None:
    """Each command that still fits, in their order, and then those that are always shown."""
    canvas.fill(paper=Ink.PANEL)

    def entry(item: Command) -> tuple[Command, str, str, int]:
        cap, name = shown_cap(item.cap, look), look.words.text(f"keys:{item.name}")
        return item, cap, name, width_of(cap) + width_of(name) + 3

    last = [entry(item) for item in always]
    room, shown = canvas.width - sum(width for *_, width in last), []
    for candidate in (entry(item) for item in commands if item.cap):
        if candidate[-1] <= room:
            room -= candidate[-1]
            shown.append(candidate)
    x = 1
    for item, cap, name, width in shown + last:
        canvas.write(canvas.write(x, 0, cap, Ink.ACCENT | BOLD) + 1, 0, name, Ink.DIM)
        canvas.region(x, 0, width - 2).button(list(item.actions.values())[min(1, len(item.actions) - 1)])
        x += width
