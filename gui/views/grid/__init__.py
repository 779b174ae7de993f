"""The confusion matrix as a spreadsheet."""

from .panel import GridPanel

__all__ = ["GridPanel"]
