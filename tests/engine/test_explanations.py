"""Explanations, notes, matching a figure, and the examples' lessons."""

import math
import re

import numpy as np
import pytest
from pytest import approx

from engine import InputError, Ref, configure, edits, evaluate, open_file, work
from engine.examples import examples, open_example
from engine.explain import explain, interval_method, place_in_fraction
from engine.match import match
from engine.metrics import METRICS
from engine.notes import notes

from .samples import SCREEN, THREE, example, judged, matrix, scored

DOCUMENTS = {
    "two classes": lambda: matrix(SCREEN, prevalence=0.05, beta=0.5),
    "undefined as 0": lambda: matrix([[5, 1, 0], [2, 7, 0], [1, 1, 0]]),
    "undefined left out": lambda: matrix([[5, 1, 1], [2, 7, 0], [0, 0, 0]], exclude_undefined=True),
    "many classes": lambda: matrix(np.arange(144).reshape(12, 12) % 7 + 30 * np.eye(12)),
    "huge": lambda: matrix([[1e12, 3e11], [2e11, 9e11]]),
    "fractions": lambda: matrix(np.multiply(THREE, 0.37)),
    "shares": lambda: matrix([[0.9, 0.1], [0.25, 0.75]], shares="row", prevalence=0.1),
    "empty": lambda: matrix(np.zeros((2, 2)), prevalence=0.1),
    "probabilities": lambda: example("logistic"),
    "class scores": lambda: configure(example("animals"), positive="fox", prevalence=0.2),
}


def refs(report):
    for scope, key in report.values:
        for cls in range(len(report.classes)) if scope == "class" else [None]:
            yield Ref(scope, key, cls)


def calculated(worked):
    for sign, python in {",": "", "×": "*", "−": "-", "²": "**2", "√": "sqrt"}.items():
        worked = worked.replace(sign, python)
    return eval(worked, {"sqrt": math.sqrt})


@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_worked_formula_gives_the_reported_value(name):
    report = judged(DOCUMENTS[name]())
    for ref in refs(report):
        found, value = explain(report, ref), report.value(ref)
        assert found.sentence and "{" not in found.sentence and "nan" not in found.sentence, ref
        assert not re.search(r"(?<![\d.,])1 (cases|were|hits)", found.sentence), ref
        if math.isnan(value):
            assert found.result == "undefined" and re.search(r"because \w", found.sentence), ref
        else:
            assert calculated(found.worked) == approx(value, rel=2e-3, abs=5e-4), ref
        assert not report.interval(ref) or interval_method(report, ref)


def test_an_explanation_sorts_nothing():
    report = judged(example("animals"))
    work.Watch(budget=0).run(lambda: [explain(report, ref) for ref in refs(report)])


def test_no_metric_is_forgotten():
    report = judged(example("animals"))
    assert {ref.key for ref in refs(report) if not math.isnan(report.value(ref))} == set(METRICS)
    assert all(
        m.meaning and m.aliases and (m.misleads or m.kind == "count") for m in METRICS.values()
    )


def test_precision_is_explained_in_the_users_words_and_cells():
    report, ref = judged(matrix(SCREEN, ["cancer", "healthy"])), Ref("class", "precision", 0)
    found = explain(report, ref)
    assert found.sentence == "Of the 39 cases predicted cancer, 9 were."
    assert (found.formula, found.worked, found.result) == (
        "TP / (TP + FP)",
        "9 / (9 + 30)",
        "0.231",
    )
    places = [place_in_fraction(report, ref, *cell) for cell in np.ndindex(2, 2)]
    assert places == [(True, True), (False, False), (False, True), (False, False)]


def note(document, words):
    return next((n for n in notes(judged(document)) if words in n.text), None)


def test_a_sound_model_has_no_notes():
    assert notes(judged(matrix([[40, 5], [6, 50]]))) == []


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (lambda: example("imbalanced_1"), "no better than always guessing A"),
        (lambda: matrix([[0, 20], [0, 30]]), "Never predicted: A"),
        (lambda: matrix([[0, 0], [3, 30]]), "never actual: A"),
        (lambda: matrix([[4, 1], [3, 30]]), "Too small to judge"),
        (lambda: matrix([[4.5, 1], [3, 30]]), "no intervals"),
        (lambda: matrix(np.eye(2), shares="row"), "shares of each row"),
        (lambda: scored([0, 1, 1], [0, 1, 0]), "only two values"),
        (lambda: scored([0, 1, 0, 1], [1, 2, 3, 4]), "2 thresholds tie"),
        (
            lambda: configure(scored([0, 1, 0], [1, 2, 3]), threshold="precision=0.9"),
            "No threshold",
        ),
        (lambda: open_file(b"actual,predicted\na,a\nb,\nb,b\n"), "Skipped 1 row"),
    ],
)
def test_a_note_appears_where_it_applies(document, words):
    assert note(document(), words)


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (lambda: scored([1, 1, 0], [1, 2, 3]), "AUC is below 0.5"),
        (lambda: open_file(b"9,1\n30,60\n"), "Rows are taken as actual"),
        (lambda: matrix([[0, 20], [0, 30]]), "counts as 0"),
    ],
)
def test_a_notes_action_answers_it(document, words):
    for action in note(document(), words).actions:
        assert not note(action.does(document()), words)


