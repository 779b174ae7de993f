"""The report as one rectangular table.

A label never starts a cell: columns are "class cat" and rows "actual cat". So a spreadsheet cannot
take `=1+1` for a formula, `007` for 7 or `1-2` for a date, and nothing needs escaping.
"""

import csv
import io
import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, BinaryIO

import numpy as np

from .. import text, work
from ..metrics import AVERAGES, METRICS, Ref, Values
from ..notes import notes
from ..report import ModelReport, Report
from .methods import methods, settings_of
from .table import inert

Row = tuple[str, str, Mapping[str, Any]]  # section, name, and cells by column


def write_csv(report: Report, file: BinaryIO, decimal_comma: bool = False) -> None:
    classes = dict.fromkeys(f"class {name}" for model in report.models for name in model.classes)
    columns = [*classes, *AVERAGES, "overall", "text"]
    spelled: dict[float, str] = {}

    def spell(value: Any) -> str:
        if isinstance(value, str):
            return inert(value)
        if math.isnan(value):
            return ""
        if value not in spelled:
            spelled[value] = text.exact(value).replace(".", "," if decimal_comma else ".")
        return spelled[value]

    # The byte-order mark is how Excel knows UTF-8.
    out = io.TextIOWrapper(file, "utf-8-sig", newline="", write_through=True)
    writer = csv.writer(out, delimiter=";" if decimal_comma else ",")
    writer.writerow(["model", "section", "name", *columns])
    for model, (section, name, cells) in _rows(report):
        work.spend(0)
        writer.writerow([inert(model), section, name, *(spell(cells.get(c, "")) for c in columns)])
    out.detach()


def _rows(report: Report) -> Iterator[tuple[str, Row]]:
    for model in report.models:
        yield from ((model.name, row) for row in _of_model(model))
    if len(report.models) > 1:
        first = report.models[0]
        for model in report.models[1:]:
            same = first.classes == model.classes
            shared = (k for k in model.values if k in first.values and (same or k[0] != "class"))
            difference = {key: model.values[key] - first.values[key] for key in shared}
            yield from (
                (f"{model.name} - {first.name}", row)
                for row in _metric_rows("difference", model, difference)
            )
        for pair in report.pairs:
            figures, name = asdict(pair), f"{pair.a} vs {pair.b}"
            figures["auc_difference_low"], figures["auc_difference_high"] = (
                pair.auc_difference_interval
            )
            yield name, ("comparison", "cases", {"text": pair.note})
            for key, value in sorted(figures.items()):
                if isinstance(value, float) and not math.isnan(value):
                    yield name, ("comparison", key, {"overall": value})
    yield "all", ("methods", "paragraph", {"text": methods(report)})


def _of_model(report: ModelReport) -> Iterator[Row]:
    columns = [f"class {name}" for name in report.classes]
    for name, row, total in zip(report.classes, report.matrix, report.tally.actual, strict=True):
        yield (
            "matrix",
            f"actual {name}",
            dict(zip(columns, row.tolist(), strict=True)) | {"overall": float(total)},
        )
    yield from _metric_rows("metric", report, report.values)
    for section, end in (("interval low", 0), ("interval high", 1)):
        yield from _metric_rows(
            section, report, {key: ends[..., end] for key, ends in report.intervals.items()}
        )
    for name, value in settings_of(report).items():
        yield "setting", name, {"text" if isinstance(value, str) else "overall": value}
    for number, note in enumerate(notes(report), 1):
        yield "note", f"note {number}", {"text": note.text}


def _metric_rows(section: str, report: ModelReport, values: Values) -> Iterator[Row]:
    rows: dict[str, dict[str, Any]] = {key: {} for key in METRICS}
    for (scope, key), found in values.items():
        name = f"{key}_at_prevalence" if scope == "prevalence" else key
        cells = rows.setdefault(name, {})
        if scope == "class":
            cells |= zip((f"class {name}" for name in report.classes), found.tolist(), strict=True)
        else:
            cells[scope if scope in AVERAGES else "overall"] = float(found)
        if section == "metric":
            cells.setdefault("text", report.metric_name(key))
            undefined = np.flatnonzero(np.isnan(found))
            if len(undefined) and "undefined" not in cells["text"]:
                why = report.why_undefined(
                    Ref(scope, key, int(undefined[0]) if scope == "class" else None)
                )
                cells["text"] += f" (undefined where empty: {why})"
    return ((section, name, cells) for name, cells in rows.items() if cells)
