"""How much it is worth to foretell one of an argument's cells."""

import math
from collections import Counter

from autorel_encoder.scene import Argument
from autorel_encoder.traits import COUNT

SAMENESS = 1.4
"""The surprise of a value that the whole matrix shares. Many things never vary by chance, so it is modest."""
POSES = 6
"""What turns or moves has at least about this many values to choose from, whether or not the puzzle shows them."""


def surprise(argument: Argument, known: int) -> float:
    """The bits that it takes to give one cell's value to someone who knows only which values exist."""
    kinds = len(set(argument.cells))
    shown = argument.cells[:known]
    shares = [count / known for count in Counter(shown).values()]
    if len(shares) == 1:
        return SAMENESS if len(shown[0]) == 1 else SAMENESS / 2
    # One more value than was seen might exist. Mere by-products of other traits do not get that benefit.
    unseen = 0 if argument.trait.by_product or (argument.trait is COUNT and argument.category.key) else 1
    # Where one value is far commoner than the rest, rules come true by chance more easily.
    evenness: float = (_entropy(shares) / math.log2(len(shares))) ** 1.5
    if argument.codes is None:
        values = {value for cell in argument.cells for value in cell}
        span = argument.trait.cycle or (max(values) - min(values) + 1 if len(values) > 2 else 2)
        return evenness * math.log2(min(span, 4 * kinds) + unseen)
    always = frozenset.intersection(*shown)
    if all(len(cell - always) <= 1 for cell in shown):
        return evenness * math.log2(max(kinds, POSES if argument.images or argument.trait.stances else 0) + unseen)
    # Members that always come together are one choice, and one that is nearly always in or out is little of one.
    patterns = {tuple(value in cell for cell in shown) for value in argument.codes}
    choices = sum(_entropy([sum(pattern) / known, 1 - sum(pattern) / known]) for pattern in patterns)
    # They are seldom as free as that, so beyond what the number of different sets suggests, they count for less.
    return evenness * min(choices + 0.5, (choices + 3 * (math.log2(kinds) + 2)) / 4)


def _entropy(shares: list[float]) -> float:
    return -sum(share * math.log2(share) for share in shares if share)
