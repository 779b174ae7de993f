"""Small questions. None of them runs an event loop of its own: the answer goes to a callback."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from engine.errors import InputError

from ..widgets.view import column, label, screen_room

Button = QDialogButtonBox.StandardButton
Answer = QMessageBox.StandardButton
Then = Callable[[], object]
D = TypeVar("D", bound=QDialog)


def shown(dialog: D, title: str, modal: bool = True) -> D:
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if not dialog.testAttribute(Qt.WidgetAttribute.WA_Resized):
        dialog.adjustSize()
    dialog.resize(dialog.size().boundedTo(screen_room(dialog)))
    dialog.open() if modal else dialog.show()
    return dialog


def buttons(
    dialog: QDialog, which: Button, accept: Callable[[], object] | None = None
) -> QDialogButtonBox:
    box = QDialogButtonBox(which)
    box.accepted.connect(accept or dialog.accept)
    box.rejected.connect(dialog.reject)
    return box


def ask_text(
    parent: QWidget, title: str, question: str, value: str, apply: Callable[[str], object]
) -> None:
    """The dialog stays open, with the reason, for as long as `apply` refuses the answer."""
    dialog, field, warning = QDialog(parent), QLineEdit(value), label(style="warning", wraps=True)
    field.setAccessibleName(title)
    field.selectAll()

    def accept() -> None:
        try:
            apply(field.text())
        except InputError as problem:
            warning.setText(str(problem))
        else:
            dialog.accept()

    dialog.setLayout(
        column(
            label(question, wraps=True),
            field,
            warning,
            buttons(dialog, Button.Ok | Button.Cancel, accept),
            margins=14,
        )
    )
    dialog.setMinimumWidth(400)
    shown(dialog, title)


def _decide(
    parent: QWidget, title: str, question: str, answers: Mapping[Answer, tuple[str, Then]]
) -> None:
    """Each answer has its words and what it does. Enter saves if it can, and else cancels."""
    box = QMessageBox(QMessageBox.Icon.Question, "", question, Answer.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    for answer, (words, _) in answers.items():
        box.addButton(answer).setText(words)
    box.setDefaultButton(Answer.Save if Answer.Save in answers else Answer.Cancel)
    box.finished.connect(lambda chosen: chosen in answers and answers[chosen][1]())
    shown(box, title)


def ask_to_save(parent: QWidget, question: str, save: Then, discard: Then) -> None:
    answers = {Answer.Save: ("&Save", save), Answer.Discard: ("&Don't Save", discard)}
    _decide(parent, "Unsaved work", question, answers)


def ask_to_open(
    parent: QWidget, title: str, folder: str, chosen: Callable[[list[Path]], object]
) -> None:
    from engine.reading.formats import ENDINGS

    known = " ".join(f"*.{ending}" for ending in ("fourfold", *ENDINGS))
    dialog = QFileDialog(
        parent, title, folder, f"Matrices, predictions and documents ({known});;All files (*)"
    )
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.accepted.connect(lambda: chosen([Path(name) for name in dialog.selectedFiles()]))
    shown(dialog, title)


def ask_where(
    parent: QWidget,
    title: str,
    suggested: Path,
    kinds: Sequence[tuple[str, str]],
    chosen: Callable[[Path, int], object],
) -> None:
    """Kinds are descriptions and extensions. An extension that was changed outranks the kind."""
    filters = [f"{description} (*{extension})" for description, extension in kinds]
    dialog = QFileDialog(parent, title, str(suggested.parent), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(suggested.name + kinds[0][1])

    def accepted() -> None:
        path, name = Path(dialog.selectedFiles()[0]), dialog.selectedNameFilter()
        kind = filters.index(name) if name in filters else 0
        whole = path
        if path.suffix == kinds[0][1]:  # as suggested: GTK keeps it when another kind is chosen
            whole = path.with_suffix(kinds[kind][1])
        elif not path.suffix[1:2].isalpha():  # as in "model_v1.2"
            # Qt's default suffix is added after a native dialog has asked about replacing.
            whole = path.with_name(path.name + kinds[kind][1])
        typed = [i for i, (_, extension) in enumerate(kinds) if extension == whole.suffix.lower()]
        kind = kind if kind in typed or not typed else typed[0]
        write = partial(chosen, whole, kind)
        if whole != path and whole.exists():
            question = f"{whole.name} already exists. Replace it?"
            _decide(parent, title, question, {Answer.Yes: ("&Replace", write)})
        else:
            write()

    dialog.accepted.connect(accepted)
    shown(dialog, title)
