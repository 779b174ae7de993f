"""Kinds of menu entry, and keeping each enabled or ticked as the document changes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from engine import edits
from engine.metrics import METRICS

from .dialogs.asking import ask_text
from .store import Store

When = Callable[[], object]


class Commands:
    """A command with no function is announced by name, for whichever view performs it."""

    def __init__(self, window: QMainWindow, store: Store) -> None:
        self.window, self.store = window, store
        self.actions: dict[str, QAction] = {}
        self._performed: set[str] = set()
        self._enabled: dict[QAction, When] = {}
        self._checked: dict[QAction, When] = {}
        store.asked.connect(self._perform)
        store.changed.connect(self._refresh)
        store.history.indexChanged.connect(self._refresh)

    def _perform(self, name: str) -> None:
        if name in self._performed:
            self.actions[name].trigger()

    def _refresh(self) -> None:
        for action, when in self._enabled.items():
            action.setEnabled(bool(when()))

    def _menu(self, title: str, parent: QMenu | None = None) -> QMenu:
        menu = QMenu(title, self.window)
        (parent or self.window.menuBar()).addMenu(menu)
        menu.aboutToShow.connect(self._tick)
        return menu

    def _tick(self) -> None:
        for action, checked in self._checked.items():
            action.setChecked(bool(checked()))

    def _add(
        self,
        menu: QMenu,
        name: str,
        title: str,
        run: Callable[[], object] | None = None,
        keys: str = "",
        when: When | None = None,
        checked: When | None = None,
    ) -> None:
        action = self.actions[name] = QAction(title, self.window, checkable=checked is not None)
        action.setData(title.replace("&", "").removesuffix("…"))
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        action.triggered.connect(lambda: self._run(run or partial(self.store.asked.emit, name)))
        menu.addAction(action)
        self._performed |= {name} if run else set()
        self._enabled |= {action: when} if when else {}
        self._checked |= {action: checked} if checked else {}

    def _run(self, command: Callable[[], object]) -> None:
        self.store.asked.emit("finish typing")
        command()

    def _edits(
        self,
        menu: QMenu,
        name: str,
        title: str,
        edit: edits.Edit,
        keys: str = "",
        when: When | None = None,
    ) -> None:
        self._add(
            menu, name, title, lambda: self.store.apply(self.actions[name].data(), edit), keys, when
        )

    def _choices(self, menu: QMenu, setting: str, options: Mapping[Any, str]) -> None:
        def is_chosen(value: Any) -> bool:
            return getattr(self.store.document.settings, setting) == value

        for value, title in options.items():
            change = partial(self.store.change_settings, "Change a Setting", **{setting: value})
            self._add(
                menu,
                f"{setting} {value}",
                title,
                change,
                checked=partial(is_chosen, value),
            )

    def _switch(self, menu: QMenu, setting: str, title: str, when: When | None = None) -> None:
        def now() -> bool:
            return getattr(self.store.document.settings, setting)

        self._add(
            menu,
            setting,
            title,
            lambda: self.store.change_settings("Change a Setting", **{setting: not now()}),
            "",
            when,
            now,
        )

    def _ticks(
        self, menu: QMenu, preference: str, keys: Sequence[str], usual: tuple[str, ...]
    ) -> None:
        def chosen() -> list[str]:
            return self.store.preferences.get_list(preference, usual)

        def show(wanted: Sequence[str]) -> None:
            self.store.preferences.set(preference, list(wanted or usual))
            self.store.changed.emit()

        def is_chosen(key: str) -> bool:
            return key in chosen()

        def toggle(key: str) -> None:
            show([k for k in keys if (k in chosen()) != (k == key)])

        self._add(menu, f"{preference} all", "All", lambda: show(keys))
        self._add(menu, f"{preference} usual", "The Usual Few", lambda: show(usual))
        menu.addSeparator()
        for key in keys:
            self._add(
                menu,
                f"{preference} {key}",
                METRICS[key].name,
                partial(toggle, key),
                checked=partial(is_chosen, key),
            )

    def _ask(self, title: str, question: str, value: str, edit: Callable[[Any, str], Any]) -> None:
        def apply(typed: str) -> None:
            self.store.preview(title, lambda document: edit(document, typed))
            self.store.commit()

        ask_text(self.window, title, question, value, apply)
