import gc
import threading

import pytest

from .driver import EXAMPLES, Driver


@pytest.fixture
def app(qtbot, tmp_path):
    """A window. The test fails on an exception in a slot, a Qt warning or a leaked thread."""
    threads = set(threading.enumerate())
    gc.disable()  # as in the app, Qt objects are collected only on this thread
    driver = Driver(tmp_path / "home")
    yield driver
    driver.close()
    gc.collect(1)
    gc.enable()
    assert set(threading.enumerate()) <= threads


@pytest.fixture
def typed(app):
    app.type("9\t1\t30\t60\n")
    return app


@pytest.fixture
def scored(app):
    app.open(EXAMPLES / "logistic.csv")
    return app
