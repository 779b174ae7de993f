"""Whole columns of a table, as labels, numbers or text, whichever format they came from."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import text
from ..data import MAX_CLASSES, Array, check_row_count
from ..errors import InputError
from ..numbers import number
from .header import Table
from .sheet import Chunk, Coded, Wanted, cell_text

MISSING = re.compile(r"|nan|null|<na>|nat|\?|\\n|#(\w+(/0)?[!?]|\w/\w|nv)")  # and Excel's errors
NOT_AVAILABLE = frozenset({"na", "n/a", "."})  # missing, unless it may be a class
MOST_SPELLINGS = 4 * MAX_CLASSES


@dataclass
class Columns:
    size: int = 0
    labels: dict[int, Coded] = field(default_factory=dict)
    numbers: dict[int, Array] = field(default_factory=dict)  # a column of lists is 2-D
    unreadable: dict[int, dict[int, str]] = field(default_factory=dict)  # by column and row
    blank: Array = field(default_factory=lambda: np.zeros(0, np.intp))


def load(
    table: Table, labels: set[int], numbers: set[int], lists: set[int], decimal: str
) -> Columns:
    wanted = Wanted(frozenset(labels), frozenset(numbers), frozenset(lists))
    out = Columns(unreadable={column: {} for column in numbers | lists})
    names: dict[int, dict[str, int]] = {column: {} for column in labels}
    codes: dict[int, list[Array]] = {column: [] for column in labels}
    values: dict[int, list[Array]] = {column: [] for column in numbers | lists}
    blank = [out.blank]
    for chunk in table.sheet.chunks(table.start, len(table.names), wanted, decimal):
        for column, known in names.items():
            own = _coded(chunk.columns[column])
            renumbered = [known.setdefault(name, len(known)) for name in own.names]
            if len(known) > MOST_SPELLINGS:
                raise too_many_classes(table.names[column])
            same = renumbered == list(range(len(renumbered))) and own.codes.min(initial=0) >= 0
            codes[column].append(own.codes if same else np.array(renumbered, np.int16)[own.codes])
        for column in values:
            cells = chunk.columns[column]
            found, odd = (
                _lists(cells, table, column) if column in lists else _numbers(cells, decimal)
            )
            values[column].append(found)
            out.unreadable[column] |= {out.size + row: cell for row, cell in odd.items()}
        blank.append(chunk.blank + out.size)
        out.size += chunk.size
        check_row_count(out.size)
    if not out.size:
        raise InputError("The table has a header but no rows.")
    out.blank = np.concatenate(blank)
    out.labels = {c: Coded(np.concatenate(codes.pop(c)), list(names[c])) for c in labels}
    out.numbers = {c: np.concatenate(values.pop(c)) for c in numbers | lists}
    return out


def too_many_classes(column: str) -> InputError:
    return InputError(
        f"Column {text.quoted(column)} has more than {MAX_CLASSES:,} different values, which is "
        "the limit for classes. Ids and continuous values are not classes."
    )


def _coded(cells: Any) -> Coded:
    if isinstance(cells, Coded):
        return cells
    if isinstance(cells, list):
        known: dict[str, int] = {}
        codes = [known.setdefault(cell_text(cell), len(known)) for cell in cells]
        return Coded(np.array(codes, np.int32), list(known))
    import pyarrow as pa

    if pa.types.is_nested(cells.type):
        return _coded(cells.to_pylist())
    coded = cells if pa.types.is_dictionary(cells.type) else cells.dictionary_encode()
    names = [cell_text(name) for name in coded.dictionary.to_pylist()]
    if coded.null_count:
        return Coded(coded.indices.cast(pa.int32()).fill_null(len(names)).to_numpy(), [*names, ""])
    return Coded(np.from_dlpack(coded.indices), names)


def _numbers(cells: Any, decimal: str) -> tuple[Array, dict[int, str]]:
    """The values, NaN where there is none, and the cells that hold something else, by row."""
    if isinstance(cells, np.ndarray):
        return cells, {}
    if isinstance(cells, list):
        values = np.array([_number(cell, decimal) for cell in cells], np.float64)
        gaps = {int(row): cell_text(cells[row]) for row in np.flatnonzero(np.isnan(values))}
        marks = {
            c
            for c in set(gaps.values())
            if MISSING.fullmatch(c.casefold()) or c.casefold() in NOT_AVAILABLE
        }
        return values, {row: cell for row, cell in gaps.items() if cell not in marks}
    import pyarrow as pa

    if pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type):
        cells = cells.cast(pa.float64(), safe=False)
        return np.from_dlpack(cells.fill_null(math.nan) if cells.null_count else cells), {}
    if not (pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)):
        return _numbers(cells.to_pylist(), decimal)
    import pyarrow.compute as pc

    # Plain numbers and percentages are converted in bulk, and only the rest one by one.
    plain = pc.match_substring_regex(
        cells, rf"^-?\d+([{decimal}]\d+)?(%|[eE][+-]?\d\d?)?$"
    ).fill_null(False)
    simple = pc.replace_substring(pc.replace_substring(cells.filter(plain), ",", "."), "%", "e-2")
    chosen, values = plain.to_numpy(zero_copy_only=False), np.empty(len(cells))
    values[chosen] = simple.cast(pa.float64()).to_numpy()
    rest = np.flatnonzero(~chosen)
    values[rest], odd = _numbers(cells.take(rest).to_pylist(), decimal)
    return values, {int(rest[row]): cell for row, cell in odd.items()}


def _number(cell: Any, decimal: str) -> float:
    if isinstance(cell, float):
        return cell
    return float(cell) if isinstance(cell, bool) else number(cell_text(cell), decimal)


def number_list(cell: Any) -> Sequence[float]:
    """[0.1, 0.9] as JSON, numpy or Python write it. Empty if the cell is anything else."""
    if isinstance(cell, str):
        inside = re.fullmatch(r"\s*(?:\w*\()?[\[({](.*)[\])}][^\[\]]*", cell, re.DOTALL)
        cell = re.sub(r"np\.\w+|[,;()\[\]]", " ", inside[1]).split() if inside else []
    try:
        return [float(item) for item in cell] if isinstance(cell, list) else []
    except (TypeError, ValueError, OverflowError):
        return []


def _lists(cells: Any, table: Table, column: int) -> tuple[Array, dict[int, str]]:
    size = len(number_list(table.filled(column)[0]))
    if not isinstance(cells, list):
        import pyarrow as pa
        import pyarrow.compute as pc

        if pa.types.is_nested(cells.type) and not cells.null_count:
            lengths = pc.min_max(pc.list_value_length(cells)).as_py()
            if lengths["min"] == lengths["max"] == size:
                return _numbers(cells.flatten(), ".")[0].reshape(-1, size), {}
        cells = cells.to_pylist()
    values, odd = np.full((len(cells), size), np.nan), {}
    for row, cell in enumerate(cells):
        if len(found := number_list(cell)) == size:
            values[row] = found
        elif cell_text(cell):
            odd[row] = cell_text(cell)
    return values, odd


def as_text(table: Table) -> Any:
    """Every column, as a pyarrow Table of text."""
    import pyarrow as pa

    def strings(cells: Any) -> Any:
        if not isinstance(cells, list):
            try:
                return cells.cast(pa.large_string())
            except pa.ArrowException:  # lists, structs and bytes
                cells = cells.to_pylist()
        return pa.array(map(cell_text, cells), pa.large_string())

    def batch(chunk: Chunk) -> Any:
        return pa.record_batch([strings(chunk.columns[c]) for c in wanted.columns], table.names)

    wanted = Wanted(texts=frozenset(range(len(table.names))))
    chunks = table.sheet.chunks(table.start, len(table.names), wanted, ".")
    return pa.Table.from_batches(
        map(batch, chunks), pa.schema(dict.fromkeys(table.names, pa.large_string()))
    )
