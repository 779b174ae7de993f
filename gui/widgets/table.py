"""Shows an engine Table of any height. Its first column stays in view as the row header."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QFrame, QMenu, QTableView, QWidget

from engine.writing.table import Cell, Table

from .. import theme
from ..store import Store
from .clipboard import STYLES, copy_table
from .header import Align, Header, Heading, paint_heading
from .table_cells import TEXT, Column, fitted, measure, paint_cell
from .view import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
EMPTY = Table.of("", [""], [])
MOST_ROWS = 50_000_000  # Qt measures a view's height in 32 bits


class _Model(QAbstractTableModel):
    def __init__(self, view: "TableView") -> None:
        super().__init__(view)
        self.view, self.shape = view, (0, 0)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.shape[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.shape[1]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        cell = self.view.cell(index.row(), index.column() + 1)
        if role == Role.DisplayRole:
            return cell.text
        if cell.why:
            return tooltip(f"Undefined, because {cell.why}.")
        return tooltip(cell.text if isinstance(cell.value, str) else f"{cell.value:.15g}")

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role != Role.DisplayRole:
            return None
        across = orientation == Qt.Orientation.Horizontal
        return self.view.table.columns[section + 1] if across else self.view.cell(section, 0).text


class TableView(QTableView):
    picked = Signal(int, int)  # a row and column of the Table, by the user

    def __init__(self, store: Store, name: str, sortable: bool = False) -> None:
        super().__init__()
        self.store, self.table, self.message = store, EMPTY, ""
        self.marked_row: int | None = None
        self.part_of: Table | None = None  # a larger table, which is the one to copy
        self._order: Sequence[int] = range(0)
        self._sorted_by: tuple[int, bool] | None = None
        self._columns: list[Column] = []
        self._opening = store.openings
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self._top, self._side = (
            Header(self, True, self._column_heading),
            Header(self, False, self._row_heading),
        )
        self._side.setDefaultSectionSize(QFontMetrics(theme.font()).height() + 6)
        self._side.setSectionResizeMode(Header.ResizeMode.Fixed)
        self._corner = _Corner(self)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setShowGrid(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self._top.setSectionsClickable(sortable)
        self._top.sectionClicked.connect(lambda section: self.sort_by(section + 1))
        self._side.sectionClicked.connect(lambda row: self.picked.emit(self._order[row], 0))
        self.clicked.connect(self._announce)

    def cell(self, row: int, column: int) -> Cell:
        return self.table.cell(self._order[row], column)

    def show_message(self, message: str) -> None:
        self.show_table(EMPTY, message)

    def show_table(self, table: Table, message: str = "", intervals: bool = False) -> None:
        """The message shows if there are no rows. `intervals` keeps room for those yet to come."""
        shape = (min(table.height, MOST_ROWS), len(table.columns) - 1)
        same_columns = list(table.columns) == list(self.table.columns)
        same = same_columns and shape == self._model.shape
        if not same:
            self._model.beginResetModel()
            self._sorted_by = self._sorted_by if same_columns else None
        self.table = replace(table, cell=lru_cache(4096)(table.cell))
        self.message, self._model.shape = message, shape
        self._sort()
        if not same:
            self._model.endResetModel()
        if self._opening != self.store.openings:
            self._opening, self._columns, self.marked_row = self.store.openings, [], None
            self.scrollToTop()
        columns = measure(self.table, intervals)
        if same and self._columns:  # columns only grow, so that a drag does not make them jump
            columns = [
                Column(
                    max(new.width, old.width),
                    max(new.least, old.least),
                    max(new.span, old.span) if intervals else new.span,
                )
                for new, old in zip(columns, self._columns, strict=True)
            ]
        if not same or columns != self._columns:
            self._columns = columns
            self._fit()
        self._repaint()

    def _repaint(self) -> None:
        self.viewport().update()
        self._side.viewport().update()

    def mark(self, row: int | None) -> None:
        """Light a row and bring it into view."""
        if row == self.marked_row:
            return
        self.marked_row = row
        if row is not None and row in self._order:
            place, shown = (
                self._order.index(row),
                self.viewport().height() // self._side.defaultSectionSize(),
            )
            if not 0 <= place - self.rowAt(0) < shown:
                self.updateGeometries()
                self.verticalScrollBar().setValue(place - shown // 2)
        self._repaint()

    def sort_by(self, column: int) -> None:
        """Descending, then ascending, then as it came."""
        following = {(column, True): (column, False), (column, False): None}
        self._sorted_by = following.get(self._sorted_by or (0, True), (column, True))
        self._sort()
        self._repaint()
        self._top.viewport().update()

    def _sort(self) -> None:
        self._order = range(self.table.height)
        if self._sorted_by is None:
            return
        (column, descending), summary = self._sorted_by, self.table.summary
        values: dict[int, Any] = {
            r: self.table.cell(r, column).value for r in self._order if r not in summary
        }
        defined = [row for row, value in values.items() if value == value and value != ""]
        order = sorted(defined, key=values.__getitem__, reverse=descending) + sorted(
            values.keys() - set(defined)
        )
        self._order = [*order[: summary.start], *summary, *order[summary.start :]]

    def _fit(self) -> None:
        if not self._columns:
            return
        first, *others = fitted(self._columns, self.width() - 14)
        self._side.set_thickness(first if self.table.height else 0)
        self._top.set_thickness(26 if self.table.height else 0)
        self._top.setDefaultSectionSize(max(others[-10:], default=80))
        for column, width in enumerate(others):
            self._top.resizeSection(column, width)
        self._corner.setGeometry(0, 0, self._side.thickness, self._top.thickness)
        self._corner.update()
        self._top.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _span(self, column: int) -> int:
        return self._columns[min(column, len(self._columns) - 1)].span

    def _column_heading(self, section: int) -> Heading:
        column, span = section + 1, self._span(section + 1)
        arrow = {(column, True): "▾ ", (column, False): "▴ "}.get(self._sorted_by or (0, False), "")
        align = Align.AlignLeft if span == TEXT else Align.AlignRight
        return Heading(
            arrow + self.table.columns[column], align, True, rule="bottom", inset=max(span, 0)
        )

    def _has_rule(self, row: int) -> bool:
        summary = self.table.summary
        return bool(summary) and row == (summary.start or summary.stop)

    def _row_heading(self, row: int) -> Heading:
        cell, marked = self.cell(row, 0), self._order[row] == self.marked_row
        align = Align.AlignRight if cell.is_number else Align.AlignLeft
        return Heading(
            cell.text, align, row in self.table.summary, marked, "top" * self._has_rule(row)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        """All cells in one pass. A delegate would cross into Python several times for each."""
        colours, focused = theme.current(), self.hasFocus()
        with QPainter(self.viewport()) as painter:
            if not self.table.height:
                painter.setPen(QColor(colours.quiet))
                room = self.viewport().rect().adjusted(20, 0, -20, 0)
                painter.drawText(room, Align.AlignCenter | Qt.TextFlag.TextWordWrap, self.message)
                return
            ranges = [(r.top(), r.bottom(), r.left(), r.right()) for r in self._ranges() if focused]
            current = (self.currentIndex().row(), self.currentIndex().column()) if focused else None
            columns = [
                (c, self.columnViewportPosition(c), self.columnWidth(c))
                for c in self._top.in_view()
            ]
            height, chosen = self._side.defaultSectionSize(), self.store.selection.ref
            for row in self._side.in_view():
                y, marked = self.rowViewportPosition(row), self._order[row] == self.marked_row
                for column, x, width in columns:
                    rect, cell = QRect(x, y, width, height), self.cell(row, column + 1)
                    selected = any(t <= row <= b and a <= column <= z for t, b, a, z in ranges)
                    if marked or selected or (chosen is not None and cell.ref == chosen):
                        painter.fillRect(rect, colours.tint(colours.accent, 0.14))
                    if self._has_rule(row):
                        painter.fillRect(x, y, width, 1, QColor(colours.line))
                    if current == (row, column):
                        painter.setPen(QColor(colours.accent))
                        painter.drawRect(rect.adjusted(0, 0, -1, -1))
                    paint_cell(painter, rect, cell, self._span(column + 1), colours)

    def _ranges(self) -> list[Any]:
        selection = self.selectionModel().selection()
        return [selection.at(i) for i in range(selection.count())]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._announce(before)
            event.ignore()  # in a dialog, Enter goes on to its default button
        else:
            super().keyPressEvent(event)
            if self.currentIndex() != before:
                self._announce(self.currentIndex())

    def keyboardSearch(self, search: str) -> None:
        """Qt's would read every row."""

    def _announce(self, index: Index) -> None:
        if index.isValid():
            self.picked.emit(self._order[index.row()], index.column() + 1)

    def whole_table(self) -> Table:
        return self.part_of or self.table.part(self._order, range(len(self.table.columns)))

    def copy(self) -> None:
        """The selected block with its headings, or with one cell selected, the whole table."""
        ranges, table = self._ranges(), self.whole_table()
        if sum(r.width() * r.height() for r in ranges) > 1:
            rows = self._order[min(r.top() for r in ranges) : max(r.bottom() for r in ranges) + 1]
            columns = sorted({c + 1 for r in ranges for c in range(r.left(), r.right() + 1)})
            table = self.table.part(rows, [0, *columns])
        copy_table(self.store, table)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for style, words in STYLES.items():
            menu.addAction(words, partial(copy_table, self.store, self.whole_table(), style))
        if self._top.sectionsClickable() and (column := self.currentIndex().column() + 1):
            menu.addAction("Sort by This Column", lambda: self.sort_by(column))
        menu.popup(event.globalPos())


class _Corner(QWidget):
    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self.view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        table, colours = self.view.table, theme.current()
        align = Align.AlignRight if table.height and table.cell(0, 0).is_number else Align.AlignLeft
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.panel))
            paint_heading(
                painter, self.rect(), Heading(table.columns[0], align, True, rule="bottom"), colours
            )
