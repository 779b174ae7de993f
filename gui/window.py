"""The main window: where each view goes, and the commands that depend on what has the focus."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMargins, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QToolBar, QWidget

from engine import text
from engine.document import INTERVAL_METHODS
from engine.metrics import METRICS

from . import theme
from .dialogs.asking import ask_to_save, shown
from .exports import MATRIX, Exports
from .files import Files, local_files
from .menus import Menus
from .plots.view import PlotView
from .preferences import Preferences
from .recovery import Recovery
from .store import Store
from .views.banner import Banner
from .views.compare import Compare, Difference, Tests
from .views.confusions import Confusions
from .views.cutoffs import Cutoffs
from .views.explanation import Explanation
from .views.grid import GridPanel
from .views.headline import Headline
from .views.model_bar import ModelBar
from .views.overall import Overall
from .views.per_class import PerClass
from .views.plot_tabs import plot_tabs
from .views.prevalence import Prevalence
from .views.rows import Rows
from .views.status import Status
from .views.threshold_bar import ThresholdBar
from .views.versus import Versus
from .views.welcome import Welcome
from .widgets.clipboard import STYLES, copy_table
from .widgets.splitter import Splitter
from .widgets.tabs import Tab, Tabs, has_many_classes, panel
from .widgets.view import button, column

TABLES = (
    Tab("Per class", PerClass, PerClass.applies),
    Tab("Overall", Overall, Overall.applies),
    Tab("Confusions", Confusions, Confusions.applies, takes_over=has_many_classes),
    Tab("Prevalence", Prevalence, Prevalence.applies),
    Tab("Cut-offs", Cutoffs, Cutoffs.applies),
    Tab("Rows", Rows, Rows.applies),
    Tab("Compare", Compare, Compare.applies, takes_over=Compare.applies),
    Tab("Tests", Tests, Tests.applies),
    Tab("Difference", Difference, Difference.applies),
)
TOOLS = {
    "new": "New",
    "open": "Open",
    "paste": "Paste",
    "undo": "",
    "redo": "",
    "pin": "Pin",
    "export": "Export",
}


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        theme.apply(preferences.get("theme", "system"))
        self.store = store = Store(preferences, self)
        self.recovery, self.files = Recovery(store), Files(store, self)
        self.exports = Exports(store, self, self.files)
        self.menus = Menus(self, store, self.files, self.exports)
        self._closing: bool | None = None  # once decided: whether unsaved work is kept
        self._build_views()
        self._build_toolbar()
        self.setAcceptDrops(True)
        self._restore_layout()
        store.changed.connect(self._refresh)
        store.asked.connect(self._asked)
        store.jobs.changed.connect(self._close_when_written)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._apply_theme()
        self.matrix.setFocus()

    def _build_views(self) -> None:
        store, menus = self.store, self.menus
        self.banner, self.headline, self.status = Banner(store), Headline(store), Status(store)
        self.matrix, self.threshold_bar = GridPanel(store, menus.classes), ThresholdBar(store)
        self.explanation, self.versus = Explanation(store), Versus(store)
        start = Tab("Start", Welcome, lambda report: report.document.is_blank)
        self.plots = Tabs(store, "Plots", [start, *plot_tabs(store, menus.curves)])
        self.intervals = button("", menus.intervals, "Intervals", style="")
        self.tables = Tabs(
            store, "Tables", TABLES, button("Metrics", menus.metrics, style=""), self.intervals
        )
        tabbed = QMargins(6, 2, 6, 6)
        matrix, plots = (
            panel(self.matrix, self.versus),
            panel(self.plots, self.threshold_bar, margins=tabbed),
        )
        tables, words = panel(self.tables, margins=tabbed), panel(self.explanation, margins=6)
        self.upper = Splitter("upper", store.preferences, matrix, plots, 0.37)
        lower = Splitter("lower", store.preferences, tables, words, 0.7)
        rows = Splitter("rows", store.preferences, self.upper, lower, 0.585, across=False)
        centre = QWidget()
        body = column(rows, self.status, spacing=2)
        layout = column(self.banner, self.headline, body, margins=QMargins(8, 2, 8, 2), spacing=8)
        layout.setStretch(2, 1)
        centre.setLayout(layout)
        self.setCentralWidget(centre)

    def _build_toolbar(self) -> None:
        bar = QToolBar("Tools", movable=False)
        bar.setIconSize(QSize(18, 18))
        bar.toggleViewAction().setVisible(False)
        self.addToolBar(bar)
        self.tools = {"examples": button("Examples", self.menus.examples, style="")}
        for name, words in TOOLS.items():
            action = self.menus.actions[name]
            tool = self.tools[name] = button(
                words, action.trigger, action.data(), "primary" * (name == "export")
            )
            tool.setToolTip(f"{action.data()} ({action.shortcut().toString()})")
            tool.setEnabled(action.isEnabled())
            action.enabledChanged.connect(tool.setEnabled)
        self.model_bar = ModelBar(self.store, self.menus.models)
        self.model_bar.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        for name in (
            "new",
            "open",
            "paste",
            "examples",
            "|",
            "undo",
            "redo",
            "|",
            "models",
            "pin",
            "export",
        ):
            if name == "|":
                bar.addSeparator()
            else:
                bar.addWidget(self.tools.get(name, self.model_bar))
        for tool in self.tools.values():
            style = Qt.ToolButtonStyle
            tool.setToolButtonStyle(
                style.ToolButtonTextBesideIcon if tool.text() else style.ToolButtonIconOnly
            )

    def _restore_layout(self) -> None:
        preferences = self.store.preferences
        if not ((saved := preferences.get("geometry")) and self.restoreGeometry(saved)):
            room = self.screen().availableSize() - QSize(4, 40)  # less the frame and title
            self.resize(QSize(1366, 800).boundedTo(room))

    def start(self, paths: list[Path]) -> None:
        if paths:
            self.files.open(paths, preview=False)
        else:
            self.recovery.restore()

    def _apply_theme(self) -> None:
        theme.apply(self.store.preferences.get("theme", "system"))
        for name, tool in self.tools.items():
            tool.setIcon(theme.icon(name, theme.current().on_accent if name == "export" else None))
        self.store.changed.emit()

    def _refresh(self) -> None:
        store, settings = self.store, self.store.document.settings
        source = store.path or store.document.model.source.path
        self.setWindowTitle(
            f"{Path(source).name if source else 'Untitled'}{'*' * store.is_modified} - Fourfold"
        )
        self.upper.suggest(0.58 if len(store.shown.classes) > 6 and not store.shown.cut else 0.37)
        level = "" if settings.intervals == "none" else text.percent(settings.confidence)
        self.intervals.setText(f"{level} {INTERVAL_METHODS[settings.intervals]} ▾".strip())

    def _asked(self, command: str) -> None:
        focus, (verb, _, what) = self.focusWidget(), command.partition(" ")
        if verb == "theme":
            self.store.preferences.set("theme", what)
            self._apply_theme()
        elif command == "copy":
            getattr(focus, "copy", self.matrix.grid.copy)()
        elif verb == "copy" and what in STYLES:
            table = (
                focus if focus is not None and hasattr(focus, "whole_table") else self.tables.page
            )
            copy_table(self.store, table.whole_table(), what)  # type: ignore[attr-defined]
        elif what == "figure":
            views = [view for view in self.plots.findChildren(PlotView) if view.isVisible()]
            title = next(
                (v.plot.title for v in views if v.canvas is focus),
                views[0].plot.title if views else MATRIX,
            )
            (self.exports.copy_figure if verb == "copy" else self.exports.figure)(title)
        elif command in ("next plot", "next table"):
            tabs = self.plots if what == "plot" else self.tables
            tabs.bar.setCurrentIndex((tabs.bar.currentIndex() + 1) % tabs.bar.count())
            tabs.page.setFocus()
        elif command == "prevalence":
            self.tables.open("Prevalence")
            self.tables.page.setFocus()
        elif command == "next pane":
            panes = [
                self.matrix,
                self.plots.page,
                self.tables.page,
                self.explanation,
                self.headline,
            ]
            at = next((i for i, pane in enumerate(panes) if focus and pane.isAncestorOf(focus)), -1)
            panes[(at + 1) % len(panes)].setFocus(Qt.FocusReason.TabFocusReason)
        elif command in ("help", "shortcuts", "about", "match"):
            self._show_dialog(command)

    def _show_dialog(self, command: str) -> None:
        from .dialogs.help import show_about, show_help
        from .dialogs.match import MatchDialog

        ref = self.store.selection.ref
        if command == "match":
            shown(MatchDialog(self.store, self), "Why is my number different?")
        elif command == "about":
            show_about(self)
        else:
            show_help(
                self,
                self.menus.actions.values(),
                int(command == "shortcuts"),
                METRICS[ref.key].name if ref else "",
            )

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
