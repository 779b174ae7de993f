"""Matrices that are listed by name and not laid out: TP, FP, FN and TN, and Fourfold's report."""

import math
import re
from functools import cache
from typing import get_args

from ..data import Counts, Shares
from ..document import BLANK_CLASSES
from ..errors import InputError
from ..numbers import number
from . import words
from .matrices import NAMED, Found
from .sheet import Cells

REPORT_COLUMNS = ["model", "section", "name"]
_NAME = r"(t|f)(?:rue|alse)?[ _]?(p|n)(?:os(?:itives?)?|eg(?:atives?)?|s)?"
_OUTCOME = re.compile(rf"{_NAME}\W*(?:\(\w\w\))?", re.I)
_PAIR = re.compile(rf"\b{_NAME}\b(?: \(\w\w\))?[\s\"':=]+(-?\d[\d,.]*\d|\d)", re.I)
_SHARES: dict[str, Shares] = {f"shares of {shares}": shares for shares in get_args(Shares)}


def _fourfold(counts: dict[str, float], title: str = "") -> Found:
    cells = [[counts["tp"], counts["fn"]], [counts["fp"], counts["tn"]]]
    return Found(NAMED, 4, counts=Counts.of(cells, BLANK_CLASSES), title=title)


def four_counts(cells: Cells) -> list[Found]:
    """As four columns, with a model in each row, or as pairs such as "TP = 9"."""
    for at, row in enumerate(cells[:50]):
        named = {
            (m[1] + m[2]).lower(): i
            for i, cell in enumerate(row)
            if (m := _OUTCOME.fullmatch(cell))
        }
        if len(named) == 4 and not all(
            math.isnan(number(c)) for c in row[min(named.values()) : max(named.values())]
        ):
            continue  # pairs on one line
        if len(named) == 4:
            found = []
            for line, values in enumerate(cells[at + 1 :], at + 2):
                if len(values) <= max(named.values()) or not any(values):
                    continue
                counts = {key: number(values[i]) for key, i in named.items()}
                if any(map(math.isnan, counts.values())):
                    raise InputError(f"Line {line:,}: TP, FP, FN and TN must all be numbers.")
                label = next((c for c in values if c and math.isnan(number(c))), "")
                if not words.is_just(label, words.TOTAL):
                    found.append(_fourfold(counts, label))
            return found
    pairs = _PAIR.findall("\n".join(" ".join(row) for row in cells[:50] if len(row) < 50))
    counts = {(truth + call).lower(): number(value) for truth, call, value in pairs}
    return [_fourfold(counts)] if len(pairs) == len(counts) == 4 else []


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
