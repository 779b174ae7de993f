"""A tab for each model."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from .. import theme
from ..store import Store
from ..widgets.tabs import tab_bar
from ..widgets.view import View, button, elided, row, tooltip, without_mnemonics


class ModelBar(View):
    def __init__(self, store: Store, model_menu: QMenu) -> None:
        super().__init__(store)
        self.menu, self.bar = model_menu, tab_bar("Models")
        self.bar.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.bar.currentChanged.connect(store.show_model)
        self.bar.tabBarDoubleClicked.connect(lambda _: store.ask("rename model"))
        self.bar.customContextMenuRequested.connect(self._context_menu)
        self.add = button("", lambda: store.ask("new model"), "Add a model to compare", style="")
        self.add.setToolTip("Add a model to compare (Ctrl+T)")
        self.setLayout(row(self.bar, self.add, None, spacing=2))
        self._drawn: object = None

    def refresh(self) -> None:
        document, colours = self.store.report.document, theme.current()
        self.bar.blockSignals(True)
        widths = [self.fontMetrics().horizontalAdvance(model.name) for model in document.models]
        spare = self.width() - 40 - 56 * len(widths)  # the longest names give way first
        room = next((r for r in range(240, 70, -10) if sum(min(w, r) for w in widths) <= spare), 70)
        names = [elided(self, model.name, room) for model in document.models]
        models = [(model.name, model.colour) for model in document.models]
        if self._drawn != (drawn := (models, names, colours)):
            self._drawn = drawn
            self.add.setIcon(theme.icon("add"))
            while self.bar.count():
                self.bar.removeTab(0)
            for model, name in zip(document.models, names, strict=True):
                index = self.bar.addTab(
                    theme.swatch(colours.of_series(model.colour)), without_mnemonics(name)
                )
                self.bar.setTabToolTip(index, tooltip(f"{model.name}\nDouble-click to rename"))
        self.bar.setCurrentIndex(document.current)
        self.bar.blockSignals(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _context_menu(self, at: QPoint) -> None:
        if (index := self.bar.tabAt(at)) >= 0:
            self.store.show_model(index)
        self.menu.popup(self.bar.mapToGlobal(at))
