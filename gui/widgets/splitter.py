"""Two panes whose sizes suit their content until the user drags the bar. That is remembered."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from ..preferences import Preferences


class Splitter(QSplitter):
    def __init__(
        self,
        name: str,
        preferences: Preferences,
        first: QWidget,
        second: QWidget,
        share: float,
        across: bool = True,
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal if across else Qt.Orientation.Vertical)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(8)
        self.addWidget(first)
        self.addWidget(second)
        self._preferences, self._key, self._share = preferences, f"shares/{name}", 0.0
        self._chosen = float(preferences.get(self._key, 0))
        self.splitterMoved.connect(self._moved)
        self.suggest(share)

    def suggest(self, share: float) -> None:
        """The first pane's share, unless the user has chosen one."""
        if (share := self._chosen or share) != self._share:
            self._share = share
            self.setSizes([round(10_000 * share), round(10_000 * (1 - share))])

    def _moved(self) -> None:
        self._share = self._chosen = self.sizes()[0] / sum(self.sizes())

    def remember(self) -> None:
        self._preferences.set(self._key, self._chosen)
