"""The real program: starting, being killed, and running twice."""

import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from .driver import EXAMPLES, Driver

ROOT = Path(__file__).parents[2]
# main.py, with keys typed once the window is up. It says so when the recovery file has them.
TYPIST = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
import main
from gui.window import Window

keys, ending = sys.argv.pop(), sys.argv.pop()
start = Window.start

def watch(window):
    if window.recovery._kept is window.store.document:
        print("kept", flush=True)
        if ending == "quit":
            window.close()
    else:
        QTimer.singleShot(20, lambda: watch(window))

def type_keys(window):
    if window.store.jobs.running or not window.isActiveWindow():
        return QTimer.singleShot(20, lambda: type_keys(window))
    for key in keys:
        QTest.keyClicks(QApplication.focusWidget(), key)
    watch(window)

Window.start = lambda window, paths: (start(window, paths), type_keys(window))
sys.exit(main.main())
"""


@pytest.fixture
def typist(tmp_path):
    started = []

    def start(keys, ending="stay"):
        process = subprocess.Popen(
            [sys.executable, "-c", TYPIST, ending, keys],
            cwd=ROOT,
            env=os.environ | {"FOURFOLD_HOME": str(tmp_path / "home")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        assert process.stdout.readline() == "kept\n", process.stderr.read()
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


def restored(app):
    app.window.start([])
    app.settle()
    assert app.dialog is None
    return app.matrix


def test_typing_is_back_after_a_kill_even_from_an_unfinished_cell(app, typist):
    process = typist("9\t1\t30\t6")
    process.kill()
    process.wait()
    assert restored(app) == [[9, 1], [30, 6]]
    assert app.store.is_modified


def test_typing_is_back_after_a_quit_which_exits_cleanly(app, typist):
    process = typist("1\t2\t3\t4", "quit")
    assert process.wait() == 0
    assert "Traceback" not in process.stderr.read()
    assert restored(app) == [[1, 2], [3, 4]]


def test_a_second_copy_leaves_the_first_ones_work_alone(app, typist, tmp_path):
    typist("7")
    assert restored(app) == [[0, 0], [0, 0]]
    app.type("5\n")
    app.window.close()
    assert len(list((tmp_path / "home" / "recovery").glob("*.fourfold"))) == 2


@pytest.mark.parametrize(
    ("change", "words"), [(Path.unlink, "has gone"), (Path.touch, "has changed")]
)
def test_recovery_keeps_no_rows_and_says_what_became_of_the_file(app, tmp_path, change, words):
    source = tmp_path / "patients.csv"
    source.write_bytes((EXAMPLES / "markers.csv").read_bytes())
    first = Driver(tmp_path / "home")
    first.open(source)
    first.fill(first.window.panes.threshold_bar.threshold, "12")
    first.close()
    (kept,) = (tmp_path / "home" / "recovery").glob("*.fourfold")
    assert zipfile.ZipFile(kept).namelist() == ["document.json"]
    change(source)
    restored(app)
    assert words in app.problem


@pytest.mark.parametrize(("days", "names"), [(0, ["Model 1", "scores"]), (31, ["Model 1"])])
def test_a_model_waits_for_a_file_that_was_away_at_some_starts(qtbot, tmp_path, days, names):
    home, source = tmp_path / "home", tmp_path / "scores.csv"
    source.write_bytes((EXAMPLES / "logistic.csv").read_bytes())

    def start():
        app = Driver(home)
        restored(app)
        return app

    app = start()
    app.open(source)
    app.fill(app.window.panes.threshold_bar.threshold, "0.31")
    app.close()
    away = source.rename(tmp_path / "elsewhere")
    app = start()
    assert "has gone" in app.problem
    app.type("7\n")
    app.close()
    app = start()
    assert (app.problem, app.matrix) == ("", [[7, 0], [0, 0]])
    app.close()
    (waiting,) = (home / "recovery").glob("*.waiting")
    os.utime(waiting, (0, time.time() - days * 86_400))
    away.rename(source)
    for _ in range(2):  # it comes back once
        app = start()
        models = app.store.report.models
        assert [model.name for model in models] == names
        assert all(model.cut.threshold == 0.31 for model in models[1:])
        app.close()


def test_a_waiting_model_is_neither_lost_nor_doubled_by_starts_that_are_cut_short(qtbot, tmp_path):
    home, source = tmp_path / "home", tmp_path / "scores.csv"
    content = (EXAMPLES / "logistic.csv").read_bytes()
    source.write_bytes(content)
    app = Driver(home)
    app.open(source)
    app.press("Ctrl+]")
    app.close()

    def names_at_a_start(killed):
        app = Driver(home)
        if killed:
            app.window.recovery._write = lambda *_: None
        restored(app)
        names = [model.name for model in app.store.document.models]
        app.close()
        return names

    for written, killed, names in [
        (b"", True, ["Model 1"]),
        (content, True, ["scores"]),
        (b"", False, ["Model 1"]),
        (b"", False, ["Model 1"]),
        (content, True, ["scores"]),
        (content, False, ["scores"]),
        (content, False, ["scores"]),
    ]:
        source.write_bytes(written)
        assert names_at_a_start(killed) == names
    assert len(list((home / "recovery").iterdir())) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_a_missing_display_names_the_mend():
    bare = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    run = subprocess.run(
        [sys.executable, "main.py"], cwd=ROOT, env=bare, capture_output=True, text=True
    )
    assert run.returncode == 2
    assert "fourfold report" in run.stderr
