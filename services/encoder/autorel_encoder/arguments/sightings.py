"""What is worth putting to the reasoner, because the matrix shows signs of it. Only the reasoner finds rules."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from itertools import chain

from autorel_encoder.scene import Cells, Scene
from autorel_encoder.traits import Images, Trait

FEW_CELLS = 6
"""With fewer known cells than this, a motion has no room to show twice."""

_Line = tuple[frozenset[int], frozenset[int], frozenset[int]]


def between_cells(scene: Scene, trait: Trait, known: Cells) -> Images:
    """The motions that change a cell into a later one of its line, and another cell too where a rule would have it."""
    changes: dict[tuple[frozenset[int], frozenset[int]], set[Hashable]] = defaultdict(set)
    for (a, b), marks in scene.lined_up.items():
        if len(known[a]) == len(known[b]) and known[a] != known[b]:
            changes[known[a], known[b]].update(marks)

    def enough(seen: Collection[set[Hashable]]) -> bool:
        return bool(seen) if len(known) < FEW_CELLS else len(set().union(*seen)) < sum(map(len, seen))

    return {
        motion: image
        for motion, image in (trait.motions if enough(changes.values()) else {}).items()
        if enough([marks for (a, b), marks in changes.items() if b.issuperset(map(image.get, a))])
    }


def after_combining(scene: Scene, trait: Trait, known: Cells) -> Images:
    """The motions that bring each line's last cell out of its first two together, and out of neither alone."""
    found: Images = {}
    for lines in _full_lines(scene, known) if not trait.only_moves else ():
        if all(0 < len(last) <= len(a | b) for a, b, last in lines) and any(
            len(last) > 1 and not last <= a | b for a, b, last in lines
        ):
            found |= {motion: image for motion, image in trait.motions.items() if _combines(lines, image)}
    return found


def _combines(lines: list[_Line], image: dict[int, int]) -> bool:
    if not all(last.issubset(map(image.get, a | b)) for a, b, last in lines):
        return False
    alone = any(all(line[2] == set(map(image.get, line[first])) for line in lines) for first in (0, 1))
    return not alone and _settled((v in a, v in b, image.get(v) in last) for a, b, last in lines for v in a | b)


def regularities(scene: Scene, known: Cells) -> set[tuple[int, str]]:
    """The directions in which all full lines have the same stock, or in which their first cells settle the last."""
    found = set()
    values = frozenset().union(*known)
    for direction, lines in enumerate(_full_lines(scene, known)):
        if len({tuple(sorted(chain(*line))) for line in lines}) == 1:
            found.add((direction, "stock"))
        if _settled((value in a, value in b, value in last) for a, b, last in lines for value in values):
            found.add((direction, "settled"))
    return found


def _full_lines(scene: Scene, known: Cells) -> list[list[_Line]]:
    return [[(known[a], known[b], known[c]) for a, b, c in lines] for lines in scene.threes]


def _settled(fates: Iterable[tuple[bool, bool, bool]]) -> bool:
    """Whether it follows, from which of the first two cells hold a value, if the last does."""
    distinct = set(fates)
    return len(distinct) == len({fate[:2] for fate in distinct})
