"""Joins separate marks that are one figure: the dashes of an outline, a ring, or a cluster that never varies."""
