"""Finds the puzzles on a page: a network marks the cells and the options, and a lattice is fitted to its marks."""
