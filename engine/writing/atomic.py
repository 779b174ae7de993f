"""Writing a file so that a failure or a kill leaves any older one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file, and take its place only once everything is on the disk."""
    target = path.resolve()  # write through a link, not over it
    partial = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.partial")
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
    except OSError as error:
        raise InputError(f"{path.name} was not written: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()
