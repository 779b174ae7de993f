"""Whether a matrix holds counts, or shares of its rows, its columns or the whole."""

import numpy as np

from ..data import Array, Shares, is_whole
from ..document import Choices
from ..errors import InputError


def as_shares(
    cells: Array, has_signs: bool, choices: Choices, remarks: list[str]
) -> tuple[Shares | None, Array]:
    """What the cells are shares of, if anything, and the cells as fractions."""
    if choices.values == "counts" or (choices.values is None and not has_signs and is_whole(cells)):
        return None, cells
    if choices.values:
        return choices.values, cells / 100 if cells.max() > 1 else cells
    digit = next(
        (
            10.0**-d
            for d in range(1, 7)
            if np.allclose(cells * 10**d, np.rint(cells * 10**d), rtol=0, atol=1e-6)
        ),
        1e-6,
    )
    lines: dict[Shares, Array] = {"row": cells, "column": cells.T, "all": cells.reshape(1, -1)}
    for whole in (1.0, 100.0):
        fitting = []
        for shares, own in lines.items():
            sums, slack = own.sum(axis=1), min(digit * own.shape[1] / 2, 0.08 * whole) + 1e-9
            if np.all((np.abs(sums - whole) <= slack) | (sums == 0)) and sums.any():
                fitting.append(shares)
        if fitting:
            if len(fitting) > 1:
                remarks.append(
                    "Both the rows and the columns add up to a whole. The rows are taken."
                )
            return fitting[0], cells / whole
    if has_signs:
        raise InputError(
            "The percentages do not add up to 100% by row, by column or overall. "
            "Choose what they are shares of (--values)."
        )
    return None, cells
