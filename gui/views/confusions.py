"""The largest cells off the diagonal. Picking one goes to it in the grid."""

from engine.report import Report
from engine.writing.tables import confusions_table, worst_confusions

from ..store import Store
from ..widgets.table_tab import TableTab


class Confusions(TableTab):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Worst confusions", sortable=True)
        self.cells: list[tuple[int, int]] = []

    @staticmethod
    def applies(report: Report) -> bool:
        return not report.current.is_binary

    def refresh(self) -> None:
        report = self.store.shown

        def show(cells: list[tuple[int, int]]) -> None:
            self.cells = cells
            self.table.show_table(
                confusions_table(report, cells), "No class is confused with another."
            )
            self._mark()

        self.compute(
            report.model.data, lambda: worst_confusions(report), show, self.table.show_message
        )
        self._mark()

    def _mark(self) -> None:
        cell = self.store.selection.cell
        self.table.mark(self.cells.index(cell) if cell in self.cells else None)

    def picked(self, row: int, column: int) -> None:
        self.store.select(cell=self.cells[row], cls=None, ref=None)
