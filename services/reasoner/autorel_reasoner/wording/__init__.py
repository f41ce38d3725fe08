"""Puts the rules that clingo found into a tutor's sentences."""

from autorel_reasoner.wording.rules import Phrasing
from autorel_reasoner.wording.values import labels

__all__ = ["Phrasing", "labels"]
