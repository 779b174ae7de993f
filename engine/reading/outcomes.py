"""A matrix of two classes that is given as four counts: TP, FP, FN and TN."""

import re

import numpy as np

from .. import text
from ..data import Counts
from ..document import BLANK_CLASSES, Choices
from ..errors import InputError
from ..numbers import decimal_mark, is_number, number
from . import words
from .matrices import NAMED, Found
from .shares import as_shares
from .sheet import Cells

Written = dict[str, str]  # the counts as text, under tp, fn, fp and tn
Listed = list[tuple[str, Written]]  # each model's title and counts

_NAME = r"(?P<truth>t|f)(?:rue|alse)?[ _-]?(?P<call>p|n)(?:os(?:itives?)?|eg(?:atives?)?|s)?"
_HEADING = re.compile(rf"{_NAME}\W*(?:\(\w\w\))?", re.I)
_NAMED = rf"\b{_NAME}\b(?: ?\([^()\d\n]*\))?"
_SPACED = r"\d{1,3}(?: \d{3}(?![\d.,]* ?%|\d))+"
_NUMBER = rf"-?(?>{_SPACED}|\.?\d+)(?:[,.'’_]\d+|e[+-]?\d+)*+[a-z]*+(?: ?%)?"  # all of "3.5k"
_WHOLE = r"(?>[1-9]\d*(?:[,.'’]\d{3})*|\d+)(?![.,]?\d| ?%|[:a-z-])"
_GAP = r"(?:[ \t\"'*`:=→–—]|-+>|-(?=\s)|(?<=[a-z])-)"
_COUNTS = rf"(?P<counts>{_NUMBER}(?:[ \t]+{_WHOLE})*)"
_NAME_FIRST = re.compile(rf"{_NAMED}{_GAP}+{_COUNTS}", re.I)
_NAME_ABOVE = re.compile(rf"{_NAMED}(?:{_GAP}|\n)+{_COUNTS}", re.I)
_NAME_LAST = re.compile(
    rf"(?<![\w.'’])(?P<counts>{_NUMBER})(?: \([^()]*\))?[ \t*]+{_NAMED}(?![ *]*[:=])", re.I
)
_ROW_TOTAL = re.compile(r"(\b[TF][PN]\W+(\d+)\W+[TF][PN]\W+(\d+))[ \t,]+(\d+)\b.*")


def four_counts(cells: Cells, separator: str | None, choices: Choices) -> list[Found]:
    """As four columns, with a model in each row, or as phrases such as "TP = 9" and "9 TP"."""
    listed = _in_columns(cells)
    runs, remark = _in_phrases(cells[:50], separator) if listed is None else ({}, "")
    if runs and separator == ",":  # commas between phrases are no sign of a decimal point
        separator = None
    try:
        listed = listed or _by_model(runs)
        decimal, assumed = (choices.decimal, "") if choices.decimal else _mark(listed, separator)
        remarks = list(filter(None, [remark, assumed]))
        return [_fourfold(counts, title, decimal, remarks, choices) for title, counts in listed]
    except InputError as problem:
        return [Found(NAMED, 4, problem=problem)]


def _mark(listed: Listed, separator: str | None) -> tuple[str, str]:
    """Counts are whole as a rule, so 1.250 is in doubt as if a plain number stood beside it."""
    written = {count for _, counts in listed for count in counts.values()}
    return decimal_mark({"1", *written}, separator, True)


def _fourfold(
    counts: Written, title: str, decimal: str, remarks: list[str], choices: Choices
) -> Found:
    found = Found(NAMED, 4, title=title, remarks=list(remarks))
    for key, count in counts.items():
        if not is_number(count):
            raise InputError(f"{key.upper()}: {text.quoted(count)} is not a number.")
    cells = np.reshape([number(counts[key], decimal) for key in ("tp", "fn", "fp", "tn")], (2, 2))
    has_signs = any(count.endswith("%") for count in counts.values())
    shares, cells = as_shares(cells, has_signs, choices, found.remarks)
    found.counts = Counts.of(cells, BLANK_CLASSES, shares)
    return found


