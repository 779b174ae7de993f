"""The View menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from engine import text
from engine.document import INTERVAL_METHODS, SHOWN_AS, Document
from engine.metrics import METRICS
from engine.numbers import number
from engine.scores.rules import parse_share
from engine.writing.tables import CLASS_KEYS, USUAL

from ..plots import by_threshold
from ..store import Store
from .entries import Command, Entry, Menu, choices, edit_with_answer, switch

THEMES = {"system": "As the &System", "light": "&Light", "dark": "&Dark"}


def view_menu(window: QWidget, store: Store) -> Menu:
    curves = _metric_ticks(store, "curves", by_threshold.OFFERED, by_threshold.USUAL)
    entries: list[Entry] = [
        Menu("cells", "&Cells As", choices(store, "shown_as", SHOWN_AS)),
        _metrics(window, store),
        Menu("curves", "C&urves by Threshold", curves),
        _intervals(window, store),
        Menu("theme", "&Theme", [_theme(store, name) for name in THEMES]),
        None,
        Command("reset zoom", "Reset the &Zoom", None, "Ctrl+0"),
        Command("next pane", "Next &Pane", None, "F6"),
        Command("next plot", "Next P&lot", None, "F7"),
        Command("next table", "Next T&able", None, "F8"),
        Command(
            "clear selection", "Clear the &Explanation\tEsc", lambda: store.select_number(None)
        ),
    ]
    return Menu("view", "&View", entries)


def _metric_ticks(
    store: Store, preference: str, keys: Sequence[str], usual: tuple[str, ...]
) -> list[Entry]:
    def show(wanted: Sequence[str]) -> None:
        store.set_preference(preference, list(wanted or usual))

    def is_chosen(key: str) -> bool:
        return key in store.preferences.get_list(preference, usual)

    def tick(key: str) -> Command:
        def toggle() -> None:
            show([each for each in keys if is_chosen(each) != (each == key)])

        name = f"{preference} {key}"
        return Command(name, METRICS[key].name, toggle, ticked=partial(is_chosen, key))

    return [
        Command(f"{preference} all", "All", lambda: show(keys)),
        Command(f"{preference} usual", "The Usual Few", lambda: show(usual)),
        None,
        *map(tick, keys),
    ]


def _metrics(window: QWidget, store: Store) -> Menu:
    def set_beta(document: Document, typed: str) -> Document:
        return document.with_settings(beta=number(typed))

    def ask() -> None:
        question = "In F-beta, how many times as much does recall count as precision?"
        now = text.exact(store.document.settings.beta)
        edit_with_answer(window, store, "Set β", question, now, set_beta)

    entries = [
        *_metric_ticks(store, "columns", CLASS_KEYS, USUAL),
        None,
        Command("beta", "β of F-beta…", ask),
        switch(store, "exclude_undefined", "Leave 0/0 Out of Averages"),
    ]
    return Menu("metrics", "&Metrics", entries)


def _intervals(window: QWidget, store: Store) -> Menu:
    def set_level(document: Document, typed: str) -> Document:
        return document.with_settings(confidence=parse_share(typed, "The level"))

    def ask() -> None:
        question = "The confidence level of the intervals"
        now = text.percent(store.document.settings.confidence)
        edit_with_answer(window, store, "Set the Level", question, now, set_level)

    entries = [
        *choices(store, "intervals", INTERVAL_METHODS),
        None,
        *choices(store, "confidence", {0.9: "90%", 0.95: "95%", 0.99: "99%"}),
        Command("level", "Another Level…", ask),
        None,
        switch(store, "roc_band", "Band on the ROC Curve", store.has_scores),
    ]
    return Menu("intervals", "&Intervals", entries)


def _theme(store: Store, name: str) -> Command:
    def choose() -> None:
        store.preferences.set("theme", name)
        store.ask("apply theme")

    def is_chosen() -> bool:
        return store.preferences.get("theme", "system") == name

    return Command(f"theme {name}", THEMES[name], choose, ticked=is_chosen, group="theme")
