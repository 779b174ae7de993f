"""A row for each class, and the averages."""

from engine.writing.tables import CLASS_KEYS, USUAL, class_table

from ..store import Store
from ..widgets.table_tab import TableTab

FIT = 6  # classes; with more, the averages would be out of sight at the bottom


class PerClass(TableTab):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Metrics per class", sortable=True)
        self._first = 0  # the row of the first class

    def refresh(self) -> None:
        report, selection = self.store.shown, self.store.selection
        chosen = self.store.preferences.get_list("columns", USUAL)
        keys = [key for key in CLASS_KEYS if key in chosen]
        self._first = 3 * (len(report.classes) > FIT)
        self.show_numbers(class_table(report, keys, averages_first=bool(self._first)))
        self.table.mark(
            None if selection.cls is None or selection.ref else selection.cls + self._first
        )

    def picked(self, row: int, column: int) -> None:
        if column:
            super().picked(row, column)
        elif row not in self.table.table.summary:
            cls = row - self._first
            self.store.select(cls=cls, ref=None, cell=(cls, cls))
