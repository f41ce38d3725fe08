"""Seeded puzzles, with their true traits and rules."""

from autorel_lab.puzzles.families import FAMILIES, PAPER_FAMILIES
from autorel_lab.puzzles.files import generate
from autorel_lab.puzzles.generated import GeneratedPuzzle, TrueRule
from autorel_lab.puzzles.generator import Settings, make_puzzle

__all__ = ["FAMILIES", "PAPER_FAMILIES", "GeneratedPuzzle", "Settings", "TrueRule", "generate", "make_puzzle"]
