"""The tabs of plots. Most hold one plot; a few hold two, or a plot and its controls."""

from functools import partial

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QMenu, QWidget

from engine import edits
from engine.report import Report

from ..plots import all_plots
from ..plots.plot import Plot
from ..plots.view import PlotView
from ..store import Store
from ..widgets.tabs import Tab, has_many_classes
from ..widgets.threshold import CostFields, choose_rule
from ..widgets.view import View, button, column, label, row


class _Beside(View):
    """A curve with the scores' distribution beside it, if there are scores."""

    def __init__(self, store: Store, curve: Plot, scores: Plot) -> None:
        super().__init__(store)
        self.curve, self.scores = PlotView(store, curve), PlotView(store, scores)
        line = row(self.curve, self.scores, spacing=10)
        line.setStretch(0, 1)
        line.setStretch(1, 1)
        self.setLayout(line)
        self.setFocusProxy(self.curve)

    def refresh(self) -> None:
        self.scores.setVisible(self.store.shown.cut is not None)


class _WithCosts(View):
    def __init__(self, store: Store, plot: Plot) -> None:
        super().__init__(store)
        self.warning, view = label(style="warning", fills=True), PlotView(store, plot)
        self.costs = CostFields(self._apply, self.warning.setText)
        least = button("Go to the least cost", lambda: choose_rule(store, "cost"))
        parts = (
            label("A false positive costs"),
            self.costs.fp,
            label("and a false negative"),
            self.costs.fn,
            least,
            self.warning,
        )
        line = row(*parts, margins=QMargins(8, 2, 0, 0))
        line.setStretchFactor(self.warning, 1)
        self.setLayout(column(line, view, spacing=0))
        self.setFocusProxy(view)

    def _apply(self, costs: tuple[float, float]) -> None:
        self.store.preview("Set the Costs", lambda d: edits.set_costs(d, costs))
        self.store.commit()

    def refresh(self) -> None:
        self.warning.clear()
        self.costs.show(self.store.shown.settings.costs)


def _with_menu(store: Store, plot: Plot, menu: QMenu) -> QWidget:
    page, view = QWidget(), PlotView(store, plot)
    page.setLayout(column(row(None, button("Curves", menu, "Metrics to plot")), view, spacing=0))
    page.setFocusProxy(view)
    return page


def plot_tabs(store: Store, curves_menu: QMenu) -> list[Tab]:
    plots = all_plots(store.preferences)
    scores = plots.pop("Scores")

    def make(plot: Plot, store: Store) -> QWidget:
        if plot.title in ("ROC", "Precision-recall"):
            return _Beside(store, plot, scores)
        if plot.title == "By threshold":
            return _with_menu(store, plot, curves_menu)
        return _WithCosts(store, plot) if plot.title == "Cost" else PlotView(store, plot)

    def comes_first(title: str, report: Report) -> bool:
        return title == ("Heat map" if has_many_classes(report) else "ROC")

    return [
        Tab(title, partial(make, plot), plot.applies, partial(comes_first, title))
        for title, plot in plots.items()
    ]
