"""Numbers as people write them: decimal commas, thousands separators and percent signs."""

import math
import re
import unicodedata
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from . import text
from .errors import InputError

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ',.’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")  # 1,234: a thousand, or about one
_ONE_WAY = re.compile(
    r"[+-]?(?:\d*|[\d ']+|\d{1,3}(?:[.,]\d{3})+)([.,])\d+(?:e[+-]?\d+)? ?%?", re.I
)


def number(cell: str, decimal: str = ".") -> float:
    """The cell's value, or NaN. The decimal mark matters only where the cell could be either."""
    try:
        if "_" not in cell and not (decimal == "," and _EITHER_WAY.fullmatch(cell.strip())):
            return float(cell)
    except ValueError:
        pass
    # Weka stars the largest probability.
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-").strip().removeprefix("*")
    exponent = "e-2" if cell.endswith("%") else ""
    cell = cell.removesuffix("%").strip()
    either_way = _EITHER_WAY.fullmatch(cell)
    if (grouped := _GROUPED.fullmatch(cell)) and not (
        either_way and (exponent or grouped[1] == decimal)
    ):
        cell = cell.replace(grouped[1], "")
    try:
        return math.nan if "_" in cell else float(cell.replace(",", ".") + exponent)
    except ValueError:
        return math.nan


def is_number(cell: str) -> bool:
    return not math.isnan(number(cell))


def is_counting(values: NDArray[np.float64]) -> bool:
    """Whether the values run as numbered classes or rows do: 0, 1, 2… or 1, 2, 3…, or -1 and 1."""
    if len(values) < 2 or values[0] not in (-1, 0, 1):
        return False
    return bool(np.all(np.diff(values) == 1)) or values.tolist() == [-1, 1]


def decimal_mark(cells: Iterable[str], separator: str | None, counts: bool) -> tuple[str, str]:
    """The decimal mark of some cells, and a remark if it had to be assumed."""
    votes = {".": 0, ",": 0}
    unsure, plain = "", False
    for cell in cells:
        if cell.isdigit():
            plain = plain or cell != "0"
        elif _EITHER_WAY.fullmatch(cell):
            unsure = max(unsure, cell)
        elif found := _ONE_WAY.fullmatch(cell):
            repeated = cell.count(found[1]) > 1  # 1.234.567
            votes[_other(found[1]) if repeated else found[1]] += 1
    if any(votes.values()) or not unsure:
        return max(votes, key=votes.__getitem__), ""
    mark = unsure[-4]
    if mark == "." and (not plain or separator == "," or (separator is None and not counts)):
        return ".", ""
    if mark == "," and separator != ";" and (counts or plain):
        return ".", ""
    if mark == "," and not plain and not counts:
        return ",", ""
    if mark == "." and separator == ";":  # semicolons go with decimal commas
        return ",", f"{unsure} is read as {unsure.replace('.', '')}."
    raise InputError(
        f"{text.quoted(unsure)} can be {unsure.replace(mark, '')} or about {unsure[:-4]}. "
        "Choose the decimal mark (--decimal)."
    )


def _other(mark: str) -> str:
    return "," if mark == "." else "."


def typed_count(typed: str) -> float:
    """A count typed into a cell. Empty is 0."""
    value = number(typed) if typed.strip() else 0.0
    if math.isnan(value) or math.isinf(value):
        raise InputError(f"{text.quoted(typed.strip())} is not a number.")
    return value + 0.0
