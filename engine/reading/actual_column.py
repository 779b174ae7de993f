"""Which column holds the truth: by its name, checked against the predictions."""

import re

from .. import labels, text
from . import words
from .column_kinds import are_too_many, could_be_classes, mostly_among
from .header import Table

SURE = 5  # from this rank up, the name says that it is the truth


def rank_as_actual(name: str) -> int:
    if words.mentions(name, words.PREDICTED | words.SCORE):
        return 0
    if words.is_just(name, words.ACTUAL):
        return 6
    if words.mentions(name, words.ACTUAL):
        return 5
    for rank, likely in zip((4, 3, 2), words.MAYBE_ACTUAL, strict=True):
        if words.is_just(name, likely):
            return rank
    return int(words.mentions(name, frozenset({"label", "target", "outcome"})))


def guess_actual(
    table: Table, free: list[int], predicted: list[int], remarks: list[str]
) -> int | None:
    for column in predicted:  # "Prediction (status)" names it
        inside = re.search(r"\((.+)\)", table.names[column])
        if inside and (found := labels.find(inside[1], table.names)) in free:
            return found
    ranks = {c: _rank(table, c, predicted) for c in free}
    classes = [c for c in free if could_be_classes(table, c)]
    if predicted:
        called = table.keys(predicted[0])
        fitting = [c for c in free if _fits(table.keys(c), called)]
        least = SURE if any(ranks[c] >= SURE for c in classes) else 1
        if any(ranks[c] >= least for c in fitting):
            ranks = {c: ranks[c] for c in fitting}
        elif set(fitting) & set(classes) and 0 < max(ranks.values()) < SURE:
            return None  # the names say one column, and the values another
    likely = [c for c in ranks if ranks[c] == max(ranks.values()) > 0]
    if len(likely) == 1:
        return likely[0]
    likely = likely or classes
    if predicted:
        likely = [c for c in likely if mostly_among(called, table.keys(c))]
        before = predicted[0] - 1  # PyCaret 3 moves the target to just before its prediction
        if before in likely and table.names[before + 1] == "prediction_label":
            likely = [before]
    if len(likely) != 1:
        return None
    remarks.append(f"{text.quoted(table.names[likely[0]])} is taken as the actual class.")
    return likely[0]


def _rank(table: Table, column: int, predicted: list[int]) -> float:
    name = table.names[column]
    rank: float = rank_as_actual(name)
    subjects = (set(words.tokens(table.names[c])) - words.PREDICTED for c in predicted)
    if not rank and set(words.tokens(name)) in filter(None, subjects):  # "predicted_species"
        return (SURE - 0.5) * could_be_classes(table, column)
    certain = rank in (6, 4, 3) and not (table.is_index(column) and table.sample_size > 12)
    return rank if certain or could_be_classes(table, column) else 0


def _fits(keys: set[str], called: set[str]) -> bool:
    """The first rows of a sorted file may show only some classes, and yes may be spelled 1."""
    are_yes_no = all(
        len(own) <= 2
        and (labels.positive_by_name(sorted(own)) is not None or own <= labels.NEGATIVE)
        for own in (keys, called)
    )
    are_some = keys <= called and not are_too_many(called, keys)
    return are_yes_no or are_some or mostly_among(called, keys)
