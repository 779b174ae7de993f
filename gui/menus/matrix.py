"""The Matrix menu. It is also the grid's own."""

import re
from functools import partial

from PySide6.QtWidgets import QWidget

from engine import edits, text
from engine.document import Document
from engine.numbers import typed_count

from ..store import Store
from .entries import Command, Entry, Menu, edit_command, edit_with_answer, switch


def matrix_menu(window: QWidget, store: Store) -> Menu:
    edit = partial(edit_command, store)

    def first() -> int:
        return store.selection.classes[0]

    def size() -> int:
        return len(store.shown.classes)

    def move(by: int) -> None:
        to = first() + by
        if store.apply("Move a Class", lambda d: edits.move_class(d, first(), to)):
            store.select(cell=(to, to))

    def shade() -> None:
        store.select(cls=first(), ref=None)

    totals = partial(_ask_totals, window, store)
    entries: list[Entry] = [
        edit("add class", "&Add a Class", lambda d: edits.resize(d, size() + 1), "Ctrl+L"),
        Command("class count", "&Number of Classes", None, "Ctrl+K"),
        Command("rename class", "&Rename Class", None, "Shift+F2"),
        edit(
            "remove classes",
            "Remo&ve Selected Classes",
            lambda d: edits.remove_classes(d, store.selection.classes),
            "Ctrl+Shift+L",
            lambda: size() > 2,
        ),
        edit(
            "merge classes",
            "&Merge Selected Classes",
            lambda d: edits.merge_classes(d, store.selection.classes),
            "Ctrl+M",
            lambda: size() > len(store.selection.classes) > 1,
        ),
        Command("move up", "Move Class &Up", lambda: move(-1), "Alt+Up", lambda: first() > 0),
        Command(
            "move down",
            "Move Class &Down",
            lambda: move(1),
            "Alt+Down",
            lambda: first() < size() - 1,
        ),
        None,
        Command("shade class", "&Shade Class Against the Rest", shade, "Ctrl+B"),
        Command("find class", "&Find a Class", None, "Ctrl+F"),
        None,
        edit("transpose", "&Transpose: Rows Were Predicted", edits.transpose, "Ctrl+Shift+T"),
        switch(store, "flipped_view", "F&lip the View Only"),
        Command("totals", "Supply the T&otals…", totals, when=lambda: store.shown.shares),
    ]
    return Menu("matrix", "&Matrix", entries)


def _ask_totals(window: QWidget, store: Store) -> None:
    def supply(document: Document, typed: str) -> Document:
        parts = re.split(r"[,;]?\s+|;", typed.strip())
        return edits.supply_totals(document, [typed_count(part) for part in parts])

    report = store.shown
    axis = "actual" if report.shares == "row" else "predicted"
    question = (
        "How many cases are there in all?"
        if report.shares == "all"
        else f"How many cases are {axis} {text.listed(report.classes, 12)}? "
        "Give the totals in that order, with spaces between."
    )
    edit_with_answer(window, store, "Supply the Totals", question, "", supply)
