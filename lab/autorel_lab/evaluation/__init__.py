"""Accuracy on puzzles with known keys."""

from autorel_lab.evaluation.items import find_items
from autorel_lab.evaluation.reports import print_summary
from autorel_lab.evaluation.running import evaluate
from autorel_lab.evaluation.scoring import Run
from autorel_lab.evaluation.solvers import Venue

__all__ = ["Run", "Venue", "evaluate", "find_items", "print_summary"]
