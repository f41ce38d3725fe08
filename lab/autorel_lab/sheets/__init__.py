"""Lays cells and options out as a sheet, in the many ways that test authors do, and knows where each one went."""

from autorel_lab.sheets.composing import compose
from autorel_lab.sheets.photo import photographed
from autorel_lab.sheets.sheet import Item, Sheet
from autorel_lab.sheets.style import CARDS, Block, Card, Labels, Style
from autorel_lab.sheets.variety import random_style

__all__ = ["CARDS", "Block", "Card", "Item", "Labels", "Sheet", "Style", "compose", "photographed", "random_style"]
