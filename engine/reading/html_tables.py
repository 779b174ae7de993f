"""The tables of a web page, which is also what some programs save as ".xls"."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from .. import work
from ..errors import InputError
from .sheet import Cells
from .surroundings import holds_matrix

MOST_SPANNED = 1_000_000  # cells that a page may fill through colspan and rowspan
_POLARS_TYPE = re.compile(r"str|bool|cat|enum|[iuf]\d+|(list|array|datetime)\[.*")


@dataclass
class _Cell:
    tag: str
    across: int
    down: int
    text: str = ""


@dataclass
class _Table:
    rows: list[list[_Cell]] = field(default_factory=list)
    cell: _Cell | None = None  # the one that is open


class _Page(HTMLParser):
    """A cell ends where the next starts, since HTML lets end tags be left out."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self.open: list[_Table] = []
        self.spanned = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.open.append(_Table())
            self.tables.append(self.open[-1])
        elif self.open and tag == "tr":
            work.spend(0)
            self.open[-1].rows.append([])
        elif self.open and tag in ("td", "th"):
            table, spans = self.open[-1], dict(attrs)
            table.cell = _Cell(tag, _span(spans.get("colspan")), _span(spans.get("rowspan")))
            table.rows = table.rows or [[]]
            table.rows[-1].append(table.cell)
            self.spanned += table.cell.across * table.cell.down - 1
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if self.open and tag == "table":
            self.open.pop()
        elif self.open and tag == "thead" and (rows := self.open[-1].rows)[1:]:
            if all(cell.tag == "td" and _POLARS_TYPE.fullmatch(cell.text) for cell in rows[-1]):
                rows[-1] = []
        elif self.open and tag in ("td", "th", "tr"):
            self.open[-1].cell = None

    def handle_data(self, data: str) -> None:
        if self.open and (cell := self.open[-1].cell) and not self.cdata_elem:
            cell.text += data


def _span(written: str | None) -> int:
    return int(written) if written and re.fullmatch(r"[1-9][0-9]{0,8}", written) else 1


def is_markup(head: str) -> bool:
    """A printout in <pre>, and Markdown with some tags in it, are read as text."""
    table = re.search(r"<table\b", head, re.I) if "<" in head[:300] else None
    if re.match(r"\s*<(\?xml|!doctype|html)", head, re.I):
        return bool(table) or not re.search(r"<pre\b", head)
    if not table or not re.match(r"(?:[^\",\t<]*\n)?\s*<", head):
        return False
    return not holds_matrix(re.sub(r"(?is)<table\b.*?(</table>|$)", "", head))


def html_tables(text: str) -> list[Cells]:
    page = _Page()
    try:
        page.feed(text)
    except AssertionError as error:  # how html.parser meets an unknown declaration
        raise InputError("The HTML is damaged. Save the table as CSV.") from error
    if page.open:
        raise InputError("The HTML ends inside a table. It may be cut short.")
    if page.spanned > MOST_SPANNED:
        raise InputError("The HTML has too many merged cells. Save the table as CSV.")
    if tables := [_laid_out(table.rows) for table in page.tables if any(table.rows)]:
        return tables
    raise InputError(
        "This is XML, or a web page with no table. Open it in a spreadsheet, and save it as CSV."
    )


def _laid_out(rows: list[list[_Cell]]) -> Cells:
    """A merged cell's text is in its first column, on each of its rows."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    for at, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[at]:
                column += 1
            for covered in grid[at : at + cell.down]:
                covered |= dict.fromkeys(range(column, column + cell.across), "")
                covered[column] = " ".join(cell.text.split())
    return [[row.get(c, "") for c in range(max(row, default=-1) + 1)] for row in grid]
