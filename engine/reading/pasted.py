"""A plain block of numbers on the clipboard, which goes into the grid as in a spreadsheet."""

import numpy as np

from .. import edits, work
from ..data import check_class_count
from ..errors import InputError
from ..numbers import decimal_mark, number


def cells_edit(pasted: str, corner: tuple[int, int], size: int, flipped: bool) -> edits.Edit | None:
    """None if the text is more than a block: a whole matrix of another size, or predictions."""
    work.spend(len(pasted) * 5)
    lines = pasted.strip("\r\n").splitlines()
    rows = [[cell.strip() for cell in line.split("\t")] for line in lines[:6000]]
    height, width = len(lines), len(rows[0])
    fills_grid = corner == (0, 0) and height >= size and width >= size
    if any(len(row) != width for row in rows) or (fills_grid and (height, width) != (size, size)):
        return None
    cells = set().union(*rows)
    if any(cell and np.isnan(number(cell)) for cell in cells):
        if height == width == 1 and not any(map(str.isdigit, pasted)):
            raise InputError(f"“{pasted.strip()[:40]}” is not a number. The old value stays.")
        return None
    if width == 1 and any("," in cell for cell in cells) and height > 1 and corner == (0, 0):
        return None  # "9,1" above "30,60"
    check_class_count(max(height, width))
    decimal = decimal_mark(cells, "\t", counts=True)[0]
    values = {cell: number(cell, decimal) if cell else 0.0 for cell in cells}
    block = np.array([[values[cell] for cell in row] for row in rows])
    if np.any(block % 1) and (fills_grid or height > 2 * size + 10):
        return None  # perhaps shares, or scores
    if height > width + size + 10:
        return None
    return lambda document: edits.set_cells(document, *corner, block.T if flipped else block)
