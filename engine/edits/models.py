"""Edits of the list of models."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from .. import labels
from ..document import Document, Model, Source, blank_model
from ..errors import InputError

MAX_MODELS = 100


def add_models(document: Document, models: Iterable[Model]) -> Document:
    """Add models and show the first of them. They take the place of a blank current model."""
    kept = [m for m in document.models if not (m is document.model and m.is_blank)]
    first = len(kept)
    for model in models:
        kept.append(replace(model, name=labels.unused(model.name, [m.name for m in kept])))
    if len(kept) > MAX_MODELS:
        raise InputError(f"That makes {len(kept):,} models. The limit is {MAX_MODELS}.")
    return replace(document, models=tuple(kept), current=first)


def combine(*documents: Document) -> Document:
    """All the documents' models in one, with the first's settings."""
    others = [model for document in documents[1:] for model in document.models]
    return replace(add_models(documents[0], others), current=0) if others else documents[0]


def replace_model(document: Document, models: Iterable[Model]) -> Document:
    """Put models in the place of the current one."""
    others = len(document.models) - 1
    added = add_models(document.with_model(data=blank_model().data, positive=None), models).models
    at = document.current
    return replace(document, models=added[:at] + added[others:] + added[at:others])


def replace_reading(document: Document, source: Source, models: Sequence[Model]) -> Document:
    """Put a new reading of a file in the place of the models that the old one gave."""

    def was_read(model: Model) -> bool:
        same = (model.source.path, model.source.choices) == (source.path, source.choices)
        return model is document.model or (
            same
            and source.path is not None
            and not model.pinned
            and model.source.part != source.part
        )

    before = {m.source.part: m for m in document.models if was_read(m) and not m.source.splits}
    kept = tuple(m for m in document.models if m is document.model or not was_read(m))
    document = replace(document, models=kept, current=kept.index(document.model))
    return replace_model(
        document,
        (with_data_of(before[m.source.part], m) if m.source.part in before else m for m in models),
    )


def with_class_renamed(model: Model, old: str, name: str) -> Model:
    classes = tuple(name if own == old else own for own in model.data.classes)
    return replace(
        model,
        data=replace(model.data, classes=classes),
        positive=classes[model.positive_index],
        thresholds={name if own == old else own: t for own, t in model.thresholds.items()},
        source=replace(model.source, renamed=(*model.source.renamed, (old, name))),
    )


def name_classes(document: Document, names: Sequence[str], positive: str) -> Document:
    """Give the current model's classes new names, in order, none of which it has now."""
    model = document.model
    for old, name in zip(model.data.classes, names, strict=True):
        model = with_class_renamed(model, old, name)
    return document.with_model(
        data=model.data, thresholds=model.thresholds, source=model.source, positive=positive
    )


def with_data_of(model: Model, fresh: Model) -> Model:
    """A model's name, class names and operating point, with data that was read anew."""
    for old, name in model.source.renamed:
        if old in fresh.data.classes and name not in fresh.data.classes:
            fresh = with_class_renamed(fresh, old, name)
    positive = model.positive if model.positive in fresh.data.classes else None
    return replace(model, data=fresh.data, source=fresh.source, positive=positive)


def next_model_name(document: Document) -> str:
    names = {model.name for model in document.models}
    return next(name for n in count(len(names) + 1) if (name := f"Model {n}") not in names)


def add_blank_model(document: Document) -> Document:
    blank = blank_model(next_model_name(document), document.model.data.classes)
    blank = replace(blank, positive=document.model.data.classes[document.model.positive_index])
    return appended(document, blank)


def appended(document: Document, model: Model) -> Document:
    if len(document.models) >= MAX_MODELS:
        raise InputError(f"The limit is {MAX_MODELS} models.")
    model = replace(model, name=labels.unused(model.name, [m.name for m in document.models]))
    return replace(document, models=(*document.models, model), current=len(document.models))


def duplicate_model(document: Document) -> Document:
    return appended(
        document, replace(document.model, name=f"{document.model.name} copy", pinned=False)
    )


def pin(document: Document) -> Document:
    """Keep a copy of the present state as the baseline, which is the first model, and go on."""
    copied = appended(
        document, replace(document.model, name=f"{document.model.name} (pinned)", pinned=True)
    )
    return replace(document, models=(copied.model, *document.models), current=document.current + 1)


def remove_model(document: Document) -> Document:
    models = tuple(m for m in document.models if m is not document.model) or (blank_model(),)
    return replace(document, models=models, current=min(document.current, len(models) - 1))


def rename_model(document: Document, name: str) -> Document:
    return document.with_model(name=" ".join(name.split()))
