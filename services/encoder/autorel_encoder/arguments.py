"""Pairs categories with traits, and drops the pairs that say nothing new."""

import math
from collections import ChainMap, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, islice, permutations

from autorel_encoder import sightings
from autorel_encoder.scene import COUNT, Argument, Category, Cells, Images, Scene, Trait

SET_WIDTH = 29
"""The most members of one set argument: the program holds a set in a 32-bit integer. Wider traits get several."""

MOST_PAGES = 4
"""A trait that restates others is left out if it would take more arguments than this."""
RECURRENCE = 1.15
"""Sets whose members are in no more cells than this, on average, have nothing that an operator could relate."""


def arguments_of(scene: Scene) -> list[Argument]:
    """Every argument that could hold a rule. Those that have the same values everywhere are one."""
    distinct: dict[Hashable, Argument] = {}
    for layer in scene.layers:
        made: dict[Category, dict[Hashable, list[Argument]]] = {}
        categories = {category: _in_matrix(scene, category) for split in layer.splits for category in split}
        for category, members in sorted(categories.items(), key=lambda each: -len(each[1])):
            # What the matrix shows of a wider category is not said again of some of its objects.
            wider = ChainMap(*(found for other, found in made.items() if members <= categories[other]))
            made[category] = {}
            pairs = []
            for own in _offered(scene, category, layer.traits(category)):
                agreed = own.codes is None and own.trait is not COUNT  # on one value a cell, whatever the scale
                shown = own.trait.name, agreed or _pattern(own, len(scene.known))
                for kept in wider.get(shown) or [distinct.setdefault(_pattern(own), own)]:
                    if not (layer.supplementary and kept.splits):
                        made[category].setdefault(shown, []).append(kept)
                        pairs.append((own, kept))
            _relate(pairs, len(scene.known))
        for number, split in enumerate(layer.splits, 1):
            for argument in chain.from_iterable(each for category in split for each in made[category].values()):
                argument.splits.add((layer.name, number))
    return list(distinct.values())


def _in_matrix(scene: Scene, category: Category) -> set[int]:
    return set(chain.from_iterable(islice(scene.by_cell(category.members).values(), len(scene.known))))


def _offered(scene: Scene, category: Category, traits: Iterable[Trait]) -> Iterator[Argument]:
    groups = list(scene.by_cell(category.members).values())
    if not any(groups[: len(scene.known)]):
        return
    settled: set[Hashable] = set()
    for trait in traits:
        cells = _values(trait, category, groups)
        # Rival scales of one trait differ in their steps. Those mean nothing to sets, nor to values that only recur.
        if cells and not (trait.name in settled and any(len(cell) != 1 for cell in cells[: len(scene.known)])):
            for argument in _pair(scene, category, trait, cells):
                if argument.codes and trait.ordered:
                    settled.add(trait.name)
                elif not argument.codes:
                    if (sorting := (trait.name, *_sorting(cells))) in settled:
                        continue
                    if _only_recurs(scene, cells):
                        settled.add(sorting)
                yield argument


def _values(trait: Trait, category: Category, groups: list[list[int]]) -> Cells:
    """Each cell's values. A trait with a single value has none: it would only say whether the category is there."""
    if trait is COUNT:
        return [frozenset([len(group)]) for group in groups]
    value = trait.values.get
    if (category.sporadic and not trait.identifies) or len(set(map(value, category.members)) - {None}) < 2:
        return []
    if all(map(trait.values.__contains__, category.members)):
        return [frozenset(map(trait.values.__getitem__, group)) for group in groups]
    return [frozenset([trait.values[member] for member in group if member in trait.values]) for group in groups]


def _sorting(cells: Cells) -> list[int]:
    """Equal for any values that tell the same cells apart."""
    return list(map(cells.index, cells))


def _only_recurs(scene: Scene, cells: Cells) -> bool:
    """Whether each row has a single value, or else different ones that the first row has."""
    rows = [[cells[index] for index in row] for row in scene.known_rows]
    alike = all(len(set(row)) <= 1 for row in rows)
    return scene.rows > 2 < scene.cols and (alike or all(len(set(row) & set(rows[0])) == len(row) for row in rows))


def _pair(scene: Scene, category: Category, trait: Trait, cells: Cells) -> Iterator[Argument]:
    known = cells[: len(scene.known)]
    by_construction = category.key and (trait.name == category.key or trait is COUNT) and len(set(known)) == 1
    if len(set(cells)) == 1 or not any(known) or by_construction:
        return
    if trait.ordered and all(len(cell) == 1 for cell in known):
        yield Argument(category, trait, cells, None)
        return
    images = sightings.between_cells(scene, trait, known)
    composed = sightings.after_combining(scene, trait, known)
    images |= composed
    recurs = sum(map(len, known)) > RECURRENCE * len(frozenset().union(*known))
    if images or trait.stances or (recurs and not trait.only_moves):
        for argument in _sets(category, trait, cells, known, images):
            argument.composed = [motion for motion in composed if motion in argument.images]
            yield argument


def _sets(category: Category, trait: Trait, cells: Cells, known: Cells, images: Images) -> Iterator[Argument]:
    doubted = (value for member in category.members for value, _ in trait.maybe.get(member, ()))
    values = sorted({*doubted}.union(*cells))
    if trait.cycle and trait.cycle <= SET_WIDTH:
        values = list(range(trait.cycle))
    if len(values) <= SET_WIDTH:
        yield Argument(category, trait, cells, {value: 1 << bit for bit, value in enumerate(values)}, images)
        return
    # The values that the matrix never shows share one bit, and the others are dealt out evenly.
    shown = frozenset().union(*known)
    strangers = dict.fromkeys((value for value in values if value not in shown), 1 << SET_WIDTH - 1)
    pages = math.ceil(len(shown) / (SET_WIDTH - 1))
    for page in range(0 if trait.derived and pages > MOST_PAGES else pages):
        own = sorted(shown)[page * len(shown) // pages : (page + 1) * len(shown) // pages]
        codes = {value: 1 << bit for bit, value in enumerate(own)} | strangers
        yield Argument(category, trait, [cell.intersection(codes) for cell in cells], codes)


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
