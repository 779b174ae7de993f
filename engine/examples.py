"""The examples that come with the app."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from .document import Document
from .edits import configure

FOLDER = Path(__file__).resolve().parents[1] / "resources" / "examples"


@cache
def examples() -> dict[str, dict[str, Any]]:
    listed = tomllib.loads((FOLDER / "examples.toml").read_text(encoding="utf-8"))["example"]
    return {entry["title"]: entry for entry in listed}


def open_example(title: str) -> Document:
    from .opening import open_file

    entry = examples()[title]
    if "file" in entry:
        models = open_file(FOLDER / entry["file"]).models
    else:
        named = entry["models"].items()
        models = tuple(replace(open_file(FOLDER / file).model, name=name) for name, file in named)
    return configure(Document(models, lesson=entry["lesson"]), positive=entry.get("positive"))
