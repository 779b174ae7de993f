"""Tables of results: Fourfold's report, which lists its matrices, and metrics without any."""

from functools import cache
from typing import get_args

from ..data import Counts, Shares
from ..errors import InputError
from ..numbers import number
from .matrices import NAMED, Found
from .sheet import Cells

REPORT_COLUMNS = ["model", "section", "name"]
_SHARES: dict[str, Shares] = {f"shares of {shares}": shares for shares in get_args(Shares)}


def is_metrics(cells: Cells) -> bool:
    """Whether this is a table of results, such as scikit-learn's classification report."""
    across, down = cells[:5], [[cell for row in cells[:9] for cell in row[:1]]]
    return any({"precision", "recall", "f1-score"} <= set(line) for line in across + down)


def is_report(cells: Cells) -> bool:
    return (
        bool(cells)
        and cells[0][:3] == REPORT_COLUMNS
        and any(c.startswith("class ") for c in cells[0])
    )


def report_matrices(cells: Cells) -> list[Found]:
    """Each model's matrix and positive class, from a CSV report."""
    header, damaged = cells[0], InputError("The matrix in this report is incomplete.")
    column = {
        name.removeprefix("class "): i for i, name in enumerate(header) if name.startswith("class ")
    }
    matrices: dict[str, dict[str, list[str]]] = {}
    settings: dict[tuple[str, str], str] = {}
    for row in (row for row in cells[1:] if len(row) == len(header)):
        if row[1] == "matrix":
            matrices.setdefault(row[0], {})[row[2].removeprefix("actual ")] = row
        elif row[1] == "setting":
            settings[row[0], row[2]] = row[-1]
    value = cache(lambda cell: number(cell.replace(",", ".")))  # most cells are equal
    found = []
    for model, rows in matrices.items():
        if not rows.keys() <= column.keys():
            raise damaged
        wanted = [column[name] for name in rows]
        if any(row[i] for i in set(column.values()) - set(wanted) for row in rows.values()):
            raise damaged
        values = [[value(row[i]) for i in wanted] for row in rows.values()]
        counts = Counts.of(values, list(rows), _SHARES.get(settings.get((model, "cells"), "")))
        positive = settings.get((model, "positive"), "").removeprefix("class ")
        title = model.removeprefix("'")
        found.append(
            Found(
                NAMED,
                len(rows) ** 2,
                counts=counts,
                title=title,
                positive=positive if positive in rows else None,
            )
        )
    if not found:
        raise damaged
    return found
