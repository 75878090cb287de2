"""States at the extremes of a lesson's controls, and what must hold on the screen in each."""

import json
import os
import re
from contextlib import suppress
from itertools import product
from random import Random
from typing import NamedTuple

from probtui.model.cell_controls import ManyNumbers, Table
from probtui.model.controls import Choice, Expression, FreeText, Number
from probtui.model.figures import figures_in
from probtui.model.phrase import InputError
from probtui.plot.canvas import Canvas
from probtui.plot.cells import width_of
from probtui.plot.look import Look
from probtui.plot.picture import paint_picture
from probtui.plot.prose import Paragraph
from probtui.plot.styles import plain_lines
from probtui.terminal.frames import IN_ASCII
from probtui.text.lessons import control_label
from probtui.text.strict_json import to_json
from probtui.text.wording import Wording
from probtui.widgets.drawn import Lines


class Room(NamedTuple):
    """What the stylesheet gives free play's figure and the panel under it. Each lesson's real screen confirms it."""

    width: int
    height: int
    control_rows: int
    readout_width: int


ROOMS = {(80, 24): Room(78, 20, 6, 38), (120, 40): Room(78, 33, 9, 39)}
LABEL_WIDTH = 19
LANGUAGE_LOOKS = [Look(Wording("en")), Look(Wording("ko"))]
PLAIN_LOOK = Look(Wording(ascii=True), depth=0)
TABLES = (
    "1,0;0,0",
    "0,1,2;0,3,4",
    "1e-9,1;1,1;5,1e6",
    ";".join(",".join(str(1 + (7 * row + column**2) % 9) for column in range(8)) for row in range(8)),
    r"species\island,Biscoe,Dream,Torgersen;Adelie,44,56,52;Chinstrap,0,68,0;젠투 펭귄,124,0,0",
)


def extremes(control, typed):
    """The ends of a control; with `typed`, also the limits that only typing reaches."""
    match control:
        case Number():
            return [control.low, control.high, *(control.allowed if typed else ())]
        case Choice():
            return list(control.choices)
        case Expression():
            return [control.parse(text) for text in (*control.examples, *(("1/x", "sqrt(x)", "0", "9^9^9") * typed))]
        case FreeText():
            longest = (("a b " * control.longest)[: control.longest], "w" * control.longest)
            odd = ("", "[bold]{x}[/] **a** <data>b</> \x1b[31m", "젠투 펭귄")
            return [control.parse(text) for text in (*control.examples, *longest, *odd * typed)]
        case Table():
            return [control.parse(text) for text in TABLES]
        case ManyNumbers():
            (fewest, most), ends = control.sizes, (control.low, control.high)
            lists = [(ends[1],) * fewest, (ends[0],) * max(fewest, 1), tuple(ends[i % 2] for i in range(most))]
            return (
                lists + [tuple(control.limits[i % 2] for i in range(max(fewest, 2))), (0.1,) * max(fewest, 3)] * typed
            )
    return [1]


def extreme_states(lesson, typed=False, mixtures=12):
    """Every combination of choices; under each, every other control's ends; then seeded mixtures of ends."""
    choices = [control for control in lesson.controls if isinstance(control, Choice) and not control.preset]
    others = [control for control in lesson.controls if control not in choices]
    bases = [
        dict(zip((c.name for c in choices), picked, strict=True)) for picked in product(*(c.choices for c in choices))
    ]
    rng = Random(0)
    changes = bases + [
        base | {control.name: value}
        for base in rng.sample(bases, min(len(bases), 6))
        for control in others
        for value in extremes(control, typed)
    ]
    changes += [{c.name: rng.choice(extremes(c, typed)) for c in lesson.controls} for _ in range(mixtures)]
    return list(dict.fromkeys(reachable(lesson, change) for change in changes))


def reachable(lesson, changes, start=None):
    """The state after as many of these changes as can be made, one after another."""
    state = start or lesson.defaults
    for name, value in changes.items():
        with suppress(InputError):
            control = lesson.control(name)
            value = control.parse(control.spell(value))
            if isinstance(control, Number):
                low, high = control.allowed_in(state)
                value = min(max(value, low), high)
            state = lesson.changed(state, {name: value})
    return state


def clipped(learner, text):
    """Whatever did not fit: in the figure, a control's label, or rows that were pushed off the screen."""
    screen, found = learner.screen, []
    if screen.text_place != "over":
        labels = (control_label(row.setting, screen.look.words) for row in screen.controls.rows[:6])
        found = [
            *screen.figure.canvas.clipped,
            *(x for x in labels if x not in text and not (screen.look.ascii or screen.controls.scroll_y)),
        ]
    for lines in screen.query(Lines):
        if lines.region.area and lines.parent is not screen.notes and lines.region.bottom >= screen.size.height:
            found.append(lines.id)
    return found


def check_screen(learner, may_clip=False):
    text, screen = learner.text, learner.screen
    where = f"{screen.lesson.settings(screen.demo.state)}\n{text}"
    assert may_clip or not clipped(learner, text), f"{clipped(learner, text)} did not fit with {where}"
    # The driver turns the ends of a scrollbar's thumb into blanks.
    _check_words(text.translate(IN_ASCII) if screen.look.ascii else text, screen.demo.scene, screen.look, where)


def _check_words(shown, scene, look, where):
    said = "\n".join([shown, *(look.words(figure.about) for figure in figures_in(scene.picture))])
    assert not re.search(r"\bnan\b|np\.float|(?<![^ (])[−-]0(\.0+)?(?![.\d])", said), where
    if look.ascii and look.words.language == "en" and "젠" not in where:
        assert said.isascii(), f"{set(re.findall('[^ -~]', said))} has no ASCII spelling"
    json.loads(to_json(scene.values))


def readout_rows(scene, look, size=(80, 24)):
    paragraphs = (Paragraph(look.words(line), hang=2) for line in scene.readouts)
    return [row for paragraph in paragraphs for row in plain_lines(paragraph, ROOMS[size].readout_width)]


def figure_size(lesson, state, scene, look, size):
    room = ROOMS[size]
    panel = max(min(len(lesson.visible(state)), room.control_rows), len(readout_rows(scene, look, size)))
    return room.width, room.height - panel


def check_scene(lesson, state, looks, size=(80, 24), may_clip=False):
    """As `check_screen`, but on a canvas of the figure's size, which takes a third of the time."""
    scene = lesson.scene(state)
    for look in (one.of_lesson(lesson.id) for one in looks):
        canvas, readouts = Canvas(*figure_size(lesson, state, scene, look, size)), readout_rows(scene, look, size)
        paint_picture(canvas, scene.picture, look)
        text = "\n".join([*canvas.lines(), *readouts])
        where = f"{lesson.settings(state)}\n{text}"
        assert may_clip or not canvas.clipped, f"{canvas.clipped} did not fit with {where}"
        assert may_clip or len(readouts) <= 7, f"the readouts crowd out the figure: {where}"
        for control in lesson.visible(state):
            label = control_label(control, look.words)
            assert look.ascii or width_of(label) <= LABEL_WIDTH, f"{label} is too long"
        _check_words(text, scene, look, where)


def in_turn(looks, index):
    """One of them for each case; with PROBTUI_FUZZ, all."""
    return looks if "PROBTUI_FUZZ" in os.environ else [looks[index % len(looks)]]
