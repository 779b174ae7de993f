"""A table that makes each cell when asked. The window and every format show these."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .. import text
from ..metrics import METRICS, Ref
from ..report import Interval, ModelReport


class Cell(NamedTuple):
    value: float | str = ""
    spell: Callable[[float], str] = text.rate
    interval: Interval | None = None
    ref: Ref | None = None
    why: str = ""  # it is undefined
    best: bool = False

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else self.spell(self.value)

    @property
    def span(self) -> str:
        return text.span(*self.interval) if self.interval else ""

    @property
    def is_number(self) -> bool:
        return not isinstance(self.value, str)


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    height: int
    cell: Callable[[int, int], Cell]
    summary: range = range(0)  # rows of totals or averages, which sorting leaves in place

    @classmethod
    def of(cls, title: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> "Table":
        return cls(title, columns, len(rows), lambda row, column: rows[row][column])

    def rows(self) -> list[list[Cell]]:
        width = range(len(self.columns))
        return [[self.cell(row, column) for column in width] for row in range(self.height)]

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> "Table":
        return replace(
            self,
            columns=[self.columns[column] for column in columns],
            height=len(rows),
            cell=lambda row, column: self.cell(rows[row], columns[column]),
            summary=range(0),
        )


def figure(report: ModelReport, ref: Ref) -> Cell:
    """One number of a report. The cell is empty if the report has no such number."""
    if not report.has(ref):
        return Cell()
    value = report.value(ref)
    why = report.why_undefined(ref) if math.isnan(value) else ""
    spell = text.count if METRICS[ref.key].kind == "count" else text.rate
    return Cell(value, spell, report.interval(ref), ref, why)


# What a spreadsheet would take for a formula, unless it is only a number.
FORMULA = r"^\s*[=+\-@]"
NUMBER = r"^[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?%?$"


def inert(label: str) -> str:
    """Text that a spreadsheet will not run."""
    return f"'{label}" if re.match(FORMULA, label) and not re.match(NUMBER, label) else label
