"""A strip under the toolbar for a problem, or for what an example teaches."""

from PySide6.QtCore import QMargins, Qt
from PySide6.QtWidgets import QFrame

from .. import theme
from ..store import Store
from ..widgets.view import button, label, row


class Banner(QFrame):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store, self.words = store, label(wraps=True)
        self.setObjectName("banner")
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.dismiss = button("", self._dismiss, "Dismiss", style="")
        line = row(self.words, self.dismiss, margins=QMargins(12, 3, 3, 3))
        line.setStretch(0, 1)
        self.setLayout(line)
        self._problem: tuple[str, object] = ("", None)  # it goes when the document next changes
        self._dismissed = ""
        self._drawn: object = None
        store.said.connect(self._said)
        store.changed.connect(self._refresh)
        self.hide()

    def _said(self, message: str, is_problem: bool) -> None:
        self._problem = (message if is_problem else "", self.store.document)
        self._refresh()

    def _dismiss(self) -> None:
        if not self._problem[0]:
            self._dismissed = self.store.document.lesson
        self._said("", False)

    def _refresh(self) -> None:
        document = self.store.document
        if self._problem[1] is not document and not self.store.in_gesture:
            self._problem = ("", None)
        if document.lesson != self._dismissed:
            self._dismissed = ""
        words = self._problem[0] or ("" if self._dismissed else document.lesson)
        if self._drawn != (drawn := (words, theme.current())):
            self._drawn = drawn
            self.words.setText(words)
            self.dismiss.setIcon(theme.icon("close"))
            self.setProperty("problem", bool(self._problem[0]))
            self.style().polish(self)
            self.setVisible(bool(words))
