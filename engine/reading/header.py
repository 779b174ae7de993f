"""Where a sheet's table starts, and what its first rows show about each column."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, takewhile, zip_longest

import numpy as np

from .. import labels, text, work
from ..data import Array
from ..errors import InputError
from ..numbers import is_counting, is_number, number
from . import words
from .sheet import Cells, Sheet

PREAMBLE = 50  # rows in which to look for the header
LONGEST_NOTES = 30  # rows below the table
ORANGE_FLAGS = {"", "class", "meta", "weight", "ignore"}


@dataclass(frozen=True, eq=False)
class Table(work.Memo):
    sheet: Sheet
    names: list[str]
    start: int  # the first row of data
    sample: list[tuple[str, ...]]  # by column
    has_header: bool

    @property
    def sample_size(self) -> int:
        return len(self.sample[0])

    @property
    def is_tall(self) -> bool:
        """Whether it has more rows than a matrix of its width, even with labels and totals."""
        return self.sample_size > len(self.names) + (0 if self.has_header else 2)

    def filled(self, column: int) -> list[str]:
        return [cell for cell in self.sample[column] if cell]

    def values(self, column: int) -> Array:
        """The sample as numbers, NaN where it has none."""
        return self.remember(
            ("values", column), lambda: np.array([*map(number, self.sample[column])])
        )

    def keys(self, column: int) -> set[str]:
        return self.remember(
            ("keys", column), lambda: set(map(labels.key, set(self.filled(column))))
        )

    def is_numeric(self, column: int) -> bool:
        numbers = int(np.count_nonzero(~np.isnan(self.values(column))))
        long_words = sum(len(cell) > 4 and not is_number(cell) for cell in self.sample[column])
        return numbers > max(0.6 * long_words, len(self.filled(column)) / 4)

    def is_fractional(self, column: int) -> bool:
        values = self.values(column)
        values = values[np.isfinite(values)]
        return self.is_numeric(column) and bool(np.any(values != np.rint(values)))

    def is_index(self, column: int) -> bool:
        """Whether it only numbers the rows."""
        values = self.values(column)
        values = values[np.isfinite(values)]
        return len(values) > 3 and is_counting(values)

    def find(self, name: str) -> int:
        """A column by its name, in any letter case, or by its number from 1."""
        found = labels.find(name, self.names)
        if found is None and name.isdecimal() and 1 <= int(name) <= len(self.names):
            found = int(name) - 1
        if found is None:
            raise InputError(
                f"There is no column {text.quoted(name)}. "
                f"The columns are {text.listed(self.names, 20)}."
            )
        return found


def find_table(sheet: Sheet) -> Table | None:
    if not any(map(any, sheet.head)):
        return None
    shape = _Shape(sheet.head)
    first = shape.first_data_row()
    header = shape.header_row(first)
    if header is not None:
        start, names = header + 1, shape.lined_up(sheet.head[header])
    elif first < len(sheet.head):
        start, names = first, []
    else:
        return None
    if start < len(sheet.head) and _is_units(sheet.head[start]):
        start += 1
    if len(sheet.head) > 3 and {"meta"} <= set(sheet.head[2]) <= ORANGE_FLAGS:
        header, start, names = 0, 3, sheet.head[0]  # names, types and flags
    names = _named(names, shape.width)
    body = [row[: len(names)] for row in shape.without_notes(sheet.head[start:]) if any(row)]
    sample = [cells[1:] for cells in zip_longest([""] * len(names), *body, fillvalue="")]
    return Table(sheet, names, start, sample, header is not None) if len(names) > 1 else None


class _Shape:
    """What the rows of data look like, learnt from the lower rows, which are past any titles."""

    def __init__(self, head: Cells) -> None:
        self.rows = {at: row for at, row in enumerate(head) if any(row)}
        self.height = len(head)
        lower = list(self.rows.values())[len(self.rows) // 3 :]
        self.width = Counter(map(len, lower)).most_common(1)[0][0]
        columns = list(zip_longest(*lower, fillvalue=""))[: self.width]
        self.used = [c for c, cells in enumerate(columns) if any(cells)]
        self.numeric = [c for c in self.used if _mostly_numbers(columns[c][:40])]
        left = (row[:200] for row in self.rows.values())
        self.times_seen = [Counter(cells) for cells in zip_longest(*left, fillvalue="")]

    def _is_wide_enough(self, row: list[str]) -> bool:
        """One cell may lack: the heading of the row names."""
        return len(row) >= max(self.used, default=0)

    def _is_data(self, row: list[str]) -> bool:
        if 2 * sum(map(bool, row)) <= len(self.used) or not self._is_wide_enough(row):
            return False
        if self.numeric:
            numbers = sum(is_number(row[c]) for c in self.numeric if c < len(row))
            return 2 * numbers >= len(self.numeric)
        return any(cell and self.times_seen[c][cell] > 1 for c, cell in enumerate(row[:200]))

    def _roles_named(self, row: list[str]) -> int:
        rare = max(1, len(self.rows) // 10)  # "True" all down a column is a label
        cells = {cell for c, cell in enumerate(row[:200]) if self.times_seen[c][cell] <= rare}
        return sum(map(words.names_a_role, cells))

    def first_data_row(self) -> int:
        """The first of two rows in succession that look like data; else a row past the preamble."""
        places = [*self.rows, self.height]
        flags = [self._is_data(self.rows[at]) for at in places[:-1][: PREAMBLE + 1]]
        return places[[*pairwise([*flags, True, True])].index((True, True))]

    def header_row(self, first: int) -> int | None:
        """Of the rows down to the data, the one that names most roles, and then the fullest."""
        merits = {}
        for at, row in takewhile(lambda item: item[0] <= first, self.rows.items()):
            roles, filled = self._roles_named(row), sum(map(bool, row))
            is_names = roles or (at < first and not self._is_data(row))
            if is_names and filled >= min(2, len(self.used)) and self._is_wide_enough(row):
                merits[at] = (roles, filled)
        return max(merits, key=merits.__getitem__, default=None)

    def without_notes(self, body: Cells) -> Cells:
        """For guessing only: without last rows that have words where the others have numbers."""
        for at in range(max(len(body) - LONGEST_NOTES, len(body) // 2 + 1), len(body)):
            cells = (body[at][c] for c in self.numeric if c < len(body[at]))
            has_words = any(
                len(cell) > 1 and cell[0].isalpha() and not is_number(cell) for cell in cells
            )
            if has_words and not any(map(self._is_all_numbers, body[at:])):
                return body[:at]
        return body

    def _is_all_numbers(self, row: list[str]) -> bool:
        return all(c < len(row) and is_number(row[c]) for c in self.numeric)

    def lined_up(self, names: list[str]) -> list[str]:
        if len(names) == self.width - 1 and self.width - 1 in self.used:
            return ["", *names]  # pandas and R give the row names no heading
        return names[1:] if names[0] == "#" and len(names) == self.width + 1 else names


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    return 2 * sum(map(is_number, cells)) > sum(map(bool, cells))


def _is_units(row: list[str]) -> bool:
    """Such as "(mg/dL)", or the "<fct>" under a tibble's names."""
    return any(row) and all(re.fullmatch(r"[(\[]\D*[)\]]|<[a-z]+>|", cell) for cell in row)


def _named(cells: list[str], width: int) -> list[str]:
    """Repeats are numbered as `labels.unused` would, but in one pass."""
    names: dict[str, int] = {}  # with the last number that each has been given
    for column, (cell, _) in enumerate(zip_longest(cells, range(width), fillvalue=""), 1):
        name = " ".join(str(cell).removeprefix("# ").split()) or f"Column {column}"
        own = name
        while own in names:
            names[name] += 1
            own = f"{name} {names[name]}"
        names[own] = 1
    return list(names)
