"""Named vectors, as Python, R and MATLAB write them or as rows, made the columns of a table."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from .. import text, work
from ..errors import InputError
from ..numbers import is_number
from . import words
from .sheet import Cells, check_lengths, shortened
from .surroundings import holds_matrix

_QUOTED = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|“[^”\n]*”|‘[^’\n]*’"""
_NAME = r"(?:[^\W\d]|\.\w)[\w.]{0,50}(?: \w{1,30}){0,2}?"
_COMMENT = re.compile(rf"({_QUOTED})|#.*|^(?:\.\.\.|\+) (?!\.)", re.M)  # or a console's margin
_SCALAR = re.compile(rf"\b(?:np\.(?:int|uint|float|str|bool)\w*|tensor)\(({_QUOTED}|[^()\[\]]*)\)")
_R_PRINTOUT = re.compile(r"^> *(\S+)\n((?: *\[\d+\].*\n?)+)", re.M)
_TYPED = re.compile(rf"^({_NAME}) *[=:] *((?:[\w.-]+[, \t]+){{2,}}[\w.-]+) *$", re.M)
_OPENING = re.compile(r"[=:\s-](?:[\w.]+\(\s*){0,3}\[|(?:\bc|= )\(")
_START = re.compile(
    rf"""(?<![\w.])(?P<name>{_NAME})(?:['"]?\]? *(?:=|<-|:)\s*|[ \n]+(?=\[|array\(|tensor\())"""
    r"(?P<calls>(?:[\w.]+\(\s*){0,3}?)(?:\[|c\(|(?<== )\((?=[^()]*,))"
)
_BY_SPACES = re.compile(rf"{_QUOTED}|[\[\]()]|[^\s,;\[\]()]+")
_BY_COMMAS = re.compile(rf"{_QUOTED}|[\[\]()]|[^\s,;\[\]()]+(?: +[^\s,;\[\]()]+)*")
_VALUE = re.compile(rf"{_QUOTED}|[-+]?[\w.]+(?:(?<=e)[-+]\d+)?|(?!.* for )[^\W\d][\w -]*|…")
_KEEPS_VALUES = re.compile(
    r"(?:(?:\w+\.)*(?:(?:as)?array|tensor|constant|Series|list|factor|numeric|integer)\(\s*)*"
)
_OPTIONS = r"(?:\s*,\s*\w+\s*=(?:[^()]|\([^()]*\))*)?,?\s*\)"
_END = re.compile(r"'? *(?:$|[\n;,)}]|\.tolist\b|[^\W\d])")
_INSIDE = re.compile(r'"[^"]*"|\([^()]*\)|\[[^\[\]]*\]')
_SPELT = {"None": "", "NA": "", "np.nan": "", "np.True_": "True", "np.False_": "False"}


@dataclass
class _Vector:
    name: str
    items: list[Any]  # text, or a list of it
    span: tuple[int, int]
    is_matrix: bool
    fault: str

    @property
    def is_flat(self) -> bool:
        return not any(isinstance(item, list) for item in self.items)

    @property
    def cells(self) -> list[str]:
        return [f"[{', '.join(c)}]" if isinstance(c, list) else c for c in self.items]


def plain_scalars(code: str) -> str:
    """np.int64(3) as 3."""
    return _SCALAR.sub(r"\1", code)


def starts_with_vectors(code: str) -> bool:
    lines = _bracketed(code).split("\n", 100)[:100]
    return any(_START.match(line.lstrip("> \t{'\"")) for line in lines) and bool(_parted(code)[0])


def _parted(code: str) -> tuple[list[_Vector], str]:
    """The vectors, and the text around them. Brackets in the cells of a table are not vectors."""
    if not _OPENING.search(code := _bracketed(code)):
        return [], code
    code = plain_scalars(_COMMENT.sub(r"\1", code))
    vectors = list(_vectors(code))
    edges = [0, *(edge for vector in vectors for edge in vector.span), len(code)]
    pieces = [code[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)]
    return [] if _is_table("_".join(pieces)) else vectors, "\n".join(pieces)


def _is_table(text: str) -> bool:
    """Whether one separator parts most lines into the same number of cells."""
    lines = [_INSIDE.sub("_", line).strip(" \t,;") for line in text.split("\n", 200)[:200]]
    lines = [line for line in lines if line]
    for separator in ",;\t|":
        counts = Counter(line.count(separator) for line in lines if separator in line)
        if max(counts.values(), default=0) > max(len(lines) / 2, 1):
            return True
    return False


def vector_tables(code: str) -> list[Cells]:
    """One table, or none if the text is about something else, such as a matrix."""
    vectors, rest = _parted(code)
    if not vectors or any(vector.is_matrix for vector in vectors):
        return []
    longest = max(len(vector.items) for vector in vectors)
    vectors = [vector for vector in vectors if not _is_setting(vector, longest)]
    names = [vector.name for vector in vectors]
    is_all_there_is = len(re.findall(r"\b\d", rest)) < 4 and rest.count("\n") < 40
    are_cases = all(vector.is_flat for vector in vectors) and longest > len(vectors) + 1
    if longest < 2 and not re.search("=|<-", code):  # "Actual [label]" is a heading
        return []
    if not (words.name_both_sides(names) or (are_cases and is_all_there_is)):
        return []
    if holds_matrix(code if len(set(names)) < len(names) else rest):  # "Actual: no" heads a row
        return []
    _check(vectors)
    return [_columns({vector.name: vector.cells for vector in vectors})]


