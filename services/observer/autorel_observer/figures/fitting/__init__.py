"""Finds edges to a fraction of a pixel, and fits the named shapes to them, many at once."""
