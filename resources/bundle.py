"""Builds dist/fourfold, which runs without Python: uv run --group bundle resources/bundle.py"""

import os
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parents[1]
# Test references and benchmark peers may be in the environment, and pandas imports some on sight.
UNUSED = (
    "sklearn",
    "statsmodels",
    "polars",
    "matplotlib",
    "pytest",
    "hypothesis",
    "mypy",
    "tkinter",
)

if __name__ == "__main__":
    os.chdir(ROOT)
    PyInstaller.__main__.run(
        [
            "main.py",
            "--name=fourfold",
            "--noconfirm",
            "--hide-console=hide-early",  # on Windows, unless it was started from one
            "--add-data=resources/icons:resources/icons",
            "--add-data=resources/examples:resources/examples",
            "--collect-submodules=charset_normalizer",
            *(f"--exclude-module={name}" for name in UNUSED),
        ]
    )
