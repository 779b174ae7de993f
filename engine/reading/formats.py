"""Bytes to sheets. A file is known by its content, not by its name."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from ..document import Choices
from ..errors import InputError
from . import splitting
from .delimited import DelimitedSheet
from .grouped import grouped_tables
from .html_tables import html_tables, is_markup
from .json_tables import json_sheets, literal_sheets
from .parquet import parquet_sheet
from .sheet import HEAD_ROWS, Sheet
from .stream import Stream, not_text
from .vectors import has_vector_line, upright, vector_tables
from .workbooks import workbook_sheets

SHORT_TEXT = 10_000


@dataclass(frozen=True)
class Book:
    """Sheets by name. Each gives the ways in which it could be split, best first."""

    sheets: Mapping[str, Callable[[], Iterable[Sheet]]]
    encoding: str | None = None


def open_book(stream: Stream, choices: Choices) -> Book:
    if stream.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Book(workbook_sheets(stream))
    if stream.head.startswith(b"PAR1"):
        return Book({"": lambda: [parquet_sheet(stream)]})
    if not stream.head.strip():
        raise InputError("The input is empty.")
    encoding = choices.encoding or stream.encoding()
    text = stream.text(encoding, whole=False)
    if _is_binary(text[:8000]):
        raise not_text()
    if re.match(r'\s*(\[\s*)?\{\s*"', text) and not choices.separator:
        sheets = json_sheets(stream.text(encoding, whole=True))
    else:
        sheets = {} if choices.separator else _written_by_programs(stream, text, encoding)
    if sheets:
        return Book({name: _once(sheet) for name, sheet in sheets.items()}, encoding)
    return Book({"": lambda: _text_sheets(stream, text, encoding, choices.separator)}, encoding)


def _written_by_programs(stream: Stream, head: str, encoding: str) -> dict[str, Sheet]:
    """The tables in text that no separator splits. Long text is judged by how it starts."""
    start = splitting.undecorated(head[:SHORT_TEXT])
    if is_markup(head):
        tables = html_tables(stream.text(encoding, whole=True))
    elif stream.is_small and (sheets := literal_sheets(head)):
        return sheets
    elif len(head) <= SHORT_TEXT or has_vector_line(start) or grouped_tables(start):
        code = splitting.undecorated(stream.text(encoding, whole=True))
        tables = grouped_tables(code) or vector_tables(code)
    else:
        return {}
    names = [f"Table {n}" if len(tables) > 1 else "" for n in range(1, len(tables) + 1)]
    return dict(zip(names, map(Sheet, tables), strict=True))


def _is_binary(text: str) -> bool:
    controls = re.findall(r"[\0-\x08\x0e-\x19]", text)
    return len(controls) > len(text) / 10 or text.startswith("%PDF")


def _once(sheet: Sheet) -> Callable[[], Iterable[Sheet]]:
    return lambda: [sheet]


def _text_sheets(stream: Stream, head: str, encoding: str, chosen: str | None) -> Iterator[Sheet]:
    if chosen is not None and (len(chosen) != 1 or chosen in '"\r\n' or not chosen.isascii()):
        raise InputError("The separator must be one character, such as ; or a space.")
    head = splitting.undecorated(head)
    for separator in [chosen] if chosen else splitting.likely_separators(head):
        marked_up = separator in "[&" or (separator == "|" and head.lstrip().startswith("|"))
        if stream.is_small or marked_up:
            text = head if stream.is_small else splitting.undecorated(stream.text(encoding, True))
            yield Sheet(upright(list(splitting.split(text, separator))), separator)
            continue
        lines = head[: head.rfind("\n") + 1]
        if not lines:
            raise InputError("The first line runs on for over a megabyte, so this is not a table.")
        lines = lines[:200_000] if lines.count("\n", 0, 200_000) > 100 else lines
        rows = list(islice(splitting.split(lines, separator), HEAD_ROWS + 1))
        yield DelimitedSheet(rows[:-1] or rows, separator, stream=stream, encoding=encoding)
        return
