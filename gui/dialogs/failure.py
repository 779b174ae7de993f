"""What the user sees of an unexpected exception."""

import platform
import traceback

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from engine.version import VERSION

from ..widgets.view import column, label
from .asking import Button, buttons, shown


class Failure(QDialog):
    def __init__(self, parent: QWidget, error: BaseException, details: str) -> None:
        super().__init__(parent)
        cause = (
            "There was not enough memory"
            if isinstance(error, MemoryError)
            else "Fourfold met a fault of its own"
        )
        words = label(
            f"{cause}, and the last step did not finish. "
            "Your work is still here, and you can save it.",
            wraps=True,
        )
        self.details = QPlainTextEdit(details, readOnly=True)
        self.details.setAccessibleName("Details")
        box = buttons(self, Button.Close)
        copy = box.addButton("Copy Details", QDialogButtonBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))
        self.setLayout(column(words, self.details, box, margins=14, spacing=10))
        self.resize(620, 340)


def show_failure(parent: QWidget, error: BaseException) -> None:
    traceback.print_exception(error)
    details = f"Fourfold {VERSION}, Python {platform.python_version()}, {platform.platform()}\n\n"
    if parent.findChild(Failure) is None:  # a fault in painting would otherwise open one a frame
        shown(
            Failure(parent, error, details + "".join(traceback.format_exception(error))),
            "Something went wrong",
            modal=False,
        )
