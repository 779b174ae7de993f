"""Fourfold without its window. docs/command-line-and-api.md shows how to use it."""

from importlib import import_module
from typing import Any

# Each name is imported when first used, so that the window starts without the readers and writers.
_HOMES = {
    "Document": "document",
    "InputError": "errors",
    "Ref": "metrics",
    "as_dict": "writing.as_json",
    "combine": "edits",
    "configure": "edits",
    "evaluate": "report",
    "export": "writing.formats",
    "from_matrix": "reading.arrays",
    "from_predictions": "reading.arrays",
    "open_file": "opening",
    "rank": "reading.arrays",
    "save": "saving.save",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
