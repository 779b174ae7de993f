"""Works the real window with keys and mouse. The benchmarks and the screenshots use it too."""

import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QWidget

from engine.metrics import Ref
from gui.plots.view import PlotView
from gui.preferences import Preferences
from gui.widgets.table_tab import TableTab
from gui.window import Window

EXAMPLES = Path(__file__).parents[2] / "resources" / "examples"
LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, home, size=(1366, 740)):
        self.window = Window(Preferences(home))
        self.store, self.grid = self.window.store, self.window.panes.matrix.grid
        self.window.resize(*size)
        self.window.show()
        self.activate(self.window)

    def activate(self, widget):
        widget.activateWindow()
        self.until(lambda: QApplication.activeWindow() is widget, patience=10)

    def pump(self):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def until(self, condition, patience=120):
        give_up = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < give_up, "it never happened"
            time.sleep(0.001)
            self.pump()

    def settle(self):
        self.pump()
        self.until(lambda: not self.store.jobs.running)
        self.pump()

    def close(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()
        self.window._closing = self.window._closing is not False
        self.window.close()
        self.until(lambda: not self.window.isVisible())
        self.window.deleteLater()
        self.pump()

    @property
    def dialog(self):
        return next((d for d in self.window.findChildren(QDialog) if d.isVisible()), None)

    def _focused(self):
        top = self.dialog or self.window
        if QApplication.activeWindow() is not top:
            self.activate(top)
        return QApplication.focusWidget() or top

    def press(self, *keys, wait=True):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())
            self.settle() if wait else None

    def type(self, words):
        """Tab and Enter are written \\t and \\n."""
        for character in words:
            if character in "\t\n":
                self.press("Tab" if character == "\t" else "Return")
            else:
                QTest.keyClicks(self._focused(), character)
        self.settle()

    def fill(self, field, words):
        field.setFocus()
        field.selectAll()
        self.type(words + "\n")

    def click(self, widget, at=None, modifier=NONE):
        self._focused()
        QTest.mouseClick(widget, LEFT, modifier, at or widget.rect().center())
        self.settle()

    def click_cell(self, view, row, column, modifier=NONE):
        if not view.isVisible():
            view.setFocus()  # which unfolds its pane
            self.settle()
        index = view.model().index(row, column)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center(), modifier)

    def choose(self, box, words):
        index = box.findText(words)
        assert index >= 0, words
        box.setCurrentIndex(index)
        box.activated.emit(index)
        self.settle()

    def command(self, name):
        assert self.window.menus.actions[name].isEnabled(), name
        self.window.menus.actions[name].trigger()
        self.settle()

    def tab(self, title):
        tabs = (
            self.window.panes.plots
            if title in self.window.panes.plots.titles
            else self.window.panes.tables
        )
        self._focused()
        tabs.setFocus()  # which unfolds its pane
        self.settle()
        if tabs.bar.sizeHint().width() > tabs.bar.width():  # the tab may be scrolled away
            tabs.open(title)
        self.click(tabs.bar, tabs.bar.tabRect(tabs.titles.index(title)).center())
        return tabs.page

    def name_file(self, path, title, wait=True):
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        assert dialog.windowTitle().startswith(title)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.press("Return", wait=wait)

    def open(self, path):
        """Ctrl+O, the name, and Enter for the preview."""
        self.press("Ctrl+O")
        self.name_file(path, "Open")
        if self.dialog and self.dialog.windowTitle().startswith("Preview"):
            self.press("Return")

    def paste(self, words, keys="Ctrl+V"):
        QApplication.clipboard().setText(words)
        self.press(keys)

    def canvas(self, title):
        views = self.window.findChildren(PlotView)
        return next(v.canvas for v in views if v.plot.title == title and v.isVisible())

    def pixel(self, canvas, x, y):
        return QPointF(*map(float, canvas.frame.pixels(x, y))) + canvas.still.pos()

    def mouse(self, widget: QWidget, kind, at: QPointF | QPoint):
        held = Qt.MouseButton.NoButton if kind == "release" or kind == "hover" else LEFT
        changed = LEFT if kind in ("press", "release") else Qt.MouseButton.NoButton
        kinds = {"press": QEvent.Type.MouseButtonPress, "release": QEvent.Type.MouseButtonRelease}
        at = QPointF(at)
        kind = kinds.get(kind, QEvent.Type.MouseMove)
        QApplication.sendEvent(
            widget, QMouseEvent(kind, at, widget.mapToGlobal(at), changed, held, NONE)
        )

    def drag(self, canvas, *points, release=True):
        """From the handle through some points, in the plot's own units."""
        start = canvas.handle()
        at = canvas.still.pos() + (canvas.still.rect.center() if start is None else start)
        self.mouse(canvas.viewport(), "press", at)
        for point in points:
            at = self.pixel(canvas, *point)
            self.mouse(canvas.viewport(), "move", at)
            self.pump()
        if release:
            self.mouse(canvas.viewport(), "release", at)
        self.settle()

    @property
    def matrix(self):
        """The counts as the grid shows them."""
        model, size = self.grid.model(), len(self.store.shown.classes)
        cells = [[model.index(r, c).data() or "0" for c in range(size)] for r in range(size)]
        return [[float(cell.replace(",", "")) for cell in row] for row in cells]

    @property
    def headline(self):
        return {t.face.name: t.face.cell.text for t in self.window.headline.tiles if t.isVisible()}

    @property
    def explanation(self):
        return self.window.panes.explanation.page.toPlainText().replace("\xa0", " ")

    @property
    def problem(self):
        return self.window.banner.words.text() if self.window.banner.isVisible() else ""

    def rows(self, view):
        view = view.table if isinstance(view, TableTab) else view
        return [[cell.text for cell in row] for row in view.whole_table().rows()]

    def value(self, *ref):
        return self.store.shown.value(Ref(*ref))
