"""Read straight lines that are ruled over shapes.

After `finding` the lines, `erasing` rubs them out, so that the first reading sees whole shapes. `tidying` allows for
the traces that this leaves.
"""

from autorel_observer.parts.rulings.erasing import erased
from autorel_observer.parts.rulings.finding import find_rulings
from autorel_observer.parts.rulings.tidying import with_doubts, without_scraps

__all__ = ["erased", "find_rulings", "with_doubts", "without_scraps"]
