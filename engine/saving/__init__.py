"""The .fourfold file: a zip of JSON, Parquet and NPY. docs/file-formats.md describes it."""

EXTENSION = ".fourfold"
FORMAT = "fourfold"
VERSION = 1
MANIFEST = "document.json"
