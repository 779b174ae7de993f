"""Runs a job at once if it is quick and on a worker if it is not. Stale results are dropped."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from engine.errors import InputError
from engine.work import Cancelled, TooSlow, Watch, spend

R = TypeVar("R")

BUDGET = 220_000  # values; about half a frame
Failed = Callable[[BaseException], object]


@dataclass(eq=False)
class Request:
    slot: Hashable
    label: str  # what the status bar says; an unlabelled job is not shown and cannot be cancelled
    done: Callable[[Any], object]
    failed: Failed | None
    watch: Watch = field(default_factory=Watch)
    future: Future[Any] = field(init=False)


def _after(delay: float, job: Callable[[], R]) -> R:
    time.sleep(delay)
    spend(0)
    return job()


class Jobs(QObject):
    changed = Signal()
    problem = Signal(str)
    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: dict[Hashable, Request] = {}
        self._pool: ThreadPoolExecutor | None = ThreadPoolExecutor(4, "fourfold")
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def request(
        self,
        slot: Hashable,
        label: str,
        job: Callable[[], R],
        done: Callable[[R], object],
        failed: Failed | None = None,
        budget: float = BUDGET,
        worker: bool = True,
        delay: float = 0,
    ) -> bool:
        """Replace the slot's earlier request. Returns False if the job was too slow to do at once.

        `failed` hears of every failure, and of Cancel. Without it, an InputError is announced.
        """
        self.drop(slot)
        request = Request(slot, label, done, failed)
        if budget:
            try:
                result = Watch(budget).run(job)
            except TooSlow:
                pass
            except Exception as error:
                self._fail(request, error)
                return True
            else:
                done(result)
                return True
        if worker and self._pool is not None:
            self.running[slot] = request
            request.future = self._pool.submit(request.watch.run, partial(_after, delay, job))
            request.future.add_done_callback(lambda _: self._finished.emit())
            self.changed.emit()
        return False

    def drop(self, slot: Hashable) -> None:
        if request := self.running.pop(slot, None):
            request.watch.cancelled = True
            request.future.cancel()
            self.changed.emit()

    def cancel(self) -> None:
        """The user's Cancel."""
        for request in [each for each in self.running.values() if each.label]:
            self.drop(request.slot)
            self._fail(request, Cancelled())

    def close(self) -> None:
        for slot in list(self.running):
            self.drop(slot)
        if self._pool is not None:
            self._pool.shutdown()
        self._pool = None

    def _deliver(self) -> None:
        """Each job that ends calls this once."""
        request = next((each for each in self.running.values() if each.future.done()), None)
        if request is None:
            return
        del self.running[request.slot]
        self.changed.emit()
        if error := request.future.exception():
            self._fail(request, error)
        else:
            request.done(request.future.result())

    def _fail(self, request: Request, error: BaseException) -> None:
        if request.failed is not None:
            request.failed(error)
        elif isinstance(error, InputError):
            self.problem.emit(str(error))
        if not isinstance(error, InputError | Cancelled):
            raise error
