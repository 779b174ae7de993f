"""What a column is by itself, before any role is given out."""

import re

from . import words
from .header import Table
from .score_columns import is_list

_ID = re.compile(
    "(patient|sample|subject|case|image|row|record|uu)?id|file|filename|image|path|row(index)?|번호"
)
_VERDICTS = frozenset({"correct", "incorrect", "wrong", "misclassified"})
_VERDICTS_OR_SUBJECTS = frozenset({"error", "match"})  # as in "predicted_match"


def could_be_classes(table: Table, column: int) -> bool:
    distinct = len(table.keys(column))
    few = distinct <= max(2, table.sample_size / 2)
    return bool(distinct) and few and not table.is_fractional(column) and not is_list(table, column)


def mostly_among(keys: set[str], others: set[str]) -> bool:
    return 2 * len(keys & others) > len(keys)


def are_too_many(keys: set[str], classes: set[str]) -> bool:
    """To be predictions of these classes."""
    return len(keys) > max(10, 3 * len(classes))


def is_id(name: str) -> bool:
    tokens = words.tokens(name)
    if not tokens or words.mentions(
        name, words.ACTUAL.union(words.PREDICTED, {"label", "class", "target"})
    ):
        return False
    return bool(_ID.fullmatch(tokens[-1]))


def only_numbers_rows(table: Table, column: int) -> bool:
    name = table.names[column]
    if words.mentions(name, words.SCORE | words.PREDICTED):
        return False
    unnamed = table.has_header and name == "Column 1"
    housekeeping = frozenset({"index", "unnamed", "inst", "fold", "split", "resample", "repeat"})
    return (
        unnamed
        or is_id(name)
        or words.mentions(name, housekeeping)
        or (table.is_index(column) and table.sample_size > 12)
    )


def is_model(table: Table, column: int) -> bool:
    name = table.names[column]
    named = words.is_just(name, words.MODEL) and not words.mentions(
        name, words.FILLER - {"name", "id"}
    )
    return named and not table.is_fractional(column)


def is_verdict(table: Table, column: int) -> bool:
    """Such as "correct_prediction": it judges a prediction, and is not one."""
    name = table.names[column]
    if not words.mentions(name, words.PREDICTED):
        return words.mentions(name, _VERDICTS | _VERDICTS_OR_SUBJECTS)
    own = _VERDICTS.intersection(words.tokens(name))
    others = (other for other in table.names if not words.mentions(other, words.PREDICTED))
    return bool(own) and not any(words.mentions(other, own) for other in others)  # the truth


def usable_columns(table: Table) -> list[int]:
    """Without the empty ones, sums worked out beside the cases, and short tables at the side."""
    depths = [
        max((row for row, cell in enumerate(cells, 1) if cell), default=0) for cells in table.sample
    ]
    blocks: list[list[int]] = [[]]
    for column, name in enumerate(table.names):
        if depths[column]:
            blocks[-1].append(column)
        elif name == f"Column {column + 1}":
            blocks.append([])
    least = 0.75 * max(depths)
    full = (block for block in blocks if any(depths[c] >= least for c in block))
    columns = [column for block in full for column in block]
    plain = [column for column in columns if not _is_worked_out(table, column)]
    if len(plain) == len(columns) or any(could_be_classes(table, c) for c in plain):
        return plain
    return columns  # "is_true_positive" is all the truth there is


def _is_worked_out(table: Table, column: int) -> bool:
    name = " ".join(words.tokens(table.names[column]))
    if re.fullmatch("(positive|negative) (class|label)", name):
        return len(table.keys(column)) == 1
    return bool(re.fullmatch("(is )?(true|false) (positive|negative)s?|hat", name))  # hat: leverage
