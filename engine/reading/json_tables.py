"""JSON and JSON Lines: records, columns, rows, or a matrix by name."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .. import work
from ..errors import InputError
from . import words
from .sheet import cell_text


def json_tables(text: str) -> dict[str, list[Any]]:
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
        raise InputError(
            f"The JSON is broken or cut short at line {error.lineno:,}: {error.msg}."
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(
            "The JSON is nested too deeply, or has a number that is too long."
        ) from error
    if not tables:
        raise InputError("The JSON holds no table: no list of records, columns or rows.")
    return tables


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
    if labelled := _labelled_grids(lists):
        yield from ((f"{path}/{key}".strip("/"), rows) for key, rows in labelled.items())
    elif rows := _equal_lists(lists) or _keyed_both_ways(value):
        yield path, rows
    else:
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


def _keyed_both_ways(value: dict[str, Any]) -> list[Any]:
    """An object of objects. The outer keys are rows, unless they are a table's column names."""
    items = value.values()
    if len(items) < 2 or not all(isinstance(item, dict) and item for item in items):
        return []
    if any(map(_is_nested, items)):
        return []
    inner = list({key: None for item in items for key in item})
    by_column = all(key.isdecimal() for key in inner) or any(map(words.names_a_role, value))
    if by_column and value.keys().isdisjoint(inner):
        return [list(value), *([item.get(key) for item in items] for key in inner)]
    if any(_is_rows(cell) for item in items for cell in item.values()):
        return []  # each holds a matrix of its own
    return [["", *inner], *([key, *map(item.get, inner)] for key, item in value.items())]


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
