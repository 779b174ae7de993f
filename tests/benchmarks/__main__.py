"""uv run --group peers python -m tests.benchmarks [peers] [window] [wide]"""

import compileall
import importlib
import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as main.py does
if sys.platform == "linux" and "DISPLAY" not in os.environ:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# An installed Fourfold has bytecode, as the peers do, even where Python is told to write none.
for package in ("engine", "gui"):
    compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)

parts = sys.argv[1:] or ["peers", "window", "wide"]
if parts != ["peers"]:
    from PySide6.QtWidgets import QApplication

    from gui.app import prepare_interpreter

    application, collector = QApplication([]), prepare_interpreter()
with tempfile.TemporaryDirectory() as folder:
    for part in parts:
        importlib.import_module(f".{part}", __package__).run(Path(folder))
