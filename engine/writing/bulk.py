"""CSV files that can have millions of rows: cases, and cut-offs."""

import codecs
from collections.abc import Callable
from typing import Any, BinaryIO

import numpy as np

from .. import cases, labels, work
from ..data import Array, is_whole
from ..report import ModelReport
from .table import FORMULA, NUMBER, inert
from .tables import cutoff_columns

BATCH = 100_000
PLAIN_DIGITS = 1e10  # from here on, Arrow writes a float with an exponent


def _narrowed(column: Array) -> Array:
    """Whole numbers as integers, which are written alike in a quarter of the time."""
    plain = not np.signbit(column).any() and column.max(initial=0) < PLAIN_DIGITS
    return column.astype(np.int64) if plain and is_whole(column) else column


def _write(
    file: BinaryIO, size: int, batch: Callable[[slice], dict[str, Any]], decimal_comma: bool
) -> None:
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.csv

    def cells(column: Any) -> Any:
        if isinstance(column, np.ndarray):
            column = pa.array(_narrowed(column), from_pandas=True)  # NaN becomes an empty cell
            return (
                pc.replace_substring(column.cast(pa.string()), ".", ",")
                if decimal_comma
                else column
            )
        column = column.cast(pa.string())
        runs = pc.match_substring_regex(column, FORMULA)
        if pc.any(runs).as_py():
            runs = pc.and_not(runs, pc.match_substring_regex(column, NUMBER))
            column = pc.if_else(runs, pc.binary_join_element_wise("'", column, ""), column)
        return (
            pc.replace_substring_regex(column, r"^([+-]?\d*)\.(\d+([eE][+-]?\d+)?%?)$", r"\1,\2")
            if decimal_comma
            else column
        )

    def encoded(start: int) -> Any:
        work.progress(start / max(size, 1))
        columns, out = batch(slice(start, start + BATCH)), pa.BufferOutputStream()
        table = pa.table(list(map(cells, columns.values())), list(map(inert, columns)))
        options = pa.csv.WriteOptions(
            include_header=not start, batch_size=8192, delimiter=";" if decimal_comma else ","
        )
        pa.csv.write_csv(table, out, options)
        return out.getvalue()

    file.write(codecs.BOM_UTF8)
    for content in work.parallel(encoded, range(0, max(size, 1), BATCH), size):
        file.write(content)


def write_cases(
    report: ModelReport, chosen: Array | None, file: BinaryIO, decimal_comma: bool = False
) -> None:
    """Some cases or all, with the file's columns and the label that each has in the report."""
    import pyarrow as pa

    data = report.predictions
    assert data is not None
    records = cases.records_of(data)
    order = np.arange(len(data)) if chosen is None else chosen
    if chosen is not None and records.num_rows > BATCH:
        records = records.combine_chunks()  # taking from pieces would join them for every batch
    names = pa.array(report.classes)
    predicted, cut = cases.shown_classes(report)[1], report.cut
    calls = cut.calls() if cut and not report.is_binary else None
    versus = pa.array([f"not {report.positive_label}", report.positive_label])
    row, label, at_threshold = (
        labels.unused(n, records.column_names)
        for n in ("row", "fourfold_label", "fourfold_at_threshold")
    )

    def batch(part: slice) -> dict[str, Any]:
        positions = cases.positions_of(data, order[part])
        start = int(positions.min()) if len(positions) else 0
        taken = records.slice(start, int(positions.max(initial=0)) + 1 - start).take(
            positions - start
        )
        columns = {row: positions + (data.records.first_row if data.records else 1)}
        columns |= zip(taken.column_names, taken.columns, strict=True)
        columns[label] = names.take(predicted[order[part]])
        return columns | (
            {} if calls is None else {at_threshold: versus.take(calls[order[part]].view(np.int8))}
        )

    _write(file, len(order), batch, decimal_comma)


def write_cutoffs(report: ModelReport, file: BinaryIO, decimal_comma: bool = False) -> None:
    assert report.cut is not None
    ranking = report.cut.ranking
    levels = ranking.distinct[::-1]

    def batch(part: slice) -> dict[str, Any]:
        columns = cutoff_columns(report, ranking.at(levels[part]))
        return {"threshold": ranking.sign * levels[part] + 0.0, **columns}

    _write(file, len(levels), batch, decimal_comma)
