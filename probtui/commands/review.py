"""`review`: the problems that are due."""

from argparse import Namespace

from probtui.commands.context import Context
from probtui.commands.problem_options import chosen_count, chosen_seed
from probtui.commands.quizzing import run_quiz
from probtui.model.phrase import say
from probtui.tutor.mastery import due_questions
from probtui.tutor.plans import Fixed


def run(options: Namespace, context: Context) -> int:
    context.progress.read_whole()
    due = due_questions(context.progress, chosen_seed(options))[: chosen_count(options)]
    if not due:
        print(context.words().text("practice:nothing_due"))
        if options.plain:
            print(context.words().text("practice:plain_score", correct=0, count=0))
        return 0
    return run_quiz(Fixed(due, say("practice:review")), options, context)
