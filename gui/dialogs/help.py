"""The metric reference, the list of shortcuts, and the About box."""

from html import escape

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QStackedWidget, QTextBrowser, QWidget

from engine.version import VERSION
from engine.writing.reference import reference

from .. import theme
from ..widgets.tabs import tab_bar
from ..widgets.view import column, label, row
from .asking import Button, buttons, shown

OTHER_KEYS = (
    ("Tab, Enter, arrows", "In the grid: the next cell, the cell below, any cell"),
    ("Shift+arrows, Delete", "In the grid: select a block, clear it"),
    ("Ctrl+C", "Copy the selected cells, or the table"),
    ("Arrows, Page Up, Page Down", "In a plot or the threshold box: the next score, or the tenth"),
    ("+, −, 0, wheel", "In a plot: zoom in, zoom out, reset"),
    ("Arrows, Space", "In a table or on a headline number: explain it"),
)


def show_help(parent: QWidget, page: str, metric: str = "") -> None:
    dialog, bar, stack = QDialog(parent), tab_bar("Help"), QStackedWidget()
    metrics, shortcuts = QTextBrowser(), QTextBrowser()
    metrics.setMarkdown(reference())
    actions, native = parent.findChildren(QAction), QKeySequence.SequenceFormat.NativeText
    keys = [
        (a.shortcut().toString(native), a.data()) for a in actions if not a.shortcut().isEmpty()
    ]
    rows = "".join(
        f"<tr><td><b>{escape(key)}</b></td><td>{escape(what)}</td></tr>"
        for key, what in (*OTHER_KEYS, *keys)
    )
    shortcuts.setHtml(f'<table cellpadding="4">{rows}</table>')
    pages = {"Metrics": metrics, "Shortcuts": shortcuts}
    for title, browser in pages.items():
        browser.setAccessibleName(title)
        browser.document().setDocumentMargin(14)
        bar.addTab(title)
        stack.addWidget(browser)
    bar.currentChanged.connect(stack.setCurrentIndex)
    bar.setCurrentIndex(list(pages).index(page))
    dialog.setLayout(column(bar, stack, buttons(dialog, Button.Close), margins=12))
    dialog.resize(720, 620)
    shown(dialog, "Fourfold help", modal=False)
    if metric:
        block = metrics.document().findBlockByNumber(0)
        while block.isValid() and block.text() != metric:
            block = block.next()
        top = metrics.document().documentLayout().blockBoundingRect(block).top()
        metrics.verticalScrollBar().setValue(int(top))


def show_about(parent: QWidget) -> None:
    dialog, picture, name = QDialog(parent), QLabel(), label(f"Fourfold {VERSION}")
    picture.setPixmap(theme.app_icon().pixmap(64, 64))
    name.setFont(theme.font(1.5, bold=True))
    words = label(
        "Judge a classifier or a diagnostic test.\nIt works offline, and sends nothing anywhere."
    )
    terms = label(
        "MIT licence. Built with Qt for Python (LGPL 3),\n"
        "pyqtgraph, NumPy, pandas, SciPy and Apache Arrow.",
        "quiet",
    )
    about = row(column(picture, None), column(name, words, terms), spacing=18)
    dialog.setLayout(column(about, buttons(dialog, Button.Close), margins=20, spacing=14))
    shown(dialog, "About Fourfold")
