"""Proposes lattices of like cells, scores them, and chooses the matrix and the options. It knows no layout."""
