"""Recover whole shapes from drawings in which see-through shapes cross about one centre.

Their lines cross and graze too often to be followed. So everyday shapes are laid on the panels like stencils, and the
fewest that account for all lines are kept.
"""

from autorel_observer.parts.stencils.overlay import Overlay, find_overlay

__all__ = ["Overlay", "find_overlay"]
