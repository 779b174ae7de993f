"""A sheet is what every format becomes: rows of cells, and a fast way to whole columns."""

from collections.abc import Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from .. import text, work
from ..data import Array
from ..errors import InputError

Cells = list[list[str]]

HEAD_ROWS = 1000
HEAD_CELLS = 30_000
CHUNK_ROWS = 20_000


class Coded(NamedTuple):
    codes: Array
    names: Sequence[str]


class Wanted(NamedTuple):
    """Which columns to read, and as what."""

    labels: frozenset[int] = frozenset()
    numbers: frozenset[int] = frozenset()
    texts: frozenset[int] = frozenset()

    @property
    def columns(self) -> list[int]:
        return sorted(self.labels | self.numbers | self.texts)


@dataclass
class Chunk:
    """Some rows. A column is a list of cells, or already Coded, floats or a pyarrow array."""

    size: int
    columns: dict[int, Any]
    blank: Array = field(default_factory=lambda: np.zeros(0, np.intp))  # wholly empty rows


def cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if cell is None or (isinstance(cell, float) and cell != cell):
        return ""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def head_size(width: int) -> int:
    return max(20, min(HEAD_ROWS, HEAD_CELLS // max(width, 1)))


@dataclass(eq=False)
class Sheet:
    """Rows in memory. Formats that can be large read them from the file instead."""

    rows: Sequence[Sequence[Any]]
    separator: str | None = None
    orientation_doubt: str = ""  # a remark for a matrix whose headings do not settle it

    @property
    def loose(self) -> bool:
        """Whether cells are parted by white space, so that an empty one leaves no trace."""
        return self.separator == " "

    @property
    def height(self) -> float:
        """The number of rows, or an estimate."""
        return len(self.rows)

    @work.cached
    def head(self) -> Cells:
        size = head_size(max(map(len, self.rows[:50]), default=0))
        return [[cell_text(cell) for cell in row] for row in self.rows[:size]]

    def cells(self) -> Cells:
        return [[cell_text(cell) for cell in row] for row in self.rows]

    def chunks(self, start: int, width: int, wanted: Wanted, decimal: str) -> Iterator[Chunk]:
        for first in range(start, len(self.rows), CHUNK_ROWS):
            work.progress(first / len(self.rows))
            rows = self.rows[first : first + CHUNK_ROWS]
            if self.separator:
                self._check_widths(rows, first, width)
            columns = {c: [row[c] if c < len(row) else "" for row in rows] for c in wanted.columns}
            suspects = (
                i for i, cell in enumerate(columns[wanted.columns[0]]) if not cell_text(cell)
            )
            blank = [i for i in suspects if not any(map(cell_text, rows[i]))]
            yield Chunk(len(rows), columns, np.array(blank, np.intp))

    def _check_widths(self, rows: Sequence[Sequence[Any]], first: int, width: int) -> None:
        for number, row in enumerate(rows, first + 1):
            if any(map(cell_text, row[width:])):
                raise too_many_cells(number, width)


def check_lengths(columns: Mapping[str, Sized]) -> None:
    if len(set(map(len, columns.values()))) > 1:
        sizes = (f"{text.quoted(name)} has {len(own):,}" for name, own in columns.items())
        raise InputError(
            f"The lists differ in length: {text.listed(sizes, 12)}. "
            "Each needs one value for each case."
        )


def too_many_cells(row: int, width: int) -> InputError:
    return InputError(
        f"Row {row:,} has more cells than the {width} of the header. "
        "A cell that holds the separator needs quotes around it."
    )


def shortened() -> InputError:
    return InputError(
        "Part of this printout is left out (...). Print all of it, or save it as CSV."
    )
