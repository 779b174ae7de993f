"""On a small screen the panes take turns, and every command still reaches what it needs."""

import pytest

from .audit import texts_of
from .driver import EXAMPLES


def shown(app):
    return [name for name, pane in app.window.panes.folding.panes.items() if pane.isVisible()]


def resize(app, width, height):
    app.window.resize(width, height)
    app.settle()


def switch_to(app, index):
    switch = app.window.panes.folding.switch
    app.click(switch, switch.tabRect(index).center())


@pytest.mark.parametrize(
    ("size", "turns"),
    [
        ((956, 504), [["Matrix", "Plots"], ["Tables", "Notes"]]),
        ((683, 732), [["Matrix", "Tables"], ["Plots", "Notes"]]),
        ((679, 348), [["Matrix"], ["Plots"], ["Tables"], ["Notes"]]),
    ],
)
def test_panes_take_turns_until_there_is_room_for_all(typed, size, turns):
    resize(typed, *size)
    for index, panes in enumerate(turns):
        switch_to(typed, index)
        assert shown(typed) == panes
    resize(typed, 1366, 732)
    assert shown(typed) == ["Matrix", "Plots", "Tables", "Notes"]
    assert not typed.window.panes.folding.switch.isVisible()


def test_a_command_brings_its_pane_into_view(scored):
    resize(scored, 679, 348)
    scored.press("Ctrl+G")
    assert shown(scored) == ["Plots"]
    scored.type("0.25\n")
    assert scored.store.shown.cut.threshold == 0.25
    scored.press("F6")
    assert shown(scored) == ["Tables"]
    scored.command("best sensitivity")
    scored.type("80%\n")
    assert (shown(scored), scored.store.shown.cut.rule.target) == (["Plots"], 0.8)
    scored.click(scored.window.headline.tiles[0])
    assert shown(scored) == ["Notes"]
    assert scored.explanation.startswith("Accuracy")


def test_commands_act_on_the_present_state_of_a_pane_out_of_sight(app, qapp):
    resize(app, 679, 348)
    app.paste((EXAMPLES / "letters.csv").read_text())
    switch_to(app, 2)
    app.press("Ctrl+Shift+T", "Shift+F2")
    app.type("first\n")
    assert (shown(app), app.store.shown.classes[0]) == (["Matrix"], "first")
    app.grid.clearFocus()
    app.press("Ctrl+Shift+C")
    assert qapp.clipboard().text().splitlines()[1].startswith("first\t")


def test_the_switch_counts_the_notes_that_are_out_of_sight(app):
    resize(app, 956, 504)
    switch = app.window.panes.folding.switch
    assert switch.tabText(1) == "Tables and notes"
    app.paste("[[44, 1, 11], [6, 74, 8], [9, 0, 119]]")  # its orientation is assumed
    assert switch.tabText(1) == "Tables and notes (1)"


def test_a_new_document_takes_counts_whatever_pane_was_in_view(typed):
    resize(typed, 679, 348)
    switch_to(typed, 2)
    typed.press("Ctrl+N")
    typed.click(next(b for b in typed.dialog.buttons() if "Don" in b.text()))
    assert shown(typed) == ["Matrix"]
    typed.type("5\t")
    assert typed.matrix == [[5, 0], [0, 0]]


def test_the_lowest_window_shows_whole_plots_and_every_model(app):
    resize(app, 679, 348)
    app.open(EXAMPLES / "markers.csv")
    for title in app.window.panes.plots.titles:
        canvas = app.tab(title).views[0].canvas
        assert canvas.viewport().visibleRegion().boundingRect().height() == canvas.height(), title
    models = app.window.low_models.bar
    app.click(models, models.tabRect(1).center())
    assert app.store.document.current == 1
    assert models.height() >= models.sizeHint().height()


@pytest.mark.parametrize("width", [700, 960, 1100, 1366])
def test_headline_intervals_come_and_go_together(app, width):
    resize(app, width, 732)
    app.type("3\t4\t5\t3\n")  # a negative MCC has the longest interval
    tiles = [tile for tile in app.window.headline.tiles if tile.isVisible()]
    painted = {t.face.cell.span in "".join(each.words for each in texts_of(t)) for t in tiles}
    assert painted == {width > 700}