def tied():
    scores = [0.1, 0.2, 0.5, 0.5, 0.7, 0.3, 0.5, 0.6, 0.8, 0.9, 0.95, 0.15, 0.25]
    return scored([0] * 5 + [1] * 6 + [0] * 2, scores)


@pytest.mark.parametrize(
    ("document", "typed", "title", "how"),
    [
        (
            lambda: example("imbalanced_2"),
            "0.456",
            "F1 of macro precision and macro recall",
            "as shown",
        ),
        (lambda: matrix(SCREEN), "23.1%", "Precision of A", "as shown"),
        (lambda: matrix(SCREEN), "23,08", "Precision of A", "as shown"),
        (lambda: matrix(SCREEN), ".2307", "Precision of A", "truncated"),
        (lambda: matrix(SCREEN), "0.7947", "F1 of B", "with B as the positive class"),
        (lambda: matrix(SCREEN), "0.6072", "Balanced accuracy", "with the matrix transposed"),
        (lambda: matrix([[1, 9], [6, 4]]), "−0.524", "MCC", "as shown"),
        (
            lambda: matrix([[5, 1, 0], [2, 7, 0], [1, 1, 0]]),
            "0.7014",
            "Macro precision",
            "with 0/0 left out of averages",
        ),
        (tied, "0.1429", "AUC", "with the direction flipped (1 − AUC)"),
        (tied, "0.7692", "Accuracy", "with > for ≥"),
    ],
)
def test_a_figure_is_traced_to_its_convention(document, typed, title, how):
    assert (title, how) in [(m.title, m.how) for m in match(document(), typed).found]


def test_the_simplest_match_comes_first():
    assert match(example("imbalanced_2"), "0.456").found[0].ref.key == "f1_of_macro_means"


def test_a_short_figure_no_match_and_no_figure_are_each_said():
    assert "too short" in match(matrix(THREE), "0.8").verdict
    assert match(matrix(THREE), "0.123456").verdict.startswith("Nothing gives")
    with pytest.raises(InputError, match="not a figure"):
        match(matrix(THREE), "high")


@pytest.mark.parametrize(
    "document",
    [
        tied,
        lambda: edits.set_threshold(tied(), 0.1),
        lambda: edits.pin(example("markers")),
        lambda: matrix(SCREEN, prevalence=0.2),
        lambda: open_file(b"actual,p_a,p_b\na,.7,.3\na,.5,.5\nb,.6,.4\nb,.1,.9\nb,.2,.8\n"),
        lambda: open_file(b"actual,p_a\na,.7\na,.5\nb,.6\nc,.1\nc,.2\n"),
    ],
)
def test_applying_a_match_shows_its_value(document):
    document = document()
    found = [m for tenth in range(0, 11, 2) for m in match(document, f"{tenth / 10}").found]
    assert any(m.conventions for m in found)
    for m in found:
        assert evaluate(m.apply(document)).current.value(m.ref) == approx(m.value), m.how


@pytest.mark.parametrize("title", examples())
def test_each_example_opens_with_two_sentences(title):
    document = open_example(title)
    assert len(re.findall(r"\.(?: |$)", document.lesson)) == 2 and not judged(document).is_empty


def models(title):
    return evaluate(open_example(title)).with_intervals().models


def test_the_lessons_of_the_typed_examples_are_true():
    accuracy = Ref("overall", "accuracy")
    (letters,) = models("Letters: four classes")
    assert (letters.tally.tp[0], letters.tally.actual[0], letters.tally.predicted[0]) == (9, 10, 15)
    a, b = models("Two cancer screens")
    assert (a.value(accuracy), b.value(accuracy), b.fourfold.fn, b.fourfold.tp) == (
        0.69,
        0.71,
        9,
        1,
    )
    one, two = models("Two models on imbalanced classes")
    assert one.value(accuracy) > two.value(accuracy) and not one.tally.tp[1:].any()
    assert all(two.values["macro", key] > one.values["macro", key] for key in ("recall", "f1"))
    (players,) = models("Basketball positions")
    assert (players.n, players.value(accuracy)) == (20, 0.95)
    assert players.interval(accuracy)[0] == approx(0.76, abs=0.005)


def test_the_lessons_of_the_scored_examples_are_true():
    assert len(models("Six samples: how a ROC curve is made")[0].cut.ranking.distinct) == 6
    (logistic,) = models("Logistic regression")
    assert (len(logistic.cut.ranking.distinct), logistic.cut.threshold) == (200, 0.5)
    markers = evaluate(
        configure(open_example("Two blood markers (simulated)"), threshold="sensitivity=90%")
    )
    assert markers.pairs[0].delong_p < 0.05 and all(m.cut.reached for m in markers.models)
    (animals,) = models("Class probabilities (simulated)")
    wolf, dog = map(animals.classes.index, ("wolf", "dog"))
    assert animals.values["class", "auc"][wolf] > 0.9
    assert animals.matrix[wolf, dog] > animals.tally.actual[wolf] / 3
