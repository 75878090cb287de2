"""Answers and their working as lines and tables, for the command and for the workbench."""

from collections.abc import Sequence

from rich.console import Group

from probtui.calc.calculation import Answer, Calculation
from probtui.calc.estimates import IMPOSSIBLE, Estimate
from probtui.calc.evaluation import written
from probtui.calc.laws import TABLE, Law
from probtui.calc.spreads import Listing
from probtui.calc.working import Part, in_words
from probtui.explore.families import FAMILIES
from probtui.model.figures import Sheet
from probtui.model.phrase import Phrase, Words, excerpt, say
from probtui.plot.look import Look
from probtui.plot.prose import Paragraph
from probtui.plot.sheets import sheet_table

MOST_READINGS = 6
DISPUTED = ("geometric", "negative_binomial", "exponential", "gamma", "normal")  # Books define them in two ways


def readings_of(calculation: Calculation) -> list[Phrase]:
    laws = list(calculation.model.named_laws.items())[:MOST_READINGS]
    return [say("calc:reading.line", names=excerpt(names), law=_reading(law)) for names, law in laws]


def _reading(law: Law) -> Phrase:
    if law.count:
        return say(f"calc:copies.{law.repeat}", count=written(law.count), law=_reading(Law(law.family, law.parameters)))
    if law.family == TABLE:
        return say("calc:reading.table", count=len(law.parameters) // 2)
    parameters = zip(FAMILIES[law.family].parameters, law.parameters, strict=True)
    settings = [f"{parameter.symbol or parameter.name} = {excerpt(written(node))}" for parameter, node in parameters]
    return say(
        f"calc:reading.{law.family if law.family in DISPUTED else 'usual'}", family=law.family, settings=settings
    )


def answer_line(answer: Answer) -> Phrase:
    estimate = answer.estimate or IMPOSSIBLE
    text = excerpt(" ".join(answer.text.split()), 60)
    return say(f"calc:answer.{estimate.method}", text=text, value=in_words(estimate))


def table_of(answer: Answer, listing: Listing) -> Sheet:
    text = excerpt(" ".join(answer.text.split()))
    header: list[Words] = [text, say("common:labels.probability")]
    if listing.is_of_quantiles:
        header = [say("calc:share_below"), text]
    rows = [[Estimate(x).decimal(10), in_words(estimate, 7)] for x, estimate in listing.rows]
    return Sheet(header, rows, about=say("calc:plot.about", name=text))


def typeset(parts: Sequence[Part], look: Look) -> Group:
    """Nothing in it is read as markup."""
    return Group(*(sheet_table(x, look) if isinstance(x, Sheet) else Paragraph(look.words(x), hang=2) for x in parts))
