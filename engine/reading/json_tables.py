"""JSON and JSON Lines: records, columns, rows, or a matrix by name."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .. import work
from ..errors import InputError
from .sheet import cell_text


def json_tables(text: str) -> dict[str, list[Any]]:
    """One value, or one a line. Every table in it is a sheet, named by its keys."""
    decoder, gap, values, at = json.JSONDecoder(), re.compile(r"\s*"), [], 0
    try:
        while (at := gap.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            value, at = decoder.raw_decode(text, at)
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
    names = next(
        (lists[key] for key in ("labels", "classes", "columns", "class_names") if key in lists),
        None,
    )
    grids = {key: item for key, item in lists.items() if _is_rows(item)}
    if (
        names
        and not isinstance(names[0], dict | list)
        and len(set(map(cell_text, names))) == len(names)
    ):
        fitting = {key: rows for key, rows in grids.items() if len(rows[0]) == len(names)}
        for key, rows in fitting.items():
            index = lists.get("index", [])
            labelled = ([label, *row] for label, row in zip(index, rows, strict=False))
            yield (
                f"{path}/{key}".strip("/"),
                [["", *names], *labelled] if len(index) == len(rows) else [names, *rows],
            )
        if fitting:
            return
    longest = max(map(len, lists.values()), default=0)
    columns = {
        k: item
        for k, item in lists.items()
        if len(item) == longest and not isinstance(item[0], dict)
    }
    if len(columns) > 1 and len(columns) > len(grids.keys() & columns.keys()):
        yield path, [list(columns), *zip(*columns.values(), strict=True)]
    elif len(value) > 1 and all(
        isinstance(v, dict) and v and not _is_nested(v, (dict, list)) for v in value.values()
    ):
        inner = list({key: None for item in value.values() for key in item})
        if set(inner) & set(value):  # a matrix, with the outer keys as its rows
            yield (
                path,
                [["", *inner], *([key, *map(item.get, inner)] for key, item in value.items())],
            )
        else:  # pandas' default: columns, each by index
            yield (
                path,
                [list(value), *([item.get(key) for item in value.values()] for key in inner)],
            )
    else:
        for key, item in value.items():
            yield from _tables_in(item, f"{path}/{key}".strip("/"))
        if scalars := {k: v for k, v in value.items() if not isinstance(v, dict | list)}:
            yield path, [list(scalars), list(scalars.values())]


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def _is_nested(record: dict[str, Any], kinds: tuple[type, ...] = (dict,)) -> bool:
    return any(isinstance(item, kinds) for item in record.values())


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat = {}
    for key, item in record.items():
        flat |= _flat(item, f"{prefix}{key}.") if isinstance(item, dict) else {prefix + key: item}
    return flat
