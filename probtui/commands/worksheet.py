"""`worksheet`: problems as Markdown, with an answer key."""

import re
from argparse import Namespace

from probtui.commands.arguments import whole_number
from probtui.commands.context import Context
from probtui.lessons import ORDER, load_lesson
from probtui.text.strict_json import to_json
from probtui.text.wording import Wording
from probtui.tutor.questions import Question
from probtui.tutor.quiz import fresh_seed, problem_set

MOST_PROBLEMS = 5000
# The order from which a mix of all lessons is drawn. It is not the course's, so that a printed sheet keeps its key.
MIXING_ORDER = """
    events counting random-variable distribution pmf-pdf-cdf sampling joint marginal conditional chain-rule
    independence base-rate data-distribution expectation variance moments covariance conditional-expectation
    large-numbers monte-carlo categorical entropy classifier gaussian laplace clt confidence-interval bootstrap
    hypothesis-test likelihood mle nll least-squares bayes map mcmc
"""


def chosen_seed(options: Namespace) -> int:
    return fresh_seed() if options.seed is None else whole_number("--seed", options.seed, -(2**53), 2**53)


def chosen_count(options: Namespace) -> int | None:
    return None if options.count is None else whole_number("--count", options.count, 1, MOST_PROBLEMS)


def chosen_questions(options: Namespace, seed: int) -> list[Question]:
    lessons = [load_lesson(lesson).id for lesson in dict.fromkeys(options.lessons)]
    return problem_set(lessons or list(dict.fromkeys([*MIXING_ORDER.split(), *ORDER])), seed, chosen_count(options))


def in_full(question: Question, words: Wording) -> str:
    words = words.of_lesson(question.lesson)
    return "\n".join(words(part) for part in (question.text, *question.options, question.precision))


def run(options: Namespace, context: Context) -> None:
    seed = chosen_seed(options)
    asked = chosen_questions(options, seed)
    if options.json:
        words = context.json_words
        entries = [
            {
                "lesson": question.lesson,
                "type": question.type,
                "question": in_full(question, words),
                "answer": question.answer,
                "hint": words.of_lesson(question.lesson)(question.hint),
                "solution": words.of_lesson(question.lesson)(question.solution),
            }
            for question in asked
        ]
        print(to_json(entries))
        return
    words = context.words()
    command = " ".join(
        ["probtui worksheet", *options.lessons, f"--count {len(asked)} --seed {seed} --lang {words.language}"]
    )
    print(f"# {words.text('practice:sheet')}\n\n{words.text('practice:made_by', command=f'`{command}`')}")
    for number, question in enumerate(asked, 1):
        print(f"\n## {number}. {words.text(f'{question.lesson}:title')}\n\n{markdown(in_full(question, words))}")
    if options.answers:
        print(f"\n# {words.text('practice:answer_key')}")
        for number, question in enumerate(asked, 1):
            solution = words.of_lesson(question.lesson)(question.solution)
            print(f"\n## {number}. {markdown(words(question.answer, '4'))}\n\n{markdown(solution)}")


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
