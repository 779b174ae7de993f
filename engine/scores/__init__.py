"""Sorted scores, their curves and their cut-offs."""
