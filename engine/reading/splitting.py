"""Text to cells. Each separator is tried, and those that give the tidiest rows come first."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ..errors import InputError
from ..numbers import is_number
from . import words
from .sheet import Cells

SEPARATORS = {
    "[": "Brackets",
    "\t": "Tab",
    ";": "Semicolon",
    "|": "Bar",
    "&": "LaTeX",
    ",": "Comma",
    " ": "Spaces",
}

_DECORATION = re.compile(
    r"\x1b\[[0-9;]*m|^ *```.*$|^sep=.$|^(?:#[#>] )?# (?:A tibble|Groups):.*$|^#[#>] ", re.MULTILINE
)
_POLARS_TYPES = re.compile(r"^│ --- .*\n.*", re.MULTILINE)
_RULE = re.compile(r"[\s|+:]*[-=─━═┄_]{2,}[-=─━═┄_\s|+:]*|[\s─-╿]+")
_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_IN_A_CELL = re.compile(r'"[^"]*"|(?<=\S)[\t;]\[.*')
_ARRAY = re.compile(r"\[\s*\[|\[[^\[\]]*\d[^\[\]]*[;\n][^\[\]]*\d\s*\]")


def undecorated(text: str) -> str:
    """Without terminal colours, code fences, knitr's margin, Excel's separator hint and types."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    decorated = any(mark in text for mark in ("\x1b", "```", "sep=", "## ", "#> ", "┆", "tibble"))
    return _POLARS_TYPES.sub("\n", _DECORATION.sub("", text)) if decorated else text


def split(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text)
    if separator == "[":
        return iter(_array_rows(text))
    if separator == "&":
        return iter(_latex_rows(text))
    if separator == "|":
        return map(_bar_row, lines)
    if separator == " ":
        return iter(_aligned([_tokens(line) for line in lines], text.split("\n")))
    return csv_rows(lines, separator)


def csv_rows(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num:,} has a quote that is never closed.") from error


def _tokens(line: str) -> list[str]:
    if _RULE.fullmatch(line):
        return []
    line = re.sub(r"(?<=\d) +(?=%)|\([\d.,]+ ?%\)", "", line).replace("|", " ")
    return [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', line)]


def _aligned(rows: Cells, lines: list[str]) -> Cells:
    """Cut a ragged table where every line has a space: it has empty or two-word cells."""
    start = 0
    for stop in (i for i, row in enumerate([*rows, []]) if not row):
        block = lines[start:stop]
        widths = {len(row) for row in rows[start + 1 : stop]}
        if len(widths) > 1 and (len(block) > 12 or _is_printed_table(block, min(widths))):
            width = max(map(len, block))
            ink = "".join(
                " " if "".join(column).isspace() else "x"
                for column in zip(*(line.ljust(width) for line in block), strict=True)
            )
            spans = [found.span() for found in re.finditer("x+", ink)]
            if 2 <= len(spans) <= len(rows[start]) + 1 and len(rows[start]) <= len(spans):
                rows[start:stop] = [[line[a:b].strip() for a, b in spans] for line in block]
        start = stop + 1
    return rows


def _is_printed_table(lines: list[str], fewest_cells: int) -> bool:
    """Whether even lines, none of them a lone heading, are under the names of both classes."""
    names = lines[0].split()
    is_even = len(set(map(len, lines[1:]))) == 1 and fewest_cells >= len(names)
    roles = [words.axis_role(name) for name in names if name.casefold() != "true"]
    return is_even and roles.count("actual") == roles.count("predicted") == 1


def _bar_row(line: str) -> list[str]:
    if _RULE.fullmatch(line) or re.fullmatch(r"[|:-]+\s*", line):
        return []
    cells = re.split(r"(?<!\\)[|│┃┆]", line.strip())
    if len(cells) > 2 and not cells[0] and not cells[-1]:
        cells = cells[1:-1]
    return [re.sub(r"\*\*|`|\\(?=[|_*])", "", cell).strip() for cell in cells]


