"""Lets a caller bound, follow and cancel long work without the work knowing who is watching.

Code that is about to touch many values says so with `spend`. The window first tries a job with a
small budget. If that raises `TooSlow`, it runs the same job on a worker, where `spend` and
`progress` are the points at which the job can be cancelled. Unwatched, both do nothing.
"""

import math
import os
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")
R = TypeVar("R")

THREADS = min(os.cpu_count() or 1, 8)
WORTH_A_THREAD = 200_000  # values


class TooSlow(Exception):
    """The job would exceed its budget."""


class Cancelled(Exception):
    """Nobody wants the job's result any more."""


@dataclass
class Watch:
    budget: float = math.inf
    cancelled: bool = False
    fraction: float | None = None

    def run(self, job: Callable[[], R]) -> R:
        token = _watch.set(self)
        try:
            return job()
        finally:
            _watch.reset(token)


_watch: ContextVar[Watch | None] = ContextVar("watch", default=None)


def spend(values: float) -> None:
    """Announce work that costs about as much as sorting so many values."""
    if watch := _watch.get():
        if watch.cancelled:
            raise Cancelled
        watch.budget -= values
        if watch.budget < 0:
            raise TooSlow


def progress(fraction: float) -> None:
    spend(0)
    if watch := _watch.get():
        watch.fraction = fraction


def parallel(function: Callable[[T], R], items: Iterable[T], size: float = math.inf) -> Iterator[R]:
    """Map in order, on threads if `size` values repay them. Only a few items are held at once."""
    if size < WORTH_A_THREAD or THREADS == 1:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(THREADS) as pool:
        running: deque[Future[R]] = deque()
        for item in items:
            running.append(pool.submit(copy_context().run, function, item))
            if len(running) > THREADS:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


class cached(Generic[R]):
    """`functools.cached_property` without its lock.

    In Python 3.11 that lock is shared by all instances, so the window would wait for a worker.
    """

    def __init__(self, compute: Callable[[Any], R]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, owner: Any, _type: type | None = None) -> R:
        if owner is None:
            return cast(R, self)
        value = owner.__dict__[self.compute.__name__] = self.compute(owner)
        return value


@dataclass(frozen=True, eq=False)
class Memo:
    """Read-only data that keeps what has been derived from it."""

    memo: dict[Hashable, Any] = field(default_factory=dict, repr=False, kw_only=True)

    def remember(self, key: Hashable, compute: Callable[[], R]) -> R:
        if key not in self.memo:
            self.memo[key] = compute()
        return self.memo[key]
