"""Where a sheet's table starts, and what its first rows show about each column."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from .. import labels, text, work
from ..data import Array
from ..errors import InputError
from ..numbers import is_number, number
from . import words
from .sheet import Sheet

PREAMBLE = 50  # rows in which to look for the header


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
        words_in = (c for c in self.sample[column] if len(c) > 4 and not is_number(c))
        found = np.count_nonzero(~np.isnan(self.values(column)))
        return (
            bool(found)
            and found > 0.6 * sum(1 for _ in words_in)
            and found > len(self.filled(column)) / 4
        )

    def is_fractional(self, column: int) -> bool:
        values = self.values(column)
        values = values[np.isfinite(values)]
        return self.is_numeric(column) and bool(np.any(values != np.rint(values)))

    def is_index(self, column: int) -> bool:
        """Whether it only numbers the rows."""
        values = self.values(column)
        values = values[np.isfinite(values)]
        return len(values) > 3 and values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))

    def find(self, name: str) -> int:
        """A column by its name, in any letter case, or by its number from 1."""
        found = labels.find(name, self.names)
        if found is None and name.isdecimal() and 1 <= int(name) <= len(self.names):
            found = int(name) - 1
        if found is None:
            raise InputError(
                f"There is no column {text.quoted(name)}. The columns are {text.listed(self.names, 20)}."
            )
        return found


def find_table(sheet: Sheet) -> Table | None:
    rows = [(i, row) for i, row in enumerate(sheet.head) if any(row)]
    if not rows:
        return None
    lower = [row for _, row in rows[len(rows) // 3 :]]
    width = Counter(map(len, lower)).most_common(1)[0][0]
    columns = list(zip_longest(*lower, fillvalue=""))[:width]
    used = [c for c, cells in enumerate(columns) if any(cells)]
    numeric = [
        c
        for c in used
        if 2 * sum(map(is_number, columns[c][:40])) > sum(map(bool, columns[c][:40]))
    ]
    seen = [Counter(cells) for cells in zip_longest(*(row[:200] for _, row in rows), fillvalue="")]

    def is_data(row: list[str]) -> bool:
        if 2 * sum(map(bool, row)) <= len(used):
            return False
        if numeric:
            return (
                2 * sum(is_number(row[c]) for c in numeric if c < len(row)) >= len(numeric)
                and len(row) >= width - 1
            )
        return (
            any(cell and seen[c][cell] > 1 for c, cell in enumerate(row[:200]))
            and len(row) >= width - 1
        )

    def roles(row: list[str]) -> int:
        rare = max(1, len(rows) // 10)
        return sum(
            words.names_a_role(cell) and seen[c][cell] <= rare for c, cell in enumerate(row[:200])
        )

    flags = [is_data(row) for _, row in rows[: PREAMBLE + 1]] + [True, True]
    first = next(i for i in range(len(flags)) if flags[i] and flags[i + 1])
    above = [
        (i, row)
        for n, (i, row) in enumerate(rows[: first + 1])
        if sum(map(bool, row)) >= min(2, len(used)) and (roles(row) or (n < first and not flags[n]))
    ]
    fitting = [(i, row) for i, row in above if len(row) >= width - 1]
    header = max(
        fitting, key=lambda found: (roles(found[1]), sum(map(bool, found[1]))), default=None
    )
    if header is None and first >= len(rows):
        return None
    start, names = (rows[first][0], []) if header is None else (header[0] + 1, header[1])
    body = sheet.head[start:]
    if body and any(body[0]) and all(re.fullmatch(r"[(\[][^\d]*[)\]]|", cell) for cell in body[0]):
        start, body = start + 1, body[1:]  # a row of units
    if len(names) == width - 1 and width - 1 in used:
        names = ["", *names]  # pandas and R give the row names no heading
    elif header is not None and names and names[0] == "#" and len(names) == width + 1:
        names = names[1:]
    names = _named(names, width)
    body = [row[: len(names)] for row in body if any(row)]
    sample = [cells[1:] for cells in zip_longest([""] * len(names), *body, fillvalue="")]
    return Table(sheet, names, start, sample, header is not None) if len(names) > 1 else None


def _named(cells: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for column, (cell, _) in enumerate(zip_longest(cells, range(width), fillvalue=""), 1):
        name = " ".join(str(cell).removeprefix("# ").split()) or f"Column {column}"
        names[labels.unused(name, list(names)) if name in names else name] = None
    return list(names)
