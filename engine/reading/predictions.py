"""A table and its columns' roles as models: one for each score, prediction or value of "model"."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from .. import labels, text
from ..data import Array, Records
from ..document import Choices, Model, Source, stamp_of
from ..edits import MAX_MODELS
from ..errors import InputError
from ..numbers import decimal_mark
from . import columns
from .building import build
from .header import Table
from .ingredients import Column, Ingredients
from .roles import Roles
from .score_columns import ScoreColumns
from .stream import Stream
from .words import PREDICTED, tokens


def as_choices(table: Table, roles: Roles, choices: Choices) -> Choices:
    def name(column: int | None) -> str:
        return "" if column is None else table.names[column]

    return replace(
        choices,
        kind="predictions",
        actual=name(roles.actual),
        predicted=tuple(map(name, roles.predicted)),
        scores=tuple(name(column) for group in roles.scores for column in group.columns),
        weight=name(roles.weight),
        model=name(roles.model),
    )


def read_models(table: Table, roles: Roles, stream: Stream, source: Source) -> list[Model]:
    assert roles.actual is not None
    lists = {group.columns[0] for group in roles.scores if group.is_list}
    scores = (column for group in roles.scores for column in group.columns)
    numbers = {c for c in (*scores, roles.weight) if c is not None} - lists
    decimal, remarks = source.choices.decimal, list(roles.remarks)
    if decimal is None:
        cells = {cell for c in sorted(numbers)[:20] for cell in table.filled(c)}
        decimal, remark = decimal_mark(cells, table.sheet.separator, counts=not roles.scores)
        remarks += filter(None, [remark])
    loaded = columns.load(table, set(roles.keys), numbers, lists, decimal)
    if roles.weight is not None:
        remarks.append(
            f"Each row counts as many cases as {text.quoted(table.names[roles.weight])} says."
        )

    def numeric(column: int, cls: str | None = None) -> Column:
        return Column(table.names[column], loaded.numbers[column], cls, loaded.unreadable[column])

    def scores_of(group: ScoreColumns | None) -> list[Column]:
        if group is None:
            return []
        if not group.is_list:
            classes = group.classes or [None] * len(group.columns)
            return [numeric(c, cls) for c, cls in zip(group.columns, classes, strict=True)]
        whole = numeric(group.columns[0])
        by_class = enumerate(np.ascontiguousarray(whole.values.T))
        return [
            Column(f"{whole.name}[{i}]", values, None, whole.unreadable) for i, values in by_class
        ]

    records = _records(table, roles, stream, source)
    outputs, subsets = _outputs(table, roles), list(_subsets(loaded, roles.model, table))
    if len(outputs) * len(subsets) > MAX_MODELS:
        raise InputError(
            f"{len(outputs) * len(subsets):,} models were found, and the limit is {MAX_MODELS}. "
            "Choose the columns to judge (--score)."
        )
    models = []
    for subset, wanted in subsets:
        for output, predicted, group in outputs:
            parts = Ingredients(
                actual=(table.names[roles.actual], loaded.labels[roles.actual]),
                scores=scores_of(group),
                weight=None if roles.weight is None else numeric(roles.weight),
                score_is=source.choices.score_is,
                wanted=wanted,
                first_row=table.start + 1,
                records=records,
            )
            if predicted is not None:
                parts.predicted = (table.names[predicted], loaded.labels[predicted])
            built = build(parts)
            part = ": ".join(filter(None, [subset, output if len(outputs) > 1 else ""]))
            own = replace(
                source,
                part=part,
                skipped=built.skipped,
                remarks=(*source.remarks, *remarks, *built.remarks),
            )
            models.append(Model(part or "Model", built.data, source=own))
    return models


def _outputs(table: Table, roles: Roles) -> list[tuple[str, int | None, ScoreColumns | None]]:
    """Each model's name, predicted column and scores. As many of one as of the other pair up."""
    names = [table.names[column] for column in roles.predicted]
    if len(names) == len(roles.scores):
        return list(zip(names, roles.predicted, _partners(names, roles.scores), strict=True))
    return [
        *((name, column, None) for name, column in zip(names, roles.predicted, strict=True)),
        *((group.name, None, group) for group in roles.scores),
    ]


def _partners(names: list[str], scores: list[ScoreColumns]) -> Iterator[ScoreColumns]:
    """For each predicted column, the scores that share most words with it; else the next."""
    left = list(scores)
    for name in names:
        shared = [len(set(tokens(name)) & set(tokens(group.name)) - PREDICTED) for group in left]
        yield left.pop(shared.index(max(shared)))


def _subsets(
    loaded: columns.Columns, model: int | None, table: Table
) -> Iterator[tuple[str, Array | None]]:
    """The rows of each value of the model column. Wholly empty rows belong to none."""
    filled = None
    if len(loaded.blank):
        filled = np.ones(loaded.size, bool)
        filled[loaded.blank] = False
    if model is None:
        yield "", filled
        return
    codes, names = loaded.labels[model]
    used = np.unique(codes if filled is None else codes[filled])
    by_key: dict[str, list[int]] = {}
    for code in used:
        if labels.key(names[code]) != labels.key(table.names[model]):  # a repeated header
            by_key.setdefault(labels.key(names[code]), []).append(code)
    if not by_key:
        raise InputError("The table has a header but no rows.")
    if len(by_key) > MAX_MODELS:
        raise InputError(
            f"Column {text.quoted(table.names[model])} names over {MAX_MODELS} models. "
            'Choose no model column (--model "").'
        )
    for own in by_key.values():
        rows = np.isin(codes, own)
        yield (
            labels.spelling(names[own[0]]) or "(unnamed)",
            rows if filled is None else rows & filled,
        )


def _records(table: Table, roles: Roles, stream: Stream, source: Source) -> Records:
    def fetch() -> Any:
        in_memory = table.sheet.height == len(table.sheet.rows)
        if (
            not in_memory
            and isinstance(stream.source, Path)
            and stamp_of(stream.source) != stream.stamp
        ):
            raise InputError(f"{stream.source.name} has changed. Reload it (F5) to see its rows.")
        return columns.as_text(table)

    origin = hashlib.sha256(stream.source if isinstance(stream.source, bytes) else b"")
    origin.update(repr((source.path, source.stamp, source.choices.sheet, table.start)).encode())
    token = origin.hexdigest()[:32]
    id_column = None if roles.id is None else table.names[roles.id]
    return Records(token, tuple(table.names), table.start + 1, fetch, id_column)
