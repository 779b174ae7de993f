"""The file's rows in the selected cell, the most confident first."""

from engine import cases, text
from engine.explain import outcome_of
from engine.report import Report
from engine.writing.table import Table
from engine.writing.tables import rows_table

from ..store import Store
from ..widgets.table_tab import TableTab
from ..widgets.view import button, elided, label


class Rows(TableTab):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Rows in the selected cell")
        self.summary = label(style="quiet", fills=True)
        export = button("Export…", lambda: store.ask("export rows"), "Export these rows")
        self.add_above(self.summary, export, stretched=self.summary)

    @staticmethod
    def applies(report: Report) -> bool:
        return report.current.predictions is not None

    def refresh(self) -> None:
        report, cell, data = (
            self.store.shown,
            self.store.selection.cell,
            self.store.shown.predictions,
        )
        assert data is not None
        actual, predicted = (f"“{elided(self, report.classes[cls], 150)}”" for cls in cell)
        tag = f"{outcome_of(report.positive, *cell)}: actual" if report.is_binary else "Actual"
        heading = f"{tag} {actual}, predicted {predicted}."

        def show(table: Table) -> None:
            ordered = bool(data.scores or data.confidence is not None) and table.height > 1
            order = ", the most confident first" * ordered
            self.summary.setText(f"{heading} {text.plural(table.height, 'row')}{order}.")
            self.table.show_table(table, "No row is in this cell. Select another in the matrix.")

        def wait(words: str) -> None:
            self.summary.setText(heading)
            self.table.show_message(words)

        self.compute(
            (report.model, cell),
            lambda: rows_table(report, cases.behind(report, cell)),
            show,
            wait,
            after_gesture=True,
        )

    def picked(self, row: int, column: int) -> None:
        """These are not metrics, so there is nothing to explain."""
