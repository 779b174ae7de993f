"""xlsx, xls and ods."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any

from .. import work
from ..errors import InputError
from .sheet import Sheet
from .stream import MOST_IN_MEMORY, Stream

MOST_SHEET_CELLS = 100_000_000


def workbook_sheets(stream: Stream) -> dict[str, Callable[[], list[Sheet]]]:
    from python_calamine import CalamineError, CalamineWorkbook, CellError

    damaged = InputError(
        "This workbook is cut short, damaged or locked by a password, "
        "or it is another kind of archive. Unpack an archive first."
    )
    content = stream.whole()
    try:
        if content.startswith(b"PK"):
            _check_archive(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except InputError:
        raise
    except Exception as error:  # zipfile and zlib raise many kinds on damage
        raise damaged from error

    def sheet(name: str) -> list[Sheet]:
        try:
            found = book.get_sheet_by_name(name, load_merged_cells=False)
        except CalamineError as error:
            raise damaged from error
        top, left = found.start or (0, 0)
        rows: list[list[Any]] = [[]] * top
        cells: Iterable[list[Any]] = found.iter_rows(preserve_errors=True) if found.start else []
        for row in islice(cells, top, None):
            work.spend(0)
            rows.append([""] * left + [c.value if type(c) is CellError else c for c in row])
        return [Sheet(rows)]

    return {name: partial(sheet, name) for name in book.sheet_names}


def _check_archive(archive: zipfile.ZipFile) -> None:
    """Refuse a workbook that would fill memory. A sheet is held whole, its empty cells too."""
    inflated = sum(member.file_size for member in archive.infolist())
    packed = sum(member.compress_size for member in archive.infolist())
    if inflated > min(MOST_IN_MEMORY, max(200 * packed, 100 << 20)):
        raise InputError(f"This workbook inflates to {inflated >> 20:,} MB. Save the data as CSV.")
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/"):
            with archive.open(member) as file:
                found = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d+)"', file.read(4096))
            columns = sum((c - 64) * 26**i for i, c in enumerate(found[1][::-1])) if found else 0
            if found and columns * int(found[2]) > MOST_SHEET_CELLS:
                corner = (found[1] + found[2]).decode()
                raise InputError(
                    f"A sheet reaches to cell {corner}. Clear the stray cells, or save it as CSV."
                )
