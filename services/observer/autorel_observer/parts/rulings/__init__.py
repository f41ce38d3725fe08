"""Read straight lines that are ruled over shapes.

After `finding` the lines, `erasing` rubs them out, so that the first reading sees whole shapes and a few `scraps`.
"""

from autorel_observer.parts.rulings.erasing import erased
from autorel_observer.parts.rulings.finding import find_rulings
from autorel_observer.parts.rulings.scraps import without_scraps

__all__ = ["erased", "find_rulings", "without_scraps"]
