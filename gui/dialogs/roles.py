"""The first rows of a file, with a choice of role above each column."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox

from engine import text
from engine.document import Choices
from engine.reading import Reading
from engine.writing.table import Cell, Table

from .. import theme
from ..store import Store
from ..widgets.table import TableView

ROLES = {
    "": "Not used",
    "actual": "Actual",
    "predicted": "Predicted",
    "scores": "Score",
    "weight": "Weight",
    "model": "Model",
}
SEVERAL = ("predicted", "scores")
ROOM = " " * 24  # keeps a column wide enough for its box


def role_of(choices: Choices, name: str) -> str:
    return next(
        (
            r
            for r in ROLES
            if r and name in (getattr(choices, r) or () if r in SEVERAL else [getattr(choices, r)])
        ),
        "",
    )


def with_role(asked: Choices, found: Choices, name: str, role: str) -> Choices:
    """Give a column a role. The roles that this does not touch are still guessed."""
    changes: dict[str, Any] = {"kind": "predictions"}
    if before := role_of(found, name):
        changes[before] = (
            tuple(n for n in getattr(found, before) if n != name) if before in SEVERAL else ""
        )
    if role:
        changes[role] = (
            (*changes.get(role, getattr(found, role) or ()), name) if role in SEVERAL else name
        )
    return replace(asked, **changes)


class FirstRows(TableView):
    role_chosen = Signal(str, str)  # a column's name, and its role

    def __init__(self, store: Store) -> None:
        super().__init__(store, "The first rows")
        self.reading = Reading(Choices())
        self.boxes: dict[int, QComboBox] = {}
        self.horizontalScrollBar().valueChanged.connect(self._add_boxes)
        self.verticalHeader().setDefaultSectionSize(self.verticalHeader().defaultSectionSize() + 4)

    def show_reading(self, reading: Reading) -> None:
        same = reading.columns == self.reading.columns and len(reading.rows) == len(
            self.reading.rows
        )
        self.reading, rows, offset = reading, reading.rows, bool(reading.columns)
        names = reading.columns or [str(n + 1) for n in range(max(map(len, rows), default=0))]

        def cell(row: int, column: int) -> Cell:
            if row < offset:
                return Cell(ROOM if column else "Role")
            if column == 0:
                return Cell(float(reading.first_row + row - offset), text.count)
            return Cell(rows[row - offset][column - 1] if column <= len(rows[row - offset]) else "")

        if not same:
            self.boxes = {}
            self.show_message("")  # a reset, which deletes the old boxes
        self.show_table(
            Table("First rows", ["Row", *names], len(rows) + offset, cell),
            "There are no rows to show.",
        )
        self._add_boxes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._add_boxes()

    def _add_boxes(self) -> None:
        """Only for the columns in view, since there may be thousands."""
        names = self.reading.columns
        first = max(self.columnAt(0), 0)
        for column in range(first, min(first + 16, len(names))):
            if column not in self.boxes:
                box = self.boxes[column] = QComboBox()
                box.setAccessibleName(f"Role of {names[column]}")
                box.addItems(list(ROLES.values()))
                box.activated.connect(
                    lambda i, name=names[column]: self.role_chosen.emit(name, list(ROLES)[i])
                )
                self.setIndexWidget(self.model().index(0, column), box)
        for column, box in self.boxes.items():
            role = role_of(self.reading.choices, names[column])
            box.setCurrentText(ROLES[role])
            box.setFont(theme.font(bold=bool(role)))
