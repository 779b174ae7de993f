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
from .sheet import HEAD_ROWS, Cells, Sheet
from .stream import Stream, not_text
from .vectors import starts_with_vectors, upright, vector_tables
from .workbooks import workbook_sheets

SHORT_TEXT = 10_000


Sheets = Mapping[str, Callable[[], Iterable[Sheet]]]  # each with its ways to split, best first


@dataclass(frozen=True)
class Book:
    sheets: Sheets
    encoding: str | None = None


@dataclass(frozen=True)
class Text:
    stream: Stream
    encoding: str
    head: str  # all of it, if the stream is small

    def whole(self) -> str:
        return self.stream.text(self.encoding, whole=True)


def _json(text: Text) -> Mapping[str, Sheet]:
    return json_sheets(text.whole()) if re.match(r'\s*(\[\s*)?\{\s*"', text.head) else {}


def _html(text: Text) -> Mapping[str, Sheet]:
    return _numbered(html_tables(text.whole())) if is_markup(text.head) else {}


def _dict(text: Text) -> Mapping[str, Sheet]:
    return literal_sheets(text.head) if text.stream.is_small else {}


def _printout(text: Text) -> Mapping[str, Sheet]:
    """Grouped counts or vectors. Long text is judged by how it starts."""
    start = splitting.undecorated(text.head[:SHORT_TEXT])
    if len(text.head) > SHORT_TEXT and not (starts_with_vectors(start) or grouped_tables(start)):
        return {}
    code = splitting.undecorated(text.whole())
    return _numbered(grouped_tables(code) or vector_tables(code))


# Each format stands under its usual file endings, which only the Open dialog uses.
# A binary one is known by its first bytes.
BINARY: dict[str, tuple[tuple[bytes, ...], Callable[[Stream], Sheets]]] = {
    "xlsx xlsm xls ods": ((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"), workbook_sheets),
    "parquet": ((b"PAR1",), lambda stream: {"": lambda: [parquet_sheet(stream)]}),
}
# One of text gives no sheet for text of another kind. What none takes is split at a separator.
TEXT: dict[str, Callable[[Text], Mapping[str, Sheet]]] = {
    "json jsonl": _json,
    "html htm": _html,
    "py": _dict,
    "txt": _printout,
}
ENDINGS = " ".join(["csv tsv md tex gz", *BINARY, *TEXT]).split()


def open_book(stream: Stream, choices: Choices) -> Book:
    for first_bytes, sheets_of in BINARY.values():
        if stream.head.startswith(first_bytes):
            return Book(sheets_of(stream))
    if not stream.head.strip():
        raise InputError("The input is empty.")
    encoding = choices.encoding or stream.encoding()
    text = Text(stream, encoding, stream.text(encoding, whole=False))
    if _is_binary(text.head[:8000]):
        raise not_text()
    for read in () if choices.separator else TEXT.values():
        if sheets := read(text):
            return Book({name: _once(sheet) for name, sheet in sheets.items()}, encoding)
    return Book({"": lambda: _split(text, choices.separator)}, encoding)


def _numbered(tables: list[Cells]) -> dict[str, Sheet]:
    return {f"Table {n}" * (len(tables) > 1): Sheet(rows) for n, rows in enumerate(tables, 1)}


def _is_binary(text: str) -> bool:
    controls = re.findall(r"[\0-\x08\x0e-\x19]", text)
    return len(controls) > len(text) / 10 or text.startswith("%PDF")


def _once(sheet: Sheet) -> Callable[[], Iterable[Sheet]]:
    return lambda: [sheet]


def _split(text: Text, chosen: str | None) -> Iterator[Sheet]:
    if chosen is not None and (len(chosen) != 1 or chosen in '"\r\n' or not chosen.isascii()):
        raise InputError("The separator must be one character, such as ; or a space.")
    stream, encoding, head = text.stream, text.encoding, splitting.undecorated(text.head)
    for separator in [chosen] if chosen else splitting.likely_separators(head):
        marked_up = separator in "[&" or (separator == "|" and head.lstrip().startswith("|"))
        if stream.is_small or marked_up:
            whole = head if stream.is_small else splitting.undecorated(text.whole())
            yield Sheet(upright(list(splitting.split(whole, separator))), separator)
            continue
        lines = head[: head.rfind("\n") + 1]
        if not lines:
            raise InputError("The first line runs on for over a megabyte, so this is not a table.")
        lines = lines[:200_000] if lines.count("\n", 0, 200_000) > 100 else lines
        rows = list(islice(splitting.split(lines, separator), HEAD_ROWS + 1))
        yield DelimitedSheet(rows[:-1] or rows, separator, stream=stream, encoding=encoding)
        return
