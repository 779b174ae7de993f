"""Models side by side, the tests between them, and how their matrices differ."""

from engine.report import Report
from engine.writing.comparisons import difference_table, side_by_side, tests_table

from ..store import Store
from ..widgets.table_tab import TableTab
from ..widgets.view import label


class _OfSeveral(TableTab):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name)
        self.caption = label(style="quiet", fills=True)
        self.add_above(self.caption, stretched=self.caption)

    @staticmethod
    def applies(report: Report) -> bool:
        return len(report.models) > 1


class Compare(_OfSeveral):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Models side by side")

    def refresh(self) -> None:
        report = self.store.report
        self.caption.setText(f"● marks the best. Differences are from {report.models[0].name}.")
        self.show_numbers(side_by_side(report))

    def picked(self, row: int, column: int) -> None:
        """Explain the number, in its own model."""
        ref = self.table.table.cell(row, column).ref
        if ref is not None:
            self.store.show_model(column - 1)
        self.store.select_number(ref)


class Tests(_OfSeveral):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Tests between models")
        self.caption.setText(
            "DeLong's test compares AUCs. McNemar's compares accuracy, at the thresholds."
        )

    def refresh(self) -> None:
        report = self.store.report
        self.compute(
            report,
            lambda: tests_table(report),
            self.table.show_table,
            self.table.show_message,
            after_gesture=True,
        )


class Difference(_OfSeveral):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Difference matrix")

    def refresh(self) -> None:
        report = self.store.report
        first, other = report.models[0], report.models[report.document.current or 1]
        self.caption.setText(f"{other.name} minus {first.name}. ● marks a change for the better.")
        if table := difference_table(first, other):
            self.table.show_table(table)
        else:
            self.table.show_message(
                "These two matrices do not have the same classes and kind of cell."
            )
