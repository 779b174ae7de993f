"""A few short notes, only where they apply, each with the action that answers it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from . import edits, text
from .data import Array
from .document import Document
from .metrics import METRICS, Ref
from .report import ModelReport
from .scores.cut import Cut

SMALL_CLASS = 10


@dataclass(frozen=True)
class Action:
    """An edit, a number to select, or something for which the window must ask."""

    label: str
    does: edits.Edit | Ref | Literal["totals", "reading"]


@dataclass(frozen=True)
class Note:
    text: str
    actions: tuple[Action, ...] = ()


def notes(report: ModelReport) -> list[Note]:
    if report.is_empty:
        return []
    found = list(_of_reading(report))
    if report.cut is not None:
        found += _of_scores(report, report.cut)
    return found + list(_of_matrix(report))


def unmatched_classes(document: Document) -> list[Note]:
    """An array's 0, 1… may be another model's classes, but only the user knows in which order."""
    own = document.model.data.classes
    for other in document.models:
        names = other.data.classes
        if len(names) == len(own) and set(names).isdisjoint(own) and not other.is_blank:
            positive = names[other.positive_index]
            orders = dict.fromkeys([names, names[::-1] if len(own) == 2 else tuple(sorted(names))])
            actions = (
                Action(
                    f"They are {text.listed(order, 4)}",
                    partial(edits.name_classes, names=order, positive=positive),
                )
                for order in orders
            )
            words = f"The classes, {text.listed(own, 4)}, are not those of {other.name}."
            return [Note(words, tuple(actions))]
    return []


def _of_reading(report: ModelReport) -> Iterator[Note]:
    source, details = report.model.source, (Action("Details", "reading"),)
    if source.orientation_assumed:
        yield Note(
            "The input does not say which axis is the truth. Rows are taken as actual.",
            (
                Action("Rows are predicted", edits.transpose),
                Action("That is right", edits.confirm_orientation),
            ),
        )
    if report.shares:
        whole = "the whole" if report.shares == "all" else f"each {report.shares}"
        yield Note(
            f"The cells are shares of {whole}, so whatever needs counts is undefined.",
            (Action("Supply the totals", "totals"),),
        )
        sums = {"row": report.tally.actual, "column": report.tally.predicted}.get(
            report.shares, np.array([report.tally.n])
        )
        if len(off := sums[(sums > 0) & (np.abs(sums - 1) > 0.05)]):
            yield Note(f"Some shares add up to {text.share(off[0])}. They are scaled to 100%.")
    if source.skipped:
        reasons = "; ".join(f"{len(group.rows):,} where {group.reason}" for group in source.skipped)
        yield Note(f"Skipped {text.plural(source.rows_skipped, 'row')}: {reasons}.", details)
    for remark in source.remarks:
        yield Note(remark, details)


def _of_scores(report: ModelReport, cut: Cut) -> Iterator[Note]:
    ranking, name = cut.ranking, cut.score.name
    if ranking.auc < 0.5:
        side, other = ("Higher", "lower") if cut.lower else ("Lower", "higher")
        yield Note(
            f"AUC is below 0.5. {side} values of {name}, not {other} ones, go with "
            f"{report.positive_label}.",
            (Action("Flip the direction", lambda d: edits.set_direction(d, not cut.lower)),),
        )
    low, high = ranking.extent
    if low < high and ranking.reaching(low, "right") == high:
        yield Note(
            f"{name} has only two values, so it is a label and not a score. The curve has one "
            "corner, and its AUC is the balanced accuracy."
        )
    if cut.rule and not cut.reached:
        yield Note(f"No threshold gives {cut.rule.description}. This one comes closest.")
    if cut.rule and cut.ties > 1:
        yield Note(
            f"{cut.ties:,} thresholds tie for {cut.rule.description}. "
            "This one calls the fewest cases positive."
        )
    if len(report.model.data.classes) > len(report.classes):
        yield Note(
            f"One score cannot tell all classes apart: {report.positive_label} is judged against "
            "the rest."
        )


def _of_matrix(report: ModelReport) -> Iterator[Note]:
    t, settings = report.tally, report.settings

    def named(chosen: Array) -> str:
        return text.listed([report.classes[i] for i in np.flatnonzero(chosen)], 4)

    accuracy = report.value(Ref("overall", "accuracy"))
    baseline = report.value(Ref("overall", "majority_baseline"))
    if accuracy <= baseline < 1:
        yield Note(
            f"Accuracy, {text.rate(accuracy)}, is no better than always guessing "
            f"{report.classes[int(t.actual.argmax())]}, which gives {text.rate(baseline)}.",
            (Action("See balanced accuracy", Ref("overall", "balanced_accuracy")),),
        )
    excluded = settings.exclude_undefined
    effect = "is left out of the averages" if excluded else "counts as 0 in the averages"
    other = Action(
        "Count it as 0" if excluded else "Leave it out",
        lambda d: d.with_settings(exclude_undefined=not excluded),
    )
    for chosen, how, key in (
        (t.present & (t.predicted == 0), "Never predicted", "precision"),
        (t.present & (t.actual == 0), "Predicted but never actual", "recall"),
    ):
        if chosen.any():
            name = METRICS[key].name
            yield Note(f"{how}: {named(chosen)}. {name} is undefined there and {effect}.", (other,))
    small = (t.actual > 0) & (t.actual < SMALL_CLASS)
    if small.any() and not report.why_no_intervals:
        yield Note(
            f"Too small to judge, with fewer than {SMALL_CLASS} cases: {named(small)}. "
            f"One case moves recall by {text.rate(1 / t.actual[small].max())} or more."
        )
    if report.why_no_intervals and settings.intervals != "none" and not report.shares:
        yield Note(f"There are no intervals, because {report.why_no_intervals}.")
