"""Where a paste goes: a plain block into the grid, as in a spreadsheet; the rest into models."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .. import edits, text, work
from ..data import MAX_CLASSES, Counts
from ..document import Document, Model
from ..errors import InputError
from ..numbers import decimal_mark, is_number, number
from .sheet import Cells


def cells_edit(pasted: str, corner: tuple[int, int], size: int, flipped: bool) -> edits.Edit | None:
    """None if the text is more than a block: a whole matrix of another size, or predictions."""
    work.spend(len(pasted) * 5)
    lines = pasted.strip("\r\n").splitlines()
    if not 0 < len(lines) <= MAX_CLASSES:
        return None
    rows = [[cell.strip() for cell in line.split("\t")] for line in lines]
    height, width = len(rows), len(rows[0])
    if any(len(row) != width for row in rows) or width > MAX_CLASSES:
        return None
    cells = set().union(*rows)
    if not all(is_number(cell) for cell in cells if cell):
        if height == width == 1 and not any(map(str.isdigit, pasted)):
            raise InputError(f"{text.quoted(pasted.strip())} is not a number. The old value stays.")
        return None

    fills_grid = corner == (0, 0) and height >= size and width >= size
    is_tall = height > max(size, width) + (0 if width > 1 else 10)  # rows of predictions
    if is_tall or (fills_grid and (height, width) != (size, size)) or _is_matrix(rows, corner):
        return None
    decimal = decimal_mark(cells, "\t", counts=True)[0]
    values = {cell: number(cell, decimal) if cell else 0.0 for cell in cells}
    block = np.array([[values[cell] for cell in row] for row in rows])
    if fills_grid and np.any(block % 1):
        return None  # perhaps shares
    return lambda document: edits.set_cells(document, *corner, block.T if flipped else block)


def _is_matrix(rows: Cells, corner: tuple[int, int]) -> bool:
    """Whether numbers show by their form that they are not plain counts for some cells."""
    if len(rows) < 2:
        return False
    top, left = rows[0], [row[0] for row in rows]
    if len(top) == 1:  # "9,1" above "30,60" is two rows; "1,200" above "3,400" may be
        thousands = corner != (0, 0) and all(re.fullmatch(r"\d+(,\d{3})+", cell) for cell in left)
        return all(re.search("[, ]", cell) for cell in left) and not thousands
    has_labels = len(top) > 2 and not top[0] and all(top[1:]) and top == left
    return has_labels or any(cell.endswith("%") for cell in top)


def models_edit(pasted: str, models: Sequence[Model], as_new_model: bool) -> edits.Edit:
    """Put what was read in place of a typed matrix, or beside anything else."""
    data = models[0].data
    is_counts = isinstance(data, Counts) and len(models) == 1 and not data.shares
    # A bare spreadsheet range has the document's classes. A printed array has its own: 0, 1…
    is_range = (
        is_counts and len(re.split(r"[\t\n]", pasted.strip("\r\n"))) == len(data.classes) ** 2
    )

    def edit(document: Document) -> Document:
        typed = isinstance(document.model.data, Counts) and isinstance(data, Counts)
        in_place = not as_new_model and (typed or document.model.is_blank)
        size = len(document.model.data.classes)
        if is_range and isinstance(data, Counts) and (in_place or size == len(data.classes)):
            document = document if in_place else edits.add_blank_model(document)
            document = edits.resize(document, len(data.classes))
            named = replace(data, classes=document.model.data.classes)
            return document.with_model(data=named, source=models[0].source)
        name = document.model.name if in_place else edits.next_model_name(document)
        renamed = [replace(models[0], name=name)] if len(models) == 1 else models
        return (edits.replace_model if in_place else edits.add_models)(document, renamed)

    return edit
