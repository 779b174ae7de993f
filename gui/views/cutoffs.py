"""Every distinct score as a threshold. Picking a row moves the threshold there."""

from engine import edits
from engine.report import Report
from engine.scores.thresholds import threshold_at
from engine.writing.table import Table
from engine.writing.tables import cutoff_table

from ..store import Store
from ..widgets.table_tab import TableTab
from ..widgets.view import button, label


class Cutoffs(TableTab):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Cut-offs")
        self.summary = label(style="quiet", fills=True)
        export = button("Export…", lambda: store.ask("export cut-offs"), "Export the cut-offs")
        self.add_above(self.summary, export, stretched=self.summary)

    @staticmethod
    def applies(report: Report) -> bool:
        return report.current.cut is not None

    def refresh(self) -> None:
        report = self.store.shown
        assert report.cut is not None
        ranking = report.cut.ranking

        def show(table: Table) -> None:
            self.table.show_table(table)
            self.summary.setText(
                f"{table.height:,} distinct scores. Pick one to move the threshold there."
            )
            self.table.mark(None)
            self._sync()

        self.compute(
            (ranking, report.settings.costs),
            lambda: cutoff_table(report, ranking),
            show,
            self.table.show_message,
        )
        threshold, marked = report.cut.threshold, None
        if threshold is not None and self.table.table.height:
            marked = (
                len(ranking.distinct)
                - 1
                - int(ranking.distinct.searchsorted(ranking.sign * threshold))
            )
        self.table.mark(marked)

    def picked(self, row: int, column: int) -> None:
        if cut := self.store.shown.cut:
            threshold = threshold_at(cut.ranking, float(cut.ranking.distinct[-1 - row]))
            self.store.apply(
                "Move the Threshold", lambda d: edits.set_threshold(d, threshold), merges=True
            )
