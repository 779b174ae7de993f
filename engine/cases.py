"""The cases themselves: those behind a cell, their labels at a threshold, and groups of them."""

from dataclasses import replace
from typing import Any

import numpy as np

from . import text, work
from .data import Array, Predictions
from .document import Model
from .edits import MAX_MODELS
from .errors import InputError
from .report import ModelReport


def shown_classes(report: ModelReport) -> tuple[Array, Array]:
    """Each case's row and column in the report's matrix."""
    data, cut = report.predictions, report.cut
    assert data is not None
    work.spend(len(data) / 2)
    if cut is None or not report.model.follows(cut):
        assert data.predicted is not None
        return data.actual, data.predicted
    is_positive = data.actual == report.model.positive_index
    flip = report.positive == 0
    return (is_positive ^ flip).view(np.int8), (cut.calls() ^ flip).view(np.int8)


def behind(report: ModelReport, cell: tuple[int, int]) -> Array:
    """The cases in a cell, those predicted with the most confidence first."""
    data, cut = report.predictions, report.cut
    assert data is not None
    actual, predicted = shown_classes(report)
    cases = np.flatnonzero((actual == cell[0]) & (predicted == cell[1]))
    work.spend(len(cases) * 2)
    if cut is not None and report.is_binary:
        towards = cut.ranking.sign if cell[1] == report.positive else -cut.ranking.sign
        confidence = towards * cut.score.values[cases]
    elif (score := data.score_for(cell[1])) is not None:
        confidence = score.values[cases]
    elif data.confidence is not None:
        confidence = data.confidence[cases]
    else:
        return cases
    return cases[np.argsort(-confidence, kind="stable")]


def records_of(data: Predictions) -> Any:
    """The table that the predictions came from. Without one, their own columns stand in."""
    import pyarrow as pa

    if data.records is not None:
        return data.records.table
    work.spend(len(data) * 5)
    classes = pa.array(data.classes)
    columns = {"actual": classes.take(data.actual)}
    if data.predicted is not None:
        columns["predicted"] = classes.take(data.predicted)
    numbers = {score.name: score.values for score in data.scores} | {"weight": data.weights}
    columns |= {k: pa.array(v).cast(pa.string()) for k, v in numbers.items() if v is not None}
    return pa.table(columns)


def positions_of(data: Predictions, cases: Array) -> Array:
    """Where some cases are in `records_of`."""
    return cases if data.records is None or data.positions is None else data.positions[cases]


def split(model: Model, column: str, keep_name: bool = False) -> list[Model]:
    """One model for each value of a column."""
    import pyarrow.compute as pc
    from natsort import natsorted

    data = model.data
    if not isinstance(data, Predictions) or data.records is None:
        raise InputError("Only predictions from a file have columns to split by.")
    if column not in data.records.names:
        raise InputError(f"There is no column {text.quoted(column)} to split by.")
    values = data.records.table.column(column).take(data.record_positions())
    coded = pc.utf8_trim_whitespace(values.fill_null("")).combine_chunks().dictionary_encode()
    names, codes = coded.dictionary.to_pylist(), coded.indices.to_numpy()
    if len(names) > MAX_MODELS:
        raise InputError(
            f"{text.quoted(column)} has {len(names):,} values. A split gives at most {MAX_MODELS}."
        )
    positive = data.classes[model.positive_index]  # the rarer class may differ between groups
    cut = model.cut()
    thresholds = dict(model.thresholds)
    if cut is not None and cut.threshold is not None and not cut.own_labels:
        thresholds[positive] = cut.threshold  # groups are compared at one threshold
    return [
        replace(
            model,
            name=f"{model.name}, " * keep_name + f"{column} = {names[code] or '(empty)'}",
            data=data.take(np.flatnonzero(codes == code)),
            positive=positive,
            thresholds=thresholds,
            source=replace(model.source, splits=(*model.source.splits, (column, names[code]))),
        )
        for code in natsorted(range(len(names)), key=names.__getitem__)
    ]
