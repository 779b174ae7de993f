"""The metrics of the whole matrix and of the scores, in two halves so that all are in view."""

from engine.writing.table import Table
from engine.writing.tables import overall_table

from ..store import Store
from ..widgets.table import TableView
from ..widgets.table_tab import TableTab
from ..widgets.view import row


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
        for half in (self.table, self.more):
            half.whole_table = self.whole_table  # type: ignore[method-assign]

    def whole_table(self) -> Table:
        return overall_table(self.store.shown)

    def refresh(self) -> None:
        whole = self.whole_table()
        half = min(7, (whole.height + 1) // 2)
        self.show_numbers(whole.part(range(half), (0, 1)))
        self.more.setVisible(bool(self.table.table.height))
        self.show_numbers(whole.part(range(half, whole.height), (0, 1)), self.more)
