"""The File and Examples menus."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.examples import examples

from ..exports import MATRIX, Exports
from ..files import Files
from ..store import Store
from .entries import Command, Do, Entry, Menu


def file_menu(window: QWidget, store: Store, files: Files, exports: Exports) -> Menu:
    counts, scores, rows = store.has_counts, store.has_scores, store.has_rows

    def recent() -> list[tuple[str, Do]]:
        names = store.preferences.get_list("recent")
        return [(name, partial(files.open, [Path(name)], preview=False)) for name in names]

    def has_file() -> bool:
        return store.shown.model.source.path is not None

    def was_read() -> bool:
        return store.shown.model.source.choices.kind is not None

    matrix = partial(exports.figure, MATRIX)
    of_cell, labelled = partial(exports.rows, of_cell=True), partial(exports.rows, of_cell=False)
    entries: list[Entry] = [
        Command("new", "&New", files.new, "Ctrl+N"),
        Command("open", "&Open…", files.choose, "Ctrl+O"),
        Menu("recent", "Open &Recent", listed=recent),
        Command("reload", "Re&load", files.reload, "F5", has_file),
        Command("reading", "&How It Was Read…", files.show_reading, "Ctrl+I", was_read),
        None,
        Command("save", "&Save", files.save, "Ctrl+S"),
        Command("save as", "Save &As…", files.save_as, "Ctrl+Shift+S"),
        None,
        Command("export", "&Export Report…", exports.report, "Ctrl+E"),
        Command("export pdf", "Export &PDF Report…", exports.pdf, "Ctrl+P", counts),
        Command("export figure", "Export &Figure…", None, "Ctrl+Shift+E", counts),
        Command("export matrix", "Export &Matrix Figure…", matrix, when=counts),
        Command("export rows", "Export Rows of the &Cell…", of_cell, "Ctrl+R", rows),
        Command("export predictions", "Export Labelled Pre&dictions…", labelled, when=rows),
        Command("export cut-offs", "Export C&ut-offs…", exports.cutoffs, when=scores),
        None,
        Command("quit", "&Quit", window.close, "Ctrl+Q"),
    ]
    return Menu("file", "&File", entries)


def examples_menu(files: Files) -> Menu:
    entries = [Command(f"example {t}", t, partial(files.example, t)) for t in examples()]
    return Menu("examples", "E&xamples", entries)
