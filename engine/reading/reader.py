"""Decides what a sheet holds, and says what was understood so that each guess can be changed."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from .. import labels, text, work
from ..data import MAX_CLASSES, MAX_ROWS, check_class_count
from ..document import Choices, Model, Source
from ..edits import MAX_MODELS
from ..errors import InputError
from ..numbers import decimal_mark
from . import listings
from .blocks import find_blocks
from .formats import Book, open_book
from .grouped import with_labels_repeated
from .header import Table, find_table
from .matrices import DOUBTFUL, JUNK, NAMED, Found, interpret
from .outcomes import four_counts
from .predictions import as_choices, read_models
from .roles import Roles, check_roles, guess_roles, has_role_names
from .sheet import Cells, Sheet
from .stream import Stream

PREVIEW_ROWS = 60
LONGEST_LOG = 50_000  # lines of other text in which a matrix is still looked for


@dataclass
class Reading:
    """Models, or a problem; and either way, all that a preview shows."""

    choices: Choices  # with the guesses filled in
    models: list[Model] = field(default_factory=list)
    problem: str = ""
    recognised: bool = False  # as a matrix or as predictions, even if with a problem
    rows: Cells = field(default_factory=list)
    first_row: int = 1
    columns: list[str] = field(default_factory=list)  # names, for a table
    sheets: list[str] = field(default_factory=list)
    blocks: list[str] = field(default_factory=list)

    @property
    def is_plain(self) -> bool:
        """Whether it can be taken without asking."""
        return len(self.models) == 1 and not self.models[0].source.skipped


def read(source: Path | bytes | str, choices: Choices | None = None) -> Reading:
    """Read a file, bytes, or pasted text. Bad input gives a Reading with a problem."""
    choices = choices or Choices()
    if isinstance(source, str):
        source, choices = source.encode(errors="replace"), replace(choices, encoding="utf_8")
    stream = Stream(source.absolute() if isinstance(source, Path) else source)
    try:
        work.spend(stream.stamp[0] * 50 if isinstance(source, bytes) else MAX_ROWS)
        book = open_book(stream, choices)
        with np.errstate(over="ignore"):  # guesses add up values that are not yet checked
            reading = _best_sheet(book, stream, choices)
    except InputError as problem:
        return Reading(choices, problem=str(problem))
    reading.sheets = list(book.sheets) if len(book.sheets) > 1 else []
    reading.choices = replace(reading.choices, encoding=book.encoding)
    name = (
        re.sub(r"(\.\w{1,8})?(\.gz)?$", "", source.name, count=1, flags=re.I).strip()
        if isinstance(source, Path)
        else ""
    )
    reading.models = _named(reading.models, name or "Pasted")
    return reading


def _named(models: list[Model], name: str) -> list[Model]:
    named: list[Model] = []
    for model in models:
        wanted = model.source.part or name
        named.append(replace(model, name=labels.unused(wanted, [m.name for m in named])))
    return named


def _best_sheet(book: Book, stream: Stream, choices: Choices) -> Reading:
    """The first sheet, split the first way, that can be read. Failing that, the nearest miss."""
    names = list(book.sheets)
    if choices.sheet is not None and names != [""]:
        if (found := labels.find(choices.sheet, names)) is None:
            raise InputError(
                f"There is no sheet {text.quoted(choices.sheet)}. "
                f"The sheets are {text.listed(names, 12)}."
            )
        names = [names[found]]
    misses = []
    for name in names:
        for sheet in book.sheets[name]():
            source = Source(choices=replace(choices, sheet=name if len(book.sheets) > 1 else None))
            if isinstance(stream.source, Path):
                source = replace(source, path=str(stream.source), stamp=stream.stamp)
            if len(names) > 1:
                source = replace(
                    source, remarks=(f"Of {len(names)} sheets, {text.quoted(name)} was read.",)
                )
            reading = Reading(source.choices, rows=sheet.head[:PREVIEW_ROWS])
            try:
                _understand(sheet, stream, source, reading)
            except InputError as problem:
                reading.problem = str(problem)
            reading.choices = replace(reading.choices, separator=sheet.separator)
            if not reading.problem:
                return reading
            misses.append(reading)
            if reading.recognised:
                break
    if not misses:
        raise InputError("The input is empty.")
    return max(misses, key=lambda miss: miss.recognised)


def _understand(sheet: Sheet, stream: Stream, source: Source, reading: Reading) -> None:
    choices = source.choices
    if not any(map(any, sheet.head)) and sheet.height <= len(sheet.head):
        raise InputError("The input is empty.")
    if listings.is_report(sheet.head):
        return _take_matrices(listings.report_matrices(sheet.cells()), source, reading)
    table = find_table(sheet)
    names_roles = table is not None and has_role_names(table)
    columns_given = any((choices.actual, choices.predicted, choices.scores))
    if choices.kind == "matrix" or not (choices.kind or columns_given):
        found = _matrices(sheet, table, names_roles and not choices.kind, choices)
        if choices.kind or _is_matrix(found, sheet, table, names_roles):
            return _take_matrices(found, source, reading)
    if table is None:
        raise InputError("No table with two or more columns was found.")
    reading.recognised = names_roles or not sheet.loose
    return _take_predictions(table, stream, source, reading)


def _is_matrix(found: list[Found], sheet: Sheet, table: Table | None, names_roles: bool) -> bool:
    """Whether the blocks that were found explain the sheet better than rows of predictions do."""
    likeness = found[0].likeness if found else JUNK
    if likeness <= DOUBTFUL and listings.is_metrics(sheet.head):
        raise InputError("These are metrics. Give the confusion matrix or the predictions.")
    if table is None:
        return True
    if names_roles:  # a few rows in the middle of a table can look like a matrix by chance
        return likeness == NAMED and (sheet.loose or found[0].line <= table.start + 3)
    return likeness > JUNK or not table.is_tall


def _take_predictions(table: Table, stream: Stream, source: Source, reading: Reading) -> None:
    choices = source.choices
    reading.columns, reading.first_row = table.names, table.start + 1
    reading.rows = table.sheet.head[table.start : table.start + PREVIEW_ROWS]
    reading.choices = replace(choices, kind="predictions")
    table, roles = _with_roles(table, choices)
    reading.choices = as_choices(table, roles, choices)
    check_roles(table, roles)
    reading.models = read_models(table, roles, stream, replace(source, choices=reading.choices))


def _with_roles(table: Table, choices: Choices) -> tuple[Table, Roles]:
    """In counts of groups, a blank label may stand for the one above it."""
    roles = guess_roles(table, choices)
    if roles.actual is not None and len(roles.predicted) == 1 and not roles.scores:
        levels = sorted(c for c in (roles.model, roles.actual, *roles.predicted) if c is not None)
        filled = with_labels_repeated(table, levels)
        if filled and (own := guess_roles(filled, choices)).weight is not None:
            own.remarks.append("A blank label is taken to repeat the one above it.")
            return filled, own
    return table, roles


def _matrices(
    sheet: Sheet, table: Table | None, names_roles: bool, choices: Choices
) -> list[Found]:
    """The blocks that look most like a confusion matrix. A large table is judged by its head."""
    if not names_roles and (listed := four_counts(sheet.head, sheet.separator, choices)):
        is_whole = sheet.height <= len(sheet.head)
        return listed if is_whole else four_counts(sheet.cells(), sheet.separator, choices)
    if sheet.height <= len(sheet.head):
        return _likeliest(sheet.head, sheet, choices)
    width = max(map(len, sheet.head), default=0)
    is_log = (sheet.loose or sheet.separator == "[" or table is None) and sheet.height < LONGEST_LOG
    if not is_log and sheet.height > 3 * width + 100 and choices.kind is None:
        return []
    if names_roles and all(f.likeness < NAMED for f in _likeliest(sheet.head, sheet, choices)):
        return []
    if sheet.height * width > 2 * MAX_CLASSES**2 or width > MAX_CLASSES + 10:
        check_class_count(int(max(width - 1, sheet.height if width < 1000 else 0)), "This matrix")
    return _likeliest(sheet.cells(), sheet, choices)


def _likeliest(cells: Cells, sheet: Sheet, choices: Choices) -> list[Found]:
    decimal, remark, doubt = choices.decimal, "", None
    if decimal is None:
        try:
            decimal, remark = decimal_mark(
                set().union(*cells), "," if sheet.separator == "[" else sheet.separator, True
            )
        except InputError as problem:  # it matters only if this turns out to be a matrix
            decimal, doubt = ".", problem
    found = [interpret(block, choices) for block in find_blocks(cells, sheet.separator, decimal)]
    for each in found:
        each.remarks += filter(None, [remark])
        each.remarks += filter(None, [sheet.orientation_doubt] if each.orientation_assumed else [])
        each.problem = each.problem or doubt
    best = max((each.likeness for each in found), default=JUNK)
    found = [each for each in found if each.likeness == best]
    return found if best > JUNK else sorted(found, key=lambda each: -each.size)[:1]


def _take_matrices(found: list[Found], source: Source, reading: Reading) -> None:
    choices = source.choices
    reading.choices = replace(choices, kind="matrix")
    if not found or (found[0].likeness == JUNK and found[0].size < 4):
        raise InputError("No confusion matrix or table of predictions was found.")
    reading.recognised = found[0].likeness > JUNK
    if len(found) > MAX_MODELS:
        raise InputError(f"There are {len(found):,} matrices, and the limit is {MAX_MODELS}.")
    titles = [each.title for each in found]
    if not all(titles) or len(set(titles)) < len(titles):
        titles = [f"Matrix {number}" for number in range(1, len(found) + 1)]
    reading.blocks = titles if len(found) > 1 else []
    chosen = list(zip(found, titles, strict=True))
    if choices.block is not None:
        if not 1 <= choices.block <= len(found):
            raise InputError(f"There is no matrix {choices.block}: the input holds {len(found)}.")
        chosen = [chosen[choices.block - 1]]
    for each, title in chosen:
        if each.problem or each.counts is None:
            reading.models = []
            raise each.problem or InputError("No confusion matrix was found.")
        reading.choices = replace(
            choices, kind="matrix", rows=each.rows, values=each.counts.shares or "counts"
        )
        own = replace(
            source,
            choices=replace(choices, kind="matrix", rows=each.rows),
            part=title if len(found) > 1 else "",
            remarks=(*source.remarks, *each.remarks),
            orientation_assumed=each.orientation_assumed,
        )
        reading.models.append(Model(title, each.counts, each.positive, source=own))
