"""What a menu is made of, and the usual kinds of command."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from engine.document import Document
from engine.edits import Edit

from ..dialogs.asking import ask_text
from ..store import Store

Do = Callable[[], object]
When = Callable[[], object]


@dataclass(frozen=True)
class Command:
    name: str
    title: str
    run: Do | None = None  # without one, a view answers to the name
    keys: str = ""
    when: When | None = None  # it is enabled
    ticked: When | None = None
    group: str = ""  # of which only one is ticked

    @property
    def words(self) -> str:
        return plain(self.title)


@dataclass(frozen=True)
class Menu:
    name: str
    title: str
    entries: Sequence["Entry"] = ()
    listed: Callable[[], Iterable[tuple[str, Do]]] | None = None  # entries made as it opens
    when: When | None = None


Entry = Command | Menu | None  # None is a separator


def plain(title: str) -> str:
    return title.replace("&", "").partition("\t")[0].removesuffix("…")


def edit_command(
    store: Store, name: str, title: str, edit: Edit, keys: str = "", when: When | None = None
) -> Command:
    return Command(name, title, partial(store.apply, plain(title), edit), keys, when)


def choices(store: Store, setting: str, options: Mapping[Any, str]) -> list[Entry]:
    def choice(value: Any, title: str) -> Command:
        return Command(
            f"{setting} {value}",
            title,
            lambda: store.change_settings("Change a Setting", **{setting: value}),
            ticked=lambda: getattr(store.document.settings, setting) == value,
            group=setting,
        )

    return [choice(value, title) for value, title in options.items()]


def switch(store: Store, setting: str, title: str, when: When | None = None) -> Command:
    def is_on() -> bool:
        return getattr(store.document.settings, setting)

    def turn() -> None:
        store.change_settings("Change a Setting", **{setting: not is_on()})

    return Command(setting, title, turn, when=when, ticked=is_on)


def edit_with_answer(
    window: QWidget,
    store: Store,
    title: str,
    question: str,
    value: str,
    edit: Callable[[Document, str], Document],
) -> None:
    def apply(typed: str) -> None:
        store.attempt(title, lambda document: edit(document, typed))

    ask_text(window, title, question, value, apply)
