"""`test`: the placement test, or a part's."""

from argparse import Namespace

from probtui.commands.context import Context
from probtui.commands.problem_options import chosen_seed
from probtui.commands.quizzing import run_quiz
from probtui.lessons import PART_OF, PARTS
from probtui.model.phrase import InputError, unknown_name
from probtui.tutor.placement import Placement
from probtui.tutor.plans import PartTest


def run(options: Namespace, context: Context) -> int:
    part, seed = options.part, chosen_seed(options)
    if part in PART_OF:
        raise InputError("practice:not_a_part", lesson=part, part=PART_OF[part])
    if part is not None and part not in PARTS:
        raise unknown_name("part", part, PARTS)
    return run_quiz(PartTest(part, seed) if part else Placement(seed), options, context)
