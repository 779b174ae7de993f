"""Every edit of a document."""

import numpy as np
import pytest

from engine import Document, InputError, combine, configure, edits, evaluate, open_file
from engine.scores.rules import Rule

from .samples import SCREEN, THREE, example, matrix, scored


def shown(document):
    report = evaluate(document).current
    return list(report.classes), report.matrix.tolist()


def names(document):
    return [model.name for model in document.models]


def four(name="M"):
    return scored([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9], name=name)


def test_a_block_is_written_and_the_old_document_stays():
    before = matrix(SCREEN)
    after = edits.set_cells(before, 1, 1, np.array([[1.5, 2], [3, 4]]))
    assert shown(after) == (["A", "B", "C"], [[9, 1, 0], [30, 1.5, 2], [0, 3, 4]])
    assert shown(before)[1] == SCREEN


def test_editing_predictions_makes_a_typed_copy_and_keeps_the_scores():
    document = edits.set_cells(four(), 0, 0, np.array([[7.0]]))
    assert names(document) == ["M", "M (typed)"] and edits.has_scores(document.models[0])
    assert shown(document) == (["no", "yes"], [[7, 1], [1, 1]])


def test_new_classes_go_on_counting_or_lettering():
    assert shown(edits.resize(Document(), 3))[0] == ["A", "B", "C"]
    assert shown(edits.resize(matrix(SCREEN, ["1", "5"]), 4))[0] == ["1", "5", "6", "7"]
    assert shown(edits.resize(matrix(SCREEN, ["C", "x"]), 3))[0] == ["C", "x", "D"]
    assert shown(edits.resize(matrix(THREE), 2)) == (["A", "B"], [[9, 1], [1, 15]])


def test_classes_are_removed_moved_and_merged_on_both_axes():
    three = matrix(THREE)
    assert shown(edits.remove_classes(three, [0])) == (["B", "C"], [[15, 3], [0, 24]])
    moved = (["C", "A", "B"], [[24, 5, 0], [0, 9, 1], [3, 1, 15]])
    assert shown(edits.move_class(three, 2, 0)) == moved
    assert shown(edits.merge_classes(three, [2, 0])) == (["A + C", "B"], [[38, 1], [4, 15]])


def test_a_renamed_class_keeps_its_threshold_and_stays_positive():
    document = edits.rename_class(edits.set_threshold(four(), 0.3), "yes", " no  problem ")
    assert document.model.positive == "no problem"
    assert shown(document) == (["no", "no problem"], [[1, 1], [0, 2]])


def test_transposing_swaps_the_axes_and_the_kind_of_shares():
    assert shown(edits.transpose(matrix(SCREEN)))[1] == [[9, 30], [1, 60]]
    assert edits.transpose(matrix(np.eye(2), shares="row")).model.data.shares == "column"


def test_the_orientation_stays_assumed_until_it_is_answered():
    document = edits.set_cells(open_file(b"9,1\n30,60\n"), 0, 0, np.ones((1, 1)))
    assert document.model.source.orientation_assumed
    for edit in (edits.transpose, edits.confirm_orientation):
        assert not edit(document).model.source.orientation_assumed


@pytest.mark.parametrize(
    ("shares", "axis", "totals"),
    [("row", 1, [10, 90]), ("column", 0, [39, 61]), ("all", None, [100])],
)
def test_totals_turn_rounded_shares_into_counts(shares, axis, totals):
    rounded = (SCREEN / np.sum(SCREEN, axis, keepdims=True)).round(2)
    document = edits.supply_totals(matrix(rounded, shares=shares), totals)
    assert shown(document)[1] == SCREEN and document.model.data.shares is None


@pytest.mark.parametrize(
    "edit",
    [
        lambda d: edits.set_cells(d, 0, 0, np.array([[-1.0]])),
        lambda d: edits.resize(d, 1),
        lambda d: edits.resize(d, 5001),
        lambda d: edits.remove_classes(d, [0, 1]),
        lambda d: edits.merge_classes(d, [1, 1]),
        lambda d: edits.merge_classes(d, [0, 1, 2]),
        lambda d: edits.merge_classes(matrix(np.eye(3), shares="row"), [0, 1]),
        lambda d: edits.rename_class(d, "A", "B"),
        lambda d: edits.rename_class(d, "A", " "),
        lambda d: edits.rename_model(d, " "),
        lambda d: edits.rename_model(edits.duplicate_model(d), "M"),
        lambda d: edits.set_positive(d, "Z"),
        lambda d: edits.set_costs(d, (0, 1)),
        lambda d: edits.supply_totals(matrix(np.eye(3), shares="row"), [5]),
        lambda d: edits.add_models(d, [d.model] * edits.MAX_MODELS),
        lambda d: configure(d, threshold=0.5),
        lambda d: configure(d, confidence=1),
    ],
)
def test_an_impossible_edit_is_refused(edit):
    with pytest.raises(InputError):
        edit(matrix(THREE))


def test_added_models_replace_a_blank_and_get_their_own_names_and_colours():
    document = edits.add_models(Document(), [four().model, four().model])
    assert names(document) == ["M", "M 2"] and [m.colour for m in document.models] == [0, 1]
    blank = edits.add_blank_model(document)
    assert blank.model.name == "Model 3" and shown(blank) == (["no", "yes"], [[0, 0], [0, 0]])


def test_models_are_replaced_renamed_and_removed_in_place():
    document = combine(four("a"), four("b"), four("c"))
    document = edits.replace_model(document, [four("x").model, four("y").model])
    assert names(edits.rename_model(document, " z ")) == ["z", "y", "b", "c"]
    assert names(edits.remove_model(document)) == ["y", "b", "c"]
    assert edits.remove_model(four()).is_blank


def test_a_new_reading_replaces_its_siblings_and_keeps_the_operating_point():
    document = edits.set_threshold(combine(example("markers"), four()), 9.0)
    fresh = example("markers").models
    after = edits.replace_reading(document, document.model.source, fresh)
    assert names(after) == names(document)
    assert after.model.data is fresh[0].data and after.model.cut().threshold == 9


def test_a_pinned_model_stays_as_it_was():
    document = edits.pin(edits.set_threshold(four(), 0.3))
    assert names(document) == ["M (pinned)", "M"] and document.current == 1
    for changed in (
        edits.set_rule_for_all(document, Rule("f1")),
        edits.set_positive(document, "no"),
    ):
        assert changed.models[0] is document.models[0] and changed.model is not document.model


def test_the_positive_class_changes_in_every_model_with_those_classes():
    document = edits.set_positive(combine(four(), four(), matrix(SCREEN)), "no")
    assert [model.positive for model in document.models] == ["no", "no", "A"]


def test_threshold_and_direction_make_the_matrix():
    document = edits.set_threshold(four(), 0.4)
    assert shown(document)[1] == [[1, 1], [0, 2]]
    assert shown(edits.set_direction(document, True))[1] == [[1, 1], [1, 1]]
    assert edits.set_threshold(document, None).model.cut().threshold == 0.5


def test_a_threshold_chosen_by_cost_follows_the_costs():
    document = edits.set_threshold(four(), Rule("cost", costs=(1, 9)))
    assert document.settings.costs == (1, 9) and shown(document)[1] == [[1, 1], [0, 2]]
    assert shown(edits.set_costs(document, (9, 1)))[1] == [[2, 0], [1, 1]]


def test_a_class_threshold_leaves_the_full_matrix_as_predicted():
    animals = example("animals")
    moved = edits.set_threshold(edits.set_positive(animals, "wolf"), 0.0)
    assert shown(moved) == shown(animals) and evaluate(moved).current.fourfold.fn == 0
