"""Reads the figures of a puzzle's panels: geometry finds and measures them, and a small network names the odd ones."""

from autorel_observer.figures.network import Examiner, Opinions
from autorel_observer.figures.reader import FigureReader

__all__ = ["Examiner", "FigureReader", "Opinions"]
