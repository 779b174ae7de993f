import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

SHIFT = Qt.KeyboardModifier.ShiftModifier
THREE = ",cat,dog,fox\ncat,44,1,11\ndog,6,74,8\nfox,9,0,119\n"


def test_it_opens_on_an_empty_grid_with_the_first_cell_focused(app):
    assert "Fourfold" in app.window.windowTitle()
    assert app.grid.hasFocus()
    assert (app.grid.currentIndex().row(), app.grid.currentIndex().column()) == (0, 0)
    assert app.matrix == [[0, 0], [0, 0]]
    assert app.window.panes.plots.titles == ["Start"]
    assert app.window.panes.tables.titles == ["Per class", "Overall"]


def test_typing_fills_row_by_row_and_metrics_follow_each_keystroke(app):
    app.type("9\t1\t30\t6")
    assert app.headline["Accuracy"] == "0.326"
    app.type("0\n")
    assert app.matrix == [[9, 1], [30, 60]]
    assert app.headline["Accuracy"] == "0.690"
    assert app.headline["Precision (PPV)"] == "0.231"
    assert [app.grid.look.tag(r, c) for r in (0, 1) for c in (0, 1)] == ["TP", "FN", "FP", "TN"]
    assert app.grid.model().index(2, 2).data() == "100"


def test_each_cell_is_one_undo_step(typed):
    typed.press("Ctrl+Z")
    assert typed.matrix == [[9, 1], [30, 0]]
    typed.press("Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y")
    assert typed.matrix == [[9, 1], [30, 60]]


@pytest.mark.parametrize(("entry", "reason"), [("-3", "negative"), ("12x", "not a number")])
def test_a_bad_count_is_refused_at_the_cell_and_the_old_value_stays(typed, entry, reason):
    typed.type(entry + "\n")
    assert typed.matrix == [[9, 1], [30, 60]]
    assert typed.window.panes.matrix.warning.isVisible()
    assert reason in typed.window.panes.matrix.warning.text()
    assert typed.store.history.count() == 4


def test_escape_abandons_typing(typed):
    typed.type("777")
    typed.press("Esc")
    assert typed.matrix == [[9, 1], [30, 60]]


def test_counts_may_be_fractional_or_huge(app):
    app.type("0.5\t1e12\t1,250\t2\n")
    assert app.matrix == [[0.5, 1e12], [1250, 2]]


def test_arrow_keys_end_typing_and_move(app):
    app.type("1")
    app.press("Right")
    app.type("2")
    app.press("Down")
    app.type("4")
    app.press("Up", "Down", "Left")
    app.type("3\n")
    assert app.matrix == [[1, 2], [3, 4]]


def test_a_range_is_copied_and_deleted(typed):
    typed.press("Shift+Left", "Ctrl+C")
    assert QApplication.clipboard().text() == "30\t60\n"
    typed.press("Del")
    assert typed.matrix == [[9, 1], [0, 0]]


def test_a_pasted_block_grows_the_grid_from_the_cursor(typed):
    typed.paste("1\t2\n3\t4\n")
    assert typed.matrix == [[9, 1, 0], [30, 1, 2], [0, 3, 4]]
    typed.press("Ctrl+Z")
    assert typed.matrix == [[9, 1], [30, 60]]


def test_classes_are_added_renamed_moved_merged_and_removed_and_all_undoes(app):
    app.paste(THREE)
    start = app.matrix
    app.press("Ctrl+L")
    assert len(app.store.shown.classes) == 4
    app.press("Shift+F2")
    app.type("lion\n")
    app.press("Alt+Down")
    assert app.store.shown.classes[:3] == ("dog", "lion", "fox")
    assert app.matrix[0] == [74, 6, 8, 0]
    app.press("Shift+Down", "Ctrl+M")
    assert app.store.shown.classes[1] == "lion + fox"
    assert app.matrix == [[74, 14, 0], [1, 183, 0], [0, 0, 0]]
    app.click_cell(app.grid, 2, 2)
    app.press("Ctrl+Shift+L", "Ctrl+Shift+T")
    assert app.matrix == [[74, 1], [14, 183]]
    app.press(*["Ctrl+Z"] * 6)
    assert (app.store.shown.classes, app.matrix) == (("cat", "dog", "fox"), start)


def test_the_number_of_classes_is_typed(app):
    app.press("Ctrl+K")
    app.type("12\n50\t")
    assert app.store.shown.classes == tuple("ABCDEFGHIJKL")
    assert app.matrix[0][0] == 50


def test_bare_ranges_keep_the_documents_classes(typed):
    typed.paste("8\t2\n20\t70\n", "Ctrl+Shift+V")
    assert typed.headline["Recall (sensitivity)"] == "0.800"
    typed.click_cell(typed.grid, 0, 0)
    typed.press("Shift+F2")
    typed.type("Cancer\n")
    assert [m.classes for m in typed.store.report.models] == [("Cancer", "Negative")] * 2
    typed.paste("1\t2\t3\n4\t5\t6\n7\t8\t10\n")
    assert typed.store.shown.classes == ("Cancer", "Negative", "C")
    assert typed.matrix[2] == [7, 8, 10]


def test_a_name_that_is_taken_is_refused(typed):
    typed.press("Shift+F2")
    typed.type("Positive\n")
    assert "already" in typed.problem
    assert typed.store.shown.classes == ("Positive", "Negative")


@pytest.mark.parametrize(
    ("view", "shown"), [("% of actual", "90.0%"), ("% of predicted", "23.1%"), ("% of all", "9.0%")]
)
def test_cells_show_as_shares(typed, view, shown):
    typed.choose(typed.window.panes.matrix.shown_as, view)
    assert typed.grid.model().index(0, 0).data() == shown


def test_flipping_the_view_changes_no_metric(typed):
    before = typed.headline
    typed.command("flipped_view")
    assert typed.matrix == [[9, 30], [1, 60]]
    assert typed.headline == before
    typed.click_cell(typed.grid, 0, 1)
    typed.type("5\n")
    assert typed.value("class", "fp", 0) == 5


def test_editing_a_matrix_of_scores_makes_a_typed_copy(scored):
    scored.type("70\n")
    assert [m.name for m in scored.store.report.models] == ["logistic", "logistic (typed)"]
    assert "stay in “logistic”" in scored.window.status.message.text()
    assert scored.window.windowTitle().startswith("logistic.csv")
    assert scored.matrix == [[70, 8], [21, 86]]
    assert scored.store.report.models[0].cut is not None


def test_with_many_classes_a_class_is_found_and_a_confusion_jumps_to_its_cell(app):
    rows = [f"c{i},c{i},9" for i in range(300)] + ["c250,c17,40", "c3,c4,2"]
    app.paste("actual,predicted,count\n" + "\n".join(rows))
    assert (app.window.panes.plots.title, app.window.panes.tables.title) == (
        "Heat map",
        "Confusions",
    )
    app.press("Ctrl+F")
    app.type("c123\n")
    assert app.grid.currentIndex().row() == 123
    confusions = app.tab("Confusions")
    assert app.rows(confusions)[0][:3] == ["c250", "c17", "40"]
    app.click_cell(confusions.table, 0, 0)
    assert (app.grid.currentIndex().row(), app.grid.currentIndex().column()) == (250, 17)
    assert app.grid.viewport().rect().contains(app.grid.visualRect(app.grid.currentIndex()))
    canvas = app.canvas("Heat map")
    app.click(canvas.viewport(), app.pixel(canvas, 100.5, 100.5).toPoint())
    assert abs(app.store.selection.cell[0] - 100) <= 6
