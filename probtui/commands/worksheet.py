"""`worksheet`: problems as Markdown, with an answer key."""

import re
from argparse import Namespace
from typing import Any

from probtui.commands.context import Context
from probtui.commands.problem_options import chosen_seed, chosen_sheet
from probtui.model.figures import figures_in
from probtui.model.phrase import say
from probtui.text.lessons import title_of
from probtui.text.strict_json import to_json
from probtui.text.wording import Wording
from probtui.tutor.questions import Question
from probtui.tutor.sheets import EDITION

FIGURE_SIZE = (72, 14)


def in_full(question: Question, words: Wording) -> str:
    """With a sentence for each figure."""
    figures = figures_in(question.problem.figure) if question.problem.figure else ()
    sentences = dict.fromkeys(words.text("learn:plain.figure", about=figure.about) for figure in figures)
    return "\n".join([words(question.text), *map(words, question.options), *sentences, words(question.problem.form)])


def drawing_of(question: Question, words: Wording) -> list[str]:
    if not question.problem.figure:
        return []
    from probtui.commands.printing import lines_of
    from probtui.plot.look import Look

    return lines_of(question.problem.figure, Look(words, depth=0), *FIGURE_SIZE)


def run(options: Namespace, context: Context) -> None:
    seed = chosen_seed(options)
    asked = chosen_sheet(options, seed)
    if options.json:
        print(to_json([_entry(question, context.json_words.of_lesson(question.lesson)) for question in asked]))
        return
    words = context.words()
    level = f" --level {options.level}" if options.level else ""
    fixing = f"--count {len(asked)}{level} --seed {seed} --edition {EDITION} --lang {words.language}"
    command = " ".join(["probtui worksheet", *options.lessons, fixing])
    print(f"# {words.text('practice:sheet')}\n\n{words.text('practice:made_by', command=f'`{command}`')}")
    for number, question in enumerate(asked, 1):
        _print_problem(number, question, words.of_lesson(question.lesson))
    if options.answers:
        print(f"\n# {words.text('practice:answer_key')}\n\n{words.text('practice:key_fits', edition=EDITION)}")
        for number, question in enumerate(asked, 1):
            solution = "\n".join(words.of_lesson(question.lesson)(one.solution) for one in (*question.steps, question))
            print(f"\n## {number}. {markdown(words(question.problem.shown, '4'))}\n\n{markdown(solution)}")


def _print_problem(number: int, question: Question, words: Wording) -> None:
    heading = words.text("practice:sheet_heading", lesson=title_of(question.lesson), level=question.level)
    print(f"\n## {number}. {heading}\n\n{markdown(in_full(question, words))}")
    if drawing := drawing_of(question, words):
        print("\n```", *drawing, "```", sep="\n")


def _entry(question: Question, words: Wording) -> dict[str, Any]:
    steps = [(step.text, step) for step in question.steps]
    if steps:
        steps.append((say("practice:last_step"), question))
    return {
        "lesson": question.lesson,
        "type": question.type,
        "level": question.level,
        "kind": question.problem.kind,
        "question": in_full(question, words),
        "figure": "\n".join(drawing_of(question, words)) or None,
        "answer": question.answer,
        "hint": words(question.hint),
        "steps": [
            {"question": f"{words(text)}\n{words(one.problem.form)}", "answer": one.answer} for text, one in steps
        ],
        "solution": "\n".join(words(one.solution) for one in (*question.steps, question)),
    }


def markdown(text: str) -> str:
    """Keeps `E[X](1-p)` from becoming a link and `a*b*c` from losing its stars; indented tables become code blocks."""
    blocks = re.split(r"((?:^  .*(?:\n|$))+)", text.strip("\n"), flags=re.MULTILINE)
    return "\n\n".join(
        f"```\n{block.rstrip()}\n```" if index % 2 else "  \n".join(map(_escaped, block.strip("\n").split("\n")))
        for index, block in enumerate(blocks)
        if block.strip()
    )


def _escaped(line: str) -> str:
    line = re.sub(r"([\\`*_$~]|<(?=[A-Za-z/!?])|(?<=\])\()", r"\\\1", line)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", re.sub(r"^([-+>#=])", r"\\\1", line))
