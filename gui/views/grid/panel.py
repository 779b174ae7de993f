"""The grid with its axis titles, its controls and the line that says why a count was refused."""

from PySide6.QtCore import QPoint, QRect, QStringListModel, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QMenu, QSpinBox, QWidget

from engine import edits, labels, text
from engine.data import MAX_CLASSES
from engine.document import SHOWN_AS

from ... import theme
from ...store import Store
from ...widgets.header import Header
from ...widgets.view import View, button, column, elided, label, row
from .table import Grid

MANY = 12


class _AxisTitle(QWidget):
    """Centred on the cells, however few there are."""

    def __init__(self, grid: Grid, of_rows: bool) -> None:
        super().__init__()
        self.grid, self.of_rows = grid, of_rows
        (self.setFixedWidth if of_rows else self.setFixedHeight)(18)
        for header in (grid.top, grid.side):
            header.geometriesChanged.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, look, cells = self.grid, self.grid.look, self.grid.viewport()
        start = self.mapFromGlobal(cells.mapToGlobal(QPoint()))
        with QPainter(self) as painter:
            painter.setFont(theme.font(bold=True))
            painter.setPen(QColor(look.colours.quiet))
            if self.of_rows:
                length = min(look.size * grid.side.defaultSectionSize(), cells.height())
                painter.rotate(-90)
                rect = QRect(-start.y() - length, 0, length, self.width())
            else:
                length = min(look.size * grid.top.defaultSectionSize(), cells.width())
                rect = QRect(start.x(), 0, length, self.height())
            painter.drawText(
                rect,
                Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip,
                look.titles[not self.of_rows],
            )


class GridPanel(View):
    follows_unseen = True

    def __init__(self, store: Store, class_menu: QMenu) -> None:
        super().__init__(store)
        self.grid, self.class_menu = Grid(store), class_menu
        self.grid.editor.refused.connect(self._refuse)
        self._refusal, self._moves = "", 0  # the reason outlasts the move that ends the typing
        self._drawn: object = None
        for part in (self.grid, self.grid.top, self.grid.side):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            part.customContextMenuRequested.connect(
                lambda at, part=part: self._context_menu(part, at)
            )

        self.class_count = QSpinBox(minimum=2, maximum=MAX_CLASSES)
        self.class_count.setKeyboardTracking(False)
        self.class_count.setFixedSize(66, 26)
        self.class_count.setAccessibleName("Number of classes")
        self.class_count.valueChanged.connect(
            lambda size: store.apply("Set the Number of Classes", lambda d: edits.resize(d, size))
        )
        self.class_count.editingFinished.connect(self._leave_class_count)
        self.shown_as = QComboBox()
        self.shown_as.setAccessibleName("Show cells as")
        self.shown_as.addItems(list(SHOWN_AS.values()))
        self.shown_as.activated.connect(
            lambda i: store.change_settings("Change the View", shown_as=list(SHOWN_AS)[i])
        )
        self.search = QLineEdit(placeholderText="Find a class")
        self.search.setAccessibleName("Find a class")
        self._names = QStringListModel(self)
        completer = QCompleter(self._names, self)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.activated.connect(self._find)
        self.search.setCompleter(completer)
        self.search.returnPressed.connect(lambda: self._find(self.search.text()))
        self.hint, self.warning = (
            label(style="quiet", wraps=True),
            label(style="warning", wraps=True),
        )
        self.warning.hide()

        self._titles = _AxisTitle(self.grid, True), _AxisTitle(self.grid, False)
        edit = button("Edit", class_menu, "Edit the classes")
        controls = row(
            label("Classes", "quiet"), self.class_count, edit, self.search, None, self.shown_as
        )
        cells = row(self._titles[0], self.grid, spacing=0)
        self.setLayout(column(controls, self._titles[1], cells, self.hint, self.warning, spacing=2))
        self.setFocusProxy(self.grid)
        self.grid.setMinimumSize(26 * theme.font().pixelSize(), 100)
        store.answer("finish typing", self.grid.finish_typing)
        store.answer("rename class", lambda: self.grid.rename(store.selection.classes[0]))
        store.answer("clear cells", self.grid.clear_cells)
        store.answer("find class", lambda: _enter(self.search))
        store.answer("class count", lambda: _enter(self.class_count))

    def refresh(self) -> None:
        report = self.store.shown
        self._moves += self.grid.look.selection.cell != self.store.selection.cell
        changed = self.grid.look.report.matrix is not report.matrix or self._moves > 1
        if changed and not self.grid.is_editing:
            self._refusal = ""
        self.grid.refresh()
        look = self.grid.look
        if self._drawn != (drawn := (report.classes, report.shares, report.settings, look.colours)):
            self._drawn = drawn
            self.class_count.blockSignals(True)
            self.class_count.setValue(look.size)
            self.class_count.blockSignals(False)
            self.shown_as.setCurrentText(SHOWN_AS[report.shares or report.settings.shown_as])
            self.shown_as.setEnabled(report.shares is None)
            self.search.setVisible(look.size > MANY)
            self._names.setStringList(list(report.classes))
            for title in self._titles:
                title.update()
        self._show_hint()

    def _show_hint(self) -> None:
        report, look, hint = self.store.shown, self.grid.look, " "
        if look.lights_fraction:
            hint = "Bar above: numerator. Bar below: denominator."
        elif look.selection.cls is not None:
            name = elided(self, look.name(look.selection.cls), 130)
            hint = f"“{name}” against the rest. Esc clears this."
        elif report.is_empty:
            hint = "Type a count, then Tab. Double-click a name to change it."
        elif report.cut and not report.is_binary:
            hint = "The threshold moves the table below, not this matrix."
        self.hint.setText(hint)
        self.warning.setText(self._refusal)
        self.hint.setVisible(not self._refusal)
        self.warning.setVisible(bool(self._refusal))

    def _leave_class_count(self) -> None:
        if self.class_count.hasFocus():  # Enter, after which come the counts
            self.grid.setFocus()

    def _refuse(self, reason: str) -> None:
        self._refusal, self._moves = reason, 0
        self._show_hint()

    def _context_menu(self, part: QWidget, at: QPoint) -> None:
        if (
            isinstance(part, Header)
            and 0 <= (index := part.logicalIndexAt(at)) < self.grid.look.size
        ):
            self.store.select(cell=(index, index))
        self.class_menu.popup(
            (part if isinstance(part, Header) else self.grid.viewport()).mapToGlobal(at)
        )

    def _find(self, typed: str) -> None:
        classes = self.store.shown.classes
        found = labels.find(typed, classes)
        if found is None:
            found = next(
                (i for i, name in enumerate(classes) if typed.casefold() in name.casefold()), None
            )
        self._refuse(f"No class has {text.quoted(typed)} in its name." if found is None else "")
        if found is not None:
            self.store.select(cls=found, ref=None, cell=(found, found))
            self.grid.setFocus()


def _enter(box: QLineEdit | QSpinBox) -> None:
    box.show()
    box.setFocus()
    box.selectAll()
