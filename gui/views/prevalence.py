"""What the same test would do where the positive class is rarer or more common."""

from PySide6.QtGui import QGuiApplication, QShowEvent

from engine import text
from engine.report import Report
from engine.scores.rules import parse_share
from engine.writing.tables import prevalence_table

from ..store import Store
from ..widgets.table_tab import TableTab
from ..widgets.view import Field, elided, label


class Prevalence(TableTab):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "Predictive values at another prevalence")
        self.lead, self.warning = label(), label(style="warning", fills=True)
        self.field = Field("Prevalence", self._apply, self.warning.setText, 70)
        self.field.setPlaceholderText("e.g. 5%")
        self.add_above(self.lead, self.field, self.warning, stretched=self.warning)
        self.setFocusProxy(self.field)

    @staticmethod
    def applies(report: Report) -> bool:
        shown = report.current
        return not shown.is_empty and (shown.is_binary or shown.cut is not None)

    def _apply(self, typed: str) -> None:
        typed = "1%" if typed.strip() == "1" else typed.strip()  # a prevalence cannot be 100%
        share = parse_share(typed, "The prevalence") if typed else None
        self.store.attempt("Set the Prevalence", lambda d: d.with_settings(prevalence=share))

    def refresh(self) -> None:
        report = self.store.shown
        wanted = report.settings.prevalence
        several = len(self.store.report.models) > 1
        lead = f"For {elided(self, report.name, 110)}, suppose" if several else "Suppose"
        self.lead.setText(
            f"{lead} that the share of “{elided(self, report.positive_label, 150)}” is"
        )
        self.warning.clear()
        self.field.show_value("" if wanted is None else text.percent(wanted))
        self.show_numbers(prevalence_table(report))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.field.selectAll()
        if QGuiApplication.mouseButtons():  # its tab was just clicked
            self.field.setFocus()
