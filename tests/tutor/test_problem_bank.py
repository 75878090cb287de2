"""What holds for the course's problems as a whole."""

import json
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from probtui.lessons import ORDER, load_problems
from probtui.text.catalogue import LANGUAGES
from probtui.tutor.questions import make_question
from probtui.tutor.sheets import EDITION
from tests.support.commands import as_json
from tests.support.problems import gains_of_tricks

TYPES = [(lesson, type_id) for lesson in ORDER for type_id in load_problems(lesson)]
FINGERPRINTS = {2: 468628898}  # A new edition gets a new entry; an old entry never changes


def kind_of(lesson, type_id):
    return make_question(lesson, type_id, 0).problem.kind


def test_there_are_enough_of_each_kind_and_few_choices():
    kinds = Counter(kind_of(*key) for key in TYPES)
    assert kinds >= Counter(formula=15, list=8, estimate=8)
    assert kinds["choice"] <= 0.3 * len(TYPES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_trick_beats_chance_by_five_points(language):
    gains = [gains_of_tricks(*key, language) for key in TYPES if kind_of(*key) == "choice"]
    for trick in gains[0]:
        assert abs(np.mean([one[trick] for one in gains])) < 0.05, trick


def test_every_type_that_has_been_released_keeps_its_id():
    released = json.loads(Path(__file__).with_name("released-types.json").read_text(encoding="utf-8"))
    assert {(lesson, type_id) for lesson, types in released.items() for type_id in types.split()} <= set(TYPES)


def test_a_seed_gives_what_this_edition_has_always_given():
    sheet = as_json("worksheet", "--seed", 1, "--count", 3 * len(TYPES))
    keys = [
        (one["type"], f"{one['answer']:.6g}" if isinstance(one["answer"], float) else one["answer"]) for one in sheet
    ]
    assert zlib.crc32(repr(keys).encode()) == FINGERPRINTS[EDITION]
