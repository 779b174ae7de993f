"""The report as a workbook: a sheet for each part, with real numbers and formats."""

import io
import math
from collections.abc import Callable
from typing import Any, BinaryIO

from .. import text, work
from ..report import Report
from .parts import parts
from .table import Cell, Table

ON_A_PAGE = 16  # columns, when printed
LARGE = 10_000  # cells; in a larger table zeros are left empty, which keeps a big matrix quick


def write_xlsx(report: Report, file: BinaryIO) -> None:
    import xlsxwriter

    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True})
    sheets: dict[str, _Sheet] = {}
    level = text.percent(report.document.settings.confidence)
    for model, title, part in parts(report, paged=False):
        name = "Prevalence" if title.startswith("Another prevalence") else title
        sheet = sheets.get(name) or sheets.setdefault(name, _Sheet(book, name, level))
        if model and len(report.models) > 1:
            sheet.heading(model)
        if isinstance(part, Table):
            sheet.table(part)
        else:
            sheet.paragraphs(part)
    book.close()
    file.write(content.getbuffer())


class _Sheet:
    """Text is always written as a string, never as a formula or a link."""

    def __init__(self, book: Any, name: str, level: str) -> None:
        self.level = level  # of the intervals
        self.book, self.sheet, self.row = book, book.add_worksheet(name), 0
        self.formats: dict[tuple[Any, ...], Any] = {}
        self.widths: dict[int, int] = {}
        self.sheet.set_landscape()

    def format(self, **properties: Any) -> Any:
        key = tuple(properties.items())
        return self.formats.get(key) or self.formats.setdefault(
            key, self.book.add_format(properties)
        )

    def heading(self, words: str) -> None:
        self.sheet.write_string(self.row, 0, words, self.format(bold=True, font_size=13))
        self.row += 1

    def paragraphs(self, paragraphs: list[str]) -> None:
        self.sheet.set_column(0, 0, 110)
        self.sheet.fit_to_pages(1, 0)
        for words in paragraphs:
            self.sheet.write_string(self.row, 0, words, self.format(text_wrap=True, valign="top"))
            self.sheet.set_row(self.row, 15 * (math.ceil(len(words) / 100) + 0.3))
            self.row += 1
        self.row += 1

    def table(self, table: Table) -> None:
        column, large = 0, table.height * len(table.columns) > LARGE
        for index, name in enumerate(table.columns):
            work.progress(index / len(table.columns))
            cells = [table.cell(row, index) for row in range(table.height)]
            if large and table.title == "Confusion matrix":
                cells = [Cell() if cell.value == 0 else cell for cell in cells]
            self._column(column, name, cells)
            column += 1
            if any(cell.interval for cell in cells):
                for end, word in enumerate(("low", "high")):
                    ends = [Cell(c.interval[end]) if c.interval else Cell() for c in cells]
                    self._column(column, f"{self.level} {word}", ends, quiet=True)
                    column += 1
        self.sheet.fit_to_pages(math.ceil(len(self.widths) / ON_A_PAGE), 0)
        if not self.row:
            self.sheet.freeze_panes(1, 1)
        self.row += table.height + 2

    def _column(self, column: int, name: str, cells: list[Cell], quiet: bool = False) -> None:
        colour = "#666666" if quiet else "#000000"
        side = "right" if any(cell.is_number for cell in cells) else "left"
        aligned = {"align": side, "indent": int(side == "left" and column > 0)}
        heading = self.format(bold=True, bottom=1, font_color=colour, **aligned)
        self.sheet.write_string(self.row, column, name, heading)
        longest = max(len(name), 8, *(len(cell.text) for cell in cells[:200]))
        self.widths[column] = max(self.widths.get(column, 0), min(longest + 3, 70))
        self.sheet.set_column(column, column, self.widths[column])
        for row, cell in enumerate(cells, self.row + 1):
            if not isinstance(cell.value, str) and math.isfinite(cell.value):
                style = self.format(
                    num_format=_number_format(cell, cell.value), bold=cell.best, font_color=colour
                )
                self.sheet.write_number(row, column, cell.value, style)
            elif cell.value != "":
                self.sheet.write_string(row, column, cell.text, self.format(**aligned))


NUMBER_FORMATS: dict[Callable[[float], str], str] = {
    text.rate: "0.000",
    text.signed: "+0.000;-0.000;0.000",
    text.percent: "0.0%",
    text.share: "[<0.01]0.00%;0.0%",
    text.p_value: "[<0.0001]0.0E+00;0.0000",
}


def _number_format(cell: Cell, value: float) -> str:
    if cell.spell is text.count:
        return "#,##0" if float(value).is_integer() else "#,##0.00"
    return NUMBER_FORMATS.get(cell.spell, "General")
