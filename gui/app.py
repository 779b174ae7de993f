"""The application: its event loop, and what happens on an unexpected exception."""

import gc
import signal
import sys
from pathlib import Path

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from engine.version import VERSION

from . import theme
from .dialogs.failure import show_failure
from .preferences import Preferences, home
from .window import Window


def run(files: list[str]) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Fourfold")
    app.setApplicationVersion(VERSION)
    app.setWindowIcon(theme.app_icon())
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    collector = prepare_interpreter()

    window = Window(Preferences(home()))
    sys.excepthook = lambda _kind, error, _trace: show_failure(window, error)
    window.show()
    QTimer.singleShot(0, lambda: window.start([Path(name) for name in files]))
    gc.freeze()  # what exists now stays, so collections need not visit it
    status = app.exec()
    collector.timer.stop()
    return status


def prepare_interpreter() -> GarbageCollector:
    # One repaint enters Python hundreds of times. While a worker runs Python, each entry waits
    # one switch interval, which at the default of 5 ms would freeze the window.
    sys.setswitchinterval(0.00005)
    # A QObject in a reference cycle must not be finalised on a worker thread.
    return GarbageCollector()
