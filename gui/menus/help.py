"""The Help menu. Its dialogs are imported when first needed, to start sooner."""

from PySide6.QtWidgets import QWidget

from engine.metrics import METRICS

from ..store import Store
from .entries import Command, Menu


def help_menu(window: QWidget, store: Store) -> Menu:
    def open_help(page: str) -> None:
        from ..dialogs.help import show_help

        ref = store.selection.ref
        show_help(window, page, METRICS[ref.key].name if ref else "")

    def open_match() -> None:
        from ..dialogs.match import show_match

        show_match(window, store)

    def open_about() -> None:
        from ..dialogs.help import show_about

        show_about(window)

    entries = [
        Command("help", "&Metric Reference", lambda: open_help("Metrics"), "F1"),
        Command("shortcuts", "&Keyboard Shortcuts", lambda: open_help("Shortcuts"), "Ctrl+/"),
        Command("match", "&Why Is My Number Different?…", open_match, "Ctrl+J", store.has_counts),
        Command("about", "&About Fourfold", open_about),
    ]
    return Menu("help", "&Help", entries)
