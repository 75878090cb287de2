"""Seeded random keys, pastes, clicks and resizes. Set PROBTUI_FUZZ to a number of rounds for a longer run."""

import os
from random import Random

import pytest
from textual import events

from probtui.explore.families import FAMILIES
from probtui.lessons import ORDER
from probtui.screens import messages as go
from tests.support.learner import Learner, key_event

ROUNDS = int(os.environ.get("PROBTUI_FUZZ", "1"))
EDITING = ["left", "right", "up", "down", "tab", "shift+right", "shift+left", "+", "-", "home", "end", "backspace"]
OTHERS = [
    *"=0123456789.,;ABrtixsy/w?gdcnpmveofR한\u0302",
    "enter",
    "space",
    "escape",
    "pagedown",
    "pageup",
    "ctrl+d",
    "ctrl+t",
    "ctrl+o",
    "ctrl+p",
]
PASTES = [
    "0", "1", "-1", "1e9", "1e-9", "-1e12", "1e-300", "1/3", "4000", "1000,0", "1,2;3,4", "0,0,1", "1e9,1e9,1e9", "1/x",
    "x^x", "[/b]\x1b[2J\n", "가" * 300, "9" * 9000, "", "\ud800", "👨‍🔧",
]  # fmt: skip
SIZES = [(80, 24), (120, 40), (20, 5), (60, 20), (300, 90), (61, 90), (300, 20), (110, 21), (1, 1)]
STARTS = {
    **{f"lessons {n}": [go.OpenLesson, ORDER[n :: 18 if ROUNDS == 1 else 3]] for n in range(3)},
    **{f"steps {n}": [go.Learn, ORDER[n::20]] for n in range(3)},
    "explorer": [go.Explore, list(FAMILIES)[::6]],
    "data": [go.Examine, [None] * 2],
    "practice": [go.Practise, [ORDER] * 2],
    "tests": [go.TakeTest, [None, "chance"]],
    "workbench": [lambda _: go.Calculate(), [None] * 2],
    "labs": [go.OpenLab, ["softmax", "inverse-transform"]],
}


def act(learner, rng):
    roll, (width, height) = rng.random(), learner.app.size
    if roll < 0.5:
        learner.press(rng.choice(EDITING))
    elif roll < 0.7:
        learner.press(rng.choice(OTHERS))
    elif roll < 0.85:
        learner.press(rng.choice(["enter", "="])).send(events.Paste(rng.choice(PASTES))).press("enter")
        if learner.screen.is_modal:
            learner.press("escape")
    elif roll < 0.94:  # Not on the key bar, which has a button to quit
        learner.drag(*((rng.randrange(width), rng.randrange(height - 1)) for _ in range(2))) if height > 1 else None
    elif roll < 0.97:
        learner.mouse(rng.choice([events.MouseScrollDown, events.MouseScrollUp]), rng.randrange(width), height // 2)
    else:
        learner.resize(*rng.choice(SIZES + SIZES[:2] * 5))


@pytest.fixture(autouse=True)
def same_problems(monkeypatch):
    monkeypatch.setattr("probtui.tutor.sheets.fresh_seed", lambda: 1)


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("seed", range(ROUNDS))
def test_nothing_crashes(start, seed):
    rng, (opening, subjects) = Random(f"{start}/{seed}"), STARTS[start]
    learner = Learner(rng.choice(["en", "ko"]), ascii=rng.random() < 0.3, depth=rng.choice([24, 8, 4, 0]))
    for subject in subjects:
        learner.go(opening(subject))
        for _ in range(18):
            act(learner, rng)
            assert "\x1b" not in learner.text
        if learner.screen.is_modal:
            learner.press("escape")


# Each leaves one screen or widget for another, and goes on typing.
PHRASES = [
    "down left*7 right*7", "enter 0 . 3 enter", "= 2 escape", "n", "p", "tab end", "x 1 enter tab enter", "escape",
    "/ b a y e s enter", "ctrl+p t h e m e enter", "w z enter", "? pagedown ?", "t pagedown t", "g", "i c", "enter",
    "x tab tab enter enter 5 enter ctrl+d right escape", "R n o enter", "right down enter",
    "f enter 5 enter enter n n backspace", "/ b a s e enter enter 9 enter n enter 9 8 enter i escape",
]  # fmt: skip


def outcome(keys, sizes, home, monkeypatch):
    monkeypatch.setenv("PROBTUI_HOME", str(home))
    learner, keys = Learner().open("gaussian"), list(keys)
    while keys:
        size = next(sizes)
        learner.send(*map(key_event, keys[:size]))
        del keys[:size]
    text, progress = learner.press("f12").text, learner.session.progress
    learner.close()
    progress.reload()
    cards = {key: card[:3] for key, card in progress.cards.items()}
    return text, progress.settings, progress.solved, progress.steps, cards


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
def test_the_same_keys_do_the_same_however_they_are_split_into_packets(seed, tmp_path, monkeypatch):
    rng = Random(seed)
    words = (word.partition("*") for phrase in rng.choices(PHRASES, k=8) for word in phrase.split())
    keys = [key for key, _, count in words for _ in range(int(count or 1))]
    singly = outcome(keys, iter(lambda: 1, 0), tmp_path / "singly", monkeypatch)
    assert outcome(keys, iter(lambda: rng.choice([2, 5, 99]), 0), tmp_path / "together", monkeypatch) == singly
