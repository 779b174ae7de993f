"""The metrics of the whole matrix and of the scores, in two halves so that all are in view."""

from PySide6.QtGui import QResizeEvent

from engine.writing.tables import overall_table

from ..store import Store
from ..widgets.table import TableView
from ..widgets.table_tab import TableTab
from ..widgets.view import row

WIDE = 760  # pixels that two halves need


class Overall(TableTab):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Overall metrics")
        self.more = TableView(store, "More overall metrics")
        self.more.picked.connect(lambda r, c: store.select_number(self.more.table.cell(r, c).ref))
        self.box.removeWidget(self.table)
        halves = row(self.table, self.more)
        halves.setStretch(0, 2)
        halves.setStretch(1, 3)
        self.box.addLayout(halves)

    def refresh(self) -> None:
        whole = self.table.part_of = self.more.part_of = overall_table(self.store.shown)
        two = self.width() >= WIDE
        half = min(7, (whole.height + 1) // 2) if two else whole.height
        self.show_numbers(whole.part(range(half), (0, 1)))
        self.more.setVisible(two and bool(self.table.table.height))
        self.show_numbers(whole.part(range(half, whole.height), (0, 1)), self.more)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sync()
