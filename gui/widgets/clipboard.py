"""Tables to the clipboard."""

from PySide6.QtCore import QLocale, QMimeData
from PySide6.QtGui import QGuiApplication

from engine import work
from engine.writing.table import Table

from ..store import Store

MOST_CELLS = 2_000_000
STYLES = {
    "table": "Copy Table",
    "markdown": "Copy Table as Markdown",
    "latex": "Copy Table as LaTeX",
}


def uses_decimal_comma() -> bool:
    return QLocale().decimalPoint() == ","


def copy_table(store: Store, table: Table, style: str = "table") -> None:
    """The "table" style pastes as a table in Excel and Word."""
    cells, decimal = table.height * len(table.columns), "," if uses_decimal_comma() else "."
    if cells > MOST_CELLS:
        store.complain(f"{cells:,} cells are too many for the clipboard. Export them instead.")
        return

    def spell() -> tuple[str, str]:
        work.spend(cells * 100)
        from engine.writing import markup

        if style == "table":
            return markup.as_tsv(table, decimal), markup.as_clipboard_html(table, decimal)
        return markup.MARKUPS[style].table(table), ""

    def offer(spelled: tuple[str, str]) -> None:
        content = QMimeData()
        content.setText(spelled[0])
        if spelled[1]:
            content.setHtml(spelled[1])
        QGuiApplication.clipboard().setMimeData(content)
        store.tell(f"Copied: {table.title}")

    store.jobs.request("copy", "Copying", spell, offer)
