"""What the tests of problems share: draws, oracles, and the tricks of someone who has not learned the subject."""

import re
from collections import Counter
from functools import cache

import numpy as np

from probtui.lessons import load_problems
from probtui.model.phrase import Phrase
from probtui.model.problem import Pick, Symbolic, trial_points
from probtui.text.wording import Wording
from probtui.tutor.questions import make_question

SEEDS = range(240)
HEDGES = {
    "en": r"\b(can|cannot|may|might|could|usually|often|some|sometimes|about|roughly|tends?|generally|depends?)\b",
    "ko": "수 있|수도|대체로|보통|흔히|대략|약 |경향|따라",
}
ABSOLUTES = {
    "en": r"\b(always|never|every|all|only|any|exactly|must)\b",
    "ko": "항상|언제나|반드시|절대|모든|정확히|뿐",
}


@cache
def drawn(lesson_id, type_id):
    return [make_question(lesson_id, type_id, seed) for seed in SEEDS]


@cache
def distinct(lesson_id, type_id):
    return list({repr(question.problem): question for question in drawn(lesson_id, type_id)}.values())


def check_answers(lesson_id, /, **oracles):
    """Each oracle works from the givens among a question's numbers, without `probtui.math`.

    It returns the answer; or with steps, a dict of each step's and the "answer". For a formula that is a function
    of its symbols; for claims, a dict of what is right in each (of a phrase, the last word of its key).
    """
    assert set(oracles) == set(load_problems(lesson_id))
    for type_id, oracle in oracles.items():
        for question in distinct(lesson_id, type_id):
            problem = question.problem
            expected, where = oracle(**problem.numbers), f"{type_id}: {problem.numbers}"
            if problem.steps:
                assert set(expected) == {*problem.steps, "answer"}, where
                for name, step in problem.steps.items():
                    _agrees(step, expected[name], f"{name} of {where}")
            _agrees(problem, expected["answer"] if problem.steps else expected, where)


def _agrees(problem, expected, where):
    if isinstance(problem, Symbolic):
        formula = problem.read(problem.typed)
        for point in list(zip(*trial_points(*problem.symbols.values()), strict=True))[:2]:
            assert _are_close(formula(*point), expected(*point)), where
    elif isinstance(problem, Pick) and problem.claims:
        assert all(_are_close(claim["right"], expected[name]) for name, claim in problem.claims.items()), where
        false = [name for name, claim in problem.claims.items() if not _are_close(claim["said"], expected[name])]
        assert false == [problem.answer], where
    else:
        assert _are_close(problem.answer, expected), f"{problem.answer} is not {expected}: {where}"


def _are_close(ours, theirs):
    if isinstance(ours, Phrase | str):
        return (ours.key.rpartition(".")[2] if isinstance(ours, Phrase) else ours) == theirs
    ours, theirs = np.asarray(ours, float), np.asarray(theirs, float)
    return ours.shape == theirs.shape and bool((np.abs(ours - theirs) <= np.maximum(1e-6 * np.abs(theirs), 1e-9)).all())


@cache
def gains_of_tricks(lesson_id, type_id, language):
    """By how much each way of choosing without the maths beats chance. Ties are shared."""
    words, gains, questions = Wording(language, lesson=lesson_id), Counter(), drawn(lesson_id, type_id)
    for question in questions:
        texts = [words(option.arguments["text"]).lower() for option in question.options]
        sets = [set(re.findall(r"\d+(?:\.\d+)?|\w+", text)) for text in texts]
        scores = {
            "longest": [len(text) for text in texts],
            "shortest": [-len(text) for text in texts],
            "no hedge": [not re.search(HEDGES[language], text) for text in texts],
            "absolute": [bool(re.search(ABSOLUTES[language], text)) for text in texts],
            "shares most words": [sum(len(one & other) for other in sets if other is not one) for one in sets],
        }
        right = question.problem.options.index(question.problem.answer)
        for trick, score in scores.items():
            won = (score[right] == max(score)) / score.count(max(score))
            gains[trick] += (won - 1 / len(texts)) / len(questions)
    return dict(gains)
