"""A view that is mostly one table."""

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QWidget

from engine.writing.table import Table

from ..store import Store
from .table import TableView
from .view import View, column, row


class TableTab(View):
    def __init__(self, store: Store, name: str, sortable: bool = False) -> None:
        super().__init__(store)
        self.table = TableView(store, name, sortable)
        self.table.picked.connect(self.picked)
        self.box = column(self.table, spacing=2)
        self.setLayout(self.box)
        self.setFocusProxy(self.table)

    def add_above(self, *parts: QWidget, stretched: QWidget) -> None:
        line = row(*parts, margins=QMargins(8, 0, 4, 0))
        line.setStretchFactor(stretched, 1)
        self.box.insertLayout(0, line)

    def show_numbers(self, table: Table, view: TableView | None = None) -> None:
        """A table of metrics, whose intervals may still be on their way."""
        report, view = self.store.shown, view or self.table
        if report.is_empty and len(self.store.report.models) == 1:
            view.show_message("The metrics appear here as you type.")
        else:
            view.show_table(table, intervals=report.has_intervals)

    def picked(self, row: int, column: int) -> None:
        """Explain the number."""
        self.store.select_number(self.table.table.cell(row, column).ref)
