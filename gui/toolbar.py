"""The commands that are used most, and the models' tabs."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton

from . import theme
from .menus.bar import MenuBar
from .store import Store
from .views.model_bar import ModelBar
from .widgets.view import button

Style = Qt.ToolButtonStyle
WORDED, MODEL = 690, 125  # pixels for the tools with their words, and for a model's tab


class Toolbar(QToolBar):
    def __init__(self, store: Store, menus: MenuBar) -> None:
        super().__init__("Tools", movable=False)
        self.setIconSize(QSize(18, 18))
        self.toggleViewAction().setVisible(False)
        self.store, self.menus = store, menus
        self.tools: dict[str, QToolButton] = {}
        self.model_bar = ModelBar(store, menus.menus["model"])
        self.model_bar.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._command("new", "New")
        self._command("open", "Open")
        self._command("paste", "Paste")
        self._add("examples", button("Examples", menus.menus["examples"], style=""), "Examples")
        self.addSeparator()
        self._command("undo")
        self._command("redo")
        self.addSeparator()
        self.addWidget(self.model_bar)
        self._command("pin", "Pin")
        self._exports()
        self._show_words()
        store.changed.connect(self._show_words)

    def _add(self, name: str, tool: QToolButton, tip: str) -> None:
        self.tools[name] = tool
        tool.setToolTip(tip)
        self.addWidget(tool)

    def _exports(self) -> None:
        """The report is one click away, and the other exports are under an arrow beside it."""
        self._command("export", "Export", "primary")
        menu = QMenu(self)
        menu.addActions([a for name, a in self.menus.actions.items() if name.startswith("export")])
        others = button("", menu, "Other exports", style="")
        others.setToolTip("Other exports")
        self.addWidget(others)

    def _command(self, name: str, words: str = "", style: str = "") -> None:
        action = self.menus.actions[name]
        tool = button(words, action.trigger, action.data(), style)
        tool.setEnabled(action.isEnabled())
        action.enabledChanged.connect(tool.setEnabled)
        self._add(name, tool, f"{action.data()} ({action.shortcut().toString()})")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_words()

    def _show_words(self) -> None:
        """They give way to the models' tabs."""
        wanted = self.width() >= WORDED + MODEL * len(self.store.document.models)
        for tool in self.tools.values():
            worded = tool.text() and (wanted or tool.objectName() == "primary")
            tool.setToolButtonStyle(
                Style.ToolButtonTextBesideIcon if worded else Style.ToolButtonIconOnly
            )

    def draw_icons(self) -> None:
        for name, tool in self.tools.items():
            is_primary = tool.objectName() == "primary"
            tool.setIcon(theme.icon(name, theme.current().on_accent if is_primary else None))
