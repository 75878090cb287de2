import math
import re
import shutil
import subprocess
import sys
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from probtui.labs import LESSON_OF
from probtui.lessons import ORDER
from probtui.text.catalogue import FALLBACK, FOLDER, LANGUAGES, find, load
from probtui.text.glossary import terms_of
from probtui.text.numbers import write_number
from probtui.text.plain import as_ascii
from probtui.text.wording import Wording
from tests.support.texts import entries

WRITTEN = [
    (0.25, "", "0.25"),
    (2 / 3, "", "0.667"),
    (0.1 + 0.2, "", "0.3"),
    (-0.0, "", "0"),
    (-1e-9, ".2f", "0.00"),
    (0.99996, "", "0.99996"),
    (0.6827, "%", "68.27%"),
    (0.68269, "%", "68.3%"),
    (-2, "p", "(−2)"),
    (12345, "", "12,345"),
    (1e9 + 10, "", "1,000,000,010"),
    (1.128588e-19, "", "1.13e−19"),
    (-math.inf, "", "−∞"),
    (0.125, ".2f", "0.13"),
    (0.65625, "4", "0.6563"),
    (10**400, "", "1.00e400"),
    (5e-324, "", "4.94066e−324"),
    (12345, "d", "12345"),
]
FILES = sorted(path.stem for path in (FOLDER / FALLBACK).glob("*.toml") if path.stem != "language")


@pytest.mark.parametrize(("value", "spec", "text"), WRITTEN)
def test_numbers(value, spec, text):
    assert write_number(value, spec) == text


@given(st.floats(-1e300, 1e300, allow_subnormal=False))
def test_a_written_number_is_right_to_three_digits(value):
    assert float(write_number(value).replace("−", "-").replace(",", "")) == pytest.approx(value, rel=0.0051, abs=0)


def test_notation_in_ascii():
    assert as_ascii("exp(−z²/2) / (σ√(2π)) ≤ μ̂") == "exp(-z^2/2) / (sigma sqrt(2pi)) <= mu_hat"
    assert as_ascii("∑ᵢ xᵢ, 평균") == "sum_i x_i, 평균"


def test_users_text_stays_text():
    said = Wording().text("errors:not_a_number", text="\x1b[2J{x}[/b]\n")
    assert said.startswith(r"'\x1b[2J{x}[/b]\n'")


def placeholders(text):
    return {field[1:3] for field in Formatter().parse(text) if field[1]}


@pytest.mark.parametrize("name", [*FILES, *ORDER, *(f"lab-{lab}" for lab in LESSON_OF)])
def test_korean_says_all_that_english_does_and_english_has_an_ascii_form(name):
    english, korean = (dict(entries(load(name, language))) for language in ("en", "ko"))
    assert all(path in english or path.startswith((".system", ".argparse")) for path in korean)
    for path, text in english.items():
        assert as_ascii(text).isascii(), path
        if path in korean:
            assert placeholders(text) == placeholders(korean[path]), path
            assert not re.search(r"\}(은|는|을|를|과|와|로|으로|이|가|이면|면)[ ,.]", korean[path]), f"{path}: particle"
        elif path != ".plain_score":  # Only a formula may stand for both
            assert not re.search(r"\b(the|is|of|and|to)\b", re.sub(r"\{.*?\}", "", text)), path


def test_every_interface_key_in_the_source_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in FOLDER.parent.rglob("*.py"))
    keys = set(re.findall(rf'"({"|".join(FILES)}):([\w.]+)"', source))
    assert len(keys) > 100
    assert [key for key in keys if find(*key, FALLBACK) is None] == []
    assert not set(FILES) & set(ORDER)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_glossary_has_each_term_once(language):
    names = [Wording(language)(term.name).lower() for lesson in ORDER for term in terms_of(lesson)]
    assert sorted(names) == sorted(set(names))


def test_a_language_takes_new_files_only(tmp_path):
    shutil.copytree(FOLDER.parent, tmp_path / "probtui")
    (folder := tmp_path / "probtui/text/eo").mkdir()
    (folder / "language.toml").write_text(
        'name = "Esperanto"\nenglish_name = "Esperanto"\nlocales = ["eo"]\nyes = ["jes"]'
    )
    (tmp_path / "probtui/lessons/events/eo.toml").write_text('title = "Eventoj"')
    listed = subprocess.check_output([sys.executable, "-m", "probtui", "list", "--lang", "eo"], cwd=tmp_path, text=True)
    assert "Eventoj" in listed
    assert "Counting" in listed
