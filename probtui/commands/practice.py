"""`practice`: on a screen, or one answer a line."""

import sys
from argparse import Namespace
from collections.abc import Sequence

from probtui.commands.arguments import read_line
from probtui.commands.context import Context
from probtui.commands.worksheet import chosen_questions, chosen_seed, in_full
from probtui.model.expression import MAX_LENGTH
from probtui.model.phrase import InputError, Phrase, say
from probtui.text.wording import Wording
from probtui.tutor.questions import Question
from probtui.tutor.quiz import Quiz


def run(options: Namespace, context: Context) -> int:
    return ask(chosen_questions(options, chosen_seed(options)), say("practice:title"), options.plain, context)


def ask(asked: Sequence[Question], title: Phrase, plain: bool, context: Context) -> int:
    if not plain:
        from probtui.commands.screens import run_screens

        return run_screens(context, lambda go: go.Pose(asked, title))
    quiz, words = Quiz(asked, context.progress), context.words()
    context.report_store()
    print(words.text("practice:plain_help"))
    while not quiz.finished and _ask_one(quiz, words.of_lesson(quiz.question.lesson)):
        context.report_store()
        quiz.move_on()
    if weak := quiz.weak_lessons():
        print(f"\n{words.text('practice:weak')}", *(f"  {words(line)}" for line in weak.values()), sep="\n")
    print(f"\n{words.text('practice:plain_score', correct=quiz.correct, count=len(asked))}")
    return 0


def _ask_one(quiz: Quiz, words: Wording) -> bool:
    """Returns False at the end of the input."""
    question = quiz.question
    title = say(f"{question.lesson}:title")
    print(f"\n{words.text('practice:numbered', number=quiz.index + 1, count=len(quiz.questions), lesson=title)}")
    print(in_full(question, words))
    while True:
        print(words.text("practice:prompt"), end=" " if sys.stdin.isatty() else "\n", flush=True)
        line = read_line(MAX_LENGTH)
        if not line:
            return False
        try:
            if line.strip() == "?":
                quiz.helped = True
                print(words.text("practice:hint", hint=question.hint))
                continue
            print(words(quiz.answer(line.strip()).feedback if line.strip() else say("practice:skipped")))
        except InputError as error:
            print(words.text("practice:unreadable", cause=error.phrase))
        else:
            print(words.text("practice:solution", answer=question.answer, solution=question.solution), flush=True)
            return True
