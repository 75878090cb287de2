"""A study in words and tables, for the screen's text pane and for the printed report."""

from collections import defaultdict
from dataclasses import dataclass

from rich.console import Group, RenderableType

from probtui.data import sentences
from probtui.data.findings import Calibration, NumbersByCategory, OneColumn, Paired, Study, TwoCategories, TwoNumbers
from probtui.data.fits import Fit
from probtui.explore.families import FAMILY_LABELS
from probtui.math.estimation import goodness
from probtui.math.uncertainty.differences import McNemar
from probtui.model.figures import Sheet
from probtui.model.phrase import Phrase, excerpt, say
from probtui.plot.look import Look
from probtui.plot.prose import Paragraph
from probtui.plot.sheets import sheet_table

TAIL_QUANTILES = (0.9, 0.99, 0.999)
ROWS_LISTED = 8


@dataclass(frozen=True)
class Section:
    heading: Phrase
    parts: list[Phrase | Sheet]


def typeset_report(study: Study, look: Look, wide: bool) -> Group:
    """Nothing in it is read as markup: names and cells are the user's."""
    parts: list[RenderableType] = []
    for section in _sections(study, wide):
        parts.append(Paragraph(look.words(section.heading), "heading"))
        parts += [sheet_table(x, look) if isinstance(x, Sheet) else Paragraph(look.words(x)) for x in section.parts]
        parts.append(Paragraph(""))
    return Group(*parts[:-1])


def _sections(study: Study, wide: bool) -> list[Section]:
    sections = [Section(say("data:headings.data"), _how_it_was_read(study))]
    if study.lesson:
        sections.append(_certainty(study))
    if isinstance(study, Paired | Calibration):
        return sections
    if isinstance(study, OneColumn):
        return sections + _one_column(study, wide)
    if isinstance(study, TwoNumbers):
        together = say("data:together", covariance=study.covariance, correlation=study.correlation)
        return [*sections, Section(say("data:headings.together"), [together, say("data:correlation_caution")])]
    if isinstance(study, NumbersByCategory):
        rows: list[list[Phrase | str | float | None]] = [
            [excerpt(one.name), one.n, *(say("data:digits.6", value=value) for value in (one.mean, one.sd))]
            for one in study.groups
        ]
        return [*sections, Section(say("data:headings.groups"), [_sheet(["group", "n", "mean", "sd"], rows)])]
    assert isinstance(study, TwoCategories)
    notes: list[Phrase | Sheet] = [say("data:joint", x=study.names[0], y=study.names[1])]
    if not study.fits_lessons:
        notes.append(say("data:too_large_for_lessons"))
    return [*sections, Section(say("data:headings.joint"), notes)]


def _certainty(study: Study) -> Section:
    parts: list[Phrase | Sheet] = [sentences.conclusion(study)]
    if isinstance(study, OneColumn):
        heading, method = "estimate", "mean" if study.ones is None else "proportion"
        parts += sentences.estimate_lines(study)
    elif isinstance(study, Calibration):
        heading = method = "calibration"
        parts += [say("experiments:roles", probabilities=excerpt(study.names[0]), labels=excerpt(study.names[1]))]
        parts += [*sentences.scores(study), _bins(study)]
    else:
        found = sentences.compared(study)
        assert found
        heading, method = "difference", found[0].method
        parts += sentences.difference_lines(*found, study.level)
        if isinstance(found[0], McNemar):
            parts.append(say("experiments:about.pairs", **vars(found[0])))
    parts += [say(f"experiments:methods.{method}"), say("experiments:learn", lesson=study.lesson)]
    return Section(say(f"experiments:headings.{heading}"), parts)


def _bins(study: Calibration) -> Sheet:
    rows: list[list[Phrase | str | float | None]] = [
        [one.high, one.n, *(say("experiments:share", value=x) for x in (one.predicted, one.observed))]
        for one in study.bins
    ]
    header = [say(f"experiments:labels.{name}") for name in ("up_to", "rows", "predicted", "observed")]
    return Sheet(header, rows, about=say("experiments:about.reliability"))


