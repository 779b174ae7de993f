"""The report's formats by name. A new format is one function, and one line here."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..errors import InputError
from ..report import Report
from .as_csv import write_csv
from .as_json import as_dict
from .as_xlsx import write_xlsx
from .atomic import replacing
from .markup import report_as

Writer = Callable[[Report, BinaryIO], object]


class Format(NamedTuple):
    description: str
    extension: str
    write: Writer


def json_writer(compared: bool | None = None) -> Writer:
    return lambda report, file: file.write(
        json.dumps(as_dict(report, compared), ensure_ascii=False).encode() + b"\n"
    )


def _markup_writer(style: str) -> Writer:
    return lambda report, file: file.write(report_as(report, style).encode())


FORMATS = {
    "csv": Format("CSV", ".csv", write_csv),
    "csv-semicolon": Format(
        "CSV with semicolons and decimal commas", ".csv", lambda r, f: write_csv(r, f, True)
    ),
    "xlsx": Format("Excel workbook", ".xlsx", write_xlsx),
    "json": Format("JSON", ".json", json_writer()),
    "markdown": Format("Markdown", ".md", _markup_writer("markdown")),
    "latex": Format("LaTeX", ".tex", _markup_writer("latex")),
    "text": Format("Plain text", ".txt", _markup_writer("text")),
}


def format_of(path: Path) -> str:
    for name, known in FORMATS.items():
        if path.suffix.lower() == known.extension:
            return name
    extensions = ", ".join(dict.fromkeys(known.extension for known in FORMATS.values()))
    raise InputError(
        f"The name {path.name} gives no format. End it in one of {extensions}, or use --format."
    )


def export(report: Report, path: Path | str, format: str | None = None) -> None:
    """Write the report. The format follows the extension unless it is given."""
    if format and format not in FORMATS:
        raise InputError(f"The format must be one of {', '.join(FORMATS)}.")
    chosen = FORMATS[format or format_of(Path(path))]
    with replacing(Path(path)) as file:
        chosen.write(report, file)
