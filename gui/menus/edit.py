"""The Edit menu."""

from functools import partial

from ..exports import MATRIX, Exports
from ..files import Files
from ..store import Store
from ..widgets.clipboard import STYLES
from .entries import Command, Entry, Menu


def edit_menu(store: Store, files: Files, exports: Exports) -> Menu:
    def can_undo() -> bool:
        return store.history.canUndo() or store.in_gesture

    counts, as_model = store.has_counts, partial(files.paste, as_new_model=True)
    matrix = partial(exports.copy_figure, MATRIX)
    entries: list[Entry] = [
        Command("undo", "&Undo", store.undo, "Ctrl+Z", can_undo),
        Command("redo", "&Redo", store.redo, "Ctrl+Shift+Z Ctrl+Y", store.history.canRedo),
        None,
        Command("copy", "&Copy\tCtrl+C"),
        Command("paste", "&Paste", files.paste, "Ctrl+V"),
        Command("paste model", "Paste as a &New Model", as_model, "Ctrl+Shift+V"),
        Command("clear cells", "C&lear Cells\tDel"),
        None,
        *(
            Command(f"copy {style}", title, None, "Ctrl+Shift+C" * (style == "table"), counts)
            for style, title in STYLES.items()
        ),
        Command("copy figure", "Copy &Figure", when=counts),
        Command("copy matrix", "Copy Matri&x Figure", matrix, when=counts),
        Command("copy methods", "Copy &Methods Paragraph", exports.copy_methods, when=counts),
    ]
    return Menu("edit", "&Edit", entries)
