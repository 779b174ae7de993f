"""What every view shares, and a few small parts."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QMargins, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from engine.errors import InputError
from engine.report import Report

from ..store import Store

R = TypeVar("R")
Item = QWidget | QLayout | None  # None is stretchable space


class View(QWidget):
    """Shows part of the store's report. A hidden view does no work until it is shown."""

    follows_unseen = False  # unless commands or tabs depend on it while its pane is folded away

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._wanted: object = None
        store.changed.connect(self._sync)

    @staticmethod
    def applies(report: Report) -> bool:
        """Whether a tab with this view has anything to show."""
        return True

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._sync()

    def _sync(self) -> None:
        if (self.follows_unseen or self.isVisible()) and self.applies(self.store.report):
            self.refresh()

    def compute(
        self,
        key: object,
        job: Callable[[], R],
        done: Callable[[R], object],
        waiting: Callable[[str], object],
        after_gesture: bool = False,
    ) -> None:
        """Run a job when its key changes. `waiting` gets the words to show in place of a result.

        With `after_gesture`, a slow job waits for a drag to end, and leaves it the cores.
        """
        if key == self._wanted:
            return
        self._wanted = key

        def failed(error: BaseException) -> None:
            waiting(str(error) if isinstance(error, InputError) else "Cancelled.")

        paused = after_gesture and self.store.in_gesture
        if not self.store.jobs.request(self, "Working", job, done, failed, worker=not paused):
            self._wanted = None if paused else key
            waiting("This follows when you let go." if paused else "Working…")


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item, ...], margins: int | QMargins, spacing: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margins if isinstance(margins, QMargins) else QMargins() + margins)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def row(*items: Item, margins: int | QMargins = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, margins, spacing)


def column(*items: Item, margins: int | QMargins = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margins, spacing)


class _Scrolling(QScrollArea):
    def minimumSizeHint(self) -> QSize:
        content = self.widget()
        bar = self.verticalScrollBar().sizeHint().width()
        return QSize(content.minimumSizeHint().width() + bar if content else 0, 60)


def scrolling(layout: QLayout, focus: QWidget | None = None) -> QScrollArea:
    """For what is too high for the smallest screen."""
    area, content = _Scrolling(widgetResizable=True), QWidget()
    content.setLayout(layout)
    area.setWidget(content)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if focus is not None:
        area.setFocusProxy(focus)
    for part in (content, area.viewport()):
        part.setAutoFillBackground(False)
    return area


class _Eliding(QLabel):
    """One line, shortened to its width. Its tooltip has the whole."""

    def paintEvent(self, event: QPaintEvent) -> None:
        words = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width()
        )
        self.setToolTip(tooltip(self.text()) * (words != self.text()))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, words)


def label(words: str = "", style: str = "", wraps: bool = False, fills: bool = False) -> QLabel:
    """A label that never takes a user's text for markup. The style is "quiet" or "warning".

    One that wraps or fills takes the width that is left, and never widens the window.
    """
    made = _Eliding(words) if fills else QLabel(words)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(style)
    if wraps or fills:
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    made.setWordWrap(wraps)
    return made


def screen_room(window: QWidget) -> QSize:
    """The largest size at which a window's frame and title are still on the screen."""
    return window.screen().availableSize() - QSize(4, 36)


def tooltip(words: str) -> str:
    """Tooltips guess whether they are markup, so they are always given escaped markup."""
    return f"<p>{html.escape(words)}</p>".replace("\n", "<br>") if words else ""


def elided(widget: QWidget, words: str, width: int) -> str:
    return widget.fontMetrics().elidedText(words, Qt.TextElideMode.ElideMiddle, width)


def shortened(metrics: QFontMetrics, title: str, width: int) -> str:
    """What is in brackets goes first."""
    if metrics.horizontalAdvance(title) > width:
        title = title.partition(" (")[0]
    return metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, width)


def without_mnemonics(words: str) -> str:
    return words.replace("&", "&&")


def button(
    words: str, action: Callable[[], object] | QMenu, name: str = "", style: str = "outlined"
) -> QToolButton:
    made = QToolButton()
    made.setObjectName(style)
    made.setAccessibleName(name or words)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setText(words)
    if isinstance(action, QMenu):
        made.setText(f"{words} ▾".strip())
        made.setMenu(action)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    else:
        made.clicked.connect(lambda: action())
    return made


def is_command(event: QEvent, kept: str = "ACX") -> bool:
    """Whether a line edit is about to take Ctrl and a letter, other than the kept ones.

    It would keep Ctrl+Z, and on X11 Ctrl+E and Ctrl+D too, from the window's commands.
    """
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    control = (
        event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
        == Qt.KeyboardModifier.ControlModifier
    )
    return control and ord("A") <= event.key() <= ord("Z") and chr(event.key()) not in kept


class Field(QLineEdit):
    """A short value that is applied on Enter or on leaving. A refused one is put back."""

    def __init__(
        self,
        name: str,
        apply: Callable[[str], object],
        refuse: Callable[[str], object],
        width: int = 56,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedWidth(width)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._apply, self._refuse, self._value = apply, refuse, ""
        self.editingFinished.connect(self._finish)

    def show_value(self, value: str) -> None:
        self._value = value
        if value != self.text() and not (self.hasFocus() and self.isModified()):
            self.setText(value)

    def event(self, event: QEvent) -> bool:
        if is_command(event, kept="ACVX"):
            self._finish()
            return False
        return super().event(event)

    def _finish(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        try:
            self._apply(self.text())
        except InputError as problem:
            self._refuse(str(problem))
        self.setText(self._value)
