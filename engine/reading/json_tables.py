"""JSON, JSON Lines and Python's dicts: records, columns, rows, or a matrix by name."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any

from .. import work
from ..errors import InputError
from . import words
from .sheet import Sheet, cell_text, check_lengths
from .stream import HEAD_BYTES
from .vectors import plain_scalars

# pandas puts no space after a colon. Its orients "columns" and "index" cannot be told apart.
_AS_PANDAS_NESTS = re.compile(r'\s*\{\s*"[^"]*":\{\s*"[^"]*":(?![\s{\[])')
_PANDAS_DOUBT = (
    "The outer keys are taken as the rows, but pandas' to_json() puts the columns there unless "
    'orient="index". If it wrote this from a table with actual rows, choose that rows are '
    "predicted (--rows predicted)."
)
_DICT = re.compile(r"\s*(?:\w+ *= *)?(?:Counter\()?((?:\[\s*)?\{.*[}\]])\)?\s*", re.DOTALL)
_PAIR = re.compile(r"""\(['"]?([^,]*?)['"]?, ['"]?([^,]*?)['"]?\)""")


def json_sheets(text: str) -> dict[str, Sheet]:
    """One value, or one a line. Every table in it is a sheet, named by its keys."""
    decoder, ink, values, at = json.JSONDecoder(), re.compile(r"\S"), [], 0
    try:
        while start := ink.search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
            if not len(values) % 10_000:
                work.progress(at / len(text))
        tables = dict(_tables_in(values[0] if len(values) == 1 else values, ""))
    except json.JSONDecodeError as error:
        if sheets := literal_sheets(text):
            return sheets
        raise InputError(
            f"The JSON is broken or cut short at line {error.lineno:,}: {error.msg}."
        ) from error
    except InputError:
        raise
    except (RecursionError, ValueError) as error:
        raise InputError(
            "The JSON is nested too deeply, or has a number that is too long."
        ) from error
    if not tables:
        raise InputError("The JSON holds no table: no list of records, columns or rows.")
    doubt = _PANDAS_DOUBT if _AS_PANDAS_NESTS.match(text) else ""
    return {name: Sheet(rows, orientation_doubt=doubt) for name, rows in tables.items()}


def literal_sheets(code: str) -> dict[str, Sheet]:
    """The tables in a dict, or a list of dicts, as Python prints it. None in any other text."""
    found = _DICT.fullmatch(code) if len(code) < HEAD_BYTES else None
    if not found or re.search(r":\s*\[\s*\[", code):  # matrices are found by their brackets
        return {}
    try:
        value = _with_text_keys(ast.literal_eval(plain_scalars(found[1])))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return {}
    return {name: Sheet(rows) for name, rows in _tables_in(value, "")}


def _with_text_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _with_text_keys(item) for key, item in value.items()}
    return list(map(_with_text_keys, value)) if isinstance(value, list | tuple) else value


def _tables_in(value: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        records = [_flat(record) for record in value] if _is_nested(value[0]) else value
        names = list({name: None for record in records for name in record})
        yield path, [names, *(tuple(map(record.get, names)) for record in records)]
    elif _is_rows(value):
        yield path, value
    elif isinstance(value, dict):
        yield from _tables_in_object(value, path)


def _tables_in_object(value: dict[str, Any], path: str) -> Iterator[tuple[str, list[Any]]]:
    lists = {key: item for key, item in value.items() if isinstance(item, list) and item}
    inside = [*(item[0] for item in lists.values()), *(value[k] for k in value.keys() - lists)]
    are_columns = words.name_both_sides(list(lists)) and not any(map(_is_container, inside))
    if are_columns:
        sides = words.ACTUAL | words.PREDICTED
        check_lengths({key: item for key, item in lists.items() if words.is_just(key, sides)})
    if labelled := _labelled_grids(lists):
        yield from ((f"{path}/{key}".strip("/"), rows) for key, rows in labelled.items())
    elif rows := _equal_lists(lists) or _keyed_both_ways(_pairs_nested(value)):
        yield path, rows
    else:
        if are_columns:
            check_lengths(lists)
        for key, item in value.items():
            if key != "schema":  # it describes the columns of the table beside it
                yield from _tables_in(item, f"{path}/{key}".strip("/"))
        if scalars := {k: v for k, v in value.items() if not _is_container(v)}:
            yield path, [list(scalars), list(scalars.values())]


def _labelled_grids(lists: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Lists of rows, under the names that another key lists, and beside its "index" if any."""
    keys = ("labels", "classes", "columns", "class_names")
    names = next((lists[key] for key in keys if key in lists), None)
    if not names or _is_container(names[0]) or len(set(map(cell_text, names))) < len(names):
        return {}
    index = lists.get("index", [])

    def headed(rows: list[Any]) -> list[Any]:
        if len(index) != len(rows):
            return [names, *rows]
        return [["", *names], *([label, *row] for label, row in zip(index, rows, strict=True))]

    grids = {key: rows for key, rows in lists.items() if _is_rows(rows)}
    return {key: headed(rows) for key, rows in grids.items() if len(rows[0]) == len(names)}


def _equal_lists(lists: dict[str, list[Any]]) -> list[Any]:
    """The longest lists as the columns of a table, unless all of them are matrices."""
    longest = max(map(len, lists.values()), default=0)
    columns = {k: v for k, v in lists.items() if len(v) == longest and not isinstance(v[0], dict)}
    if len(columns) < 2 or all(map(_is_rows, columns.values())):
        return []
    return [list(columns), *zip(*columns.values(), strict=True)]


def _pairs_nested(value: dict[str, Any]) -> dict[str, Any]:
    """Counts by "(row, column)", as a Counter or a grouped Series has them, by row and column."""
    nested: dict[str, Any] = {}
    for key, count in value.items():
        if _is_container(count) or not (pair := _PAIR.fullmatch(key)):
            return value
        nested.setdefault(pair[1], {})[pair[2]] = count
    return nested


def _keyed_both_ways(value: dict[str, Any]) -> list[Any]:
    """An object of objects. The outer keys are rows, unless they are a table's column names."""
    items = value.values()
    if len(items) < 2 or not all(isinstance(item, dict) and item for item in items):
        return []
    if any(map(_is_nested, items)):
        return []
    inner = list({key: None for item in items for key in item})
    by_column = all(key.isdecimal() for key in inner) or any(map(words.names_a_role, value))
    first = next(iter(value))  # after reset_index(), it lists the other columns' names
    listed = set(map(cell_text, value[first].values()))
    is_index = not first.isdecimal() and first not in inner and listed >= value.keys() - {first}
    if by_column and (is_index or value.keys().isdisjoint(inner)):
        return [list(value), *([item.get(key) for item in items] for key in inner)]
    if any(_is_rows(cell) for item in items for cell in item.values()):
        return []  # each holds a matrix of its own
    rows = ([_label(key), *map(item.get, inner)] for key, item in value.items())
    return [["", *map(_label, inner)], *rows]


def _label(key: str) -> str:
    """pandas writes the two levels of "Actual cat" as a tuple."""
    pair = _PAIR.fullmatch(key)
    return f"{pair[1]} {pair[2]}" if pair and words.axis_role(pair[1]) else key


def _is_container(value: Any) -> bool:
    return isinstance(value, dict | list)


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def _is_nested(record: dict[str, Any]) -> bool:
    return any(isinstance(item, dict) for item in record.values())


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, item in record.items():
        flat |= _flat(item, f"{prefix}{key}.") if isinstance(item, dict) else {prefix + key: item}
    return flat
