"""Pairs categories with traits, drops the pairs that say nothing new, and weighs the surprise of their values."""

import math
from collections import ChainMap, Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, combinations, permutations

from autorel_encoder.scene import Category, Images, Motion, Scene, Trait

SET_WIDTH = 29
"""The most members of one set argument: the program holds a set in a 32-bit integer. Wider traits get several."""

SAMENESS = 1.4
"""The surprise of a value that the whole matrix shares. Many things never vary by chance, so it is modest."""
POSES = 6
"""What turns or moves has at least about this many values to choose from, whether or not the puzzle shows them."""
RECURRENCE = 1.15
"""Sets whose members are in no more cells than this, on average, have nothing that an operator could relate."""

Cells = list[frozenset[int]]

COUNT = Trait("count", {}, ordered=True, derived=True)
"""The number of a category's objects, which the program works out."""


@dataclass(eq=False)
class Argument:
    """One trait of one category."""

    category: Category
    trait: Trait
    cells: Cells
    """Its values in each known cell, then in each drawn option."""
    codes: dict[int, int] | None
    """The bit of each value that its sets are made of; None if it is a number."""
    images: Images = field(default_factory=dict)
    composed: list[Motion] = field(default_factory=list)
    """Those of its motions that may follow a combination of cells."""
    surprise: float = 0
    splits: set[tuple[str, int]] = field(default_factory=set)
    implies: set["Argument"] = field(default_factory=set)

    @property
    def cost(self) -> float:
        return self.category.cost + self.trait.cost


def arguments_of(scene: Scene) -> list[Argument]:
    """Every argument that could hold a rule. Those that have the same values everywhere are one."""
    distinct: dict[Hashable, Argument] = {}
    for layer in scene.layers:
        made: dict[Category, dict[Hashable, list[Argument]]] = {}
        categories = dict.fromkeys(category for split in layer.splits for category in split)
        for category in sorted(categories, key=lambda each: -len(each.members)):
            # What the matrix shows of a wider category is not said again of some of its objects.
            members = set(category.members)
            wider = ChainMap(*(found for other, found in made.items() if members <= set(other.members)))
            made[category] = defaultdict(list)
            pairs = []
            for own in _offered(scene, category, layer.traits(category)):
                shown = own.trait.name, _pattern(own, len(scene.known))
                for kept in (shown in wider and wider[shown]) or [distinct.setdefault(_pattern(own), own)]:
                    made[category][shown].append(kept)
                    pairs.append((own, kept))
            _relate(pairs, len(scene.known))
        for number, split in enumerate(layer.splits, 1):
            for argument in chain.from_iterable(each for category in split for each in made[category].values()):
                argument.splits.add((layer.name, number))
    for argument in distinct.values():
        argument.surprise = _surprise(argument, len(scene.known))
    return list(distinct.values())


def _offered(scene: Scene, category: Category, traits: Iterable[Trait]) -> Iterator[Argument]:
    groups = list(scene.by_cell(category.members).values())
    if not any(groups[: len(scene.known)]):
        return
    sets: set[str] = set()
    for trait in traits:
        # Rival scales of one trait differ in their steps, which mean nothing to sets.
        if trait.name not in sets and (trait is COUNT or trait.identifies or not category.sporadic):
            for argument in _pair(scene, category, trait, groups):
                if argument.codes and trait.ordered:
                    sets.add(trait.name)
                yield argument


def _pair(scene: Scene, category: Category, trait: Trait, groups: list[list[int]]) -> Iterator[Argument]:
    if trait is COUNT:
        cells = [frozenset([len(group)]) for group in groups]
    else:
        cells = [frozenset([trait.values[member] for member in group if member in trait.values]) for group in groups]
    known = cells[: len(scene.known)]
    by_construction = category.key and (trait.name == category.key or trait is COUNT) and len(set(known)) == 1
    # A trait with a single value would only say whether the category is there, which is the count's job.
    if len(set(cells)) == 1 or len(frozenset().union(*cells)) == 1 or not any(known) or by_construction:
        return
    if trait.ordered and all(len(cell) == 1 for cell in known):
        yield Argument(category, trait, cells, None)
        return
    images = _motions_seen(scene, trait, known)
    composed = _motions_after_combining(scene, trait, known)
    images |= composed
    recurs = sum(map(len, known)) > RECURRENCE * len(frozenset().union(*known))
    if images or trait.stances or (recurs and not trait.only_moves):
        for argument in _sets(category, trait, cells, known, images):
            argument.composed = [motion for motion in composed if motion in argument.images]
            yield argument


def _motions_seen(scene: Scene, trait: Trait, known: Cells) -> Images:
    """The trait's motions that change some cells of the matrix into later ones of their row or column."""
    spots = [divmod(cell - 1, scene.cols) for cell in scene.known]
    pairs = [
        (a, b)
        for (here, a), (there, b) in combinations(zip(spots, known, strict=True), 2)
        if len(a) == len(b) and a != b and (here[0] == there[0] or here[1] == there[1])
    ]
    least = 1 if len(known) < 6 else 2
    return {
        motion: image
        for motion, image in (trait.images() if len(pairs) >= least else {}).items()
        if sum(b.issuperset(map(image.get, a)) for a, b in pairs) >= least
    }


def _motions_after_combining(scene: Scene, trait: Trait, known: Cells) -> Images:
    """The motions that bring all of each line's last cell out of its first two, where staying put does not."""
    found: Images = {}
    if trait.only_moves or max(map(len, known)) < 2:
        return found
    cells = dict(zip(scene.known, known, strict=True))
    for lines in scene.threes:
        sources = [(cells[first] | cells[second], cells[last]) for first, second, last in lines]
        if all(0 < len(last) <= len(both) for both, last in sources) and not all(
            last <= both for both, last in sources
        ):
            for motion, image in trait.images().items():
                if all(last.issubset(map(image.get, both)) for both, last in sources):
                    found[motion] = image
    return found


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
    for page in range(pages):
        own = sorted(shown)[page * len(shown) // pages : (page + 1) * len(shown) // pages]
        codes = {value: 1 << bit for bit, value in enumerate(own)} | strangers
        yield Argument(category, trait, [cell.intersection(codes) for cell in cells], codes)


def _pattern(argument: Argument, cells: int | None = None) -> Hashable:
    """Equal for arguments that the same rules hold for, in their first so many cells."""
    trait, values = argument.trait, argument.cells[:cells]
    if argument.codes is None:
        return trait.cycle, bool(trait.words), *values
    places = {value: tuple(value in cell for cell in values) for value in frozenset().union(*values)}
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
        shadow = first.trait.identifies and not second.trait.identifies and max(map(len, second.cells[:known])) > 1
        if settler is not settled and (rivals or counted or shadow or second.trait.name in first.trait.implies):
            settler.implies.add(settled)


def _counts(count: Argument, other: Argument, known: int) -> bool:
    """Whether the first is the size of the second's sets, so that a rule for one may pass for a rule for the other."""
    if count.trait is not COUNT:
        return False
    sizes = [frozenset([len(cell)]) for cell in other.cells[:known]]
    return sizes == count.cells[:known] and len(set(sizes)) > 1


def _surprise(argument: Argument, known: int) -> float:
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
