"""States at the extremes of a lesson's controls, and what must hold on the screen in each."""

import json
import re
from contextlib import suppress
from itertools import product
from random import Random

from probtui.model.cell_controls import ManyNumbers, Table
from probtui.model.controls import Choice, Expression, Number
from probtui.model.figures import figures_in
from probtui.model.phrase import InputError
from probtui.terminal.frames import IN_ASCII
from probtui.text.lessons import control_label
from probtui.text.strict_json import to_json
from probtui.widgets.drawn import Lines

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
        case Table():
            return [control.parse(text) for text in TABLES]
        case ManyNumbers():
            (fewest, most), ends = control.sizes, (control.low, control.high)
            lists = [(ends[1],) * fewest, (ends[0],) * max(fewest, 1), tuple(ends[i % 2] for i in range(most))]
            return (
                lists + [tuple(control.limits[i % 2] for i in range(max(fewest, 2))), (0.1,) * max(fewest, 3)] * typed
            )
    return [1]


def extreme_states(lesson, typed=False, mixtures=25):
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
    scene = screen.demo.scene
    where = f"{screen.lesson.settings(screen.demo.state)}\n{text}"
    # The driver turns the ends of a scrollbar's thumb into blanks.
    shown = text.translate(IN_ASCII) if screen.look.ascii else text
    said = "\n".join([shown, *(screen.look.words(figure.about) for figure in figures_in(scene.picture))])
    assert may_clip or not clipped(learner, text), f"{clipped(learner, text)} did not fit with {where}"
    assert not re.search(r"\bnan\b|np\.float|(?<![^ (])[−-]0(\.0+)?(?![.\d])", said), where
    if screen.look.ascii and screen.look.words.language == "en" and "젠" not in where:
        assert said.isascii(), f"{set(re.findall('[^ -~]', said))} has no ASCII spelling"
    json.loads(to_json(scene.values))
