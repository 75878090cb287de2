"""Takes a guided lesson by keys, as a learner who gets everything right but the predictions."""

from probtui.model.answers import Amount, Options
from probtui.model.controls import Choice, Number
from probtui.model.step import Check, Do, Predict
from probtui.tutor.guide import Guide
from probtui.tutor.script import answer_line
from tests.support.learner import key_event
from tests.support.sweep import reachable

STILL = "f12"  # It ends a movement, and does nothing else


def wrong_guess(guide):
    ask = guide.step.ask
    if isinstance(ask, Options):
        return "b" if ask.line({}) == "A" else "a"
    answer = guide.numbers_after(guide.step)["answer"]
    if ask.form in ("chance", "percent"):
        return "0.9" if answer < 0.6 else "0.3"
    return str(round(2 * abs(answer)) + 1)


def at_rest(learner):
    """With any movement over."""
    if learner.screen.guide.frames:
        learner.press(STILL)
    return learner


def presses_needed(guide, control, wanted, key):
    """Found on a spare guide, so that the keys can go in one packet and cost one frame."""
    spare, presses = Guide(guide.lesson.id, None), 0
    spare.go(guide.index)
    spare.demo.state = guide.demo.state
    while guide.is_asking and spare.is_asking and (value := spare.demo.state[control.name]) != wanted and presses < 120:
        moved = {control.name: control.stepped(value, 1 if key == "right" else -1)}
        spare.demo.state, presses = reachable(guide.lesson, moved, spare.demo.state), presses + 1
        spare.judge()
    return presses


def reach_goal(learner):
    """Sliders and choices by the arrow keys, stopping as soon as the goal is met; other controls by typing."""
    guide = learner.screen.guide
    for name, text in guide.step.solution.items():
        control = guide.lesson.control(name)
        wanted = control.parse(text)
        for _ in range(2):
            if guide.is_asking and learner.screen.focused.setting.name != name:
                learner.press("tab")
        if isinstance(control, Number | Choice):
            key = "left" if isinstance(control, Number) and wanted < learner.state[name] else "right"
            learner.send(*(key_event(key) for _ in range(presses_needed(guide, control, wanted, key))))
        elif guide.is_asking:
            learner.press("=").type(text).press("enter")


def walk(learner):
    """Stops at each step as it is posed, with its hint, and with its result. Gives the name of that moment."""
    guide = learner.screen.guide
    while True:
        step = at_rest(learner).screen.guide.step
        yield "posed"
        if isinstance(step, Check | Do):
            learner.press("i")
            yield "hinted"
        if isinstance(step, Do):
            reach_goal(learner)
        elif isinstance(step, Predict | Check):
            line = wrong_guess(guide) if isinstance(step, Predict) else answer_line(guide, step)
            typed = line if isinstance(step.ask, Amount) else line.lower()
            learner.send(*map(key_event, [*typed, "enter", STILL]))
        if isinstance(step, Predict | Check | Do):
            assert not guide.is_asking, f"{step.id} was not settled:\n{learner.text}"
            at_rest(learner)
            yield "settled"
        if guide.is_last:
            return
        learner.send(key_event("enter"), key_event(STILL))