def _key(name: re.Match[str]) -> str:
    return (name["truth"] + name["call"]).lower()


def _in_columns(cells: Cells) -> Listed | None:
    """None if no header has the four names."""
    for at, row in enumerate(cells[:50]):
        named = {_key(m): i for i, cell in enumerate(row) if (m := _HEADING.fullmatch(cell))}
        if len(named) < 4 or any(map(is_number, row[min(named.values()) : max(named.values())])):
            continue
        listed = []
        for line, values in enumerate(cells[at + 1 :], at + 2):
            if len(values) <= max(named.values()) or not any(values):
                continue
            counts = {key: values[i] for key, i in named.items()}
            if not all(map(is_number, counts.values())):
                raise InputError(f"Line {line:,}: TP, FP, FN and TN must all be numbers.")
            title = next((c for c in values if c and not is_number(c)), "")
            if not words.is_just(title, words.TOTAL):
                listed.append((title, counts))
        return listed
    return None


def _in_phrases(cells: Cells, separator: str | None) -> tuple[Written, str]:
    """The numbers at each name, and a remark if they could be those of the next name."""
    rows = [[" ".join(cell.split()) for cell in row] for row in cells if len(row) < 50]
    is_cut = separator == "," and not _is_table(rows)
    joint = "," if is_cut else " " if separator == " " else "\t"
    written = _ROW_TOTAL.sub(_without_total, "\n".join(map(joint.join, rows)))
    after, before, below = (_runs(p, written) for p in (_NAME_FIRST, _NAME_LAST, _NAME_ABOVE))
    if not (runs := after or before or below):
        return {}, ""
    # Cut at commas, "50, 100" is like "50,100". The next way to split the text keeps them apart.
    if is_cut and " " in written and "," in "".join(runs.values()):
        raise InputError("These counts are not parted by commas. Choose spaces (--separator).")
    remark = f"Each count is taken to follow its name: TP is {runs['tp']}."
    return runs, remark if after and before else ""


def _is_table(rows: Cells) -> bool:
    """Whether a name has a cell of its own, or the rows are as wide as a header above them."""
    filled = [row for row in rows if any(row)]
    is_even = len(set(map(len, filled))) == 1 and len(filled[0]) > 2
    is_grid = is_even and not re.search(_NAMED, " ".join(filled[0]), re.I)
    return is_grid or any(_HEADING.fullmatch(cell) for row in filled for cell in row)


def _without_total(row: re.Match[str]) -> str:
    """A grid's row, such as "TP = 9, FN = 1, 10", without its margin."""
    return row[1] if float(row[2]) + float(row[3]) == float(row[4]) else row[0]


def _runs(phrase: re.Pattern[str], written: str) -> Written:
    """The numbers at each name. Empty unless each name comes once."""
    matches = list(phrase.finditer(written))
    runs = {_key(match): match["counts"] for match in matches}
    return runs if len(matches) == len(runs) == 4 else {}


def _by_model(runs: Written) -> Listed:
    """Several numbers after each name are those of several models, unless they are thousands."""
    if not runs:
        return []
    if all(re.fullmatch(r"\d{1,3}( [1-9]\d\d)+", run) for run in runs.values()):
        raise InputError(
            f"{text.quoted(runs['tp'])} can be one count or several. Write thousands "
            "without a space, or part the models with tabs."
        )
    if all(map(is_number, runs.values())):
        return [("", runs)]
    parts = [re.split(r"\t+" if "\t" in run else r" +(?!%)", run) for run in runs.values()]
    if len(set(map(len, parts))) > 1:
        raise InputError("TP, FP, FN and TN are not each followed by equally many numbers.")
    return [("", dict(zip(runs, own, strict=True))) for own in zip(*parts, strict=True)]
