"""`calc`: the answers to a model's questions. With no model, the workbench."""

import math
import sys
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from probtui.calc.calculation import Answer, Calculation
from probtui.calc.estimates import IMPOSSIBLE, Estimate, least_sure
from probtui.calc.statements import LONGEST_MODEL, ModelError, about_one_variable, statements_of
from probtui.commands.arguments import output_width, whole_number
from probtui.commands.context import Context
from probtui.math.numerics.exact import as_float
from probtui.model.phrase import InputError, Words, excerpt, say
from probtui.text.strict_json import to_json

if TYPE_CHECKING:
    from probtui.calc.spreads import Listing

PIPED_DIGITS, MOST_SHOWN_ROWS = 12, 24


def run(options: Namespace, context: Context) -> int:
    if options.model is None:
        from probtui.commands.screens import run_screens

        if idle := next((name for name in ("json", "steps", "seed", "width") if getattr(options, name)), None):
            raise InputError("errors:only_with", option=f"--{idle}", other="MODEL")
        return run_screens(context, lambda go: go.Calculate())
    width, seed = output_width(options.width), whole_number("--seed", options.seed or "0", 0, 2**53)
    calculation = Calculation(seed, decimal_commas=options.query is not None)
    answers = _answers(calculation, options)
    listings = {id(answer): _listing(calculation, answer) for answer in answers if answer.estimate is None}
    if options.json:
        print(to_json(_as_json(calculation, answers[-1], listings.get(id(answers[-1])), options.steps, context)))
        return 0
    for answer in answers:
        listing = listings.get(id(answer))
        if sys.stdout.isatty() or options.steps:
            _print_in_full(calculation, answer, listing, answer is answers[-1], options.steps, context, width)
        elif listing:
            for value, estimate in listing.rows:
                print(Estimate(value).decimal(PIPED_DIGITS), estimate.decimal(PIPED_DIGITS), sep="\t")
        else:
            print(context.words()(_bare(answer.estimate or IMPOSSIBLE)))
        if note := _note(answer, listing):
            context.warn(note)
    for remark in calculation.remarks:
        context.warn(remark)
    return 0


def _answers(calculation: Calculation, options: Namespace) -> list[Answer]:
    if options.query is not None:
        statements = about_one_variable(options.model[:LONGEST_MODEL], options.query[:LONGEST_MODEL])
    else:
        text = sys.stdin.read(LONGEST_MODEL + 2).removeprefix("\ufeff") if options.model == "-" else options.model
        statements = list(statements_of(text))
    try:
        answers = list(calculation.answers(statements))
    except ModelError as error:
        if options.query is not None or len(statements) == 1:
            raise
        raise InputError("calc:in_statement", text=excerpt(error.statement.text), cause=error.phrase) from None
    if not answers:
        raise InputError("calc:no_query")
    return answers


def _listing(calculation: Calculation, answer: Answer) -> "Listing | None":
    from probtui.calc.spreads import listing_of

    return listing_of(calculation.solver, answer.queries[0])


def _note(answer: Answer, listing: "Listing | None") -> Words | None:
    if not listing:
        return (answer.estimate or IMPOSSIBLE).note
    error = max(estimate.error for _, estimate in listing.rows)
    return say("calc:table_simulated", error=error) if any(x.method == "simulated" for _, x in listing.rows) else None


def _bare(estimate: Estimate) -> Words:
    if estimate.value is None:
        return say("common:labels.undefined")
    if isinstance(estimate.value, float) and math.isinf(estimate.value):
        return say("calc:infinite", sign="-" * (estimate.value < 0))
    return estimate.decimal(PIPED_DIGITS)


def _as_json(calculation: Calculation, answer: Answer, listing: "Listing | None", steps: bool, context: Context) -> Any:
    estimates = [estimate for _, estimate in listing.rows] if listing else [answer.estimate or IMPOSSIBLE]
    method, one = least_sure(estimate.method for estimate in estimates), answer.estimate or IMPOSSIBLE
    document: dict[str, Any] = {
        "value": None if one.value is None else as_float(one.value),
        "exact": one.fraction,
        "method": method,
        "error": 0 if method == "exact" else max(estimate.error for estimate in estimates),
    }
    if listing:
        places, values = [as_float(x) for x, _ in listing.rows], [as_float(x.value or 0) for x in estimates]
        document |= {"quantiles": dict(zip(map(str, places), values, strict=True))} if listing.is_of_quantiles else {}
        document |= {} if listing.is_of_quantiles else {"values": places, "probabilities": values}
    if steps:
        from probtui.calc.report import typeset
        from probtui.calc.working import working_of
        from probtui.plot.look import Look
        from probtui.plot.styles import plain_lines

        parts = (typeset([part], Look(context.json_words)) for part in working_of(calculation, answer))
        document["steps"] = ["\n".join(plain_lines(part, 400)) for part in parts]
    return document


def _print_in_full(
    calculation: Calculation,
    answer: Answer,
    listing: "Listing | None",
    is_last: bool,
    steps: bool,
    context: Context,
    width: int,
) -> None:
    from probtui.calc.pictures import picture_of
    from probtui.calc.report import answer_line, readings_of, table_of, typeset
    from probtui.calc.working import Part, working_of
    from probtui.commands.printing import print_picture
    from probtui.plot.styles import plain_lines

    look = context.look()
    if is_last and sys.stdout.isatty():
        with suppress(InputError):
            if picture := picture_of(calculation.solver, answer):
                print_picture(picture, look, width)
    parts: list[Part] = [*readings_of(calculation)] if is_last else []
    parts += working_of(calculation, answer) if steps else []
    if listing and (len(listing.rows) <= MOST_SHOWN_ROWS or not sys.stdout.isatty()):
        parts.append(table_of(answer, listing))
    elif listing:
        parts.append(say("calc:many_values", count=len(listing.rows)))
    else:
        parts.append(answer_line(answer))
    print(*plain_lines(typeset(parts, look), width), sep="\n")
