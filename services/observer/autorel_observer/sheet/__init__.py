"""Finds the matrix, its blank, the options and their labels, and cuts them into panels."""

from autorel_observer.sheet.cutting import cut_panels

__all__ = ["cut_panels"]
