"""What was read, the last message, and the progress of long work with its Cancel."""

from pathlib import Path

from PySide6.QtCore import QMargins, QTimer
from PySide6.QtWidgets import QProgressBar

from engine import text

from ..store import Store
from ..widgets.view import View, button, label, row


class Status(View):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.source, self.message, self.task = (
            label(style="quiet"),
            label(fills=True),
            label(style="quiet"),
        )
        self.details = button("How it was read…", lambda: store.ask("reading"), style="link")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedSize(160, 10)
        self.progress.setAccessibleName("Progress")
        self.cancel = button("Cancel", store.jobs.cancel)
        parts = (self.source, self.details, self.message, self.task, self.progress, self.cancel)
        line = row(*parts, margins=QMargins(4, 0, 0, 0), spacing=8)
        line.setStretchFactor(self.message, 1)
        self.setLayout(line)
        self.setFixedHeight(24)
        self._fade = QTimer(self, singleShot=True, interval=8000)
        self._fade.timeout.connect(self.message.clear)
        self._poll = QTimer(self, interval=150)  # work that ends sooner never shows
        self._poll.timeout.connect(self._show_progress)
        store.jobs.changed.connect(self._follow_jobs)
        store.said.connect(self._said)
        self._show_progress()

    def refresh(self) -> None:
        report = self.store.shown
        source, data = report.model.source, report.predictions
        words = "" if report.is_empty or report.shares else text.plural(report.n, "case")
        if data is not None:
            words = (
                f"{text.plural(len(data), 'row')} used"
                + f", {source.rows_skipped:,} skipped" * bool(source.skipped)
            )
        self.source.setText(
            ": ".join(filter(None, [source.path and Path(source.path).name[:60], words]))
        )
        self.details.setVisible(source.choices.kind is not None)

    def _said(self, message: str, is_problem: bool) -> None:
        self.message.setText("" if is_problem else message)
        self._fade.start()

    def _follow_jobs(self) -> None:
        if not any(request.label for request in self.store.jobs.running.values()):
            self._show_progress()
        elif not self._poll.isActive():
            self._poll.start()

    def _show_progress(self) -> None:
        request = next((each for each in self.store.jobs.running.values() if each.label), None)
        for part in (self.task, self.progress, self.cancel):
            part.setVisible(request is not None)
        if request is None:
            self._poll.stop()
            return
        fraction = request.watch.fraction
        self.task.setText(f"{request.label}…")
        self.progress.setRange(0, 0 if fraction is None else 100)
        self.progress.setValue(round(100 * (fraction or 0)))
