import math
import re
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from probtui.content.catalogue import FOLDER, LANGUAGES, find, load
from probtui.content.glossary import glossary
from probtui.content.numbers import write_number
from probtui.content.plain import as_ascii
from probtui.content.wording import Wording
from probtui.lessons import ORDER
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
FILES = [f"interface/{path.stem}" for path in (FOLDER / "interface").iterdir() if path.stem != "help"]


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


@pytest.mark.parametrize("name", [*FILES, "lessons/explorer", "lessons/data"])
def test_both_languages_have_the_same_placeholders_and_english_has_an_ascii_form(name):
    for path, entry in entries(load(name)):
        texts = [entry] * 2 if isinstance(entry, str) else [entry[language] for language in LANGUAGES]
        english, korean = ({field[1:3] for field in Formatter().parse(text) if field[1]} for text in texts)
        assert english == korean, path
        assert as_ascii(texts[0]).isascii(), path


def test_every_interface_key_in_the_source_exists():
    source = "".join(
        path.read_text(encoding="utf-8") for path in Path(FOLDER.parent).rglob("*.py") if path.name != "cli.py"
    )
    names = "|".join(name.partition("/")[2] for name in FILES)
    keys = set(re.findall(rf'"({names}):([\w.]+)"', source))
    assert len(keys) > 100
    assert [key for key in keys if find(f"interface/{key[0]}", key[1]) is None] == []


def test_the_glossary_has_each_term_once_and_leads_to_lessons():
    terms = glossary()
    assert all(term.lesson in ORDER for term in terms)
    for language in LANGUAGES:
        names = [term.name[language].lower() for term in terms]
        assert sorted(names) == sorted(set(names))
    assert all(as_ascii(term.name["en"] + term.meaning["en"] + term.symbol).isascii() for term in terms)
