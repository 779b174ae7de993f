"""Why is my number different? Finds the metric and convention behind a figure from elsewhere."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from engine.errors import InputError
from engine.match import Match, Matches, match
from engine.writing.table import Cell, Table

from ..store import Store
from ..widgets.table import TableView
from ..widgets.view import column, label, row
from .asking import Button, buttons, shown


class MatchDialog(QDialog):
    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self.store = store
        self.found: list[Match] = []
        self.field = QLineEdit(placeholderText="0.456 or 78%")
        self.field.setAccessibleName("The figure")
        self.field.setFixedWidth(120)
        self.field.textChanged.connect(self._search)
        self.verdict, self.table = label(wraps=True), TableView(store, "Matches")
        self.table.picked.connect(self._pick)
        self.table.doubleClicked.connect(self._use)
        box = buttons(self, Button.Close, self._use)
        self.use = box.addButton("Show It", QDialogButtonBox.ButtonRole.AcceptRole)
        self.use.setDefault(True)
        question = row(label("The figure from the paper or the other tool"), self.field, None)
        self.setLayout(column(question, self.verdict, self.table, box, margins=14, spacing=8))
        self.resize(780, 380)
        self.finished.connect(lambda: store.jobs.drop("match"))
        self._search("")

    def _search(self, typed: str) -> None:
        document = self.store.document
        self._show(Matches("", []))

        def failed(error: BaseException) -> None:
            self.verdict.setText(str(error) if isinstance(error, InputError) and typed else "")

        self.store.jobs.request(
            "match", "Searching", lambda: match(document, typed), self._show, failed
        )

    def _show(self, matches: Matches) -> None:
        self.found = matches.found
        self.verdict.setText(matches.verdict)
        rows = [[Cell(m.title), Cell(m.value, "{:.5f}".format), Cell(m.how)] for m in self.found]
        empty = "" if matches.verdict else "Type it with all the digits that were printed."
        self.table.show_table(Table.of("Matches", ["Metric", "Value", "How"], rows), empty)
        self.use.setEnabled(bool(self.found))
        self._pick(0, 0)

    def _pick(self, index: int, _column: int) -> None:
        self.table.mark(index)
        self.use.setText(
            "Apply and Show" if self.found and self.found[index].conventions else "Show It"
        )

    def _use(self) -> None:
        if self.found:
            chosen = self.found[self.table.marked_row or 0]
            if chosen.conventions:
                self.store.apply("Apply a Convention", chosen.apply)
            self.store.select_number(chosen.ref)
            self.accept()


def show_match(parent: QWidget, store: Store) -> None:
    shown(MatchDialog(store, parent), "Why is my number different?")
