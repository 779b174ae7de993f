"""What was understood of a file or a paste, with every guess open to change."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QPlainTextEdit,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from engine import text
from engine.document import Choices, Document, Model, Settings
from engine.metrics import Ref
from engine.reading import Reading, read
from engine.reading.splitting import SEPARATORS
from engine.reading.stream import ENCODINGS
from engine.report import Report, evaluate
from engine.writing.table import Cell, Table
from engine.writing.tables import matrix_table

from ..store import Store
from ..widgets.table import TableView
from ..widgets.tabs import panel, tab_bar
from ..widgets.view import column, label, row, scrolling
from ..widgets.wrapping import Wrapping
from .asking import Button, buttons
from .roles import FirstRows, with_role

Take = Callable[[Report], object]


class Understood(NamedTuple):
    reading: Reading
    report: Report | None


def understand(source: Path | str, choices: Choices, settings: Settings) -> Understood:
    reading = read(source, choices)
    document = Document(tuple(reading.models), settings=settings) if reading.models else None
    return Understood(reading, evaluate(document) if document else None)


class _Choice(QWidget):
    """One guess, with its label. It is hidden where it does not apply."""

    def __init__(self, name: str, chosen: Callable[[Any], object]) -> None:
        super().__init__()
        self.box = QComboBox()
        self.box.setAccessibleName(name)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.box.setMaximumWidth(220)
        self.values: list[Any] = []
        self.box.activated.connect(lambda index: chosen(self.values[index]))
        self.setLayout(column(label(name, "quiet"), self.box, spacing=1))

    def offer(self, options: Mapping[Any, str], current: Any) -> None:
        self.values = list(options)
        self.box.clear()
        self.box.addItems(list(options.values()))
        self.box.setCurrentIndex(self.values.index(current) if current in options else -1)
        self.setVisible(bool(options))


GUESSES = {
    "kind": "It holds",
    "sheet": "Sheet",
    "block": "Matrix",
    "rows": "Rows are",
    "values": "Cells are",
    "score_is": "The score is",
    "separator": "Separator",
    "decimal": "Decimal mark",
    "encoding": "Encoding",
}


def _options(reading: Reading, is_file: bool) -> dict[str, Mapping[Any, str]]:
    found = reading.choices
    is_matrix, is_text = found.kind == "matrix", found.separator is not None
    shares = {
        "counts": "Counts",
        "row": "Shares of actual",
        "column": "Shares of predicted",
        "all": "Shares of all",
    }
    meanings = {
        None: "Judged from the data",
        "score": "For the positive class",
        "confidence": "Confidence in the prediction",
    }
    return {
        "kind": {"matrix": "A matrix", "predictions": "Predictions"},
        "sheet": {name: name or "(top level)" for name in reading.sheets},
        "block": {None: "All, as models", **dict(enumerate(reading.blocks, 1))}
        if reading.blocks
        else {},
        "rows": {"actual": "Actual", "predicted": "Predicted"} if is_matrix else {},
        "values": shares if is_matrix else {},
        "score_is": meanings
        if found.predicted and len(found.scores or ()) == len(found.predicted)
        else {},
        "separator": SEPARATORS if is_text else {},
        "decimal": {None: "As written", ".": "Point", ",": "Comma"},
        "encoding": ENCODINGS if is_file and (found.encoding or not reading.rows) else {},
    }


class Preview(QDialog):
    def __init__(
        self,
        store: Store,
        parent: QWidget,
        source: Path | str,
        asked: Choices,
        understood: Understood,
        accepted: Take,
        earlier: Sequence[Model] = (),
        unsaved: Take | None = None,
    ) -> None:
        """`earlier` models are described if the source cannot be read any more.

        `unsaved` takes the report without asking about the work that it replaces.
        """
        super().__init__(parent)
        self.store, self.source, self.asked, self.earlier = store, source, asked, earlier
        self.understood = understood
        self._when_read: Take | None = None
        self.guesses = {
            key: _Choice(name, partial(self._choose, key)) for key, name in GUESSES.items()
        }
        self.first_rows = FirstRows(store)
        self.first_rows.role_chosen.connect(self._choose_role)
        self.summary, self.problem = label(wraps=True), label(style="warning", wraps=True)
        self.matrix, self.skipped = (
            TableView(store, "The resulting matrix"),
            TableView(store, "Skipped rows"),
        )
        self.remarks = QPlainTextEdit(readOnly=True)
        self.remarks.setAccessibleName("Assumptions")
        self.remarks.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.remarks.setTabChangesFocus(True)
        self.bar, pages = tab_bar("Details"), QStackedWidget()
        for page in (self.remarks, self.skipped):
            pages.addWidget(page)
            self.bar.addTab("")
        self.bar.currentChanged.connect(pages.setCurrentIndex)
        box = buttons(self, Button.Ok | Button.Cancel, partial(self._accept, accepted))
        self.ok = box.button(Button.Ok)
        self.ok.setText("Open")
        self.discard = box.addButton("Open &Without Saving", box.ButtonRole.DestructiveRole)
        self.discard.clicked.connect(lambda: self._accept(unsaved or accepted))
        self.discard.setVisible(unsaved is not None and store.is_modified)
        results = row(panel(self.matrix), panel(self.bar, pages), spacing=8)
        results.setStretch(0, 1)
        results.setStretch(1, 1)
        body = column(
            Wrapping(*map(row, self.guesses.values())),
            panel(self.first_rows),
            self.problem,
            self.summary,
            results,
            spacing=8,
        )
        body.setStretch(1, 4)
        body.setStretch(4, 3)
        for part in (self.first_rows, self.matrix, pages):
            part.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
            part.setMinimumSize(260, 80 if part is pages else 120)
        self.setLayout(column(scrolling(body), box, margins=14, spacing=8))
        self.resize(920, 600)
        self.finished.connect(lambda: store.jobs.drop("preview"))
        self._show(understood)
        self.ok.setFocus()

    def _choose(self, key: str, value: Any) -> None:
        # Another sheet or separator means other columns, whose roles must be guessed afresh.
        asked = self.asked
        if key in ("kind", "sheet", "separator", "encoding"):
            asked = Choices(
                sheet=asked.sheet,
                encoding=asked.encoding,
                separator=asked.separator,
                decimal=asked.decimal,
            )
        self._read(replace(asked, **{key: value}))

    def _choose_role(self, name: str, role: str) -> None:
        self._read(with_role(self.asked, self.understood.reading.choices, name, role))

    def _read(self, asked: Choices) -> None:
        self.asked, source, settings = asked, self.source, self.store.document.settings
        self.summary.setText("Reading…")
        self._allow(True)
        self.store.jobs.request(
            "preview", "Reading", lambda: understand(source, asked, settings), self._show
        )

    def _allow(self, allowed: bool) -> None:
        for button in (self.ok, self.discard):
            button.setEnabled(allowed)

    def _accept(self, take: Take) -> None:
        self._when_read = take if "preview" in self.store.jobs.running else None
        if self.understood.report and not self._when_read:
            self.accept()
            take(self.understood.report)

    def _show(self, understood: Understood) -> None:
        reading, report = self.understood = understood
        for key, options in _options(reading, isinstance(self.source, Path)).items():
            self.guesses[key].offer(options, getattr(reading.choices, key))
        self.first_rows.show_reading(reading)
        self.problem.setText(for_window(reading.problem))
        self.problem.setVisible(bool(reading.problem))
        self.summary.setText(_summary(report) if report else "")
        self.summary.setVisible(report is not None)
        self._allow(report is not None)
        self.ok.setDefault(True)
        if report:
            self.matrix.show_table(matrix_table(report.current))
        else:
            self.matrix.show_message("The matrix appears here once it can be read.")
        self._show_details(reading.models or self.earlier)
        if self._when_read:
            self._accept(self._when_read)

    def _show_details(self, models: Sequence[Model]) -> None:
        remarks = dict.fromkeys(remark for model in models for remark in model.source.remarks)
        if any(model.source.orientation_assumed for model in models):
            remarks["Nothing says which axis is the truth, so rows are taken as actual."] = None
        self.remarks.setPlainText(
            "\n".join(f"• {remark}" for remark in remarks) or "Nothing had to be assumed."
        )
        groups = [(model.name, group) for model in models for group in model.source.skipped]
        starts = np.cumsum([0, *(len(group.rows) for _, group in groups)])

        def cell(index: int, column: int) -> Cell:
            at = int(starts.searchsorted(index, "right")) - 1
            name, group = groups[at]
            why = f"{name}: {group.reason}" if len(models) > 1 else group.reason
            return Cell(why) if column else Cell(float(group.rows[index - starts[at]]), text.count)

        self.skipped.show_table(
            Table("Skipped rows", ["Row", "Why"], int(starts[-1]), cell), "No row was skipped."
        )
        self.bar.setTabText(0, f"Assumptions ({len(remarks)})")
        self.bar.setTabText(1, f"Skipped rows ({starts[-1]:,})")
        if groups and not remarks:
            self.bar.setCurrentIndex(1)


def for_window(problem: str) -> str:
    """Without the command line's options."""
    return re.sub(r" \(--[^)]*\)", "", problem)


def _summary(report: Report) -> str:
    first = report.current
    size = "shares" if first.shares else text.plural(first.n, "case")
    words = f"{size} in {len(first.classes):,} classes."
    if first.cut:
        auc = text.rate(first.value(Ref("scores", "auc")))
        words += f" {first.cut.spelled(first.positive_label)}; AUC {auc}."
    if len(report.models) == 1:
        return words[0].upper() + words[1:]
    names = text.listed(model.name for model in report.models)
    return f"{len(report.models)} models: {names}. The first has {words}"
