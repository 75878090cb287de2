import pytest

from probtui.data.files import Source
from probtui.data.opening import open_table
from probtui.data.study import study_of
from probtui.screens.messages import Examine
from tests.support.commands import probtui
from tests.support.learner import Learner
from tests.support.sweep import check_screen


def on_screen(source, *columns, **options):
    opened = open_table(source)
    return Learner(**options).go(Examine(study_of(opened, [opened.find(name) for name in columns])))


def test_names_are_only_text(saved):
    path = saved("[/b]**x**{0}\x1b[2J,`y`\n" + "[red]a,\x1b]0;t\x07\nb,$(c)\n" * 3)
    printed = probtui("data", path, "--column", 1, "--column", 2).out
    assert "[/b]**x**{0}\\x1b[2J" in printed
    assert not set(printed) & {"\x1b", "\x07"}
    assert "[/b]**x**{0}\\x1b[2J" in on_screen(Source(str(path)), "1", "2", size=(120, 40)).text


def test_from_the_penguins_to_the_lessons_by_keys():
    learner = on_screen(Source(), "body_mass_g").press("c").type("species").press("enter").type("island").press("enter")
    learner.press("o").type("Conditioning").press("enter")
    assert learner.screen.demo.scene.values["evidence"] == pytest.approx(68 / 344)
    assert "Biscoe" in learner.text
    assert "penguins.csv" in learner.press("escape").text


@pytest.mark.parametrize(
    "columns", ["body_mass_g", "year", "bill_length_mm bill_depth_mm", "sex year", "species body_mass_g"]
)
@pytest.mark.parametrize(("language", "size"), [("ko", (80, 24)), ("en", (120, 40))])
def test_screens_fit(columns, language, size):
    learner = on_screen(Source(), *columns.split(), language=language, size=size)
    for key in ["0", *["right"] * 9, "down", "end", "home", "down", "end", "home", "t"]:
        check_screen(learner.press(key))
