"""Reading a guided step as a newcomer would: which numbers and which terms it shows."""

import re
from functools import cache

import pytest

from probtui.lessons import OPTIONAL, ORDER, load_steps
from probtui.model.answers import Algebra, Amount
from probtui.text.glossary import terms_of
from probtui.text.wording import Wording
from probtui.tutor.course import with_needs
from probtui.tutor.guide import Guide

LEAST_FIGURE_ROWS = 10
EVERYDAY_WORDS = {"mean", "power", "평균"}  # As at school
# How people shorten a glossary's names.
SHORT_FORMS = {
    "pmf-pdf-cdf": ["density", "densities", "밀도"],
    "marginal": ["marginal"],
    "expectation": ["expected value"],
    "gaussian": ["Gaussian", "가우시안"],
    "laplace": ["Laplace", "라플라스"],
    "sampling": ["i.i.d"],
    "entropy": ["KL"],
    "mle": ["MLE", "argmax"],
}


def named_parts(figure):
    margins = (getattr(figure, side, None) for side in ("bottom", "side"))
    parts = (*getattr(figure, "layers", ()), *getattr(figure, "series", ()), *filter(None, margins))
    return {part.name for part in parts} - {""}


def numbers_in(screen, *sentences):
    """All but the counter in the title bar, the key bar, the form of the answer and the ticks of axes."""
    text = "\n".join(screen.split("\n")[1:-1])
    text = re.sub(r"\S+┤|(?<=─)[^└\n]*\n.*|(Your (guess|answer)|내 (예상|답)):.*", " ", text)
    for digits, percent in re.findall(
        r"(?<![\w.^])([−-]?(?:\d[\d,]*\.?\d*|\.\d+)(?:e−?\d+)?)(%?)", " ".join([text, *sentences])
    ):
        yield float(digits.replace("−", "-").replace(",", "")) / (100 if percent else 1)


@cache
def _spellings(lesson_id, language):
    """`Gaussian (normal) distribution` is two names, and so is `prior and posterior`."""
    found = set(SHORT_FORMS.get(lesson_id, ()))
    for term in terms_of(lesson_id):
        name = Wording(language)(term.name)
        before, inside, after = re.fullmatch(r"([^(]+?) ?(?:\((.+)\)(.*))?", name).groups("")
        found |= {*re.split(" and |와 ", before + after), inside and inside + after}
    return found - EVERYDAY_WORDS - {""}


@cache
def _terms(lesson_ids, language):
    """Longest first, so that a term which is taught shields the shorter one inside it."""
    taught = {name.lower() for lesson in with_needs([*lesson_ids, *OPTIONAL]) for name in _spellings(lesson, language)}
    names = sorted({x.lower() for lesson in ORDER for x in _spellings(lesson, language)}, key=len, reverse=True)
    return names, taught | {f"{name}s" for name in taught}


def terms_not_yet_taught(text, lesson_ids, language):
    names, taught = _terms(tuple(lesson_ids), language)
    text = " ".join(text.lower().split())
    if not set(present := [name for name in names if name in text]) - taught:
        return set()
    spelt = (rf"\b{re.escape(name)}s?(?![a-z])" if name.isascii() else re.escape(name) for name in present)
    return set(re.findall("|".join(spelt), text)) - taught


def check_steps(lesson_id, /, **expected):
    """The answer to each step that asks for a number or a formula, worked out without `probtui.math`."""
    guide = Guide(lesson_id, None)
    asks = {step.id: step for step in load_steps(lesson_id) if isinstance(getattr(step, "ask", 0), Amount | Algebra)}
    assert set(expected) == set(asks)
    for name, step in asks.items():
        if isinstance(step.ask, Algebra):
            assert step.ask.read(step.ask.answer)(0.3) == pytest.approx(float(expected[name](0.3)), rel=1e-9)
        else:
            assert guide.numbers_after(step)["answer"] == pytest.approx(float(expected[name]), rel=1e-7, abs=1e-12), (
                name
            )


def step_numbers(lesson_id, step_id):
    """What a step's words can quote once it is answered."""
    return Guide(lesson_id, None).numbers_after(next(step for step in load_steps(lesson_id) if step.id == step_id))
