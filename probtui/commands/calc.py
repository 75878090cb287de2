"""`calc`: one answer about one distribution."""

import math
import sys
from argparse import Namespace

from probtui.calc.queries import Answer, answer
from probtui.commands.arguments import output_width
from probtui.commands.context import Context
from probtui.explore.families import parse_distribution
from probtui.math.distributions import Distribution
from probtui.model.phrase import say
from probtui.text.strict_json import to_json


def run(options: Namespace, context: Context) -> None:
    variable = parse_distribution(options.distribution)
    result, width = answer(variable, options.query), output_width(options.width)
    if options.json:
        print(to_json({"value": result.value}))
        return
    words, value = context.words(), result.value
    if value is None or math.isinf(value):
        number = words(
            say("common:labels.undefined") if value is None else say("tools:infinite", sign="-" * (value < 0))
        )
    else:  # As programs read it, with twelve digits: the last few of a float are noise
        number = f"{value + 0.0:.0f}" if value == round(value) and abs(value) < 1e15 else f"{value:.12g}"
    if sys.stdout.isatty():
        _print_plot(variable, result, options, context, width)
        number = f"{words(options.query.strip())} = {number}"
    print(number)
    if result.note:
        context.warn(result.note)


def _print_plot(variable: Distribution, result: Answer, options: Namespace, context: Context, width: int) -> None:
    from probtui.commands.printing import print_picture
    from probtui.explore import curves
    from probtui.model.figures import Plot
    from probtui.model.layers import Role, Rule

    marks = [] if result.marked is None else [result.marked]
    low, high = curves.bulk(variable)
    ends = [end for interval in (*result.shaded, *result.given) for end in interval]
    across = curves.axis_for([variable], also=[x for x in (*ends, *marks) if 2 * low - high <= x <= 2 * high - low])
    layers = [
        *curves.whole(variable, across),
        *curves.shading(variable, across, result.given, Role.POSTERIOR, say("tools:condition"), faint=True),
        *curves.shading(variable, across, result.shaded, Role.DATA, say("tools:event") if result.given else ""),
        *(Rule(x=x, role=Role.FOCUS) for x in marks),
    ]
    upward = curves.height_axis([variable], across, home=1e-200)
    print_picture(
        Plot(across, upward, layers, about=say("tools:event"), title=options.distribution), context.look(), width
    )
