"""Recovered models whose file is away. They wait in a file of their own for it to return."""

import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.opening import Recovered

DAYS = 30


def waiting_files(folder: Path) -> list[Path]:
    """Those that have waited too long are deleted."""
    found = []
    with suppress(OSError):
        for path in folder.glob("*.waiting"):
            if time.time() - path.stat().st_mtime > DAYS * 86_400:
                path.unlink()
            else:
                found.append(path)
    return found


def recover_and_set_aside(path: Path) -> "Recovered | None":
    """None for a waiting file whose models must go on waiting."""
    from engine.opening import recover
    from engine.saving.load import read_manifest
    from engine.saving.save import save_entries

    found = recover(path)
    if path.suffix == ".waiting":
        return None if found.away else found
    # This file holds them too until it is written again, which a start cut short never did.
    origin = f"{path.stem}-{path.stat().st_mtime_ns}"
    for earlier in path.parent.glob(f"{origin}-*.waiting"):
        earlier.unlink()
    for index, names in enumerate(found.away.values()):
        save_entries(read_manifest(path), names, path.with_name(f"{origin}-{index}.waiting"))
    if found.away:
        found.remarks.append(f"Its models return at a start within {DAYS} days that can read it.")
    return found
