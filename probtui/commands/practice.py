"""`practice`: problems that climb with the learner, or those of a sheet."""

from argparse import Namespace

from probtui.commands.context import Context
from probtui.commands.problem_options import chosen_count, chosen_lessons, chosen_seed, chosen_sheet
from probtui.commands.quizzing import run_quiz
from probtui.tutor.plans import Climb, Fixed


def run(options: Namespace, context: Context) -> int:
    seed = chosen_seed(options)
    if options.seed is None and options.level is None and options.edition is None:
        return run_quiz(Climb(chosen_lessons(options), context.progress, seed, chosen_count(options)), options, context)
    return run_quiz(Fixed(chosen_sheet(options, seed)), options, context)
