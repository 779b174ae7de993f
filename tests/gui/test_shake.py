"""Random use of the real window. After each step the screen must equal a fresh evaluation."""

import os
import random
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox

from engine import text
from engine.data import Counts
from engine.report import evaluate
from engine.writing.table import figure
from engine.writing.tables import headline
from gui.plots.view import PlotView

from .driver import EXAMPLES

PASTES = [
    "1\t2\n3\t4\n",
    "7",
    "[[44, 1, 11], [6, 74, 8], [9, 0, 119]]",
    ",a,b\na,90%,10%\nb,25%,75%\n",
    "actual,score\n1,inf\n0,0.6\n1,0.4\n0,-inf\n1,0.6\n",
    "y_true,y_pred,y_prob\n1,0,0.9\n0,1,0.2\n1,1,0.4\n0,0,0.3\n",
    "actual,score\n0,0.2\n0,0.6\n0,0.4\n",
    "actual,score,sample_weight\nx,3,0.5\ny,1,2\nz,2,1\nx,2,0\n",
    "actual,predicted\n" + "".join(f"c{i % 15},c{i * i % 15}\n" for i in range(60)),
    "nothing to see",
]
KEYS = [
    "Tab",
    "Up",
    "Down",
    "Left",
    "Right",
    "Shift+Down",
    "Del",
    "Return",
    "Esc",
    "F6",
    "F7",
    "F8",
]
ASKS = (
    "open",
    "save",
    "export",
    "add file",
    "quit",
    "help",
    "shortcuts",
    "about",
    "theme",
    "reading",
)


def act(app, rng):
    step = rng.choices(
        [
            "type",
            "key",
            "paste",
            "load",
            "drag",
            "undo",
            "redo",
            "command",
            "tab",
            "pick",
            "resize",
        ],
        [3, 3, 2, 1, 3, 3, 2, 8, 3, 2, 1],
    )[0]
    if step in ("type", "paste"):
        app.grid.setFocus()
    if step == "type":
        app.type(rng.choice(["5", "12\t", "0\n", "2.5\t", "-1\n", "x", "1e12\n"]))
    elif step == "key":
        app.press(rng.choice(KEYS))
    elif step == "paste":
        app.paste(rng.choice(PASTES), rng.choice(["Ctrl+V", "Ctrl+Shift+V"]))
    elif step == "load":
        app.window.files.open([rng.choice(sorted(EXAMPLES.glob("*.csv")))], add=rng.random() < 0.5)
    elif step == "drag" and (
        views := [v for v in app.window.findChildren(PlotView) if v.isVisible()]
    ):
        canvas = rng.choice(views).canvas
        canvas.setFocus()
        app.press(rng.choice(["0", "+", "Right"]))
        app.drag(
            canvas,
            *[(rng.uniform(*canvas.frame.x), rng.uniform(*canvas.frame.y)) for _ in range(2)],
        )
    elif step in ("undo", "redo"):
        app.press("Ctrl+Z" if step == "undo" else "Ctrl+Y")
    elif step == "command":
        actions = app.window.menus.actions
        names = [n for n, a in actions.items() if a.isEnabled() and not n.startswith(ASKS)]
        app.command(
            rng.choice(
                [n for n in names if not n.startswith(("columns", "curves")) or rng.random() < 0.1]
            )
        )
    elif step == "resize":
        app.window.resize(*rng.choice([(1366, 740), (1366, 740), (956, 504), (679, 348)]))
    elif step == "tab":
        app.tab(rng.choice(app.window.panes.plots.titles + app.window.panes.tables.titles))
    elif step == "pick" and (table := app.window.panes.tables.page.table).model().rowCount():
        model = table.model()
        if model.columnCount():
            app.click_cell(
                table, rng.randrange(model.rowCount()), rng.randrange(model.columnCount())
            )
    app.settle()
    while dialog := app.dialog:
        if isinstance(dialog, QMessageBox):
            app.click(dialog.button(QMessageBox.StandardButton.Discard))
        else:
            app.press("Return" if hasattr(dialog, "ok") and dialog.ok.isEnabled() else "Esc")


def check(app):
    document = app.store.document
    forgetful = [
        m if isinstance(m.data, Counts) else replace(m, data=replace(m.data, memo={}))
        for m in document.models
    ]
    fresh = evaluate(replace(document, models=tuple(forgetful))).current
    assert fresh.intervals is not None
    tiles = [tile.face.cell for tile in app.window.headline.tiles if tile.isVisible()]
    wanted = [figure(fresh, ref) for ref in headline(fresh)]
    assert [(c.text, c.interval) for c in tiles] == [(c.text, c.interval) for c in wanted]
    model, size = app.grid.model(), len(fresh.classes)
    assert [app.grid.top.heading(i).text for i in range(size)] == list(fresh.classes)
    if not (fresh.shares or fresh.is_empty) and fresh.settings.shown_as == "counts":
        cells = fresh.matrix.T if fresh.settings.flipped_view else fresh.matrix
        assert [[model.index(r, c).data() for c in range(size)] for r in range(size)] == [
            list(map(text.count, row)) for row in cells
        ]
    page = app.window.panes.tables.page
    if page.isVisible() and app.window.panes.tables.title in ("Per class", "Overall"):
        for cell in (cell for row in page.table.table.rows() for cell in row[1:] if cell.ref):
            assert (cell.text, cell.interval) == (
                figure(fresh, cell.ref).text,
                fresh.interval(cell.ref),
            )
    field = app.window.panes.threshold_bar.threshold
    if fresh.cut and fresh.cut.threshold is not None and not field.isModified():
        assert float(field.text()) == fresh.cut.threshold
    assert all(view.is_current for view in app.window.findChildren(PlotView) if view.isVisible())


@pytest.mark.parametrize("seed", range(int(os.environ.get("FOURFOLD_SHAKES", "4"))))
def test_the_screen_always_equals_a_fresh_evaluation(app, seed):
    rng = random.Random(seed)
    for _ in range(100):
        act(app, rng)
        check(app)