def upright(rows: Cells) -> Cells:
    """Predictions that run across, each row led by its name, turned so that they run down."""
    filled = list(islice(filter(any, rows), 11))
    width = max(map(len, filled), default=0)
    if len(filled) > 10 or width < 4:
        return rows
    full = [row for row in filled if len(row) > max(2, width / 2) and all(row[1:3])]
    vectors = {row[0].strip(): row[1:] for row in full}
    if len(vectors) < len(full) or not words.name_both_sides(
        [*filter(words.names_a_role, vectors)]
    ):
        return rows
    name, *first = full[0]
    is_header = len(set(first)) == len(first) and (
        words.axis_role(name) or not is_number(first[-1])
    )
    return rows if is_header or len(full) < len(filled) - 2 else _columns(vectors)


def _columns(vectors: dict[str, list[str]]) -> Cells:
    check_lengths(vectors)
    return [list(vectors), *map(list, zip(*vectors.values(), strict=True))]


def _check(vectors: list[_Vector]) -> None:
    seen = set()
    for vector in vectors:
        name = text.quoted(vector.name)
        if vector.fault:
            raise InputError(f"{name} {vector.fault}")
        if not words.ELLIPSES.isdisjoint(vector.cells):
            raise shortened()
        if vector.name in seen:
            raise InputError(f"{name} is given twice. Give each list its own name.")
        if not vector.is_flat and words.axis_role(vector.name) == "actual":
            raise InputError(f"{name} has several values for each case. Give one class for each.")
        seen.add(vector.name)
    if len(vectors) == 1:
        raise InputError(
            f"There is only {name}. Give the actual classes, and the predicted classes or scores."
        )


def _is_data(name: str) -> bool:
    return words.is_just(name, words.ACTUAL | words.PREDICTED | words.SCORE)


def _is_setting(vector: _Vector, longest: int) -> bool:
    """A short list of different values, such as the classes' names or some thresholds."""
    is_distinct = len(set(vector.cells)) == len(vector.items)
    return not _is_data(vector.name) and is_distinct and len(vector.items) < longest


def _bracketed(code: str) -> str:
    """With R's printouts, and lines such as "actual: 1 0 1", written as lists."""
    code = _R_PRINTOUT.sub(
        lambda m: m[1] + " = [" + re.sub(r"(?m)^ *\[\d+\]", "", m[2]) + "]\n", code
    )
    return _TYPED.sub(lambda m: f"{m[1]} = [{m[2]}]" if words.names_a_role(m[1]) else m[0], code)


def _vectors(code: str) -> Iterator[_Vector]:
    at = 0
    while start := _START.search(code, at):
        items, end, plain = _items(code, start.end())
        at = end or len(code)
        rows = [row for row in re.split(r"[;\n]", code[start.end() : at - 1]) if row.strip()]
        is_square = len(items) == len(rows) ** 2 > 1 and not start["calls"]  # as in MATLAB
        is_square |= all(isinstance(row, list) and abs(len(row) - len(items)) < 2 for row in items)
        is_matrix = bool(items) and is_square and not _is_data(start["name"])

        closing = re.compile(_OPTIONS * start["calls"].count("(")).match(code, at)
        at = closing.end() if closing else at
        is_kept = closing and "labels" not in closing[0] and _KEEPS_VALUES.fullmatch(start["calls"])
        fault = ""
        if end is None:
            fault = "has no closing bracket. It may be cut short."
        elif not (plain and is_kept and _END.match(code, at)):
            fault = "is made by code, which Fourfold does not run. Print it, and paste that."
        yield _Vector(start["name"], items, (start.start(), at), is_matrix, fault)


def _items(code: str, at: int) -> tuple[list[Any], int | None, bool]:
    """What is inside the bracket that opens before `at`, its end, and whether all are values."""
    has_commas = re.compile(rf"(?:{_QUOTED}|[^,;\])])*+,").match(code, at)
    stack: list[list[Any]] = [[]]
    plain = True
    for found in (_BY_COMMAS if has_commas else _BY_SPACES).finditer(code, at):
        token = found[0]
        if token in ("[", "("):
            work.spend(0)
            plain = plain and len(stack) < 2 and not code[found.start() - 1].isalnum()
            stack.append([])
        elif token in ("]", ")"):
            inner = stack.pop()
            if not stack:
                return inner, found.end(), plain
            inner = inner if len(stack) == 1 else [""]
            stack[-1].append(inner[0] if len(inner) == 1 else inner)
        else:
            plain = plain and token != "for" and bool(_VALUE.fullmatch(token))
            stack[-1].append(_value(token))
    return stack[0], None, False


def _value(token: str) -> str:
    if token[0] in "'\"“‘":
        return re.sub(r"\\(['\"\\])", r"\1", token[1:-1])
    return _SPELT.get(token, re.sub(r"^(-?\d+)[L.]$", r"\1", token))
