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
        for convention in self.conventions:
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


def _conventions(report: ModelReport) -> Iterator[Convention]:
    cut, excluded = report.cut, report.settings.exclude_undefined
    if cut is not None and report.is_binary and len(report.model.data.classes) == 2:
        other, at = report.classes[1 - report.positive], cut.threshold

        def swap(document: Document) -> Document:
            document = edits.set_direction(edits.set_positive(document, other), not cut.lower)
            if at is None or cut.own_labels:
                return document
            under = cut.ranking.under(cut.ranking.sign * at)  # keeps every case on its side
            return edits.set_threshold(document, at if under is None else cut.ranking.sign * under)

        if cut.score.of is None or len(getattr(report.predictions, "scores", ())) == 1:
            yield Convention(f"with {other} as the positive class", swap)
        else:
            yield Convention(
                f"with {other} as the positive class", lambda d: edits.set_positive(d, other)
            )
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
    conventions = list(_conventions(base))
    found: list[Match] = []
    seen: set[tuple[Ref, float]] = set()
    for chosen in (c for size in range(3) for c in combinations(conventions, size)):
        varied = Match("", 0, Ref("", ""), chosen, False).apply(document)
        report = evaluate_model(varied.model, varied.settings)
        for ref, value, truncated in _hits(report, readings):
            if (ref, round(value, 12)) in seen:
                continue
            seen.add((ref, round(value, 12)))
            also = chosen
            if report.is_binary and ref.cls not in (None, report.positive) and not chosen:
                label = report.label(ref)
                words = f"with {label} as the positive class"
                also = (Convention(words, _calling_positive(label, conventions, report)),)
            found.append(Match(report.title(ref), value, ref, also, truncated))
    found.sort(key=lambda m: (len(m.conventions), m.truncated, SCOPES.index(m.ref.scope)))
    values = len({round(m.value, 12) for m in found})
    if not found:
        verdict = (
            f"Nothing gives {typed}. The figure may come from other data or another threshold."
        )
    elif values > TOO_MANY or min(digit for _, digit in readings) >= 0.1:
        verdict = f"{typed} is too short to mean much: {text.plural(len(found), 'number')} can be written so. Try more digits."
    else:
        verdict = f"{typed} can be:"
    return Matches(verdict, found[:MOST_SHOWN])


def _calling_positive(label: str, conventions: list[Convention], report: ModelReport) -> edits.Edit:
    return conventions[0].edit if report.cut else lambda d: edits.set_positive(d, label)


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
