"""Ways to a Document: from a file, by reading a file again, and from recovery."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from . import cases, edits
from .data import Predictions
from .document import Choices, Document, Model, Source
from .errors import InputError
from .reading import read
from .saving import EXTENSION
from .saving.load import is_document, load, read_manifest


def is_saved(source: Path | bytes) -> bool:
    return is_document(source) or (
        isinstance(source, Path) and source.suffix.lower() == EXTENSION and source.is_file()
    )


def open_file(source: Path | str | bytes, **choices: Any) -> Document:
    """A saved document, a matrix or predictions. The keywords are the fields of `Choices`."""
    source = Path(source) if isinstance(source, str) else source
    if is_saved(source):
        return load(source)
    for role in ("predicted", "scores"):
        if choices.get(role) is not None:
            choices[role] = (
                (choices[role],) if isinstance(choices[role], str) else tuple(choices[role])
            )
    reading = read(source, Choices(**choices))
    if reading.problem:
        raise InputError(reading.problem)
    return Document(tuple(reading.models))


def _read_again(source: Source, readings: dict[Any, list[Model]]) -> Model:
    """The same model from the file as it is now. `readings` spares reading one file twice."""
    if source.path is None:
        raise InputError("It was typed or pasted, so there is no file to read again.")
    key, name = (source.path, source.choices), Path(source.path).name
    if key not in readings:
        reading = read(Path(source.path), source.choices)
        if reading.problem:
            raise InputError(f"{name}: {reading.problem}")
        readings[key] = reading.models
    found = [model for model in readings[key] if model.source.part == source.part]
    for split in source.splits:
        found = [
            part
            for model in found
            for part in cases.split(model, split[0])
            if part.source.splits[-1] == split
        ]
    if not found:
        raise InputError(f"{name} no longer holds {source.part or 'this model'}.")
    return found[0]


def reloaded(document: Document) -> edits.Edit:
    """Read the current model's file again. The edit puts it into every model that came from it."""
    readings: dict[Any, list[Model]] = {}
    path = document.model.source.path
    stale = (
        m
        for m in document.models
        if m is document.model or (m.source.path == path and not m.pinned)
    )
    again = {model.name: _read_again(model.source, readings) for model in stale}

    def fresh(model: Model) -> Model:
        if model.name not in again:
            return model
        source = replace(
            again[model.name].source, orientation_assumed=model.source.orientation_assumed
        )
        return edits.with_data_of(model, replace(again[model.name], source=source))

    return lambda now: replace(now, models=tuple(map(fresh, now.models)))


class Recovered(NamedTuple):
    document: Document
    saved_as: Path | None
    remarks: list[str]
    away: dict[Path, list[str]]  # the models of each file that cannot be read now


def recover(path: Path) -> Recovered:
    """Open a recovery file. Its predictions come from the saved document, or from their source."""
    saved_as = (named := read_manifest(path).get("saved_as")) and Path(named)
    remarks: list[str] = []
    away: dict[Path, list[str]] = {}
    readings: dict[Any, list[Model]] = {}
    try:
        saved = load(saved_as).models if saved_as else ()
    except InputError:
        saved = ()

    by_token = {m.data.token: m for m in saved if isinstance(m.data, Predictions)}

    def supply(entry: dict[str, Any], source: Source) -> tuple[Predictions, Source] | None:
        name, model = entry["name"], by_token.get(entry["token"])
        file = Path(source.path or saved_as or "")
        if model is None and not file.exists():
            away.setdefault(file, []).append(name)
            remarks.append(f"{file} has gone.")
            return None
        if model is None and source.path is None:
            remarks.append(f"{name} was pasted. Rows are never kept unasked, so paste it again.")
            return None
        try:
            model = model or _read_again(source, readings)
        except InputError as problem:
            away.setdefault(file, []).append(name)
            remarks.append(f"{name} is not back. {problem}")
            return None
        assert isinstance(model.data, Predictions)
        if model.source.stamp == source.stamp:
            data = replace(model.data, classes=tuple(entry["classes"]))
            return data, replace(model.source, renamed=source.renamed)
        if entry["pinned"]:  # it stood for the file as it was
            remarks.append(f"{name} is not back, since its rows are no longer in {file.name}.")
            return None
        remarks.append(f"{file.name} has changed, and was read as it is now.")
        model = edits.with_data_of(replace(model, source=source), model)
        assert isinstance(model.data, Predictions)
        return model.data, model.source

    document = load(path, supply)
    return Recovered(document, saved_as if saved else None, list(dict.fromkeys(remarks)), away)
