"""A tab for each plot, with the plot's controls and the one that stands beside it."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QMenu

from ..plots import tabbed_plots
from ..plots.plot import Plot
from ..plots.view import PlotView
from ..store import Store
from ..widgets.tabs import Tab
from ..widgets.view import View, column, row, scrolling


class _Page(View):
    def __init__(self, plot: Plot, menus: Mapping[str, QMenu], store: Store) -> None:
        super().__init__(store)
        self.views = [PlotView(store, each) for each in (plot, plot.beside) if each]
        line = row(spacing=10)
        for view in self.views:
            line.addWidget(view, 1)
        layout = column(spacing=0)
        if controls := plot.controls(store, menus):
            layout.addLayout(row(controls, margins=QMargins(8, 2, 0, 2)))
        layout.addLayout(line, 1)
        self.setLayout(column(scrolling(layout)))
        self.setFocusProxy(self.views[0])

    def refresh(self) -> None:
        for view in self.views[1:]:
            view.setVisible(view.plot.applies(self.store.report))


def plot_tabs(store: Store, menus: Mapping[str, QMenu]) -> list[Tab]:
    return [
        Tab(plot.title, partial(_Page, plot, menus), plot.applies, plot.comes_first)
        for plot in tabbed_plots(store.preferences)
    ]
