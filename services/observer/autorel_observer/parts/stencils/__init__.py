"""Recover whole shapes from drawings in which see-through shapes cross.

Their lines cross and graze too often to be followed. So everyday shapes are laid on the panels like stencils, first
about the centre that most share and then wherever line is left over, and the fewest that account for it are kept.
"""

from autorel_observer.parts.stencils.overlay import read_overlay

__all__ = ["read_overlay"]
