"""Small documents, and strategies for random ones."""

import numpy as np
from hypothesis import strategies as st

from engine.data import Counts, Predictions, Score
from engine.document import Choices, Document, Model
from engine.examples import FOLDER
from engine.opening import open_file
from engine.reading import read
from engine.report import evaluate

SCREEN = [[9, 1], [30, 60]]
THREE = [[9, 1, 0], [1, 15, 3], [5, 0, 24]]


def matrix(cells, classes=None, shares=None, **settings):
    counts = Counts.of(cells, classes or "ABCDEFGHIJKL"[: len(cells)], shares)
    return Document((Model("M", counts, counts.classes[0]),)).with_settings(**settings)


def scored(actual, scores, weights=None, predicted=None, name="M"):
    """Classes no and yes, as 0 and 1."""
    data = Predictions(
        ("no", "yes"),
        np.array(actual, np.int8),
        None if predicted is None else np.array(predicted, np.int8),
        (Score("score", np.array(scores, float)),),
        None if weights is None else np.array(weights, float),
    )
    return Document((Model(name, data),))


def example(name, **choices):
    return open_file(FOLDER / f"{name}.csv", **choices)


def judged(document):
    return evaluate(document).with_intervals().current


@st.composite
def matrices(draw, largest=5):
    size = draw(st.integers(2, largest))
    cell = st.one_of(st.just(0), st.integers(0, 40))
    cells = draw(st.lists(cell, min_size=size**2, max_size=size**2).filter(any))
    return np.reshape(cells, (size, size)).astype(float)


@st.composite
def cases(draw, infinite=False):
    """Both classes, scores with many ties, and often weights."""
    score = st.one_of(st.integers(-4, 12).map(lambda i: i / 8), st.floats(-50, 50, width=32))
    score |= st.sampled_from([-np.inf, np.inf]) if infinite else st.nothing()
    rows = draw(
        st.lists(st.tuples(st.booleans(), score, st.integers(1, 4)), min_size=2, max_size=25)
    )
    actual, scores, weights = map(np.array, zip(*rows, strict=True))
    actual[1] = not actual[0]
    return actual, scores, draw(st.sampled_from([None, weights * 1.0, weights * 0.3]))


def model_of(source, **choices):
    reading = read(source, Choices(**choices))
    assert reading.problem == ""
    (model,) = reading.models
    return model
