"""Which rows of predictions can be used, and why each of the others cannot."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import chain

import numpy as np

from .. import labels, text
from ..data import Array, check_counts, tally
from ..document import Skipped
from ..errors import InputError
from ..numbers import is_number
from .header import LONGEST_NOTES
from .ingredients import Column, Ingredients
from .spellings import ABSENT, Classes
from .words import RATE, TOTAL, is_just, mentions

Fault = tuple[str, Array]  # a reason, and the positions of the rows that it applies to
NOTE_WORDS = RATE | TOTAL


def usable_rows(parts: Ingredients, classes: Classes) -> tuple[Array | None, tuple[Skipped, ...]]:
    """The positions of the rows to use, or None for all. Each other row has its first fault."""
    keep = None if parts.wanted is None else parts.wanted.copy()
    by_reason: dict[str, list[Array]] = {}
    for reason, rows in _faults(parts, classes):
        keep = np.ones(len(classes.codes[0]), bool) if keep is None else keep
        if len(rows := rows[keep[rows]]):
            keep[rows] = False
            by_reason.setdefault(reason, []).append(rows + parts.first_row)
    kept = None if keep is None else np.flatnonzero(keep)
    if kept is not None and not len(kept):
        why = f": in each, {' or '.join(by_reason)}" if by_reason else ""
        raise InputError(f"No row can be used{why}.")
    if parts.weight is not None:
        _check_weights(parts.weight, kept, parts.first_row)
    skipped = (Skipped(why, np.sort(np.concatenate(rows))) for why, rows in by_reason.items())
    return kept, tuple(skipped)


def _faults(parts: Ingredients, classes: Classes) -> Iterator[Fault]:
    actual = classes.codes[0]
    heading = labels.find(parts.actual[0], classes.names)
    if heading is not None and _repeats_header(parts, int(np.argmax(actual == heading))):
        yield "the header is repeated", np.flatnonzero(actual == heading)
    if _ends_in_total(actual, classes.names):
        yield "the row holds totals", np.flatnonzero(actual != ABSENT)[-1:]
    if len(notes := _notes_below(classes)):
        yield "the row is a note below the table", notes
    for codes, role in zip(classes.codes, ("actual", "predicted"), strict=False):
        if codes.min() == ABSENT:
            yield f"the {role} class is missing", np.flatnonzero(codes == ABSENT)
    for column in parts.scores:
        what = "a score" if len(parts.scores) > 1 else text.quoted(column.name)
        yield from _gaps(column, what, parts.first_row)
    if parts.weight is not None:
        yield from _gaps(parts.weight, text.quoted(parts.weight.name), parts.first_row)


def _gaps(column: Column, what: str, first_row: int) -> Iterator[Fault]:
    if column.unreadable:
        row, cell = next(iter(column.unreadable.items()))
        if len(column.unreadable) > len(column.values) / 2:
            raise InputError(
                f"Column {text.quoted(column.name)} does not hold numbers: row "
                f"{row + first_row:,} has {text.quoted(cell)}."
            )
        yield f"{what} is not a number, such as {text.quoted(cell)}", np.array([*column.unreadable])
    if math.isnan(column.values.min()):
        yield f"{what} is missing", np.flatnonzero(np.isnan(column.values))


def _repeats_header(parts: Ingredients, row: int) -> bool:
    """Files that were joined end to end have the other headings in that row too."""
    if parts.predicted:
        name, coded = parts.predicted
        return labels.key(coded.names[coded.codes[row]]) == labels.key(name)
    return row in parts.scores[0].unreadable


def _ends_in_total(actual: Array, names: list[str]) -> bool:
    """A last label that no other row has, and that says "total" or is the sum of the others."""
    tail = actual[-100:][actual[-100:] != ABSENT]
    if len(actual) < 4 or len(names) < 3 or not len(tail):
        return False
    if np.count_nonzero(actual == tail[-1]) > 1:
        return False
    last = names[tail[-1]]
    if is_just(last, TOTAL | {"average", "mean"}, frozenset({"grand"})):
        return True
    counts = tally(actual[actual != ABSENT], len(names))
    others = {name: n for name, n in zip(names, counts, strict=True) if n and name != last}
    if not others or not all(name.isdecimal() for name in (last, *others)):
        return False
    total = sum(float(name) * n for name, n in others.items())
    return bool(float(last) == total > 2 + max(map(float, others)))


def _notes_below(classes: Classes) -> Array:
    """Last rows with a label that no other cell has, from a gap or from the words of a note on."""
    names, size = classes.names, len(classes.codes[0])

    @cache  # each answer takes a pass over all rows
    def is_lone(code: int) -> bool:
        return code != ABSENT and sum(np.count_nonzero(own == code) for own in classes.codes) == 1

    tail: list[list[int]] = []
    for row in range(size - 1, max(size - LONGEST_NOTES, 2), -1) if len(names) > 2 else ():
        codes = [int(own[row]) for own in classes.codes]
        if ABSENT not in codes and not any(map(is_lone, codes)):
            break
        tail.insert(0, codes)
    lone = {code for codes in tail for code in codes if is_lone(code)}
    usual = [name for code, name in enumerate(names) if code not in lone]

    def is_note(codes: list[int]) -> bool:
        if codes[0] not in lone or not all(c in lone or c == ABSENT for c in codes):
            return False
        first, kinds = names[codes[0]], set(map(is_number, usual))
        marked = any(mark in first and mark not in usual[0] for mark in "#:(")
        named = (
            len(first) > 1 and mentions(first, NOTE_WORDS) and not mentions(usual[0], NOTE_WORDS)
        )
        return marked or named or any(is_number(names[c]) not in kinds for c in codes if c in lone)

    settled = size - len(tail) >= 5 * len(usual)  # so that a new class would be a surprise
    for at, codes in enumerate(tail if lone and len(usual) > 1 else ()):
        if is_note(codes) or (settled and set(codes) == {ABSENT} and lone & set(chain(*tail[at:]))):
            return np.arange(size - len(tail) + at, size)
    return np.zeros(0, np.intp)


def _check_weights(weight: Column, kept: Array | None, first_row: int) -> None:
    values = weight.values if kept is None else weight.values[kept]
    try:
        check_counts(values)
    except InputError as error:
        at = int(values.argmin() if values.min() < 0 else values.argmax())
        row = first_row + (at if kept is None else int(kept[at]))
        raise InputError(f"Row {row:,}, column {text.quoted(weight.name)}: {error}") from error
