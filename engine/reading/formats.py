"""Bytes to sheets. A file is known by its content, not by its name."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from ..document import Choices
from ..errors import InputError
from . import splitting
from .delimited import DelimitedSheet
from .json_tables import json_tables
from .parquet import parquet_sheet
from .sheet import HEAD_ROWS, Sheet
from .stream import Stream, not_text
from .workbooks import workbook_sheets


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
        tables = json_tables(stream.text(encoding, whole=True))
        return Book({name: _once(Sheet(rows)) for name, rows in tables.items()}, encoding)
    return Book({"": lambda: _text_sheets(stream, text, encoding, choices.separator)}, encoding)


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
            yield Sheet(list(splitting.split(text, separator)), separator)
            continue
        lines = head[: head.rfind("\n") + 1]
        if not lines:
            raise InputError("The first line runs on for over a megabyte, so this is not a table.")
        lines = lines[:200_000] if lines.count("\n", 0, 200_000) > 100 else lines
        rows = list(islice(splitting.split(lines, separator), HEAD_ROWS + 1))
        yield DelimitedSheet(rows[:-1] or rows, separator, stream=stream, encoding=encoding)
        return
