"""Solve matrix-reasoning puzzles and say why."""
