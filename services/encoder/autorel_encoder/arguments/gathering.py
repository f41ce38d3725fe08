"""Gathers the arguments of all categories, drops those that say nothing new, and notes which settle which."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import chain, permutations

from autorel_encoder.arguments.pairing import paired
from autorel_encoder.scene import Argument, Category, Layer, Scene
from autorel_encoder.traits import COUNT

_Said = dict[Hashable, list[Argument]]
"""The arguments that stand for what the matrix shows of a category, by what that is."""


def arguments_of(scene: Scene) -> list[Argument]:
    """Every argument that could hold a rule. Those that have the same values everywhere are one."""
    distinct: dict[Hashable, Argument] = {}
    for layer in scene.layers:
        said: dict[Category, _Said] = {}
        members = {each: set(filter(scene.shows, each.members)) for split in layer.splits for each in split}
        for category in sorted(members, key=lambda each: -len(members[each])):
            wider = [said[other] for other in reversed(said) if members[category] <= members[other]]
            said[category] = _say(scene, layer, category, dict(chain(*map(dict.items, wider))), distinct)
        for number, split in enumerate(layer.splits, 1):
            for argument in chain.from_iterable(each for category in split for each in said[category].values()):
                argument.splits.add((layer.name, number))
    return list(distinct.values())


def _say(scene: Scene, layer: Layer, category: Category, wider: _Said, distinct: dict[Hashable, Argument]) -> _Said:
    """What the matrix shows of a wider category is not said again of some of its objects."""
    said: _Said = defaultdict(list)
    pairs = []
    for own in paired(scene, category, layer.traits(category)):
        agreed = own.codes is None and own.trait is not COUNT  # on one value a cell, whatever the scale
        shown = own.trait.name, agreed or _pattern(own, len(scene.known))
        for kept in wider.get(shown) or [distinct.setdefault(_pattern(own), own)]:
            if not (layer.supplementary and kept.splits):
                said[shown].append(kept)
                pairs.append((own, kept))
    _relate(pairs, len(scene.known))
    return said


def _pattern(argument: Argument, cells: int | None = None) -> Hashable:
    """Equal for arguments that the same rules hold for, in their first so many cells."""
    trait, values = argument.trait, argument.cells[:cells]
    if argument.codes is None:
        return trait.cycle, bool(trait.words), *values
    places: dict[int, int] = defaultdict(int)
    for index, cell in enumerate(values):
        for value in cell:
            places[value] |= 1 << index
    images = (
        (motion, frozenset((places[a], places[b]) for a, b in image.items() if a in places and b in places))
        for motion, image in argument.images.items()
    )
    return frozenset(places.values()), trait.cycle, frozenset(image for image in images if image[1])


def _relate(pairs: list[tuple[Argument, Argument]], known: int) -> None:
    """Notes which of a category's arguments settle which, on the arguments that stand for them."""
    for (first, settler), (second, settled) in permutations(pairs, 2):
        rivals = first.trait is not second.trait and first.trait.topic and first.trait.topic == second.trait.topic
        counted = _counts(first, second, known) or _counts(second, first, known)
        # A rule for which objects are there leaves its shadow on the set of values of each of their traits.
        included = first.trait.identifies and not second.trait.identifies and second.trait.name not in first.trait.omits
        shadow = included and max(map(len, second.cells[:known])) > 1
        if settler is not settled and (rivals or counted or shadow or second.trait.name in first.trait.implies):
            settler.implies.add(settled)


def _counts(count: Argument, other: Argument, known: int) -> bool:
    """Whether the first is the size of the second's sets, so that a rule for one may pass for a rule for the other."""
    if count.trait is not COUNT:
        return False
    sizes = [frozenset([len(cell)]) for cell in other.cells[:known]]
    return sizes == count.cells[:known] and len(set(sizes)) > 1
