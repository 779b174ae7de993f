"""The Model menu. It is also that of the models' tabs."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine import cases, edits
from engine.document import Model

from ..files import Files
from ..store import Store
from .entries import Command, Do, Entry, Menu, edit_command, edit_with_answer


def model_menu(window: QWidget, store: Store, files: Files) -> Menu:
    edit = partial(edit_command, store)

    def add_blank() -> None:
        store.apply("Add a Model", edits.add_blank_model)
        store.select(cell=(0, 0), cls=None, ref=None)
        store.ask("focus grid")

    def rename() -> None:
        question, name = "The model's name", store.shown.name
        edit_with_answer(window, store, "Rename Model", question, name, edits.rename_model)

    def turn(by: int) -> None:
        store.show_model((store.document.current + by) % len(store.document.models))

    def several() -> bool:
        return len(store.document.models) > 1

    def has_columns() -> bool:
        return bool(store.shown.predictions and store.shown.predictions.records)

    entries: list[Entry] = [
        Command("new model", "&New Model", add_blank, "Ctrl+T"),
        Command("add file", "Add From a &File…", partial(files.choose, add=True), "Ctrl+Shift+O"),
        edit("duplicate", "&Duplicate", edits.duplicate_model, "Ctrl+D"),
        edit("pin", "&Pin as the Baseline", edits.pin, "Ctrl+Shift+P", store.has_counts),
        Menu("split", "&Split By", listed=partial(_splits, store), when=has_columns),
        None,
        Command("rename model", "&Rename…", rename),
        edit("remove model", "Remo&ve", edits.remove_model, "Ctrl+W", several),
        Command("next model", "Ne&xt Model", lambda: turn(1), "Ctrl+PgDown", several),
        Command("previous model", "Previous &Model", lambda: turn(-1), "Ctrl+PgUp", several),
    ]
    return Menu("model", "M&odel", entries)


def _splits(store: Store) -> list[tuple[str, Do]]:
    model, data = store.shown.model, store.shown.predictions
    if data is None or data.records is None:
        return []

    def take(groups: list[Model]) -> None:
        if store.document.model is model:
            store.apply("Split", lambda d: edits.replace_model(d, groups))

    def split(name: str) -> None:
        job = partial(cases.split, model, name, len(store.document.models) > 1)
        store.jobs.request("split", "Splitting", job, take, budget=0)

    scores = {score.name for score in data.scores}
    return [(name, partial(split, name)) for name in data.records.names if name not in scores]
