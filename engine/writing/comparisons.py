"""The tables that set models side by side."""

import math
from collections.abc import Callable

import numpy as np

from .. import text
from ..inference.comparison import Pair
from ..metrics import METRICS, Ref
from ..report import ModelReport, Report
from .table import Cell, Table, figure

LEADING = (
    ("scores", "auc"),
    ("scores", "average_precision"),
    ("overall", "accuracy"),
    ("macro", "recall"),
    ("macro", "f1"),
    ("macro", "precision"),
    ("overall", "mcc"),
    ("overall", "kappa"),
)
TRAILING = (
    ("overall", "f1_of_macro_means"),
    ("overall", "balanced_accuracy"),
    ("weighted", "f1"),
    ("overall", "auc_hand_till"),
    ("scores", "brier"),
    ("scores", "log_loss"),
    ("prevalence", "precision"),
    ("prevalence", "npv"),
)
OF_A_CLASS = ("recall", "specificity", "precision", "npv", "f1")


def side_by_side(report: Report) -> Table:
    """A column for each model, and for each but the first, its difference from the first."""
    models, first = report.models, report.models[0]
    binary = all(model.is_binary for model in models)
    # Rows are (scope, key, class name), since models may order their classes differently.
    leading = [
        (s if binary or k != "auc" else "macro", k, "")
        for s, k in LEADING
        if binary or k != "average_precision"
    ]
    trailing = [(s, k, "") for s, k in TRAILING if binary or s != "scores"]
    if binary:
        rows = (
            leading[:3]
            + [("class", key, first.positive_label) for key in OF_A_CLASS]
            + leading[3:]
            + trailing
        )
    else:
        rows = (
            leading
            + trailing
            + [("class", k, name) for k in ("recall", "precision", "f1") for name in first.classes]
        )
    rows = [row for row in rows if any(row[:2] in model.values for model in models)]
    places = [{name: i for i, name in enumerate(model.classes)} for model in models]

    def ref_in(index: int, row: int) -> Ref | None:
        scope, key, name = rows[row]
        if name and name not in places[index]:
            return None
        return Ref(scope, key, places[index][name] if name else None)

    def value(index: int, row: int) -> float:
        ref = ref_in(index, row)
        return math.nan if ref is None else models[index].value(ref)

    if not any(model.cut and model.cut.ranking.is_probability for model in models):
        rows = [row for row in rows if row[1] not in ("brier", "log_loss")]

    cuts = [model.cut if binary else None for model in models]
    threshold_row = (
        next((i for i, row in enumerate(rows) if row[0] == "overall")) if any(cuts) else None
    )

    def cell(row: int, column: int) -> Cell:
        """The thresholds stand above the first metric that depends on them."""
        if threshold_row is None or row != threshold_row:
            return metric_cell(row - (threshold_row is not None and row > threshold_row), column)
        cut = cuts[column - 1] if 0 < column <= len(cuts) else None
        if cut is None or cut.threshold is None:
            return Cell("" if column else "Threshold")
        return Cell(cut.threshold, lambda value: f"{cut.sign} {text.exact(value)}")

    def metric_cell(row: int, column: int) -> Cell:
        if column == 0:
            return Cell(first.title(ref_in(0, row) or Ref(*rows[row][:2])))
        if column > len(models):
            difference = value(column - len(models), row) - value(0, row)
            return Cell() if math.isnan(difference) else Cell(difference, text.signed)
        if (ref := ref_in(column - 1, row)) is None:
            return Cell(math.nan, why=f"{models[column - 1].name} has no class {rows[row][2]}")
        merits = [METRICS[ref.key].better * value(i, row) for i in range(len(models))]
        defined = [round(merit, 12) for merit in merits if not math.isnan(merit)]
        best = len(set(defined)) > 1 and round(merits[column - 1], 12) == max(defined)
        return figure(models[column - 1], ref)._replace(best=best)

    differences = ["Difference" if len(models) == 2 else f"Δ {model.name}" for model in models[1:]]
    return Table(
        "Side by side",
        ["Metric", *(model.name for model in models), *differences],
        len(rows) + any(cuts),
        cell,
    )


def difference_table(baseline: ModelReport, other: ModelReport) -> Table | None:
    """One matrix less another. None if their classes differ, or their cells are of two kinds."""
    if set(baseline.classes) != set(other.classes) or baseline.shares != other.shares:
        return None
    place = {name: i for i, name in enumerate(other.classes)}
    order = np.array([place[name] for name in baseline.classes])
    spell: Callable[[float], str] = text.percent if baseline.shares else text.count

    def signed(value: float) -> str:
        return ("+" if value > 0 else "−" if value < 0 else "") + spell(abs(value))

    def cell(row: int, column: int) -> Cell:
        if column == 0:
            return Cell(baseline.classes[row])
        change = float(
            other.matrix[order[row], order[column - 1]] - baseline.matrix[row, column - 1]
        )
        return Cell(change, signed, best=change > 0 if row == column - 1 else change < 0)

    return Table(
        f"{other.name} minus {baseline.name}",
        ["Actual \\ Predicted", *baseline.classes],
        len(order),
        cell,
    )


def tests_table(report: Report) -> Table:
    """A difference is the later model's from the earlier one, as in `side_by_side`."""
    pairs = report.pairs

    def p(value: float) -> Cell:
        return Cell() if math.isnan(value) else Cell(value, text.p_value)

    def gain(pair: Pair) -> Cell:
        if math.isnan(pair.auc_difference):
            return Cell()
        low, high = pair.auc_difference_interval
        interval = None if math.isnan(pair.delong_p) else (0.0 - high, 0.0 - low)
        return Cell(0.0 - pair.auc_difference, text.signed, interval)

    columns: dict[str, list[Cell]] = {
        "Model": [Cell(pair.b) for pair in pairs],
        "Against": [Cell(pair.a) for pair in pairs],
        "AUC difference": [gain(pair) for pair in pairs],
        "DeLong p": [p(pair.delong_p) for pair in pairs],
        "DeLong p, Holm": [p(pair.delong_p_holm) for pair in pairs if len(pairs) > 1],
        "McNemar p": [p(pair.mcnemar_p) for pair in pairs],
        "McNemar p, Holm": [p(pair.mcnemar_p_holm) for pair in pairs if len(pairs) > 1],
        "Cases": [Cell(pair.note) for pair in pairs],
    }
    columns = {name: cells for name, cells in columns.items() if any(cell.text for cell in cells)}
    return Table.of("Tests", list(columns), list(zip(*columns.values(), strict=True)))
