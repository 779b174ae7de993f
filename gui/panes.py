"""Which view goes in which pane, and the commands that depend on what has the focus."""

from functools import partial

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QWidget

from engine import text
from engine.document import INTERVAL_METHODS

from .exports import MATRIX, Exports
from .menus.bar import MenuBar
from .plots.view import PlotView
from .store import Store
from .views.compare import Compare, Difference, Tests
from .views.confusions import Confusions
from .views.cutoffs import Cutoffs
from .views.explanation import Explanation
from .views.grid import GridPanel
from .views.grid.table import Grid
from .views.overall import Overall
from .views.per_class import PerClass
from .views.plot_tabs import plot_tabs
from .views.prevalence import Prevalence
from .views.rows import Rows
from .views.threshold_bar import ThresholdBar
from .views.versus import Versus
from .views.welcome import Welcome
from .widgets.clipboard import STYLES, copy_table
from .widgets.folding import Folding
from .widgets.table import TableView
from .widgets.table_tab import TableTab
from .widgets.tabs import Tab, Tabs, has_many_classes, panel
from .widgets.view import button, column, scrolling

START = Tab("Start", Welcome, lambda report: report.document.is_blank)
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
TABBED = QMargins(6, 2, 6, 6)


class Panes:
    def __init__(self, store: Store, bar: MenuBar, exports: Exports) -> None:
        self.store, menus = store, bar.menus
        self.matrix, self.versus = GridPanel(store, menus["matrix"]), Versus(store)
        self.plots = Tabs(store, "Plots", [START, *plot_tabs(store, menus)])
        self.threshold_bar, self.explanation = ThresholdBar(store), Explanation(store)
        self.intervals = button("", menus["intervals"], "Intervals", style="")
        metrics = button("Metrics", menus["metrics"], style="")
        self.tables = Tabs(store, "Tables", TABLES, metrics, self.intervals)
        panes = {
            "Matrix": panel(scrolling(column(self.matrix, self.versus, spacing=4), self.matrix)),
            "Plots": panel(self.plots, self.threshold_bar, margins=TABBED),
            "Tables": panel(self.tables, margins=TABBED),
            "Notes": panel(self.explanation, margins=6),
        }
        self.folding = Folding(store.preferences, panes)
        self.explanation.counted.connect(partial(self.folding.badge, "Notes"))
        store.changed.connect(self._refresh)

        store.answer("copy", lambda: (self._table_in_focus() or self.matrix.grid).copy())
        for style in STYLES:
            store.answer(f"copy {style}", partial(self._copy_table, style))
        store.answer("copy figure", lambda: exports.copy_figure(self._figure_in_focus()))
        store.answer("export figure", lambda: exports.figure(self._figure_in_focus()))
        store.answer("focus grid", partial(self.folding.enter, "Matrix"))
        store.answer("reset zoom", self._reset_zoom)
        store.answer("next pane", self._next_pane)
        store.answer("next plot", self.plots.turn)
        store.answer("next table", self.tables.turn)
        store.answer("prevalence", partial(self.tables.enter, "Prevalence"))
        store.answer("show notes", partial(self.folding.reveal, "Notes"))

    def _refresh(self) -> None:
        report, settings = self.store.shown, self.store.document.settings
        self.folding.upper.suggest(0.58 if len(report.classes) > 6 and not report.cut else 0.37)
        level = "" if settings.intervals == "none" else text.percent(settings.confidence)
        self.intervals.setText(f"{level} {INTERVAL_METHODS[settings.intervals]} ▾".strip())

    @property
    def _focus(self) -> QWidget | None:
        return self.folding.window().focusWidget()

    def _table_in_focus(self) -> TableView | Grid | None:
        return self._focus if isinstance(self._focus, TableView | Grid) else None

    def _copy_table(self, style: str) -> None:
        page = self.tables.page
        assert isinstance(page, TableTab)
        if self._table_in_focus() is None:
            self.folding.reveal("Tables")  # a table out of sight is not kept up to date
        copy_table(self.store, (self._table_in_focus() or page.table).whole_table(), style)

    def _plot_views(self) -> list[PlotView]:
        views = self.plots.page.findChildren(PlotView)
        return [view for view in views if view.plot.applies(self.store.report)]

    def _figure_in_focus(self) -> str:
        views = sorted(self._plot_views(), key=lambda view: view.canvas is not self._focus)
        return views[0].plot.title if views else MATRIX

    def _reset_zoom(self) -> None:
        for view in self._plot_views():
            view.reset_zoom()

    def _next_pane(self) -> None:
        names, now = list(self.folding.panes), self.folding.pane_of(self._focus)
        self.folding.enter(names[(names.index(now) + 1) % len(names) if now else 0])
