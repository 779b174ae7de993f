"""Pure edits: each takes a Document and returns another, or raises InputError."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count, islice, product
from string import ascii_uppercase
from typing import Any

import numpy as np

from . import labels, text
from .data import Array, Counts, Predictions, check_class_count, check_counts, read_only
from .document import BLANK_CLASSES, Document, Model, Source, blank_model
from .errors import InputError
from .scores.rules import Rule, parse_threshold

Edit = Callable[[Document], Document]
MAX_MODELS = 100


# Models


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


def with_data_of(model: Model, fresh: Model) -> Model:
    """A model's name and operating point, with data that was read anew."""
    positive = model.positive if model.positive in fresh.data.classes else None
    return replace(model, data=fresh.data, source=fresh.source, positive=positive)


def next_model_name(document: Document) -> str:
    names = {model.name for model in document.models}
    return next(name for n in count(len(names) + 1) if (name := f"Model {n}") not in names)


def add_blank_model(document: Document) -> Document:
    blank = blank_model(next_model_name(document), document.model.data.classes)
    blank = replace(blank, positive=document.model.data.classes[document.model.positive_index])
    return _appended(document, blank)


def _appended(document: Document, model: Model) -> Document:
    if len(document.models) >= MAX_MODELS:
        raise InputError(f"The limit is {MAX_MODELS} models.")
    model = replace(model, name=labels.unused(model.name, [m.name for m in document.models]))
    return replace(document, models=(*document.models, model), current=len(document.models))


def duplicate_model(document: Document) -> Document:
    return _appended(
        document, replace(document.model, name=f"{document.model.name} copy", pinned=False)
    )


def pin(document: Document) -> Document:
    """Keep a copy of the present state as the baseline, which is the first model, and go on."""
    copied = _appended(
        document, replace(document.model, name=f"{document.model.name} (pinned)", pinned=True)
    )
    return replace(document, models=(copied.model, *document.models), current=document.current + 1)


def remove_model(document: Document) -> Document:
    models = tuple(m for m in document.models if m is not document.model) or (blank_model(),)
    return replace(document, models=models, current=min(document.current, len(models) - 1))


def rename_model(document: Document, name: str) -> Document:
    return document.with_model(name=" ".join(name.split()))


# The operating point


def set_threshold(document: Document, threshold: float | Rule | None) -> Document:
    """Move the positive class's threshold. None goes back to the default."""
    model = document.model
    positive = model.data.classes[model.positive_index]
    thresholds = {name: kept for name, kept in model.thresholds.items() if name != positive}
    if threshold is not None:
        thresholds[positive] = threshold
    if isinstance(threshold, Rule) and threshold.kind == "cost":
        document = document.with_settings(costs=threshold.costs)
    return document.with_model(thresholds=thresholds)


def set_rule_for_all(document: Document, rule: Rule) -> Document:
    changed = document
    for index, model in enumerate(document.models):
        if has_scores(model) and (not model.pinned or index == document.current):
            changed = set_threshold(replace(changed, current=index), rule)
    return replace(changed, current=document.current)


def set_costs(document: Document, costs: tuple[float, float]) -> Document:
    """Change the costs. A threshold that was chosen by cost follows them."""
    model = document.model
    rule = model.thresholds.get(model.data.classes[model.positive_index])
    if isinstance(rule, Rule) and rule.kind == "cost":
        return set_threshold(document, Rule("cost", costs=costs))
    return document.with_settings(costs=costs)


def set_positive(document: Document, label: str) -> Document:
    """Call a class positive, in every model with the same classes, so that they stay comparable."""
    classes = set(document.model.data.classes)
    chosen = replace(document.model, positive=label).positive

    def changed(model: Model) -> Model:
        if set(model.data.classes) != classes:
            return model
        own_scores = isinstance(model.data, Predictions) and any(
            score.of is not None for score in model.data.scores
        )
        lower = None if own_scores else model.lower_is_positive
        return replace(model, positive=chosen, lower_is_positive=lower)

    return replace(document, models=tuple(map(changed, document.models)))


def set_direction(document: Document, lower_is_positive: bool) -> Document:
    return document.with_model(lower_is_positive=lower_is_positive)


def configure(
    document: Document,
    positive: object = None,
    lower_is_positive: bool | None = None,
    threshold: float | str | None = None,
    **settings: Any,
) -> Document:
    """Set the same operating point in every model. Other keywords are the fields of `Settings`."""
    wanted = None if threshold is None else parse_threshold(str(threshold))
    changed = document.with_settings(**settings)
    for index in range(len(document.models)):
        changed = replace(changed, current=index)
        if positive is not None:
            changed = changed.with_model(positive=str(positive))
        if has_scores(changed.model):
            changed = (
                changed if lower_is_positive is None else set_direction(changed, lower_is_positive)
            )
            changed = changed if wanted is None else set_threshold(changed, wanted)
    if (wanted is not None or lower_is_positive) and not any(map(has_scores, changed.models)):
        raise InputError(
            "A threshold or a direction needs scores, and there are none. Name their column (--score)."
        )
    return replace(changed, current=document.current)


def has_scores(model: Model) -> bool:
    return (
        isinstance(model.data, Predictions)
        and model.data.score_for(model.positive_index) is not None
    )


# The matrix


def _typed(document: Document) -> tuple[Document, Counts]:
    """The current model as counts to edit. Predictions stay, and a typed copy is added."""
    model = document.model
    if isinstance(model.data, Counts):
        source = Source(orientation_assumed=model.source.orientation_assumed)
        return document.with_model(source=source), model.data
    classes, matrix, positive = model.counts(model.cut())
    counts = Counts.of(matrix, classes)
    return _appended(document, Model(f"{model.name} (typed)", counts, classes[positive])), counts


