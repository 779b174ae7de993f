"""Bytes to cells, then to matrices or predictions. Files, pastes and the CLI share this path."""

from .reader import Reading, read

__all__ = ["Reading", "read"]
