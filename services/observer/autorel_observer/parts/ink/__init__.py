"""What each panel has, before any are compared.

`layers` separates ink into thin lines and filled areas, with `marks` for dots and dashes. The lines are thinned to a
`skeleton`, and `tracing` breaks that into the smooth stretches of the `linework`. The areas become `patches` of one
colour. A `scan` holds all of this, and `register` makes another where the panels are out of place.
"""

from autorel_observer.parts.ink.register import registered
from autorel_observer.parts.ink.scan import Scan

__all__ = ["Scan", "registered"]
