"""Whether two models were judged on the same cases, and which case is which."""

from typing import NamedTuple

import numpy as np

from .. import work
from ..data import Array, Predictions
from ..document import Model

ENOUGH_CHANGES = 8  # labels that change less often could match by being sorted, or by chance


class Pairing(NamedTuple):
    cases: tuple[Array | None, Array | None] | None  # None: unpaired; a None inside: all, in order
    why: str


def pair_cases(first: Model, second: Model) -> Pairing:
    a, b = first.data, second.data
    assert isinstance(a, Predictions) and isinstance(b, Predictions)
    split = bool(first.source.splits or second.source.splits)
    return a.remember(("pairing", b.token, a.classes, b.classes), lambda: _pair(a, b, split))


def _pair(a: Predictions, b: Predictions, split: bool) -> Pairing:
    if a.token == b.token:
        return Pairing((None, None), "the same rows")
    if a.records and b.records and a.records.token == b.records.token:
        if a.positions is None and b.positions is None:
            return _checked(a, b, None, None, "the same rows")
        if shared := _shared(a.record_positions(), b.record_positions()):
            return _checked(a, b, *shared, "the same rows")
    if split:
        return Pairing(None, "they are different groups of cases")
    ids = _ids(a, b)
    if ids is not None:
        if shared := _shared(*ids):
            assert a.records is not None
            return _checked(a, b, *shared, f"matched by {a.records.id_column}")
        return Pairing(None, "they share no id")
    if len(a) != len(b):
        return Pairing(None, "they have different numbers of rows, and no id to match them by")
    if np.count_nonzero(a.actual[1:] != a.actual[:-1]) < max(ENOUGH_CHANGES, len(a.classes)):
        return Pairing(None, "nothing shows that the rows are the same cases; add an id column")
    return _checked(a, b, None, None, "the same actual labels in the same order")


def _shared(a: Array, b: Array) -> tuple[Array, Array] | None:
    """Where the codes that both have are in each. Codes are small, and unique in each."""
    where = np.full(max(a.max(), b.max()) + 1, -1)
    where[b] = np.arange(len(b))
    in_a = np.flatnonzero(where[a] >= 0)
    return (in_a, where[a[in_a]]) if len(in_a) else None


def _ids(a: Predictions, b: Predictions) -> tuple[Array, Array] | None:
    """Both models' ids as codes, if each has ids that tell its cases apart."""
    columns = []
    for data in (a, b):
        if data.records is None or data.records.id_column is None:
            return None
        column = data.records.table.column(data.records.id_column)
        columns.append(column.take(data.record_positions()).fill_null(""))
    import pyarrow as pa

    work.spend(len(a) + len(b))
    both = pa.chunked_array(columns[0].chunks + columns[1].chunks).combine_chunks()
    codes = both.dictionary_encode().indices.to_numpy()
    ids = codes[: len(a)], codes[len(a) :]
    return ids if all(np.bincount(own).max() == 1 for own in ids) else None


def _checked(
    a: Predictions, b: Predictions, in_a: Array | None, in_b: Array | None, why: str
) -> Pairing:
    as_in_a = np.array([a.classes.index(n) if n in a.classes else -1 for n in b.classes], np.int16)
    if (
        why == "the same rows"
        and set(a.classes) != set(b.classes)
        and len(a.classes) == len(b.classes)
    ):
        as_in_a = np.arange(len(b.classes), dtype=np.int16)  # a class was renamed in one of them
    if not np.array_equal(some(a.actual, in_a), as_in_a[some(b.actual, in_b)]):
        return Pairing(None, "their actual labels differ, so they are not the same cases")
    if a.weights is not None or b.weights is not None:
        weights = [
            1 if d.weights is None else some(d.weights, i) for d, i in ((a, in_a), (b, in_b))
        ]
        if np.any(weights[0] != weights[1]):
            return Pairing(None, "their weights differ")
        if why != "the same rows" and np.any(weights[0] != 1):
            return Pairing(None, "their rows are groups of cases, which cannot be matched")
    if in_a is not None and len(in_a) < max(len(a), len(b)):
        why += f", on the {len(in_a):,} that both have"
    return Pairing((in_a, in_b), why)


def some(column: Array, cases: Array | None) -> Array:
    return column if cases is None else column[cases]
