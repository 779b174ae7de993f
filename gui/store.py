"""The one route for every change: an edit, the undo stack, evaluate, and one signal."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from engine.document import BLANK_CLASSES, Document
from engine.edits import Edit
from engine.errors import InputError
from engine.metrics import Ref
from engine.report import ModelReport, Report, evaluate

from .jobs import Jobs
from .preferences import Preferences

REPAINT = 0.03  # seconds for which background intervals leave the cores to the new estimates


@dataclass(frozen=True)
class Selection:
    ref: Ref | None = None  # the number being explained
    cls: int | None = None  # the class whose regions are shaded
    cell: tuple[int, int] = (0, 0)  # actual, predicted
    corner: tuple[int, int] | None = None  # of the selected block, if the grid chose the cell
    classes: tuple[int, ...] = (0,)  # what the commands for classes act on


class _Step(QUndoCommand):
    def __init__(
        self, store: "Store", label: str, before: Document, after: Document, merges: bool
    ) -> None:
        super().__init__(label)
        self.show, self.before, self.after, self.merges = store._show, before, after, merges

    def undo(self) -> None:
        self.show(self.before)

    def redo(self) -> None:
        self.show(self.after)

    def id(self) -> int:
        return 1 if self.merges else -1

    def mergeWith(self, later: QUndoCommand) -> bool:
        assert isinstance(later, _Step)
        if later.before is self.after:
            self.after = later.after
        return self.after is later.after


class Store(QObject):
    changed = Signal()
    said = Signal(str, bool)  # a message, and whether it is a problem

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.jobs = Jobs(self)
        self.jobs.problem.connect(self.complain)
        self.history = QUndoStack(self)
        self.document = Document()  # it is ahead of the report while a worker evaluates it
        self.report: Report = evaluate(self.document)
        self.selection = Selection()
        self.path: Path | None = None  # of the saved document
        self._clean: Document | None = self.document
        self._before_gesture: Document | None = None
        self._gesture = ""
        self.openings = 0  # how many documents there have been
        self._answers: dict[str, Callable[[], object]] = {}

    def answer(self, request: str, how: Callable[[], object]) -> None:
        """Views know no other view and no menu, so they reach them by a request's name."""
        self._answers[request] = how

    def ask(self, request: str) -> None:
        self._answers[request]()

    @property
    def shown(self) -> ModelReport:
        return self.report.current

    @property
    def file_name(self) -> str:
        """Of the saved document, or else of a file that a model came from."""
        sources = (model.source.path for model in (self.document.model, *self.document.models))
        return Path(self.path or next(filter(None, sources), "")).name

    def has_counts(self) -> bool:
        return not self.shown.is_empty

    def has_scores(self) -> bool:
        return self.shown.cut is not None

    def has_rows(self) -> bool:
        return self.shown.predictions is not None

    @property
    def in_gesture(self) -> bool:
        return self._before_gesture is not None

    @property
    def is_modified(self) -> bool:
        now, clean = self.document, self._clean
        if self.path is None and now.is_blank and now.model.data.classes == BLANK_CLASSES:
            return False
        return clean is None or (now.models, now.settings) != (clean.models, clean.settings)

    def open(self, report: Report, path: Path | None = None, modified: bool = False) -> None:
        """Start on another document."""
        self._before_gesture = None
        self.openings += 1
        self.history.clear()
        self.path, self._clean = path, None if modified else report.document
        self.report, self.selection = report, Selection()
        self._show(report.document, force=True)

    def mark_saved(self, document: Document, path: Path) -> None:
        self.path, self._clean = path, document
        self.changed.emit()

    def attempt(self, label: str, edit: Edit, merges: bool = False) -> None:
        """One undo step. A refused edit raises InputError and changes nothing."""
        self.commit()
        self.history.push(_Step(self, label, self.document, edit(self.document), merges))

    def apply(self, label: str, edit: Edit, merges: bool = False) -> bool:
        """As `attempt`, but a refusal is announced."""
        try:
            self.attempt(label, edit, merges)
        except InputError as problem:
            self.complain(str(problem))
            return False
        return True

    def set_preference(self, key: str, value: Any) -> None:
        self.preferences.set(key, value)
        self.changed.emit()

    def change_settings(self, label: str, **changes: Any) -> None:
        self.apply(label, lambda document: document.with_settings(**changes))

    def preview(self, label: str, edit: Edit) -> None:
        """Part of a drag or of typing, which all becomes one undo step. May raise InputError."""
        before = self._before_gesture or self.document
        after = edit(before)
        self._before_gesture, self._gesture = before, label
        self._show(after)

    def commit(self) -> None:
        before, self._before_gesture = self._before_gesture, None
        if before is not None and before is not self.document:
            self.history.push(_Step(self, self._gesture, before, self.document, False))
        if before is not None:
            self.changed.emit()

    def revert(self) -> None:
        before, self._before_gesture = self._before_gesture, None
        if before is not None:
            self._show(before, force=True)

    def undo(self) -> None:
        self.commit()
        self.history.undo()

    def redo(self) -> None:
        self.commit()
        self.history.redo()

    def show_model(self, index: int) -> None:
        self.commit()
        if index != self.document.current and index < len(self.document.models):
            self._show(replace(self.document, current=index))

    def select(self, **changes: Any) -> None:
        if "cell" in changes:
            changes = {"corner": None, "classes": changes["cell"][:1]} | changes
        if (selection := replace(self.selection, **changes)) != self.selection:
            self.selection = selection
            self._keep_selection_valid()
            self.changed.emit()

    def select_number(self, ref: Ref | None) -> None:
        self.select(ref=ref, cls=ref.cls if ref else None)

    def tell(self, message: str) -> None:
        self.said.emit(message, False)

    def complain(self, message: str) -> None:
        self.said.emit(message, True)

    def _show(self, document: Document, force: bool = False) -> None:
        if document is self.document and not force:
            return
        self.document, previous = document, self.report
        self.jobs.drop("intervals")
        self.jobs.request(
            "report",
            "Evaluating",
            lambda: evaluate(document, previous),
            self._publish,
            self._fall_back,
        )

    def _publish(self, report: Report) -> None:
        self.report = report
        self._keep_selection_valid()
        # Intervals belong to their report, so those of an earlier state can never be shown.
        if not self.jobs.request(
            "intervals",
            "Resampling",
            report.with_intervals,
            lambda _: self.changed.emit(),
            delay=REPAINT,
        ):
            self.changed.emit()

    def _fall_back(self, error: BaseException) -> None:
        self.document = self.report.document
        if isinstance(error, InputError):
            self.complain(str(error))
        self.changed.emit()

    def _keep_selection_valid(self) -> None:
        now, size = self.selection, len(self.shown.classes)
        self.selection = Selection(
            now.ref if now.ref and self.shown.has(now.ref) else None,
            now.cls if now.cls is not None and now.cls < size else None,
            (min(now.cell[0], size - 1), min(now.cell[1], size - 1)),
            now.corner if now.corner and max(now.corner) < size else None,
            tuple(cls for cls in now.classes if cls < size) or (size - 1,),
        )
