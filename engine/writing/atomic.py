"""Writing a file so that a failure or a kill leaves any older one whole."""

import glob
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError

ABANDONED = 600  # seconds without a write


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file, and take its place only once everything is on the disk."""
    target = path.resolve()  # write through a link, not over it
    start = f".{target.name[:50]}."
    partial = target.with_name(f"{start}{os.urandom(4).hex()}.partial")
    try:
        if target.exists() and not target.is_file():  # a pipe or a device is not to be replaced
            with target.open("wb") as file:
                yield file
            return
        if target.exists() and not os.access(target, os.W_OK):  # renaming would not ask
            raise PermissionError("it is read-only")
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
        _clear_leftovers(target.parent, start)
    except OSError as error:
        raise InputError(f"{path.name} was not written: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _clear_leftovers(folder: Path, start: str) -> None:
    """What a killed save of the same file left behind. One that is still growing stays."""
    with suppress(OSError):
        for left in folder.glob(f"{glob.escape(start)}{'[0-9a-f]' * 8}.partial"):
            if time.time() - left.stat().st_mtime > ABANDONED:
                left.unlink()
