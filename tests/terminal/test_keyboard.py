from random import Random

import pytest
from textual import events

from probtui.terminal.keyboard import Keyboard, command_keys

SENT = {
    "\x1b[A": "up",
    "\x1bOP": "f1",
    "\x1b": "escape",
    "q": "q",
    "n": "n",
    "\r": "enter",
    "한": "한",
    "\x1b[1;2C": "shift+right",
}


def test_any_split_of_the_bytes_gives_the_same_keys():
    for seed in range(300):
        rng, keyboard, found = Random(seed), Keyboard(), []
        codes = [*rng.choices(list(SENT), k=6), "q"]
        data = "".join(codes).encode()
        while data:
            size = rng.choice([1, 2, 3, 50])
            found += keyboard.feed(data[:size])
            data = data[size:]
        assert [event.key for event in found] == [SENT[code] for code in codes]


def test_an_escape_inside_a_paste_is_not_a_key():
    (paste,) = Keyboard().feed(b"\x1b[200~a\x1b[201~")
    assert paste.text == "a"
    assert not any(isinstance(event, events.Key) for event in Keyboard().feed(b"\x1b[200~a\x1bq"))


def test_alt_edits_by_words():
    assert [event.key for event in Keyboard().feed(b"\x1bb\x1bf")] == ["ctrl+left", "ctrl+right"]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [("ㅂ", "q"), ("서", "t down"), ("ㄲ", "R"), ("뫄", "a left up"), ("닭", "e up f r"), ("L", "shift+right")],
)
def test_hangul_stands_for_the_keys_that_typed_it(typed, keys):
    assert [event.key for event in command_keys(events.Key(typed, typed))] == keys.split()
