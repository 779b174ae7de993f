"""Turns the entries into Qt's menus, and keeps each enabled or ticked as the document changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from ..store import Store
from ..widgets.view import without_mnemonics
from .entries import Command, Do, Menu, When


class MenuBar:
    def __init__(self, window: QMainWindow, store: Store, menus: Sequence[Menu]) -> None:
        self.window, self.store = window, store
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._enabled: dict[QAction, When] = {}
        self._ticked: dict[QAction, When] = {}
        self._groups: dict[str, QActionGroup] = defaultdict(lambda: QActionGroup(window))
        for menu in menus:
            window.menuBar().addMenu(self._menu(menu))
        store.changed.connect(self._enable)
        store.history.indexChanged.connect(self._enable)
        self._enable()

    def _menu(self, entry: Menu) -> QMenu:
        menu = self.menus[entry.name] = QMenu(entry.title, self.window)
        menu.aboutToShow.connect(self._describe)
        for each in entry.entries:
            if each is None:
                menu.addSeparator()
            elif isinstance(each, Menu):
                menu.addMenu(self._menu(each))
            else:
                menu.addAction(self._action(each))
        if listed := entry.listed:
            menu.aboutToShow.connect(lambda: _fill(menu, listed()))
        if entry.when:
            self._enabled[menu.menuAction()] = entry.when
        return menu

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self.window, checkable=command.ticked is not None)
        self.actions[command.name] = action
        action.setData(command.words)
        action.setShortcuts([QKeySequence(key) for key in command.keys.split()])
        run = command.run or partial(self.store.ask, command.name)
        action.triggered.connect(lambda: self._run(run))
        if command.run:
            self.store.answer(command.name, action.trigger)
        if command.when:
            self._enabled[action] = command.when
        if command.ticked:
            self._ticked[action] = command.ticked
        if command.group:
            self._groups[command.group].addAction(action)
        return action

    def _run(self, run: Do) -> None:
        self.store.ask("finish typing")
        run()

    def _enable(self) -> None:
        for action, when in self._enabled.items():
            action.setEnabled(bool(when()))

    def _describe(self) -> None:
        for action, ticked in self._ticked.items():
            action.setChecked(bool(ticked()))
        self.actions["undo"].setText(f"&Undo {self.store.history.undoText()}")
        self.actions["redo"].setText(f"&Redo {self.store.history.redoText()}")


def _fill(menu: QMenu, entries: Iterable[tuple[str, Do]]) -> None:
    menu.clear()
    for words, run in entries:
        menu.addAction(without_mnemonics(words), run)
    if menu.isEmpty():
        menu.addAction("None").setEnabled(False)