def _array_rows(text: str) -> Cells:
    """Each innermost pair of brackets is a row; in MATLAB's form, each part of one."""
    text = re.sub(r"\b(?:np\.\w+|tensor)\(([^()\[\]]*)\)", r"\1", text)
    rows: Cells = []
    end = 0
    for found in re.finditer(r"\[([^\[\]]*)\]", text):
        between, end = text[end : found.start()], found.end()
        if "]" in between or re.search(r"\w", between):
            title = re.findall(r"[^\W\d][^\n\[\]]*", between)[-1:]
            rows += [[], [line.strip() for line in title]]
        nested = re.search(r"[\[\]][\s,]*$", text[max(0, found.start() - 200) : found.start()])
        for part in [found[1]] if nested else re.split(r"[;\n]", found[1]):
            row = [cell.strip("'\"") for cell in re.findall(r"[^\s,]+", part)]
            if "[" in between and rows and len(rows[-1]) > max(len(row), 1):
                rows.append([])  # the list before this matrix is too long to be its labels
            rows.append(row)
    return rows


def _latex_rows(text: str) -> Cells:
    text = re.sub(r"(?<!\\)%.*", "", text)
    text = re.sub(
        r"\\(?:diagbox|backslashbox)(?:\[[^\]]*\])?\{([^{}]*)\}\{([^{}]*)\}", r"\1 / \2", text
    )
    text = re.sub(
        r"\\multicolumn\{(\d{1,2})\}\{(?:[^{}]|\{[^{}]*\})*\}\{((?:[^{}]|\{[^{}]*\})*)\}",
        lambda found: found[2] + "&" * (int(found[1]) - 1),
        text,
    )
    text = re.sub(rf"\\(?:begin|end|caption|label)\b(?:\[\w*!?\]|{_BRACED})*", r"\\\\", text)
    text = re.sub(r"\\multirow(?:\[\w\])?\{[^{}]*\}\{[^{}]*\}", "", text)
    layout = (
        r"\\(?:cline|cmidrule|cellcolor|rowcolor|rotatebox|hhline)(?:\(\w+\)|\[[^\]]*\])?\{[^{}]*\}"
    )
    text = re.sub(layout, "", text)

    def plain(cell: str) -> str:
        cell = re.sub(r"\\[a-zA-Z]+|(?<!\\)[{}$]", "", cell.replace(r"\textbackslash", " / "))
        return " ".join(re.sub(r"\\(.)", r"\1", cell.replace(r"\,", "")).split())

    return [[plain(cell) for cell in re.split(r"(?<!\\)&", row)] for row in text.split("\\\\")]


def likely_separators(text: str) -> list[str]:
    """Best first. A good separator gives many rows of one width, with many numbers in them."""
    sample = text[: max(20_000, text.find("\n", text.find("\n", 20_000) + 1))]
    tried = (s for s in SEPARATORS if s != "[" and (s != "&" or "\\\\" in sample))
    even = {separator: _even_rows(sample, separator) for separator in tried}

    def merit(separator: str) -> float:
        cells = _filled(even[separator])
        numbers = sum(map(is_number, cells)) / max(len(cells), 1)
        marked = separator != " "  # a space is in any text, so it needs a clear lead
        return len(even[separator]) * (1 + numbers) * (1.5 if marked else 1)

    merits = {"[": 1e9 * bool(_ARRAY.search(_IN_A_CELL.sub("", sample)))}
    merits |= {separator: merit(separator) for separator in even}
    for rival in "\t;| ":  # cutting at decimal commas also gives many numbers
        if _holds_the_commas(rival, even[rival], len(even[","])):
            merits[","] = min(merits[","], 0.99 * merits[rival])
    return sorted((s for s in merits if merits[s]), key=lambda s: -merits[s]) or [","]


def _even_rows(sample: str, separator: str) -> Cells:
    try:
        rows = [row for row in islice(split(sample, separator), 200) if len(row) > 1]
    except InputError:
        return []
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    return [row for row in rows if 0 <= width - len(row) <= 1]


def _filled(rows: Cells) -> list[str]:
    return [cell for row in rows for cell in row[:50] if cell.strip()]


def _holds_the_commas(separator: str, rows: Cells, comma_rows: int) -> bool:
    """Whether the commas are inside the cells that another separator parts."""
    rows = [row for row in rows if len(_filled([row])) > 1]
    numbers = [is_number(cell) for cell in _filled(rows) if "," in cell]
    if not numbers or (separator == " " and not all(numbers)):
        return False
    titles = 3 * (separator != " " and 2 * sum(numbers) > len(numbers))  # which may have commas
    return len(rows) + titles >= comma_rows
