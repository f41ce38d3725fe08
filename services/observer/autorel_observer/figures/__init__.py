"""Reads the figures of a puzzle's panels: geometry finds and measures them, and a small network names them."""

from autorel_observer.figures.reader import FigureReader

__all__ = ["FigureReader"]
