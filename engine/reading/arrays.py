"""Models from arrays, for the Python API."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..data import Array, Counts, check_counts
from ..document import Document, Model, Source
from ..errors import InputError
from ..scores.ranking import Ranking
from .building import build
from .ingredients import Column, Ingredients
from .sheet import Coded, cell_text


def _labels(values: ArrayLike) -> Coded:
    array = np.asarray(values)
    if array.ndim != 1 or not len(array):
        raise InputError("Labels must be a sequence with one label for each case.")
    if array.dtype.kind == "b":
        return Coded(array.view(np.int8), ["False", "True"])
    if array.dtype.kind in "iu" and array.min() >= 0 and (top := int(array.max())) < 2**15:
        return Coded(
            array.astype(np.int8 if top < 127 else np.int16, copy=False),
            list(map(str, range(top + 1))),
        )
    import pandas as pd

    codes, names = pd.factorize(array, use_na_sentinel=False)
    return Coded(codes, [cell_text(name) for name in names.tolist()])


def from_matrix(
    cells: ArrayLike, classes: Sequence[str] | None = None, name: str = "Model"
) -> Document:
    """Rows are actual."""
    return Document((Model(name, Counts.of(cells, classes)),))


def _numbers(values: ArrayLike, what: str, copy: bool | None = True) -> Array:
    try:
        return np.array(values, np.float64, copy=copy, order="F")
    except (TypeError, ValueError) as error:
        raise InputError(f"The {what} must be numbers.") from error


def from_predictions(
    actual: ArrayLike,
    predicted: ArrayLike | None = None,
    scores: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    classes: Sequence[str] | None = None,
    name: str = "Model",
) -> Document:
    """`scores` is one value a case, or a column for each class, which `classes` may name."""
    truth = _labels(actual)
    called = None if predicted is None else ("predicted", _labels(predicted))
    columns = [] if scores is None else _score_columns(scores, classes)
    weight = None if weights is None else Column("weight", _numbers(weights, "weights"))
    if not columns and called is None:
        raise InputError("Give predicted labels, scores or both.")
    numbers = [column.values for column in (*columns, weight) if column]
    _check_lengths(truth.codes, *numbers, None if called is None else called[1].codes)
    score_is = "score" if len(truth.names) <= 2 else None
    built = build(Ingredients(("actual", truth), called, columns, weight, score_is))
    source = Source(skipped=built.skipped, remarks=tuple(built.remarks))
    return Document((Model(name, built.data, source=source),))


def _score_columns(scores: ArrayLike, classes: Sequence[str] | None) -> list[Column]:
    values = _numbers(scores, "scores")
    if values.ndim != 2:
        return [Column("score", values)]
    if classes is None:
        return [Column(f"score {i}", own) for i, own in enumerate(values.T)]
    if len(classes) != values.shape[1]:
        raise InputError(
            f"There are {len(classes)} class names for {values.shape[1]} columns of scores."
        )
    return [Column(f"score {c}", own, str(c)) for c, own in zip(classes, values.T, strict=True)]


def _check_lengths(first: Array, *others: Array | None) -> None:
    if first.ndim != 1 or any(own is not None and own.shape != first.shape for own in others):
        raise InputError("The columns must all have one value for each case.")


def rank(positive: ArrayLike, scores: ArrayLike, weights: ArrayLike | None = None) -> Ranking:
    """The quickest way to `auc` and `average_precision`. `positive` holds booleans, or 0 and 1."""
    flags, values = np.asarray(positive), _numbers(scores, "scores", copy=None)
    counted = None if weights is None else _numbers(weights, "weights", copy=None)
    _check_lengths(flags, values, counted)
    if flags.dtype.kind != "b":
        chosen = flags == 1
        if np.count_nonzero(chosen) != np.count_nonzero(flags):
            raise InputError("`positive` must hold booleans, or 0 and 1.")
        flags = chosen
    if counted is not None:
        check_counts(counted)
    ranking = Ranking.of(flags, values, counted)
    if any(np.isnan(side.levels[-1:]).any() for side in ranking.sides):  # NaN sorts last
        raise InputError("A score is NaN.")
    return ranking