def _with_counts(document: Document, counts: Counts) -> Document:
    positive = document.model.positive
    return document.with_model(
        data=counts, positive=positive if positive in counts.classes else None
    )


def set_cells(document: Document, top: int, left: int, block: Array) -> Document:
    """Write a block of counts. The matrix grows to hold it."""
    check_counts(block)
    document, counts = _typed(document)
    needed = max(top + block.shape[0], left + block.shape[1])
    if needed > len(counts.classes):
        document, counts = _typed(resize(document, needed))
    rows = list(counts.rows)
    for index, values in enumerate(block, top):
        row = rows[index].copy()
        row[left : left + len(values)] = values
        rows[index] = read_only(row)
    return _with_counts(document, replace(counts, rows=tuple(rows)))


def _new_names(taken: Sequence[str], number: int) -> list[str]:
    """Go on counting if the classes are numbers, else with letters as a spreadsheet does."""
    if taken and all(name.isdecimal() for name in taken):
        return [str(max(map(int, taken)) + 1 + i) for i in range(number)]
    letters = ("".join(p) for size in count(1) for p in product(ascii_uppercase, repeat=size))
    used = set(taken)
    return list(islice((n for n in islice(letters, len(taken), None) if n not in used), number))


def resize(document: Document, size: int) -> Document:
    check_class_count(size)
    document, counts = _typed(document)
    kept = min(size, len(counts.classes))
    names = [] if counts.classes == BLANK_CLASSES and size > 2 else list(counts.classes[:kept])
    cells = np.zeros((size, size))
    cells[:kept, :kept] = counts.cells()[:kept, :kept]
    names += _new_names(names, size - len(names))
    return _with_counts(document, Counts.of(cells, names, counts.shares))


def keep_classes(document: Document, order: Sequence[int]) -> Document:
    """Keep these classes, in this order."""
    document, counts = _typed(document)
    cells = counts.cells()[np.ix_(order, order)] if order else np.zeros((1, 1))
    names = [counts.classes[i] for i in order] or ["none"]
    return _with_counts(document, Counts.of(cells, names, counts.shares))


def remove_classes(document: Document, indices: Sequence[int]) -> Document:
    document, counts = _typed(document)
    return keep_classes(document, sorted(set(range(len(counts.classes))) - set(indices)))


def move_class(document: Document, index: int, to: int) -> Document:
    document, counts = _typed(document)
    order = list(range(len(counts.classes)))
    order.insert(to, order.pop(index))
    return keep_classes(document, order)


def merge_classes(document: Document, indices: Sequence[int]) -> Document:
    document, counts = _typed(document)
    if len(indices) < 2:
        raise InputError("Select cells of two or more classes to merge them.")
    if counts.shares in ("row", "column"):
        raise InputError("Shares cannot be added up. Supply the totals first.")
    first, *others = chosen = sorted(indices)
    cells, names = counts.cells(), list(counts.classes)
    cells[first] = cells[chosen].sum(axis=0)
    cells[:, first] = cells[:, chosen].sum(axis=1)
    names[first] = labels.unused(" + ".join(names[i] for i in chosen), names)
    return remove_classes(_with_counts(document, Counts.of(cells, names, counts.shares)), others)


def rename_class(document: Document, old: str, name: str) -> Document:
    model, name = document.model, " ".join(name.split())
    if old not in model.data.classes:  # "not cat", which exists only in the matrix shown
        return rename_class(_typed(document)[0], old, name)
    classes = tuple(name if own == old else own for own in model.data.classes)
    return document.with_model(
        data=replace(model.data, classes=classes),
        positive=classes[model.positive_index],
        thresholds={name if own == old else own: t for own, t in model.thresholds.items()},
    )


def transpose(document: Document) -> Document:
    """The matrix was entered with predicted classes as rows. The metrics change."""
    source = document.model.source
    from_file = isinstance(document.model.data, Counts) and source.path is not None
    document, counts = _typed(document)
    shares = (
        "row"
        if counts.shares == "column"
        else "column"
        if counts.shares == "row"
        else counts.shares
    )
    if from_file:  # a reload must come out the same way round
        choices = replace(
            source.choices, rows="actual" if source.choices.rows == "predicted" else "predicted"
        )
        document = document.with_model(source=replace(source, choices=choices))
    return confirm_orientation(
        _with_counts(document, Counts.of(counts.cells().T, counts.classes, shares))  # type: ignore[arg-type]
    )


def confirm_orientation(document: Document) -> Document:
    return document.with_model(source=replace(document.model.source, orientation_assumed=False))


def supply_totals(document: Document, totals: Sequence[float]) -> Document:
    """Turn shares into counts, given each row's or column's total, or the grand total."""
    document, counts = _typed(document)
    wanted = 1 if counts.shares == "all" else len(counts.classes)
    if len(totals) != wanted:
        raise InputError(f"Give {text.plural(wanted, 'total')}, not {len(totals)}.")
    check_counts(np.array(totals))
    cells = counts.cells().T if counts.shares == "column" else counts.cells()
    lines = cells.reshape(wanted, -1)
    lines = lines / np.maximum(lines.sum(axis=1, keepdims=True), 1e-300) * np.c_[totals]
    # Shares are printed rounded, so whole numbers that add up to the total are the counts.
    whole = np.rint(lines).sum(axis=1) == totals
    cells = np.where(whole[:, None], np.rint(lines), lines).reshape(cells.shape)
    return _with_counts(
        document, Counts.of(cells.T if counts.shares == "column" else cells, counts.classes)
    )
