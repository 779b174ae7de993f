"""What is remembered between runs and changes no number."""

import os
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, QStandardPaths

MOST_RECENT = 10


def home() -> Path:
    """Where preferences and recovery files are kept."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(os.environ.get("FOURFOLD_HOME") or usual)


class Preferences:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._settings = QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat)

    def get(self, key: str, default: Any = None) -> Any:
        return self._settings.value(key, default)

    def get_list(self, key: str, default: tuple[str, ...] = ()) -> list[str]:
        found = self.get(key, list(default))
        return [found] if isinstance(found, str) else list(found or [])  # INI has no lists of one

    def set(self, key: str, value: Any) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    def remember_file(self, path: Path) -> None:
        others = [name for name in self.get_list("recent") if name != str(path)]
        self.set("recent", [str(path), *others][:MOST_RECENT])
        self.set("folder", str(path.parent))
