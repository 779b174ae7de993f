"""Edits of a matrix and its classes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice, product
from string import ascii_uppercase

import numpy as np

from .. import labels, text
from ..data import Array, Counts, Shares, check_class_count, check_counts, read_only
from ..document import BLANK_CLASSES, Document, Model, Source
from ..errors import InputError
from .models import appended, with_class_renamed


def _typed(document: Document) -> tuple[Document, Counts]:
    """The current model as counts to edit. Predictions stay, and a typed copy is added."""
    model = document.model
    if isinstance(model.data, Counts):
        source = Source(orientation_assumed=model.source.orientation_assumed)
        return document.with_model(source=source), model.data
    classes, matrix, positive = model.counts(model.cut())
    counts = Counts.of(matrix, classes)
    return appended(document, Model(f"{model.name} (typed)", counts, classes[positive])), counts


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
    if size < 2:
        raise InputError("There must be at least two classes.")
    document, counts = _typed(document)
    kept = min(size, len(counts.classes))
    names = [] if counts.classes == BLANK_CLASSES and size > 2 else list(counts.classes[:kept])
    cells = np.zeros((size, size))
    cells[:kept, :kept] = counts.cells()[:kept, :kept]
    names += _new_names(names, size - len(names))
    return _with_counts(document, Counts.of(cells, names, counts.shares))


def _keep_classes(document: Document, order: Sequence[int]) -> Document:
    """Keep these classes, in this order."""
    document, counts = _typed(document)
    if len(order) < 2:
        raise InputError("There must be at least two classes.")
    cells, names = counts.cells()[np.ix_(order, order)], [counts.classes[i] for i in order]
    return _with_counts(document, Counts.of(cells, names, counts.shares))


def remove_classes(document: Document, indices: Sequence[int]) -> Document:
    document, counts = _typed(document)
    return _keep_classes(document, sorted(set(range(len(counts.classes))) - set(indices)))


def move_class(document: Document, index: int, to: int) -> Document:
    document, counts = _typed(document)
    order = list(range(len(counts.classes)))
    order.insert(to, order.pop(index))
    return _keep_classes(document, order)


def merge_classes(document: Document, indices: Sequence[int]) -> Document:
    document, counts = _typed(document)
    if len(set(indices)) < 2:
        raise InputError("Select cells of two or more classes to merge them.")
    if counts.shares in ("row", "column"):
        raise InputError("Shares cannot be added up. Supply the totals first.")
    first, *others = chosen = sorted(set(indices))
    cells, names = counts.cells(), list(counts.classes)
    cells[first] = cells[chosen].sum(axis=0)
    cells[:, first] = cells[:, chosen].sum(axis=1)
    names[first] = labels.unused(" + ".join(names[i] for i in chosen), names)
    return remove_classes(_with_counts(document, Counts.of(cells, names, counts.shares)), others)


def rename_class(document: Document, old: str, name: str) -> Document:
    """In every model with the same classes, so that they stay comparable."""
    name, classes = " ".join(name.split()), set(document.model.data.classes)
    if old not in classes:  # "not cat", which exists only in the matrix shown
        return rename_class(_typed(document)[0], old, name)
    models = (
        with_class_renamed(m, old, name) if set(m.data.classes) == classes else m
        for m in document.models
    )
    return replace(document, models=tuple(models))


def transpose(document: Document) -> Document:
    """The matrix was entered with predicted classes as rows. The metrics change."""
    source = document.model.source
    from_file = isinstance(document.model.data, Counts) and source.path is not None
    document, counts = _typed(document)
    swapped: dict[Shares | None, Shares] = {"row": "column", "column": "row"}
    shares = swapped.get(counts.shares, counts.shares)
    if from_file:  # a reload must come out the same way round
        choices = replace(
            source.choices, rows="actual" if source.choices.rows == "predicted" else "predicted"
        )
        document = document.with_model(source=replace(source, choices=choices))
    return confirm_orientation(
        _with_counts(document, Counts.of(counts.cells().T, counts.classes, shares))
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
