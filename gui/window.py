"""The main window: its parts from top to bottom, and how it opens and closes."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMargins, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QSpinBox, QWidget

from . import theme
from .dialogs.asking import ask_to_save
from .exports import Exports
from .files import Files, local_files
from .menus import menu_bar
from .panes import Panes
from .preferences import Preferences
from .recovery import Recovery
from .store import Store
from .toolbar import Toolbar
from .views.banner import Banner
from .views.headline import Headline
from .views.model_bar import ModelBar
from .views.status import Status
from .widgets.splitter import Splitter
from .widgets.view import column, row, screen_room

SMALLEST = QSize(640, 340)
ROOMY = QSize(900, 620)  # for all four panes at once
LOW = 440  # below this height the toolbar goes, and the models' tabs move beside the menus


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        theme.apply(preferences.get("theme", "system"))
        self.store = store = Store(preferences, self)
        self.recovery, self.files = Recovery(store), Files(store, self)
        self.exports = Exports(store, self, self.files)
        self.menus = menu_bar(self, store, self.files, self.exports)
        self.toolbar, self.panes = (
            Toolbar(store, self.menus),
            Panes(store, self.menus, self.exports),
        )
        self.low_models = ModelBar(store, self.menus.menus["model"])
        self.banner, self.headline, self.status = Banner(store), Headline(store), Status(store)
        self._closing: bool | None = None  # once decided: whether unsaved work is kept
        self._lay_out()
        self._restore_layout()
        self.setAcceptDrops(True)
        store.changed.connect(self._show_title)
        store.answer("apply theme", self._apply_theme)
        store.jobs.changed.connect(self._close_when_written)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        QApplication.instance().focusChanged.connect(self._select_clicked_value)  # type: ignore[union-attr]
        self._apply_theme()
        store.ask("focus grid")

    def _lay_out(self) -> None:
        folding, centre = self.panes.folding, QWidget()
        body = column(folding, row(folding.switch, self.status), spacing=2)
        body.setStretch(0, 1)
        layout = column(self.banner, self.headline, body, margins=QMargins(8, 2, 8, 2), spacing=8)
        layout.setStretch(2, 1)
        centre.setLayout(layout)
        self.addToolBar(self.toolbar)
        self.low_models.setParent(self.menuBar())
        self.setCentralWidget(centre)
        self.setMinimumSize(SMALLEST)

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow, short = self.width() < ROOMY.width(), self.height() < ROOMY.height()
        self.panes.folding.fold(narrow, short)
        self.headline.set_compact(narrow or short)
        if (style := theme.COMPACT * (narrow or short)) != self.styleSheet():
            self.setStyleSheet(style)
        menus = self.menuBar()
        low = self.height() < LOW and not menus.isNativeMenuBar()
        self.toolbar.setVisible(not low)
        self.low_models.setVisible(low)
        left = menus.actionGeometry(menus.actions()[-1]).right() + 8
        self.low_models.setGeometry(left, 0, self.width() - left, menus.height())

    def _select_clicked_value(self, _old: QWidget | None, focus: QWidget | None) -> None:
        """What is typed after a click in a box replaces its value."""
        clicked = QApplication.mouseButtons() and focus and focus.window() is self
        if clicked and isinstance(focus, QLineEdit | QSpinBox):
            QTimer.singleShot(0, focus, focus.selectAll)

    def _restore_layout(self) -> None:
        preferences = self.store.preferences
        if not ((saved := preferences.get("geometry")) and self.restoreGeometry(saved)):
            self.resize(QSize(1366, 800).boundedTo(screen_room(self)))

    def start(self, paths: list[Path]) -> None:
        if paths:
            self.files.open(paths, preview=False)
        else:
            self.recovery.restore()

    def _apply_theme(self) -> None:
        theme.apply(self.store.preferences.get("theme", "system"))
        self.toolbar.draw_icons()
        self.store.changed.emit()

    def _show_title(self) -> None:
        store = self.store
        name = store.file_name or "Untitled"
        self.setWindowTitle(f"{name}{'*' * store.is_modified} - Fourfold")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.store.select_number(None)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(local_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open(local_files(event.mimeData()))
        event.acceptProposedAction()

    def _is_writing(self) -> bool:
        return bool(self.exports.painting) or any(
            isinstance(slot, tuple) and slot[0] == "write" for slot in self.store.jobs.running
        )

    def _close_when_written(self) -> None:
        if self._closing is not None and self.isVisible() and not self._is_writing():
            QTimer.singleShot(0, self, self.close)

    def _close(self, keep: bool) -> None:
        self._closing = keep
        QTimer.singleShot(0, self, self.close)

    def closeEvent(self, event: QCloseEvent) -> None:
        """It asks only about work that would not be back at the next start."""
        self.store.commit()
        if self._closing is None and self.recovery.would_lose_work:
            question = "This work will not be back at the next start unless it is saved. Save it?"
            ask_to_save(
                self,
                question,
                lambda: self.files.save(partial(self._close, True)),
                partial(self._close, False),
            )
            return event.ignore()
        keep = self._closing is not False
        if self._is_writing():  # a save or an export finishes first
            self._closing = keep
            return event.ignore()
        self._closing = None
        self.store.preferences.set("geometry", self.saveGeometry())
        for splitter in self.findChildren(Splitter):
            splitter.remember()
        self.store.jobs.close()
        self.recovery.close(keep)
        self.store.history.blockSignals(True)  # it signals once more as it is destroyed
        return event.accept()
