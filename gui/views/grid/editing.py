"""The grid's model, and its editors. Every keystroke of a count reaches the metrics."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from engine import edits, text
from engine.errors import InputError
from engine.numbers import typed_count

from ... import theme
from ...store import Store
from ...widgets.matrix_look import ROOMY, MatrixLook
from ...widgets.table import ROOT, Index, Role
from ...widgets.view import is_command, tooltip

Move = QAbstractItemView.CursorAction
Hint = QAbstractItemDelegate.EndEditHint
ARROWS: dict[int, Move] = {
    Qt.Key.Key_Up: Move.MoveUp,
    Qt.Key.Key_Down: Move.MoveDown,
    Qt.Key.Key_Left: Move.MoveLeft,
    Qt.Key.Key_Right: Move.MoveRight,
}


class GridModel(QAbstractTableModel):
    def __init__(self, look: MatrixLook, parent: QObject) -> None:
        super().__init__(parent)
        self.look = look

    def show(self, look: MatrixLook) -> None:
        resized = (look.size, look.extent) != (self.look.size, self.look.extent)
        if resized:
            self.beginResetModel()
        self.look = look
        if resized:
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.look.extent

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.look.extent

    def flags(self, index: Index) -> Qt.ItemFlag:
        if max(index.row(), index.column()) >= self.look.size:
            return Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        look, place = self.look, (index.row(), index.column())
        if role == Role.DisplayRole:
            return look.text(*place)
        if role not in (Role.ToolTipRole, Role.AccessibleDescriptionRole):
            return None
        actual, predicted = look.turned(*place)
        value = (
            look.text(*place) if look.report.shares else text.count(look.count(actual, predicted))
        )
        words = f"Actual: {look.name(actual)}\nPredicted: {look.name(predicted)}\n{value}"
        return tooltip(words) if role == Role.ToolTipRole else words

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        return self.look.name(section) if role == Role.DisplayRole else None


class CountEditor(QStyledItemDelegate):
    refused = Signal(str)  # empty once the text is a count again
    moved = Signal(object)  # a key ended the typing and asks for another cell

    def __init__(self, store: Store, model: GridModel) -> None:
        super().__init__(model)
        self.store, self.model = store, model

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        look, editor = self.model.look, QLineEdit(parent)
        cell = look.turned(index.row(), index.column())
        value = look.count(*cell)
        editor.setAccessibleName("Count")
        editor.setAlignment(Qt.AlignmentFlag.AlignRight)
        editor.setFont(theme.font(1.5 if option.rect.height() >= ROOMY else 1.0))
        editor.setTextMargins(0, 0, 3, 0)
        editor.setText(
            "" if not value else f"{100 * value:.10g}%" if look.report.shares else text.exact(value)
        )
        editor.textEdited.connect(lambda typed: self._typed(cell, typed))
        return editor

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """As in a spreadsheet, an arrow key that cannot move within the text moves to a cell."""
        if isinstance(editor, QLineEdit) and isinstance(event, QKeyEvent):
            if is_command(event):
                self.closeEditor.emit(editor, Hint.NoHint)
                return True
            moves = ARROWS | dict.fromkeys((Qt.Key.Key_Return, Qt.Key.Key_Enter), Move.MoveDown)
            move = moves.get(event.key()) if event.type() == QEvent.Type.KeyPress else None
            at, end = editor.cursorPosition(), len(editor.text())
            within = (move == Move.MoveLeft and at > 0) or (move == Move.MoveRight and at < end)
            if move is not None and not within:
                self.closeEditor.emit(editor, Hint.NoHint)
                self.moved.emit(move)
                return True
        return super().eventFilter(editor, event)

    def _typed(self, cell: tuple[int, int], typed: str) -> None:
        before = self.store.document
        try:
            value = typed_count(typed)
            if self.model.look.report.shares and "%" not in typed:
                value /= 100  # shares are shown, and so typed, as percentages
            self.store.preview(
                "Type a Count", lambda d: edits.set_cells(d, *cell, np.array([[value]]))
            )
        except InputError as problem:
            self.store.preview("Type a Count", lambda unchanged: unchanged)
            self.refused.emit(f"{problem} The old value stays.")
        else:
            self.refused.emit("")
            if len(self.store.document.models) > len(before.models):
                kept = text.quoted(before.model.name)
                self.store.tell(f"You are editing a copy. The predictions stay in {kept}.")

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor keeps what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """Each keystroke has already been applied."""

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect.adjusted(1, 1, -1, -1))


class NameEditor(QLineEdit):
    """Keeps its keys from the grid behind it, and ends on Enter, Escape or a click elsewhere."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            while self.isUndoAvailable():
                self.undo()
            self.editingFinished.emit()
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.editingFinished.emit()
