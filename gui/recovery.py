"""Keeps unsaved work on disk, so that it is back after a quit or a crash.

Each running copy writes its own file and holds a lock on it. A file with no live lock is adopted.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from engine import edits, text
from engine.data import Counts
from engine.document import Document
from engine.errors import InputError
from engine.report import Report, evaluate

from .jobs import Failed
from .store import Store
from .waiting import recover_and_set_aside, waiting_files

DELAY = 500  # ms
Returned = list[tuple[Path, QLockFile]]
Found = tuple[Report, Path | None, list[str]] | None  # with its saved document, and remarks


def _lock(path: Path) -> QLockFile | None:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # a lock is stale only when its process has gone
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.store, self.folder = store, store.preferences.folder / "recovery"
        self.path = self._new_path()
        self._lock: QLockFile | None = None
        self._kept: Document | None = None  # what the file holds
        self._returned: Returned = []  # waiting files, until this one has theirs
        self._restoring = self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._keep)
        store.changed.connect(self._schedule)

    def _new_path(self) -> Path:
        return self.folder / f"{os.urandom(8).hex()}.fourfold"

    def restore(self) -> None:
        with suppress(OSError):
            for path in sorted(self.folder.glob("*.fourfold"), key=lambda p: -p.stat().st_mtime):
                if lock := _lock(path):
                    self.path, self._lock, self._restoring = path, lock, True
                    self._read(path, "Restoring your work", self._restored, self._abandoned)
                    return
        self._look_for_waiting()

    def _read(
        self, path: Path, label: str, done: Callable[[Found], object], failed: Failed
    ) -> None:
        def job() -> Found:
            found = recover_and_set_aside(path)
            return found and (evaluate(found.document), found.saved_as, found.remarks)

        self.store.jobs.request(("recover", path), label, job, done, failed, budget=0)

    def _take(self, report: Report, saved_as: Path | None, remarks: list[str]) -> bool:
        """It joins whatever the user has already begun."""
        store, back = self.store, report.document
        if store.document.is_blank:
            store.open(report, saved_as, modified=True)
        elif not back.is_blank and not store.apply("Restore", lambda d: edits.combine(d, back)):
            return False
        self.store.said.emit(" ".join(remarks) or "Your unsaved work is back.", bool(remarks))
        return True

    def _restored(self, found: Found) -> None:
        assert found is not None
        self._look_for_waiting()
        self._restoring, self._kept = False, Document()  # unlike any, so it is written again
        self._take(*found)

    def _look_for_waiting(self) -> None:
        def done(path: Path, lock: QLockFile, found: Found) -> None:
            if found is None:
                return lock.unlock()
            report, saved_as, remarks = found
            names = text.listed(model.name for model in report.models)
            if self._take(report, saved_as, [f"Back from earlier work: {names}.", *remarks]):
                self._returned.append((path, lock))
            return None

        for path in waiting_files(self.folder):
            if lock := _lock(path):
                self._read(path, "", partial(done, path, lock), lambda _error: None)

    def _abandoned(self, error: BaseException) -> None:
        """Leave the file alone, under another name if it cannot be read, and use a new one."""
        if isinstance(error, InputError):
            with suppress(OSError):
                kept = self.path.rename(self.path.with_suffix(".unreadable"))
                self.store.complain(
                    f"Earlier work could not be restored, and is kept as {kept}. {error}"
                )
        self._release()
        self.path, self._restoring = self._new_path(), False

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _wanted(self) -> Document | None:
        return self.store.document if self.store.is_modified else None

    def _keep(self) -> None:
        document, saved_as = self._wanted(), self.store.path
        if self._restoring or "keep" in self.store.jobs.running:
            self._schedule()
        elif document is not self._kept:
            self.store.jobs.request(
                "keep",
                "",
                partial(self._write, document, saved_as, [*self._returned]),
                lambda _: None,
                self._warn,
                budget=0,
            )

    def _write(self, document: Document | None, saved_as: Path | None, returned: Returned) -> None:
        from engine.saving.save import save_without_rows

        try:
            if document is None:
                self.path.unlink(missing_ok=True)
            else:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock = self._lock or _lock(self.path)
                save_without_rows(document, self.path, {"saved_as": saved_as and str(saved_as)})
            for path, _ in returned:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder}: {error.strerror}.") from error
        self._kept = document

    def _warn(self, error: BaseException) -> None:
        if not self._warned:
            self.store.complain(
                f"Unsaved work cannot be kept for the next start, so save it. {error}"
            )
        self._warned = True

    @property
    def would_lose_work(self) -> bool:
        """Rows are never written unasked, so those that no file holds would be gone."""
        models = self.store.document.models
        adrift = not all(isinstance(m.data, Counts) or m.source.is_on_disk for m in models)
        return self.store.is_modified and (adrift or self._warned)

    def close(self, keep: bool) -> None:
        """Call once the workers have stopped."""
        self._timer.stop()
        if not self._restoring:
            with suppress(InputError):
                self._write(self._wanted() if keep else None, self.store.path, self._returned)
        for _, lock in self._returned:
            lock.unlock()
        self._release()

    def _release(self) -> None:
        if self._lock is not None:
            self._lock.unlock()
        self._lock = None
