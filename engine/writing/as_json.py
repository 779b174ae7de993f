"""The report as JSON: full precision, labels as strings, and null for undefined."""

import math
from dataclasses import asdict
from typing import Any

import numpy as np

from ..data import is_whole
from ..metrics import AVERAGES, METRICS, Values
from ..notes import notes
from ..report import ModelReport, Report
from .methods import methods


def _plain(value: Any) -> Any:
    """NaN and infinity have no JSON. An interval with an undefined end is undefined."""
    if isinstance(value, list | tuple):
        return None if any(map(math.isnan, value)) else list(map(_plain, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _count(value: float) -> float | None:
    return int(value) if value.is_integer() else _plain(value)


def _tree(report: ModelReport, values: Values) -> dict[str, Any]:
    tree: dict[str, Any] = {"overall": {}, "per_class": {name: {} for name in report.classes}}
    tree["averages"] = {scope: {} for scope in AVERAGES}
    for (scope, key), found in values.items():
        plain = _count if METRICS[key].kind == "count" else _plain
        found = np.asarray(found).tolist()
        if scope == "class":
            for own, value in zip(tree["per_class"].values(), found, strict=True):
                own[key] = plain(value)
        elif scope in AVERAGES:
            tree["averages"][scope][key] = plain(found)
        else:
            tree.setdefault("at_prevalence" if scope == "prevalence" else scope, {})[key] = plain(
                found
            )
    return tree


def model_as_dict(report: ModelReport) -> dict[str, Any]:
    settings, cut, matrix = report.settings, report.cut, report.matrix
    out = {
        "model": report.name,
        "n": _count(report.n),
        "rows_skipped": report.model.source.rows_skipped,
        "classes": list(report.classes),
        "matrix": (
            matrix.astype(np.int64) if matrix.max() < 2**53 and is_whole(matrix) else matrix
        ).tolist(),
        "shares": report.shares,
        "positive": report.positive_label
        if report.is_binary or cut or settings.prevalence
        else None,
        "notes": [note.text for note in notes(report)],
        **_tree(report, report.values),
    }
    if cut is not None:
        t = report.fourfold
        out["scores"] = {
            "positive": report.positive_label,
            "name": cut.score.name,
            "threshold": _plain(cut.threshold),
            "lower_is_positive": cut.lower,
            "rule": cut.rule and str(cut.rule),
            "target_reached": cut.reached,
            "ties": cut.ties,
            **{key: _count(float(getattr(t, key))) for key in ("tp", "fp", "fn", "tn")},
            **out["scores"],
        }
    if settings.prevalence is not None:
        out["at_prevalence"]["prevalence"] = settings.prevalence
    if settings.intervals != "none":
        out["intervals"] = _tree(report, report.intervals)
    names = ("beta", "exclude_undefined", "intervals", "confidence")
    return out | {"settings": {name: getattr(settings, name) for name in names}}


def as_dict(report: Report, compared: bool | None = None) -> dict[str, Any]:
    """One model's report, or if there are several, all of them and the tests between them."""
    if not (len(report.models) > 1 if compared is None else compared):
        return model_as_dict(report.current) | {"methods": methods(report)}
    return {
        "models": {model.name: model_as_dict(model) for model in report.models},
        "pairs": [
            {key: _plain(value) for key, value in asdict(pair).items()} for pair in report.pairs
        ],
        "methods": methods(report),
    }
