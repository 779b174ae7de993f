"""Which column says how many cases a row stands for. Features can have the same names."""

import numpy as np

from .. import labels, text
from . import words
from .column_kinds import could_be_classes, only_numbers_rows
from .header import Table

_COUNTED = words.COUNT | {"cases", "number", "patients", "rows"}


def named_count(table: Table, free: list[int], keys: list[int], remarks: list[str]) -> int | None:
    """`keys` are the columns of the classes, the actual first, and that of the model."""
    classes = table.keys(keys[0])  # of "y" and "n", a fraction under "n" is a score
    scores = [c for c in free if labels.key(table.names[c]) in classes and table.is_fractional(c)]
    column = next((c for c in free if c not in scores and _is_count(table, c)), None)
    if column is None or words.mentions(table.names[column], words.WEIGHT):
        return column
    others = [c for c in free if c != column and not only_numbers_rows(table, c)]
    unnamed = [
        c for c in others if not words.mentions(table.names[c], words.SCORE | words.PREDICTED)
    ]
    measured = [c for c in unnamed if table.is_numeric(c) and len(table.keys(c)) > 10]
    groups = [c for c in others if c not in measured and could_be_classes(table, c)]
    if len(measured) > 1 and len(keys) > 1 and _distinct(table, keys + groups) < table.sample_size:
        remarks.append(_as_feature(table.names[column]))  # grouped rows would not repeat
        return None
    return column


def _is_count(table: Table, column: int) -> bool:
    name, values = table.names[column], table.values(column)
    if not table.is_numeric(column):
        return False
    if words.mentions(name, words.WEIGHT) and words.mentions(
        name, frozenset({"sample", "case", "instance"})
    ):
        return True
    just_count = words.is_just(name, words.COUNT, frozenset({"1", "cases", "rows"}))
    return (
        just_count
        and np.nanmin(values) >= 0
        and not (table.is_index(column) and table.sample_size > 9)
    )


def _distinct(table: Table, columns: list[int]) -> int:
    return len(set(zip(*(table.sample[c] for c in columns), strict=True)))


def count_of_pairs(table: Table, unused: list[int], keys: list[int]) -> int | None:
    """The count of a matrix in long form, under any name: no pair of classes repeats."""
    distinct = _distinct(table, keys)
    if not min(20, len(table.keys(keys[0])) ** 2 / 2) < distinct == table.sample_size:
        return None
    counts = [
        c
        for c in unused
        if np.all(table.values(c) >= 0) and not table.is_fractional(c) and not table.is_index(c)
    ]
    counts = [c for c in counts if words.mentions(table.names[c], _COUNTED)] or counts
    return counts[0] if len(counts) == 1 else None


def plain_weight(table: Table, column: int, features: list[int], remarks: list[str]) -> int | None:
    """A column named only "weight" is as often a patient's as a case's."""
    if not features and np.nanmin(table.values(column)) < 10:
        return column
    remarks.append(_as_feature(table.names[column]))
    return None


def _as_feature(name: str) -> str:
    return f"{text.quoted(name)} is taken as a feature, not as a case's weight."
