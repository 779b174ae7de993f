"""Axes and legends with awkward data."""

import numpy as np
import pandas as pd
import pytest

from .audit import faults

ACTUAL, SPREAD = np.arange(40) % 2, np.linspace(0, 1, 40)


def paste(app, **scores):
    app.paste(pd.DataFrame({"actual": ACTUAL, **scores}).to_csv(index=False))
    if app.dialog:
        app.press("Return")


@pytest.mark.parametrize(
    "scores", [1 - SPREAD * 1e-9, 1.7e9 + 10 * SPREAD, SPREAD * 1e-12, SPREAD * 0 + 1e17, -SPREAD]
)
def test_an_axis_labels_each_tick_with_its_own_value(app, scores):
    paste(app, score=scores)
    canvas = app.tab("By threshold").views[0].canvas
    for _ in range(2):
        ticks, frame = canvas.bottom.ticks(), canvas.frame
        values = [float(name.replace("−", "-").replace(",", "")) for _, name in ticks]
        assert len(ticks) > 1
        assert frame.pixels(values, 0)[0] == pytest.approx([at for at, _ in ticks], abs=0.5)
        canvas.setFocus()
        app.press("+", "+", "+")


def test_a_legend_too_long_to_show_keeps_the_current_model(app):
    paste(app, **{f"score_m{n}": np.roll(SPREAD, n) for n in range(30)})
    app.press("Ctrl+PgUp")
    *named, more = (words for _, _, words in app.canvas("ROC").key.legend.entries)
    assert (named[-1].split()[0], more) == ("score_m29", f"and {30 - len(named)} more")
    assert faults(app.window) == []
