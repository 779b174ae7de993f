"""The tables of one model."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .. import cases, text, work
from ..data import Array
from ..explain import per_thousand
from ..metrics import AVERAGES, CLASS_METRICS, METRICS, OVERALL_METRICS, Ref, Tally
from ..metrics.tally import OUTCOMES, ratio
from ..report import SCORE_KEYS, ModelReport
from ..scores.ranking import Ranking
from ..scores.rules import expected_cost
from ..scores.thresholds import threshold_at
from .table import Cell, Table, figure

USUAL = ("support", "precision", "recall", "specificity", "f1", "auc")
CLASS_KEYS = (*(metric.key for metric in CLASS_METRICS), "auc", "average_precision")
CUTOFF_KEYS = ("tp", "fp", "fn", "tn", "recall", "specificity", "precision", "npv", "f1", "youden")
MOST_CONFUSIONS = 1000


def headline(report: ModelReport) -> list[Ref]:
    if report.is_binary:
        of_class = [
            Ref("class", key, report.positive)
            for key in ("recall", "specificity", "precision", "f1")
        ]
        refs = [Ref("overall", "accuracy"), *of_class, Ref("overall", "mcc"), Ref("scores", "auc")]
    else:
        refs = [Ref("overall", "accuracy"), Ref("overall", "balanced_accuracy"), Ref("macro", "f1")]
        refs += [Ref("overall", "mcc"), Ref("overall", "kappa"), Ref("macro", "auc")]
    return [ref for ref in refs if report.has(ref)]


def matrix_table(report: ModelReport) -> Table:
    size, t = len(report.classes), report.tally
    names = [*report.classes, "Total"][: size if report.shares else None]

    def cell(row: int, column: int) -> Cell:
        if column == 0:
            return Cell(names[row])
        if row == size:
            return Cell(float(t.n if column > size else t.predicted[column - 1]), text.count)
        value = t.actual[row] if column > size else report.matrix[row, column - 1]
        return Cell(float(value), text.percent if report.shares else text.count)

    return Table(
        "Confusion matrix",
        ["Actual \\ Predicted", *names],
        len(names),
        cell,
        range(size, len(names)),
    )


def class_table(
    report: ModelReport, keys: Sequence[str] = CLASS_KEYS, averages_first: bool = False
) -> Table:
    repeats = ("auc",) if report.is_binary else ()  # the same for both classes
    keys = [key for key in keys if ("class", key) in report.values and key not in repeats]
    size = len(report.classes)
    summary = range(3) if averages_first else range(size, size + 3)

    only_counts = all(METRICS[key].kind == "count" for key in keys)

    def cell(row: int, column: int) -> Cell:
        if row in summary:
            scope = AVERAGES[row - summary.start]
            if column:
                return figure(report, Ref(scope, keys[column - 1]))
            return Cell("Sum" if only_counts and scope == "micro" else f"{scope.title()} average")
        cls = row - 3 * averages_first
        return (
            figure(report, Ref("class", keys[column - 1], cls))
            if column
            else Cell(report.classes[cls])
        )

    return Table("Per class", ["Class", *map(report.metric_name, keys)], size + 3, cell, summary)


def _overall_refs(report: ModelReport) -> list[Ref]:
    # With two classes, the weighted kappas repeat the plain one.
    refs = [
        Ref("overall", m.key) for m in OVERALL_METRICS if not (m.kappa_power and report.is_binary)
    ]
    refs.insert(-1, Ref("macro", "f1"))  # beside the metric that shares its name in textbooks
    refs += [Ref(scope, "auc") for scope in AVERAGES if not report.is_binary]
    refs += [Ref("overall", "auc_hand_till"), *(Ref("scores", key) for key in SCORE_KEYS)]
    return [ref for ref in refs if report.has(ref)]


def _listing(title: str, report: ModelReport, refs: list[Ref]) -> Table:
    def cell(row: int, column: int) -> Cell:
        ref = refs[row]
        return figure(report, ref) if column else Cell(report.title(ref), ref=ref)

    return Table(title, ["Metric", "Value"], len(refs), cell)


def overall_table(report: ModelReport) -> Table:
    return _listing("Overall", report, _overall_refs(report))


def prevalence_table(report: ModelReport) -> Table:
    """The predictive values in these data and at another prevalence, and 1,000 cases of each."""
    t, wanted = report.fourfold, report.settings.prevalence
    own = (
        math.nan
        if report.shares in ("row", "column")
        else float(ratio(t.tp + t.fn, t.total(OUTCOMES)))
    )
    here, there = t.at_prevalence(own), per_thousand(report)
    known = wanted is not None and not math.isnan(report.value(Ref("prevalence", "accuracy")))
    why = "the prevalence in these data is unknown"

    def share(key: str) -> list[Cell]:
        now = float(METRICS[key].compute(here.both_classes() if key == "accuracy" else here))
        return [Cell(now, why=why * math.isnan(own)), figure(report, Ref("prevalence", key))]

    def thousand(outcome: str) -> list[Cell]:
        now, then = 1000 * here.total((outcome,)), there.total((outcome,))
        return [
            Cell(round(float(now), 1), text.count, why=why * math.isnan(own)),
            Cell(round(float(then), 1), text.count) if known else Cell(),
        ]

    figures = [*map(share, ("precision", "npv", "accuracy")), *map(thousand, OUTCOMES)]
    names = [
        "These data" + ("" if math.isnan(own) else f", {text.percent(own)}"),
        f"At {text.percent(wanted or 0)}",
    ]
    rows = [
        [Cell(name), *(pair[i] for pair in figures)]
        for i, name in enumerate(names[: 1 + (wanted is not None)])
    ]
    columns = ["Prevalence", "PPV", "NPV", "Accuracy", *(f"{name} per 1,000" for name in OUTCOMES)]
    return Table.of(f"Another prevalence of {report.positive_label}", columns, rows)


def worst_confusions(report: ModelReport) -> list[tuple[int, int]]:
    """The cells off the diagonal, largest first."""
    work.spend(report.matrix.size / 10)
    size, flat = len(report.classes), report.matrix.ravel()
    places = np.flatnonzero(flat > 0)
    places = places[places % (size + 1) != 0]
    if len(places) > MOST_CONFUSIONS:
        places = places[
            flat[places] >= np.partition(flat[places], -MOST_CONFUSIONS)[-MOST_CONFUSIONS]
        ]
    ranked = places[np.argsort(-flat[places], kind="stable")[:MOST_CONFUSIONS]]
    return [divmod(place, size) for place in ranked.tolist()]


def confusions_table(report: ModelReport, cells: Sequence[tuple[int, int]]) -> Table:
    t, counted = report.tally, report.shares is None
    errors = float(t.fn.sum())

    def cell(row: int, column: int) -> Cell:
        actual, predicted = cells[row]
        value = float(report.matrix[actual, predicted])
        if column < 2:
            return Cell(report.classes[cells[row][column]])
        if column == 2:
            return Cell(value, text.count if counted else text.percent)
        if column == 3:
            return Cell(value / float(t.actual[actual]), text.share)
        if column == 4:
            return Cell(value / errors, text.share)
        return Cell(float(report.matrix[predicted, actual]), text.count)

    names = [
        "Actual",
        "Predicted",
        "Cases",
        "Of the actual class",
        "Of all errors",
        "The other way",
    ]
    return Table(
        "Worst confusions", names if counted else ["Actual", "Predicted", "Share"], len(cells), cell
    )


def cutoff_columns(report: ModelReport, t: Tally) -> dict[str, Array]:
    """The table of cut-offs, by key, for any number of thresholds."""
    columns = {key: METRICS[key].compute(t) for key in CUTOFF_KEYS}
    return columns | {
        "mcc": METRICS["mcc"].compute(t.both_classes()),
        "cost": expected_cost(t, report.settings.costs),
    }


def cutoff_table(report: ModelReport, ranking: Ranking) -> Table:
    """A row for each distinct score, from the fewest positives to the most."""
    levels, keys, page = ranking.distinct[::-1], (*CUTOFF_KEYS, "mcc", "cost"), 256

    @lru_cache(maxsize=8)
    def figures(number: int) -> dict[str, Array]:
        return cutoff_columns(report, ranking.at(levels[number * page : (number + 1) * page]))

    def cell(row: int, column: int) -> Cell:
        if column == 0:
            return Cell(threshold_at(ranking, float(levels[row])), text.exact)
        key = keys[column - 1]
        return Cell(
            float(figures(row // page)[key][row % page]), text.count if column <= 4 else text.rate
        )

    names = {"recall": "Sensitivity", "cost": "Cost"}
    return Table(
        "Cut-offs",
        ["Threshold", *(names.get(k) or METRICS[k].name for k in keys)],
        len(levels),
        cell,
    )


def rows_table(report: ModelReport, chosen: Array) -> Table:
    """Some cases, with every column that the file has."""
    data = report.predictions
    assert data is not None
    records, positions = cases.records_of(data), cases.positions_of(data, chosen)
    first, columns = data.records.first_row if data.records else 1, records.columns

    def cell(row: int, column: int) -> Cell:
        at = int(positions[row])
        return (
            Cell(columns[column - 1][at].as_py() or "")
            if column
            else Cell(float(at + first), text.count)
        )

    return Table("Rows", ["Row", *records.column_names], len(chosen), cell)
