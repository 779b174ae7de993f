"""The whole report in reading order, for the formats that people read."""

from collections.abc import Iterator
from typing import NamedTuple

from .. import text
from ..metrics import METRICS
from ..notes import notes
from ..report import ModelReport, Report
from . import comparisons, tables
from .methods import methods, settings_of
from .table import Cell, Table

WIDEST_MATRIX = 30


class Part(NamedTuple):
    model: str  # empty for the parts about all models
    title: str
    content: Table | list[str]  # a table, or paragraphs


def parts(report: Report, paged: bool = True) -> Iterator[Part]:
    """On a page, wide tables are broken up, and a matrix too large to read is left out."""
    report.with_intervals()
    if len(report.models) > 1:
        for table in (comparisons.side_by_side(report), comparisons.tests_table(report)):
            yield Part("", table.title, table)
    for model in report.models:
        for part in _of_model(model, paged):
            yield (
                Part(model.name, part.title, part)
                if isinstance(part, Table)
                else Part(model.name, *part)
            )
    yield Part("", "Methods", [methods(report)])


def _of_model(report: ModelReport, paged: bool) -> Iterator[Table | tuple[str, list[str]]]:
    if paged and len(report.classes) > WIDEST_MATRIX:
        yield (
            "Confusion matrix",
            [
                f"With {len(report.classes):,} classes, the matrix is only in the CSV, xlsx and JSON reports."
            ],
        )
    else:
        yield tables.matrix_table(report)
    if report.cut:
        t = report.fourfold
        outcomes = ", ".join(
            f"{o} {text.count(float(t.total((o,))))}" for o in ("TP", "FN", "FP", "TN")
        )
        yield (
            "Threshold",
            [
                f"{report.cut.spelled(report.positive_label)}: {outcomes}. The threshold was {report.cut.how}."
            ],
        )
    yield tables.overall_table(report)
    keys = [key for key in tables.CLASS_KEYS if ("class", key) in report.values]
    counts = [key for key in keys if METRICS[key].kind == "count"]
    rest = [key for key in keys if key not in counts]
    for group in [counts, *(rest[i : i + 4] for i in range(0, len(rest), 4))] if paged else [keys]:
        table = tables.class_table(report, group)
        rows = [
            r
            for r in range(table.height)
            if any(table.cell(r, c).text for c in range(1, len(table.columns)))
        ]
        if rows:
            yield table.part(rows, range(len(table.columns)))
    if len(report.classes) > 2 and (worst := tables.worst_confusions(report)):
        yield tables.confusions_table(report, worst[: 10 if paged else None])
    if report.settings.prevalence is not None:
        yield tables.prevalence_table(report)
    if not paged:
        listed = [
            [Cell(name), Cell(value, text.exact)] for name, value in settings_of(report).items()
        ]
        yield Table.of("Settings", ["Setting", "Value"], listed)
    if found := notes(report):
        yield "Notes", [note.text for note in found]
