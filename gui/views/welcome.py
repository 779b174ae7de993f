"""What stands in the plot's place while there is nothing to plot."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from engine.examples import examples

from .. import theme
from ..store import Store
from ..widgets.view import button, column, label, row, scrolling


class Welcome(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        title = label("Type your counts in the grid")
        title.setFont(theme.font(1.35, bold=True))
        other = label(
            "or bring a matrix or predictions: CSV, Excel, Parquet, JSON or printed text.",
            "quiet",
            wraps=True,
        )
        ways = []
        for words, command in (("Open a file…", "open"), ("Paste", "paste")):
            ways.append(QPushButton(words))
            ways[-1].setMinimumSize(120, 28)
            ways[-1].clicked.connect(lambda _=False, command=command: store.ask(command))
        listed = QGridLayout()
        listed.setSpacing(0)
        for index, name in enumerate(examples()):
            link = button(name, partial(store.ask, f"example {name}"), style="link")
            listed.addWidget(link, index % 4, index // 4, Qt.AlignmentFlag.AlignLeft)
        heading = label("Or start from an example", "quiet")
        heading.setContentsMargins(0, 14, 0, 0)
        offer = column(None, title, other, row(*ways, None), heading, listed, None, spacing=8)
        self.setLayout(column(scrolling(row(None, offer, None))))
        self.setFocusProxy(ways[0])
