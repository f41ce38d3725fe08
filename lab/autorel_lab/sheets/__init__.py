"""Lays cells and options out as a sheet, in the many ways that test authors do, and knows where each one went."""

from autorel_lab.sheets.composing import compose
from autorel_lab.sheets.photo import photographed
from autorel_lab.sheets.sheet import Sheet
from autorel_lab.sheets.style import CARDS, Style

__all__ = ["CARDS", "Sheet", "Style", "compose", "photographed"]
