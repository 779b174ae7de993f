"""Makes the manual's screenshots again: uv run python -m tests.gui.screenshots"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from engine.metrics import Ref

from .driver import EXAMPLES, Driver

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def main():
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication([])
    IMAGES.mkdir(exist_ok=True)

    def shoot(name, steps):
        with tempfile.TemporaryDirectory() as home:
            app = Driver(Path(home), (1280, 720))
            steps(app)
            app.store.tell("")
            app.window.setFocus()  # so that no table shows its cursor
            app.settle()
            app.window.grab().save(str(IMAGES / f"{name}.png"))
            app.close()

    def scores(app):
        app.open(EXAMPLES / "markers.csv")
        app.command("best sensitivity")
        app.store.select_number(Ref("class", "precision", 0))
        app.tab("Per class")

    def matrices(app):
        app.paste((EXAMPLES / "imbalanced_1.csv").read_text())
        app.paste((EXAMPLES / "imbalanced_2.csv").read_text(), "Ctrl+Shift+V")
        app.store.select_number(Ref("macro", "recall"))

    def rows(app):
        app.open(EXAMPLES / "animals.csv")
        app.choose(app.window.panes.threshold_bar.positive, "wolf")
        app.click_cell(app.grid, 3, 1)
        app.tab("Rows")

    for steps in (scores, matrices, rows):
        shoot(steps.__name__, steps)
    application.quit()


if __name__ == "__main__":
    main()
