"""What is worth putting to the reasoner, because the matrix shows signs of it. The reasoner decides if it is a rule."""

from collections.abc import Hashable
from itertools import chain

from autorel_encoder.scene import Cells, Images, Scene, Trait

FEW_CELLS = 6
"""With fewer known cells than this, a motion has no room to show twice."""


def between_cells(scene: Scene, trait: Trait, known: Cells) -> Images:
    """The motions that change a cell into a later one of its line, and do so again where a rule would have them."""
    lined_up = ((known[a], known[b], marks) for (a, b), marks in scene.lined_up.items())
    pairs = [(a, b, marks) for a, b, marks in lined_up if len(a) == len(b) and a != b]

    def enough(seen: list[list[Hashable]]) -> bool:
        return bool(seen) if len(known) < FEW_CELLS else len(set().union(*seen)) < sum(map(len, seen))

    return {
        motion: image
        for motion, image in (trait.motions if enough([marks for _, _, marks in pairs]) else {}).items()
        if enough([marks for a, b, marks in pairs if b.issuperset(map(image.get, a))])
    }


def after_combining(scene: Scene, trait: Trait, known: Cells) -> Images:
    """The motions that bring each line's last cell out of its first two together, and out of neither alone."""
    found: Images = {}
    for lines in scene.threes if not trait.only_moves else ():
        sources = [(known[a], known[b], known[c]) for a, b, c in lines]
        if all(0 < len(last) <= len(a | b) for a, b, last in sources) and any(
            len(last) > 1 and not last <= a | b for a, b, last in sources
        ):
            for motion, image in trait.motions.items():
                if all(last.issubset(map(image.get, a | b)) for a, b, last in sources) and not any(
                    all(line[2] == set(map(image.get, line[first])) for line in sources) for first in (0, 1)
                ):
                    found[motion] = image
    return found


def regularities(scene: Scene, known: Cells) -> set[tuple[int, str]]:
    """The directions in which all full lines have the same stock, or in which their first cells settle the last."""
    found = set()
    values = frozenset().union(*known)
    for direction, lines in enumerate(scene.threes):
        cells = [(known[a], known[b], known[c]) for a, b, c in lines]
        if len({tuple(sorted(chain(*line))) for line in cells}) == 1:
            found.add((direction, "stock"))
        fates = {(value in a, value in b, value in last) for a, b, last in cells for value in values}
        if len(fates) == len({fate[:2] for fate in fates}):
            found.add((direction, "settled"))
    return found
