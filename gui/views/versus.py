"""With more than two classes, the picked class against the rest at its own threshold."""

from PySide6.QtCore import Qt

from engine.metrics import METRICS
from engine.writing.table import Cell, Table

from ..store import Store
from ..widgets.table_tab import TableTab
from ..widgets.view import elided


class Versus(TableTab):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "The picked class against the rest")
        self.setFixedHeight(28 + 2 * self.table.verticalHeader().defaultSectionSize())
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()
        store.changed.connect(self._appear)

    def _appear(self) -> None:
        self.setVisible(self.store.shown.cut is not None and not self.store.shown.is_binary)

    def refresh(self) -> None:
        t, name = self.store.shown.fourfold, self.store.shown.positive_label

        def cell(key: str) -> Cell:
            metric = METRICS[key]
            return Cell(
                float(metric.compute(t)), lambda value: f"{metric.name} {metric.show(value)}"
            )

        rows = [
            [Cell(elided(self, name, 76)), cell("tp"), cell("fn"), cell("recall")],
            [Cell("The rest"), cell("fp"), cell("tn"), cell("specificity")],
        ]
        self.table.show_table(
            Table.of(f"{name} against the rest", ["At threshold", "Called", "Not called", ""], rows)
        )
