"""Tables and the whole report as plain text, Markdown, LaTeX, HTML and tab-separated text."""

import csv
import html
import io
import re
import textwrap
from collections.abc import Callable
from typing import NamedTuple

from ..report import Report
from .parts import parts
from .table import Cell, Table, inert


def _inline(
    table: Table, escape: Callable[[str], str], bold: str
) -> tuple[list[str], list[list[str]], list[bool]]:
    """The header, the rows with intervals in brackets, and which columns are numbers."""

    def spell(cell: Cell) -> str:
        value = bold.replace("@", escape(cell.text)) if cell.best else escape(cell.text)
        return f"{value} ({escape(cell.span)})" if cell.interval else value

    rows = table.rows()
    numeric = [any(row[c].is_number for row in rows) for c in range(len(table.columns))]
    return list(map(escape, table.columns)), [list(map(spell, row)) for row in rows], numeric


def _tabulated(table: Table, escape: Callable[[str], str], bold: str, style: str) -> str:
    from tabulate import tabulate

    header, rows, numeric = _inline(table, escape, bold)
    sides = ["right" if number else "left" for number in numeric] if rows else None
    return tabulate(rows, header, style, disable_numparse=True, colalign=sides)


def _printable(label: str) -> str:
    return re.sub(r"[\0-\x1f\x7f-\x9f]", " ", label)


def as_text(table: Table) -> str:
    return _tabulated(table, _printable, "* @", "simple")


def _markdown(label: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|~$&#])", r"\\\1", _printable(label))


def as_markdown(table: Table) -> str:
    return _tabulated(table, _markdown, "**@**", "pipe")


_LATEX = {c: "\\" + c for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # after \\, a bracket or a star would be read as its argument
    "*": "{*}",
    "−": "$-$",
    "–": "--",
    "≥": r"$\geq$",
    "≤": r"$\leq$",
    "Δ": r"$\Delta$",
    "β": r"$\beta$",
    "“": "``",
    "”": "''",
}


def _latex(label: str) -> str:
    return "".join(_LATEX.get(character, character) for character in _printable(label))


def as_latex(table: Table) -> str:
    header, rows, numeric = _inline(table, _latex, r"\textbf{@}")
    top, *body = (" & ".join(row) + r" \\" for row in [header, *rows])
    begin = r"\begin{tabular}{" + "".join("r" if number else "l" for number in numeric) + "}"
    return "\n".join(
        [begin, r"\toprule", top, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
    )


def _apart(table: Table) -> list[list[Cell]]:
    """The header and rows, with each interval in a column of its own, for spreadsheets."""
    rows = table.rows()
    spread = [any(row[c].interval for row in rows) for c in range(len(table.columns))]

    def widened(row: list[Cell], extra: Callable[[Cell], str]) -> list[Cell]:
        pairs = (
            (cell, Cell(extra(cell)))[: 1 + wide] for cell, wide in zip(row, spread, strict=True)
        )
        return [cell for pair in pairs for cell in pair]

    header = widened([Cell(name) for name in table.columns], lambda _: "Interval")
    return [header, *(widened(row, lambda cell: cell.span) for row in rows)]


def _for_spreadsheet(cell: Cell, decimal: str) -> str:
    """Numbers without the thousands commas and typographic minus that a spreadsheet misreads."""
    if not cell.is_number:
        return inert(cell.text)
    return cell.text.replace(",", "").replace("−", "-").replace(".", decimal)


def as_tsv(table: Table, decimal: str = ".") -> str:
    out = io.StringIO()
    rows = ([_for_spreadsheet(cell, decimal) for cell in row] for row in _apart(table))
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(rows)
    return out.getvalue()


_AS_TEXT = r"""sdnum="1033;0;@" style='mso-number-format:"\@"'"""  # for LibreOffice, and for Excel


def as_clipboard_html(table: Table, decimal: str = ".") -> str:
    """For Word and Excel, which then keep labels as text."""

    def element(tag: str, cell: Cell) -> str:
        if cell.is_number:
            return f'<{tag} align="right">{html.escape(_for_spreadsheet(cell, decimal))}</{tag}>'
        return f"<{tag} {_AS_TEXT}>{html.escape(cell.text)}</{tag}>"

    rows = (
        "".join(element("td" if i else "th", cell) for cell in row)
        for i, row in enumerate(_apart(table))
    )
    return (
        '<meta charset="utf-8"><table border="1" cellspacing="0" cellpadding="3">'
        + "".join(f"<tr>{row}</tr>" for row in rows)
        + "</table>"
    )


def as_html(table: Table) -> str:
    header, rows, numeric = _inline(table, html.escape, "<b>@</b>")

    def line(tag: str, row: list[str]) -> str:
        cells = (
            f'<{tag} align="{"right" if n else "left"}">{cell}</{tag}>'
            for cell, n in zip(row, numeric, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(line("td", row) for row in rows)
    return (
        f'<table cellspacing="0" cellpadding="3"><thead>{line("th", header)}</thead>{body}</table>'
    )


class Markup(NamedTuple):
    table: Callable[[Table], str]
    heading: Callable[[str], str]
    subheading: Callable[[str], str]
    paragraph: Callable[[str], str]
    preamble: tuple[str, ...] = ()


MARKUPS = {
    "text": Markup(
        as_text,
        lambda title: f"== {_printable(title)} ==",
        _printable,
        lambda words: textwrap.fill(_printable(words), 100, break_on_hyphens=False),
    ),
    "markdown": Markup(
        as_markdown, lambda t: f"# {_markdown(t)}", lambda t: f"## {_markdown(t)}", _markdown
    ),
    "latex": Markup(
        lambda table: as_latex(table) + "\n\\medskip",
        lambda t: rf"\section*{{{_latex(t)}}}",
        lambda t: rf"\subsection*{{{_latex(t)}}}",
        _latex,
        (r"% Needs \usepackage{booktabs}. For labels beyond Latin letters, use XeLaTeX.",),
    ),
    "html": Markup(
        as_html,
        lambda title: f"<h2>{html.escape(title)}</h2>",
        lambda title: f"<h3>{html.escape(title)}</h3>",
        lambda words: f"<p>{html.escape(words)}</p>",
    ),
}


def sections(report: Report, markup: Markup, most_rows: int | None = None) -> list[list[str]]:
    """Each paragraph or table, with its headings and its key. A long table may be cut up."""
    before = ("", "")
    found: list[list[str]] = []
    for model, title, content in parts(report):
        headings = []
        if model and model != before[0]:
            headings.append(markup.heading(model))
        if (model, title) != before:
            headings.append((markup.subheading if model else markup.heading)(title))
        before = (model, title)
        if isinstance(content, Table):
            rows, columns = range(content.height), range(len(content.columns))
            step = most_rows or max(content.height, 1)
            starts = rows[::step] or [0]
            pieces = [markup.table(content.part(rows[i : i + step], columns)) for i in starts]
        else:
            pieces = list(map(markup.paragraph, content))
        if headings or isinstance(content, Table):
            found += [headings + pieces[:1], *([piece] for piece in pieces[1:])]
        else:
            found[-1] += pieces
    return found


def report_as(report: Report, style: str) -> str:
    markup = MARKUPS[style]
    blocks = (block for section in sections(report, markup) for block in section)
    return "\n\n".join([*markup.preamble, *blocks]) + "\n"
