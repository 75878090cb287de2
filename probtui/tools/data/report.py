"""A study in words and tables, for the screen's text pane and for the printed report."""

from dataclasses import dataclass

from probtui.math import goodness
from probtui.model.figures import Sheet
from probtui.model.phrase import Phrase, excerpt, say
from probtui.tools.data.study import Fit, NumbersByCategory, OneColumn, Study, TwoCategories, TwoNumbers

TAIL_QUANTILES = (0.9, 0.99, 0.999)


@dataclass(frozen=True)
class Section:
    heading: Phrase
    parts: list[Phrase | Sheet]


def report(study: Study, wide: bool) -> list[Section]:
    table = study.table
    origin: list[Phrase | Sheet] = [
        say("data:origin", file=table.source.name, format=table.rows.format),
        say("data:columns" if len(study.names) > 1 else "data:column", names=[excerpt(name) for name in study.names]),
        say("data:counted" if len(study.names) == 1 else "data:counted_pairs", n=study.n, missing=study.missing),
        *(say(f"data:passed_over.{kind}", count=count) for kind, count in table.passed_over.items()),
        *[say("data:penguins")] * (table.source.path is None),
    ]
    sections = [Section(say("data:headings.data"), origin)]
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
    return [*sections, Section(say("data:headings.joint"), [say("data:joint", x=study.names[0], y=study.names[1])])]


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
        Section(say("data:headings.verdict"), [study.verdict]),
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
        kind = say("data:as_counts" if study.discrete else "data:as_measurements")
        header = ["family", "aic", "behind", *["parameters"] * wide]
        sections.append(Section(say("data:headings.fits"), [_sheet(header, ranking), kind, say("data:reading_fits")]))
        thresholds = dict.fromkeys(study.quantiles[q] for q in TAIL_QUANTILES)
        tail: list[list[Phrase | str | float | None]] = [
            [precise(at), goodness.count_above(study.x, at), goodness.expected_above(best.model, study.n, at)]
            for at in sorted(thresholds)
        ]
        sections.append(
            Section(say("data:headings.tail", family=best.label), [_sheet(["above", "observed", "expected"], tail)])
        )
    quantiles = _sheet([], [[say("data:percent", value=q), precise(value)] for q, value in study.quantiles.items()])
    return [*sections, Section(say("data:headings.quantiles"), [quantiles, say("data:quantile_method")])]
