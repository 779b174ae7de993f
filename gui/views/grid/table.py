"""The grid itself: keys, selection, copying and class names."""

import numpy as np
from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QFrame, QTableView, QWidget

from engine import edits, text, work
from engine.writing.table import Table
from engine.writing.tables import matrix_table

from ... import theme
from ...store import Store
from ...widgets.header import Header
from ...widgets.matrix_look import MatrixLook
from ...widgets.table import Index
from .editing import CountEditor, GridModel, Hint, Move, NameEditor

ONLY = QItemSelectionModel.SelectionFlag.ClearAndSelect
LARGEST_CELL = (124, 76)
SMALLEST_CELL = (42, 23)


class Grid(QTableView):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._model = GridModel(MatrixLook(store.shown, theme.current()), self)
        self.editor = CountEditor(store, self._model)
        self._following = False  # the store's selection, and not the user
        self.setModel(self._model)
        self.setItemDelegate(self.editor)
        self.setAccessibleName("Confusion matrix")
        self.top = Header(self, True, lambda index: self.look.heading(index, True))
        self.side = Header(self, False, lambda index: self.look.heading(index, False))
        for header in (self.top, self.side):
            header.setSectionResizeMode(Header.ResizeMode.Fixed)
            header.sectionClicked.connect(self._class_clicked)
            header.sectionDoubleClicked.connect(
                lambda index, header=header: self.rename(index, header)
            )
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.setShowGrid(False)
        self.selectionModel().selectionChanged.connect(self._selected)
        self.editor.moved.connect(self.go)

    @property
    def look(self) -> MatrixLook:
        return self._model.look

    @property
    def is_editing(self) -> bool:
        return self.state() == QAbstractItemView.State.EditingState

    def refresh(self) -> None:
        before, look = (
            self.look,
            MatrixLook(self.store.shown, theme.current(), self.store.selection),
        )
        self._following = True
        self._model.show(look)
        wanted = self._model.index(*look.turned(*look.selection.cell))
        if wanted != self.currentIndex():
            self.selectionModel().setCurrentIndex(wanted, ONLY)
            self.scrollTo(wanted, QAbstractItemView.ScrollHint.PositionAtCenter)
        self._following = False
        self._fit()
        self.viewport().update()
        if (before.report.classes, before.selection, before.colours) != (
            look.report.classes,
            look.selection,
            look.colours,
        ):
            self.top.viewport().update()
            self.side.viewport().update()

    def _fit(self) -> None:
        look, metrics = self.look, QFontMetrics(theme.font())
        longest = max(
            map(metrics.horizontalAdvance, [*sorted(look.report.classes, key=len)[-5:], "Total"])
        )
        side = min(longest + 20, max(self.width() // (4 if look.size <= 6 else 6), 96))
        digits = metrics.horizontalAdvance(text.count(float(look.report.tally.actual.max()))) + 16
        smallest = max(
            SMALLEST_CELL[0], min(digits, 130), 58 * (look.report.settings.shown_as != "counts")
        )
        if 60 <= (left_over := self.width() - 12 - smallest * look.extent) < side:
            side = left_over  # the names give way, so that it need not scroll
        width = min((self.width() - side - 12) // look.extent, max(LARGEST_CELL[0], digits))
        room = self.height() - 27
        if width < smallest:  # it scrolls anyway, so the names may as well be readable
            room -= self.horizontalScrollBar().sizeHint().height()
            width = max(smallest, min(longest + 8, 84))
        height = min(max(room // look.extent, SMALLEST_CELL[1]), LARGEST_CELL[1])
        self.side.set_thickness(side)
        for header, size in ((self.top, width), (self.side, height)):
            if header.defaultSectionSize() != size:
                header.setDefaultSectionSize(size)
                header.geometriesChanged.emit()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, (rows, columns), focused = self.look, self._block(), self.hasFocus()
        width, height = self.top.defaultSectionSize(), self.side.defaultSectionSize()

        def rect(row: int, column: int) -> QRect:
            return QRect(
                self.columnViewportPosition(column), self.rowViewportPosition(row), width, height
            )

        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row in self.side.in_view():
                for column in self.top.in_view():
                    look.paint(painter, rect(row, column), row, column)
            if focused or not look.lights_fraction:
                painter.setPen(
                    QPen(
                        QColor(look.colours.accent if focused else look.colours.quiet), 1 + focused
                    )
                )
                painter.setBrush(Qt.BrushStyle.NoBrush)
                block = rect(rows[0], columns[0]).united(rect(rows[-1], columns[-1]))
                painter.drawRoundedRect(QRectF(block).adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)

    def _block(self) -> tuple[range, range]:
        """The selected rows and columns, as shown."""
        size, selection = self.look.size, self.selectionModel().selection()
        corners = [
            c
            for r in map(selection.at, range(selection.count()))
            for c in ((r.top(), r.left()), (r.bottom(), r.right()))
        ]
        rows, columns = zip(*corners or [self.look.turned(*self.look.selection.cell)], strict=True)
        return range(min(*rows, size - 1), min(max(rows) + 1, size)), range(
            min(*columns, size - 1), min(max(columns) + 1, size)
        )

    def _selected(self) -> None:
        self.viewport().update()
        look, current = self.look, self.currentIndex()
        if (
            self._following
            or not current.isValid()
            or max(current.row(), current.column()) >= look.size
        ):
            return
        rows, columns = self._block()
        self.store.select(
            cell=look.turned(current.row(), current.column()),
            corner=look.turned(rows[0], columns[0]),
            classes=tuple(columns if len(rows) == 1 < len(columns) else rows),
        )

    def currentChanged(self, current: Index, previous: Index) -> None:
        self._selected()
        super().currentChanged(current, previous)

    def selectAll(self) -> None:
        last = self.look.size - 1
        self.selectionModel().select(
            QItemSelection(self._model.index(0, 0), self._model.index(last, last)), ONLY
        )

    def _class_clicked(self, index: int) -> None:
        if index < self.look.size:
            self.setFocus()
            again = self.store.selection.cls == index and self.store.selection.ref is None
            self.store.select(cls=None if again else index, ref=None, cell=(index, index))

    def moveCursor(self, action: Move, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab goes row by row, and past the last cell it leaves the grid. It skips the totals."""
        size, current = self.look.size, self.currentIndex()
        if action in (Move.MoveNext, Move.MovePrevious):
            place = current.row() * size + current.column() + (1 if action == Move.MoveNext else -1)
            return self._model.index(*divmod(place, size)) if 0 <= place < size * size else current
        if action == Move.MoveEnd:
            far = modifiers & Qt.KeyboardModifier.ControlModifier
            return self._model.index(size - 1 if far else current.row(), size - 1)
        moved = super().moveCursor(action, modifiers)
        return (
            self._model.index(min(moved.row(), size - 1), min(moved.column(), size - 1))
            if moved.isValid()
            else current
        )

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        super().closeEditor(editor, Hint.NoHint)
        if hint == Hint.RevertModelCache:
            self.store.revert()
            self.editor.refused.emit("")
        else:
            self.store.commit()
        if hint in (Hint.EditNextItem, Hint.EditPreviousItem):
            self.go(Move.MoveNext if hint == Hint.EditNextItem else Move.MovePrevious)

    def finish_typing(self) -> None:
        if self.is_editing:
            self.closeEditor(self.indexWidget(self.currentIndex()), Hint.NoHint)

    def go(self, move: Move) -> None:
        self.selectionModel().setCurrentIndex(
            self.moveCursor(move, Qt.KeyboardModifier.NoModifier), ONLY
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.is_editing:
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.clear_cells()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.go(Move.MoveDown)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Typing edits a cell, and never searches."""

    def clear_cells(self) -> None:
        rows, columns = self.look.turned(*self._block())
        zeros = np.zeros((len(rows), len(columns)))
        self.store.apply("Clear Cells", lambda d: edits.set_cells(d, rows[0], columns[0], zeros))

    def copy(self) -> None:
        """Bare counts, as a spreadsheet copies a range."""
        matrix, (rows, columns) = self.look.report.matrix, self._block()
        matrix = matrix.transpose(self.look.turned(0, 1))
        block = matrix[rows.start : rows.stop, columns.start : columns.stop]

        def spell() -> str:
            work.spend(block.size * 20)
            return "".join("\t".join(map(text.exact, row.tolist())) + "\n" for row in block)

        self.store.jobs.request("copy", "Copying", spell, QGuiApplication.clipboard().setText)

    def whole_table(self) -> Table:
        return matrix_table(self.look.report)

    def rename(self, index: int, header: Header | None = None) -> None:
        if index >= self.look.size:
            return
        self.setFocus()
        header, old = header or self.side, self.look.name(index)
        start, size = header.sectionViewportPosition(index), header.sectionSize(index)
        editor = NameEditor(old, self)
        editor.setAccessibleName("Class name")
        if header is self.top:
            editor.setGeometry(header.x() + start, 0, max(size, 110), header.height())
        else:
            editor.setGeometry(
                0, header.y() + start + (size - 26) // 2, max(header.width(), 110), 26
            )

        def finish() -> None:
            editor.blockSignals(True)
            if editor.text() != old:
                self.store.apply(
                    "Rename Class", lambda d: edits.rename_class(d, old, editor.text())
                )
            self.store.select_number(None)
            self.setFocus()
            editor.hide()
            editor.deleteLater()

        editor.editingFinished.connect(finish)
        editor.show()
        editor.selectAll()
        editor.setFocus()
