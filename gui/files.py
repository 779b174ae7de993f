"""Opening, pasting, reloading and saving. A failure leaves the current work as it was."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from engine import edits
from engine.document import Choices, Document, Settings
from engine.errors import InputError
from engine.examples import open_example
from engine.report import Report, evaluate
from engine.saving import EXTENSION

from .dialogs.asking import Then, ask_to_open, ask_to_save, ask_where, shown
from .store import Store

if TYPE_CHECKING:  # the readers are imported when first needed, to start sooner
    from .dialogs.preview import Take, Understood


def local_files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]


class Files:
    def __init__(self, store: Store, parent: QWidget) -> None:
        self.store, self.parent = store, parent
        self._pasted: dict[str, str] = {}  # the text behind each pasted model, by the model's name

    @property
    def folder(self) -> Path:
        return Path(self.store.preferences.get("folder") or Path.cwd())

    def suggested(self, ending: str = "") -> Path:
        """A name for a new file, without its extension."""
        stem = self.store.file_name.partition(".")[0] or "fourfold"
        return self.folder / "-".join(filter(None, [stem, ending]))

    def confirm(self, then: Then, question: str = "Save this work before it is replaced?") -> None:
        self.store.commit()
        if self.store.is_modified:
            ask_to_save(self.parent, question, lambda: self.save(then), then)
        else:
            then()

    def _replace(
        self, report: Report, path: Path | None = None, then: Then = lambda: None, asks: bool = True
    ) -> None:
        def start() -> None:
            self.store.open(report, path)
            self.store.tell("")
            self.store.ask("focus grid")
            then()

        self.confirm(start) if asks else start()

    def new(self) -> None:
        self.store.jobs.drop("open")
        self._replace(evaluate(Document()))

    def example(self, title: str) -> None:
        self.store.jobs.request(
            "open", "Opening", lambda: evaluate(open_example(title)), self._replace
        )

    def choose(self, add: bool = False) -> None:
        ask_to_open(
            self.parent,
            "Add models" if add else "Open",
            str(self.folder),
            lambda paths: self.open(paths, add),
        )

    def open(self, paths: list[Path], add: bool = False, preview: bool = True) -> None:
        """The first file replaces the document unless `add` is set. The others join it."""
        if not paths:
            return
        path, store = paths[0].absolute(), self.store
        settings = store.document.settings if add else Settings()

        def job() -> "Report | Understood":
            from engine.opening import is_saved, open_file

            from .dialogs.preview import understand

            return (
                evaluate(open_file(path))
                if is_saved(path)
                else understand(path, Choices(), settings)
            )

        def take(report: Report, saved: bool = False, asks: bool = True) -> None:
            store.preferences.remember_file(path)
            if add:
                self._add(report)
                self.open(paths[1:], True, preview)
            else:
                self._replace(
                    report,
                    path if saved else None,
                    lambda: self.open(paths[1:], True, preview),
                    asks,
                )

        def done(found: "Report | Understood") -> None:
            if isinstance(found, Report):
                take(found, saved=True)
            else:
                self._offer(path, found, take, preview, None if add else partial(take, asks=False))

        def failed(error: BaseException) -> None:
            if isinstance(error, InputError):
                store.complain(f"{path.name}: {error}")

        store.jobs.request("open", f"Reading {path.name[:40]}", job, done, failed, budget=0)

    def _offer(
        self,
        source: Path | str,
        found: "Understood",
        take: "Take",
        ask: bool,
        unsaved: "Take | None" = None,
    ) -> None:
        """Take what is plain, refuse what no choice could mend, and preview the rest."""
        from .dialogs.preview import Preview, for_window

        name, reading = (
            source.name if isinstance(source, Path) else "The pasted text",
            found.reading,
        )
        mendable = reading.recognised or reading.sheets or "(--" in reading.problem
        if found.report and reading.is_plain and not ask:
            take(found.report)
        elif found.report or mendable or (ask and reading.rows):
            dialog = Preview(
                self.store, self.parent, source, Choices(), found, take, unsaved=unsaved
            )
            shown(dialog, f"Preview: {name}")
        else:
            self.store.complain(f"{name}: {for_window(reading.problem)}")

    def _add(self, report: Report) -> None:
        self.store.apply("Add a Model", lambda d: edits.add_models(d, report.document.models))

    def paste(self, as_new_model: bool = False) -> None:
        store, content = self.store, QGuiApplication.clipboard().mimeData()
        if content and (paths := local_files(content)):
            return self.open(paths, add=as_new_model)
        pasted, settings = content.text() if content else "", store.document.settings
        if not pasted.strip():
            return store.complain(
                "The clipboard holds no text. Copy a matrix or a table of predictions first."
            )
        corner, size = store.selection.corner or store.selection.cell, len(store.shown.classes)

        def job() -> "edits.Edit | Understood":
            from engine.reading.pasted import cells_edit

            from .dialogs.preview import understand

            edit = None if as_new_model else cells_edit(pasted, corner, size, settings.flipped_view)
            return edit or understand(pasted, Choices(), settings)

        def apply(edit: edits.Edit, is_whole: bool) -> bool:
            before = store.document
            done = store.apply("Paste", edit)
            replaced = (
                len(store.document.models) == len(before.models) and not before.model.is_blank
            )
            if done and is_whole and replaced:
                store.tell("The paste replaced the matrix. Ctrl+Shift+V pastes another model.")
            return done

        def take(report: Report) -> None:
            from engine.reading.pasted import models_edit

            edit = models_edit(pasted, report.document.models, as_new_model)
            before = {model.data for model in store.document.models}
            if apply(edit, is_whole=True):
                self._pasted |= {
                    m.name: pasted for m in store.document.models if m.data not in before
                }

        def done(found: "edits.Edit | Understood") -> None:
            if callable(found):
                apply(found, corner == (0, 0) and len(pasted.split()) >= size**2)
                if len(store.document.model.data.classes) > size:
                    store.tell(
                        "The block went in at the selected cell, and the grid grew to hold it."
                    )
            else:
                self._offer(pasted, found, take, ask=False)

        store.jobs.request("open", "Reading the clipboard", job, done)
        return None

    def reload(self) -> None:
        from engine.opening import reloaded

        store, document = self.store, self.store.document

        def done(edit: edits.Edit) -> None:
            if edit(document).model.source.stamp == document.model.source.stamp:
                store.tell("The file has not changed.")
            elif store.apply("Reload", edit):
                store.tell("Reloaded.")

        store.jobs.request("open", "Reloading", lambda: reloaded(document), done)

    def show_reading(self) -> None:
        """The preview again. Accepting it replaces the models that were read together."""
        from .dialogs.preview import Preview, Understood, understand

        store, model, settings = self.store, self.store.document.model, self.store.document.settings
        origin = model.source
        source = Path(origin.path) if origin.path else self._pasted.get(model.name, "")

        def take(report: Report) -> None:
            store.apply(
                "Read Again", lambda d: edits.replace_reading(d, origin, report.document.models)
            )

        def done(found: Understood) -> None:
            if not source:
                found.reading.problem = "The pasted text was not kept, so it cannot be read again."
            shown(
                Preview(store, self.parent, source, origin.choices, found, take, [model]),
                "How it was read",
            )

        store.jobs.request(
            "open", "Reading", lambda: understand(source, origin.choices, settings), done
        )

    def save(self, then: Then = lambda: None) -> None:
        if self.store.path is None:
            self.save_as(then)
        else:
            self._write(self.store.path, then)

    def save_as(self, then: Then = lambda: None) -> None:
        ask_where(
            self.parent,
            "Save document",
            self.suggested(),
            [("Fourfold document", EXTENSION)],
            lambda path, _: self._write(path, then),
        )

    def _write(self, path: Path, then: Then) -> None:
        from engine.saving.save import save

        store = self.store
        store.commit()
        document, opened = store.document, store.openings

        def done(lost: list[str]) -> None:
            if store.openings == opened:
                store.mark_saved(document, path)
            store.preferences.remember_file(path)
            store.said.emit(" ".join([f"Saved {path.name}.", *lost]), bool(lost))
            then()

        store.jobs.request(("write", path), "Saving", lambda: save(document, path), done, budget=0)
