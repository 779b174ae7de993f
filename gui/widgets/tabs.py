"""A panel of tabs. A tab is there only when it applies, and is built when first shown."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QMargins, Qt
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from engine.report import Report

from ..store import Store
from .view import column, row


class Tab(NamedTuple):
    title: str
    make: Callable[[Store], QWidget]
    applies: Callable[[Report], bool]
    takes_over: Callable[[Report], bool] = lambda _: False  # it is shown when this becomes true


def has_many_classes(report: Report) -> bool:
    """Too many to take in from the grid, so overviews come first."""
    return len(report.current.classes) > 12 and not report.current.is_empty


def panel(*parts: QWidget, margins: int | QMargins = 8, spacing: int = 4) -> QFrame:
    frame = QFrame()
    frame.setObjectName("panel")
    frame.setLayout(column(*parts, margins=margins, spacing=spacing))
    frame.setFocusProxy(parts[0])
    return frame


def tab_bar(name: str) -> QTabBar:
    bar = QTabBar()
    bar.setAccessibleName(name)
    bar.setExpanding(False)
    bar.setElideMode(Qt.TextElideMode.ElideNone)
    return bar


class Tabs(QWidget):
    def __init__(self, store: Store, name: str, tabs: Sequence[Tab], *corner: QWidget) -> None:
        super().__init__()
        self.store, self.tabs = store, {tab.title: tab for tab in tabs}
        self.titles: list[str] = []
        self._eager: list[str] = []
        self._opening = store.openings
        self._pages: dict[str, QWidget] = {}
        self.bar, self.stack = tab_bar(name), QStackedWidget()
        self.stack.setMinimumSize(200, 90)  # and not that of the largest page, hidden or not
        top = row(self.bar, *corner, spacing=2)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.stack, spacing=2))
        self.bar.currentChanged.connect(self._show_page)
        store.changed.connect(self._refresh)
        self._refresh()

    @property
    def page(self) -> QWidget:
        return self._pages[self.title]

    @property
    def title(self) -> str:
        return self.titles[self.bar.currentIndex()]

    def open(self, title: str) -> None:
        if title in self.titles:
            self.bar.setCurrentIndex(self.titles.index(title))

    def enter(self, title: str) -> None:
        self.open(title)
        self.page.setFocus()

    def turn(self) -> None:
        self.enter(self.titles[(self.bar.currentIndex() + 1) % len(self.titles)])

    def _refresh(self) -> None:
        report = self.store.report
        if self._opening != self.store.openings:  # a new document starts at its overview
            self._opening, self._eager = self.store.openings, []
        titles = [title for title, tab in self.tabs.items() if tab.applies(report)]
        eager = [title for title in titles if self.tabs[title].takes_over(report)]
        if (titles, eager) == (self.titles, self._eager):
            return
        new = [title for title in eager if title not in self._eager]
        wanted = next(
            t for t in (*new, *([self.title] if self.titles else []), *titles) if t in titles
        )
        self.bar.blockSignals(True)
        while self.bar.count():
            self.bar.removeTab(0)
        for title in titles:
            self.bar.addTab(title)
        self.titles, self._eager = titles, eager
        self.open(wanted)
        self.bar.blockSignals(False)
        self._show_page()

    def _show_page(self) -> None:
        if self.title not in self._pages:
            self._pages[self.title] = self.tabs[self.title].make(self.store)
            self.stack.addWidget(self._pages[self.title])
        self.stack.setCurrentWidget(self.page)
        self.setFocusProxy(self.page)
