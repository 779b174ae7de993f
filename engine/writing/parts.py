"""The whole report in reading order, for the formats that people read."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .. import text
from ..metrics import METRICS
from ..metrics.tally import OUTCOMES
from ..notes import notes
from ..report import ModelReport, Report
from . import comparisons, tables
from .methods import methods, settings_of
from .table import Cell, Table

WIDEST_MATRIX = 30
ACROSS = 3  # numbers with their intervals that fit across a page
MOST_REASONS = 10


class Part(NamedTuple):
    model: str  # empty for the parts about all models
    title: str
    content: Table | list[str]  # a table, or paragraphs


def parts(report: Report, paged: bool = True) -> Iterator[Part]:
    """On a page, wide tables are broken up, and a matrix too large to read is left out."""
    report.with_intervals()
    if len(report.models) > 1:
        side_by_side, tests = comparisons.side_by_side(report), comparisons.tests_table(report)
        yield Part("", side_by_side.title, side_by_side)
        if paged:
            key = f"The best in each row is marked. Differences are from {report.models[0].name}."
            yield Part("", side_by_side.title, [key + _brackets(*report.models)])
        yield Part("", tests.title, tests)
    for model in report.models:
        for part in _of_model(model, paged):
            yield (
                Part(model.name, part.title, part)
                if isinstance(part, Table)
                else Part(model.name, *part)
            )
    yield Part("", "Methods", [methods(report)])


def _brackets(*reports: ModelReport) -> str:
    level = text.percent(reports[0].settings.confidence)
    return f" Brackets hold {level} confidence intervals." * any(r.has_intervals for r in reports)


def _of_model(report: ModelReport, paged: bool) -> Iterator[Table | tuple[str, list[str]]]:
    if paged and len(report.classes) > WIDEST_MATRIX:
        words = f"With {len(report.classes):,} classes, it is only in CSV, xlsx and JSON reports."
        yield "Confusion matrix", [words]
    else:
        yield tables.matrix_table(report)
    if cut := report.cut:
        t, rule = report.fourfold, cut.spelled(report.positive_label)
        outcomes = ", ".join(f"{o} {text.count(float(t.total((o,))))}" for o in OUTCOMES)
        yield "Threshold", [f"Rule: {rule}. It gives {outcomes}. The threshold was {cut.how}."]
    overall = tables.overall_table(report)
    yield overall
    if paged and (key := _brackets(report)):
        yield overall.title, [key.strip()]
    per_class = list(_per_class(report, paged))
    yield from per_class
    if len(report.classes) > 2 and (worst := tables.worst_confusions(report)):
        yield tables.confusions_table(report, worst[: 10 if paged else None])
    if report.settings.prevalence is not None:
        table = tables.prevalence_table(report)
        for columns in [range(4), [0, *range(4, 8)]] if paged else [range(8)]:
            yield table.part(range(table.height), columns)
    if not paged:
        listed = [[Cell(k), Cell(value, text.exact)] for k, value in settings_of(report).items()]
        yield Table.of("Settings", ["Setting", "Value"], listed)
    if found := [*(n.text for n in notes(report)), *_why_undefined(report, [overall, *per_class])]:
        yield "Notes", found


def _per_class(report: ModelReport, paged: bool) -> Iterator[Table]:
    keys = [key for key in tables.CLASS_KEYS if ("class", key) in report.values]
    counts, rates, ratios = (
        [key for key in keys if METRICS[key].kind == kind] for kind in ("count", "rate", "ratio")
    )
    narrow = [rates[i : i + ACROSS] for i in range(0, len(rates), ACROSS)]
    for group in [counts, *narrow, ratios] if paged else [keys]:
        table = tables.class_table(report, group)
        columns = range(len(table.columns))
        filled = [r for r in range(table.height) if any(table.cell(r, c).text for c in columns[1:])]
        if filled:
            yield table.part(filled, columns)


def _why_undefined(report: ModelReport, shown: list[Table]) -> list[str]:
    """On paper there is no tooltip to say why."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for cell in (cell for table in shown for row in table.rows() for cell in row):
        if cell.why and cell.ref:
            by_reason[cell.why].append(report.title(cell.ref))
    found = [f"Undefined because {why}: {text.listed(of, 4)}." for why, of in by_reason.items()]
    return found[:MOST_REASONS]
