"""Why is my number different? The metrics and conventions that give a typed figure."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from . import edits, text, work
from .document import Document
from .errors import InputError
from .metrics import METRICS, Ref
from .report import ModelReport, evaluate_model

MOST_SHOWN = 40
TOO_MANY = 5  # different values; beyond this a match is likely to be chance
SCOPES = ("overall", "scores", "prevalence", "macro", "class", "weighted", "micro")


@dataclass(frozen=True)
class Convention:
    words: str
    edit: edits.Edit


@dataclass(frozen=True)
class Match:
    title: str
    value: float
    ref: Ref
    conventions: tuple[Convention, ...]
    truncated: bool

    @property
    def how(self) -> str:
        words = [convention.words for convention in self.conventions]
        return ", ".join(words + ["truncated"] * self.truncated) or "as shown"

    def apply(self, document: Document) -> Document:
        return _applied(self.conventions, document)


def _applied(conventions: tuple[Convention, ...], document: Document) -> Document:
    for convention in conventions:
        document = convention.edit(document)
    return document


@dataclass(frozen=True)
class Matches:
    verdict: str
    found: list[Match]


def _readings(typed: str) -> list[tuple[float, float]]:
    """What a figure may stand for: each a value and the size of its last digit."""
    parts = re.fullmatch(r"([-−]?\d{0,15})(?:[.,](\d{0,15}))?\s*(%?)", typed.strip())
    if not parts or not re.search(r"\d", typed):
        raise InputError(f"{text.quoted(typed)} is not a figure. Type one such as 0.456 or 78%.")
    whole, decimals = parts[1].replace("−", "-"), parts[2] or ""
    value, digit = float(f"{whole}.{decimals}0"), 10.0 ** -len(decimals)
    as_percent = (value / 100, digit / 100)
    return [as_percent] if parts[3] else [(value, digit)] + [as_percent] * (1 < abs(value) <= 100)


def _other_positive(report: ModelReport) -> Convention | None:
    """Call the other of two classes positive, with every case in the cell that it is in."""
    if len(report.model.data.classes) != 2:
        return None
    cut, data, other = report.cut, report.predictions, report.classes[1 - report.positive]

    def swap(document: Document) -> Document:
        document = edits.set_positive(document, other)
        if cut is None or data is None:
            return document
        one_score = data.score_for(1 - report.positive) is cut.score
        if one_score:
            document = edits.set_direction(document, not cut.lower)
        if cut.threshold is None or cut.own_labels:
            return edits.set_threshold(document, None)
        if one_score:
            level = cut.ranking.sign * cut.threshold
            under = cut.ranking.under(level)
            under = math.nextafter(level, -math.inf) if under is None else under
            return edits.set_threshold(document, cut.ranking.sign * under)
        theirs = data.score_for(1 - report.positive)
        assert theirs is not None
        work.spend(len(data) / 10)
        lowest = float(theirs.values[~cut.calls()].min(initial=math.inf))
        return edits.set_threshold(document, lowest)

    return Convention(f"with {other} as the positive class", swap)


def _conventions(report: ModelReport) -> Iterator[Convention]:
    cut, excluded = report.cut, report.settings.exclude_undefined
    if cut is not None and cut.threshold is not None:
        strict = float(np.nextafter(cut.threshold, cut.ranking.sign * math.inf))
        words = f"with {'<' if cut.lower else '>'} for {cut.sign}"
        yield Convention(words, lambda d: edits.set_threshold(d, strict))
    if cut is not None:
        words = "with the direction flipped (1 − AUC)"
        yield Convention(words, lambda d: edits.set_direction(d, not cut.lower))
    yield Convention(
        "with 0/0 counted as 0" if excluded else "with 0/0 left out of averages",
        lambda d: d.with_settings(exclude_undefined=not excluded),
    )
    yield Convention("with the matrix transposed", edits.transpose)


def match(document: Document, typed: str) -> Matches:
    readings = _readings(typed)
    document = replace(document, models=(document.model,), current=0)
    base = evaluate_model(document.model, document.settings)
    work.spend(len(base.classes) * 2_000)
    other = _other_positive(base)
    conventions = [*filter(None, [other]), *_conventions(base)]
    found: list[Match] = []
    seen: set[tuple[Ref, float]] = set()
    for chosen in (c for size in range(3) for c in combinations(conventions, size)):
        varied = _applied(chosen, document)
        report = evaluate_model(varied.model, varied.settings)
        for ref, value, truncated in _hits(report, readings):
            if (ref, round(value, 12)) in seen:
                continue
            seen.add((ref, round(value, 12)))
            also = chosen
            if other and not chosen and ref.cls not in (None, base.positive):
                # People read the other class's figure as that of another positive class.
                also = (other,) if _shows(other.edit(document), ref, value) else ()
            found.append(Match(report.title(ref), value, ref, also, truncated))
    found.sort(key=lambda m: (len(m.conventions), m.truncated, SCOPES.index(m.ref.scope)))
    values = len({round(m.value, 12) for m in found})
    if not found:
        verdict = (
            f"Nothing gives {typed}. The figure may come from other data or another threshold."
        )
    elif values > TOO_MANY or min(digit for _, digit in readings) >= 0.1:
        verdict = (
            f"{typed} is too short to mean much: {text.plural(len(found), 'number')} can be "
            "written so. Try more digits."
        )
    else:
        verdict = f"{typed} can be:"
    return Matches(verdict, found[:MOST_SHOWN])


def _shows(document: Document, ref: Ref, value: float) -> bool:
    return math.isclose(evaluate_model(document.model, document.settings).value(ref), value)


def _hits(
    report: ModelReport, readings: list[tuple[float, float]]
) -> Iterator[tuple[Ref, float, bool]]:
    for (scope, key), found in report.values.items():
        repeats_auc = key == "auc" and report.is_binary and scope != "scores"
        if METRICS[key].kind == "count" or repeats_auc:
            continue
        values = np.atleast_1d(found)
        for figure, digit in readings:
            off = (values - figure) / digit * math.copysign(1, figure)
            for i in np.flatnonzero((off >= -0.5 - 1e-6) & (off < 1 - 1e-6))[:MOST_SHOWN]:
                ref = Ref(scope, key, int(i) if scope == "class" else None)
                yield ref, float(values[i]), bool(off[i] > 0.5 + 1e-6)
