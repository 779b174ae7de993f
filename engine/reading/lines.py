"""A sheet's rows as lines, in which the cells that are numbers are known."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from .. import work
from ..data import Array
from ..numbers import number
from . import words
from .reshaping import Rows, plain_rows
from .sheet import Cells

# MATLAB's lines above a piece of a wide matrix, and above one with a common factor.
COLUMN_RANGE = re.compile(r"Columns? \d+(?: through \d+)?")
FACTOR = re.compile(r"(1\.0e[+-]\d\d?) \*")
_ANNOTATION = re.compile(r"^(?:TP|FP|FN|TN)\s*[=:]\s*|(?<=\d)\s*\([^()]*\)$")  # "TP = 9", "9 (90%)"


@dataclass(eq=False)
class Line:
    number: int  # from 1
    cells: list[str]
    values: Array  # NaN where the cell is no number
    after_gap: bool

    @work.cached
    def filled(self) -> Sequence[int]:
        every = range(len(self.cells))
        return list(compress(every, self.cells)) if "" in self.cells else every

    @work.cached
    def numeric(self) -> Array:
        return np.flatnonzero(~np.isnan(self.values))

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


class _Values(dict[str, float]):
    def __init__(self, decimal: str) -> None:
        self.decimal = decimal

    def __missing__(self, cell: str) -> float:
        value = number(_ANNOTATION.sub("", cell), self.decimal)
        return self.setdefault(cell, value if math.isfinite(value) else math.nan)

    def is_word(self, cell: str) -> bool:
        return math.isnan(self[cell])


def lines_of(cells: Cells, loose: bool, decimal: str) -> list[Line]:
    """The rows that are not empty."""
    known = _Values(decimal)
    rows = plain_rows(cells, loose)
    lines, gap = [], True
    for row_number, row in _rejoined(rows, known) if loose else rows.items():
        work.spend(0)
        if any(row):
            values = np.fromiter(map(known.__getitem__, row), float)
            lines.append(Line(row_number, row, values, gap))
        gap = not any(row)
    return lines


def _rejoined(rows: Rows, known: _Values) -> Iterator[tuple[int, list[str]]]:
    """Undo the splitting of labels at spaces: "dry forest", "Class 1", "Predicted cat"."""
    cells = list(rows.values())
    numbered = _numbered_labels(cells, known)
    leading = {
        a[0]
        for a, b in pairwise(cells)
        if len(a) == len(b) > 3 and a[0] == b[0] and known.is_word(a[0])
    }
    for row_number, (row, below) in zip(rows, pairwise([*cells, []]), strict=True):
        row = _with_phrases_joined(row, known)
        if below and len(row) == len(below) + 1 and _is_heading(row, below, known):
            yield row_number, row[:1]
            row = row[1:]
        prefixes = leading | {
            c for c in row[:200] if known.is_word(c) and row.count(c) > 1 and words.axis_role(c)
        }
        merged: list[str] = []
        for before, cell in pairwise(["", *row]):
            if merged and (merged[-1] in prefixes or (before, cell) in numbered):
                merged[-1] += f" {cell}"
            else:
                merged.append(cell)
        yield row_number, _with_ends_joined(merged, known)


def _with_phrases_joined(row: list[str], known: _Values) -> list[str]:
    """Numbers that are no counts: in MATLAB's notes, and in a legend such as "50 7 a = 0"."""
    start = " ".join(row[:5])
    if COLUMN_RANGE.fullmatch(start) or FACTOR.fullmatch(start):
        return [start]
    if "=" in row[2:] and not known.is_word(row[0]):
        at = row.index("=", 2) - 1
        return [*row[:at], " ".join(row[at:])]
    return row


def _numbered_labels(cells: Cells, known: _Values) -> set[tuple[str, str]]:
    """A word and a number, such as "grade 2", that both lead some counts and stand in a header."""
    leading, heading = set(), set()
    for row in cells:
        for at, (word, digits) in enumerate(pairwise(row[:200])):
            if digits.isdecimal() and known.is_word(word):
                following = row[at + 2 : at + 4]
                if len(following) == 2 and not any(map(known.is_word, following)):
                    leading.add((word, digits))
                elif not following or known.is_word(following[0]):
                    heading.add((word, digits))
    return leading & heading


def _is_heading(row: list[str], below: list[str], known: _Values) -> bool:
    """Whether the first word is the heading of numeric labels: "Actual 0 50 7" above "1 3 40"."""
    return bool(words.axis_role(row[0])) and not any(map(known.is_word, [*row[1:], *below]))


def _with_ends_joined(row: list[str], known: _Values) -> list[str]:
    """The words before a row's numbers are one label, and so are those after them."""
    numeric = [i for i, cell in enumerate(row) if not known.is_word(cell)]
    if not numeric:
        return row
    start, stop = numeric[0], numeric[-1] + 1
    return list(filter(None, [" ".join(row[:start]), *row[start:stop], " ".join(row[stop:])]))