def _how_it_was_read(study: Study) -> list[Phrase | Sheet]:
    origin, dataset = study.origin, study.origin.dataset
    unnamed = "data:named_fields" if dataset.is_named else "data:no_header"
    ways = [say("data:header", row=dataset.header_row) if dataset.header_row else say(unnamed)]
    if dataset.delimiter:
        ways.insert(0, say(f"data:delimiters.{dataset.delimiter}"))
    ways += [say("data:decimal_point" if mark == "." else "data:decimal_comma") for mark in origin.marks]
    lines: list[Phrase | Sheet] = [
        say("data:origin", file=dataset.source.name, format=dataset.format, ways=ways),
        say("data:columns" if len(study.names) > 1 else "data:column", names=[excerpt(name) for name in study.names]),
        say("data:counted" if len(study.names) == 1 else "data:counted_pairs", n=study.n, missing=study.missing),
    ]
    if words := [say("data:marker", text=text, count=n) for text, n in origin.missing_cells.items() if text]:
        lines.append(say("data:taken_as_missing", words=words))
    for reason, rows in origin.left_out.items():
        shown = [str(row) for row in rows[:ROWS_LISTED]]
        listed = shown if len(rows) <= ROWS_LISTED else say("data:and_more", rows=shown, count=len(rows))
        lines.append(say("data:left_out", what=say(f"data:reasons.{reason}"), rows=listed))
    if dataset.source.path is None:
        lines.append(say("data:penguins"))
    return lines


def _not_fitted(study: OneColumn) -> list[Phrase | Sheet]:
    families = defaultdict(list)
    for family, reason in study.unfitted.items():
        families[reason].append(FAMILY_LABELS[family])
    return [say("data:not_fitted", families=names, why=say(f"data:unfitted.{why}")) for why, names in families.items()]


def _sheet(header: list[str], rows: list[list[Phrase | str | float | None]]) -> Sheet:
    return Sheet([say(f"data:labels.{name}") for name in header], rows, about=say("data:headings.data"))


def _one_column(study: OneColumn, wide: bool) -> list[Section]:
    # Enough digits to tell the values apart, even for 1e9 + small numbers.
    digits = 6 if not study.sd or abs(study.mean) < 100 * study.sd else 9 if abs(study.mean) < 1e5 * study.sd else 15

    def precise(value: float | None) -> Phrase:
        return say(f"data:digits.{digits}", value=value)

    def parameters(fit: Fit) -> list[Phrase]:
        items = [say("data:parameter", name=name, value=precise(value)) for name, value in fit.parameters.items()]
        return [say("data:list", items=items)] if wide else []

    summary = {
        "mean": study.mean,
        "sd": study.sd,
        "median": study.quantiles[0.5],
        "min": study.x[0],
        "max": study.x[-1],
    }
    sections = [
        Section(
            say("data:headings.summary"),
            [_sheet([], [[say(f"data:labels.{k}"), precise(v)] for k, v in summary.items()])],
        ),
        Section(say("data:headings.verdict"), [study.verdict, *(() if study.fits else _not_fitted(study))]),
    ]
    if study.fits:
        best = study.fits[0]
        ranking: list[list[Phrase | str | float | None]] = [
            [
                fit.label,
                *(say("data:one_decimal", value=aic) for aic in (fit.aic, fit.aic - best.aic)),
                *parameters(fit),
            ]
            for fit in study.fits
        ]
        rounding = "significant" if study.step is None else "rounded" if study.step else "exact"
        notes = [say(f"data:method.{rounding}", step=study.step), *_not_fitted(study), say("data:reading_fits")]
        header = ["family", "aic", "behind", "parameters"][: 4 if wide else 3]
        sections.append(Section(say("data:headings.fits"), [_sheet(header, ranking), *notes]))
        thresholds = dict.fromkeys(study.quantiles[q] for q in TAIL_QUANTILES)
        tail: list[list[Phrase | str | float | None]] = [
            [precise(at), goodness.count_above(study.x, at), goodness.expected_above(best.model, study.n, at)]
            for at in sorted(thresholds)
        ]
        sections.append(
            Section(say("data:headings.tail", family=best.label), [_sheet(["above", "observed", "expected"], tail)])
        )
    quantiles: list[list[Phrase | str | float | None]] = [
        [say("data:percent", value=q), precise(study.quantiles[q]), *("-" if x is None else precise(x) for x in ends)]
        for q, ends in study.quantile_intervals.items()
    ]
    table = _sheet(["quantile", "value", "from", "to"], quantiles)
    method = say("experiments:methods.quantiles", level=study.level)
    return [*sections, Section(say("data:headings.quantiles"), [table, say("data:quantile_method"), method])]
