"""Models from arrays, for the Python API."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..data import Array, Counts, check_counts
from ..document import Document, Model, Source
from ..errors import InputError
from ..scores.ranking import Ranking
from .building import Column, Ingredients, build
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


def _numbers(values: ArrayLike, what: str) -> Array:
    try:
        return np.array(values, np.float64, order="F")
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
    columns = []
    if scores is not None:
        values = _numbers(scores, "scores")
        if values.ndim == 2 and classes is not None and len(classes) != values.shape[1]:
            raise InputError(
                f"There are {len(classes)} class names for {values.shape[1]} columns of scores."
            )
        owners = (
            [None] * values.shape[-1] if classes is None and values.ndim == 2 else classes or ()
        )
        columns = (
            [Column("score", values)]
            if values.ndim == 1
            else [
                Column(
                    f"score {i if cls is None else cls}",
                    values[:, i],
                    None if cls is None else str(cls),
                )
                for i, cls in enumerate(owners)
            ]
        )
    weight = None if weights is None else Column("weight", _numbers(weights, "weights"))
    called = None if predicted is None else _labels(predicted)
    others = [c.values for c in (*columns, *filter(None, [weight]))] + (
        [called.codes] if called else []
    )
    if not columns and called is None:
        raise InputError("Give predicted labels, scores or both.")
    if any(column.shape != truth.codes.shape for column in others):
        raise InputError("The columns must all have one value for each case.")
    built = build(
        Ingredients(
            ("actual", truth),
            called and ("predicted", called),
            columns,
            weight,
            "score" if len(truth.names) <= 2 else None,
        )
    )
    return Document(
        (
            Model(
                name, built.data, source=Source(skipped=built.skipped, remarks=tuple(built.remarks))
            ),
        )
    )


def rank(positive: ArrayLike, scores: ArrayLike, weights: ArrayLike | None = None) -> Ranking:
    """The quickest way to `auc` and `average_precision`. `positive` holds booleans, or 0 and 1."""
    flags, values = np.asarray(positive), np.asarray(scores, np.float64)
    counted = None if weights is None else np.asarray(weights, np.float64)
    if flags.ndim != 1 or any(
        own.shape != flags.shape for own in (values, flags if counted is None else counted)
    ):
        raise InputError("The columns must all have one value for each case.")
    if flags.dtype.kind != "b":
        chosen = flags == 1
        if np.count_nonzero(chosen) != np.count_nonzero(flags):
            raise InputError("`positive` must hold booleans, or 0 and 1.")
        flags = chosen
    if counted is not None:
        check_counts(counted)
    ranking = Ranking.of(flags, values, counted)
    if any(
        len(side.levels) and np.isnan(side.levels[-1]) for side in ranking.sides
    ):  # NaN sorts last
        raise InputError("A score is NaN.")
    return ranking
