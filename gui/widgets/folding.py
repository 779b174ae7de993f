"""Four panes, two by two. Without room for that, a row, a column or one pane shows at a time."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QWidget

from ..preferences import Preferences
from .splitter import Splitter
from .tabs import tab_bar
from .view import column


class Folding(QWidget):
    def __init__(self, preferences: Preferences, panes: Mapping[str, QWidget]) -> None:
        """The panes come in reading order."""
        super().__init__()
        self.panes, self.badges = panes, dict.fromkeys(panes, "")
        self._groups, self._current = [list(panes)], next(iter(panes))
        first, second, third, fourth = panes.values()
        self.upper = Splitter("upper", preferences, first, second, 0.37)
        self.below = Splitter("lower", preferences, third, fourth, 0.7)
        rows = Splitter("rows", preferences, self.upper, self.below, 0.585, across=False)
        self.setLayout(column(rows))
        self.switch = tab_bar("Panes")
        self.switch.setObjectName("switch")
        self.switch.setUsesScrollButtons(False)
        self.switch.currentChanged.connect(lambda index: self.reveal(self._groups[index][0]))
        QApplication.instance().focusChanged.connect(self._follow)  # type: ignore[union-attr]

    def fold(self, narrow: bool, short: bool) -> None:
        groups: dict[tuple[int, int], list[str]] = {}
        for index, name in enumerate(self.panes):
            groups.setdefault((index // 2 * short, index % 2 * narrow), []).append(name)
        if self.switch.count() and list(groups.values()) == self._groups:
            return
        self._groups = list(groups.values())
        self.below.suggest(0.76 if short else 0.7)  # a taller pane of words can be narrower
        self.switch.blockSignals(True)
        while self.switch.count():
            self.switch.removeTab(0)
        for _ in self._groups:
            self.switch.addTab("")
        self.switch.blockSignals(False)
        self.switch.setVisible(len(self._groups) > 1)
        self._name_tabs()
        self._show_current()

    def badge(self, pane: str, count: int) -> None:
        """Says on its tab how much a pane that is out of sight has to tell."""
        self.badges[pane] = f" ({count})" * bool(count)
        self._name_tabs()

    def _name_tabs(self) -> None:
        for index, group in enumerate(self._groups):
            names = (name + self.badges[name] for name in group)
            self.switch.setTabText(index, " and ".join(names).capitalize())

    def reveal(self, pane: str) -> None:
        if pane != self._current:
            self._current = pane
            self._show_current()

    def enter(self, pane: str) -> None:
        self.reveal(pane)
        self.panes[pane].setFocus(Qt.FocusReason.TabFocusReason)

    def pane_of(self, part: QWidget | None) -> str | None:
        return next((n for n, pane in self.panes.items() if part and pane.isAncestorOf(part)), None)

    def _show_current(self) -> None:
        index = next(i for i, group in enumerate(self._groups) if self._current in group)
        self.switch.blockSignals(True)
        self.switch.setCurrentIndex(index)
        self.switch.blockSignals(False)
        wanted = [self.panes[name] for name in self._groups[index]]
        parts = {pane: pane in wanted for pane in self.panes.values()}
        parts |= {row: any(map(row.isAncestorOf, wanted)) for row in (self.upper, self.below)}
        for part in (part for part, shown in parts.items() if shown):
            part.show()
        hidden = [part for part, shown in parts.items() if not shown]
        focus = self.window().focusWidget()
        if focus is not None and any(part.isAncestorOf(focus) for part in hidden):
            self.panes[self._current].setFocus()  # else Qt would choose, and that would be followed
        for part in hidden:
            part.hide()

    def _follow(self, _old: QWidget | None, focus: QWidget | None) -> None:
        """A command that gives a control the focus brings its pane into view."""
        if holder := self.pane_of(focus):
            self.reveal(holder)
        unseen = isinstance(focus, QAbstractScrollArea) and not QApplication.mouseButtons()
        for name, pane in list(self.panes.items())[1:]:  # the first has a cursor to show the focus
            if (ringed := unseen and name == holder) != bool(pane.property("ringed")):
                pane.setProperty("ringed", ringed)
                pane.style().polish(pane)
                pane.update()
