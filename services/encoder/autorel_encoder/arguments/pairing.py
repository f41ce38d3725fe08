"""Pairs a category with each of its traits, where that gives values that an operator could relate."""

import math
from collections.abc import Hashable, Iterable, Iterator

from autorel_encoder.arguments import sightings
from autorel_encoder.scene import Argument, Category, Cells, Scene
from autorel_encoder.traits import COUNT, SET_WIDTH, Images, Members, Trait

MOST_PAGES = 4
"""A trait that restates others is left out if it would take more arguments than this."""
RECURRENCE = 1.15
"""Sets whose members are in no more cells than this, on average, have nothing that an operator could relate."""


def paired(scene: Scene, category: Category, traits: Iterable[Trait]) -> Iterator[Argument]:
    """Rival scales of one trait differ in their steps. Those mean nothing to sets, nor to values that only recur."""
    if not any(scene.counts(category.members)):
        return
    made_sets: set[str] = set()
    recurring: set[Hashable] = set()
    for trait in traits:
        cells = _cells(scene, category.members, trait) if _varies(category, trait) else []
        known = cells[: len(scene.known)]
        if len(set(cells)) < 2 or not any(known) or _by_construction(category, trait, known):
            continue
        if not trait.ordered:
            yield from _as_sets(scene, category, trait, cells)
        elif set(map(len, known)) != {1}:
            if trait.name not in made_sets and (sets := list(_as_sets(scene, category, trait, cells))):
                made_sets.add(trait.name)
                yield from sets
        elif (sorting := (trait.name, *map(cells.index, cells))) not in recurring:
            if _only_recurs(scene, cells):
                recurring.add(sorting)
            yield Argument(category, trait, cells, None)


def _varies(category: Category, trait: Trait) -> bool:
    """A trait with a single value would only say whether the category is there."""
    if trait is COUNT:
        return True
    values = set(map(trait.values.get, category.members)) - {None}
    return len(values) > 1 and (trait.identifies or not category.sporadic)


def _cells(scene: Scene, members: Members, trait: Trait) -> Cells:
    groups = scene.by_cell(members).values()
    if trait is COUNT:
        return [frozenset([len(group)]) for group in groups]
    values = trait.values
    return [frozenset([values[member] for member in group if member in values]) for group in groups]


def _by_construction(category: Category, trait: Trait, known: Cells) -> bool:
    """What a category was chosen for is no evidence."""
    return bool(category.key) and (trait.name == category.key or trait is COUNT) and len(set(known)) == 1


def _only_recurs(scene: Scene, cells: Cells) -> bool:
    """Whether each row has a single value, or else different ones that the first row has."""
    rows = [[cells[index] for index in row] for row in scene.known_rows]
    alike = all(len(set(row)) <= 1 for row in rows)
    return scene.rows > 2 < scene.cols and (alike or all(len(set(row) & set(rows[0])) == len(row) for row in rows))


def _as_sets(scene: Scene, category: Category, trait: Trait, cells: Cells) -> Iterator[Argument]:
    known = cells[: len(scene.known)]
    composed = sightings.after_combining(scene, trait, known)
    images = sightings.between_cells(scene, trait, known) | composed
    if images or trait.stances or _promising(scene, category, trait, known):
        for argument in _coded(category, trait, cells, known, images):
            argument.composed = [motion for motion in composed if motion in argument.images]
            yield argument


def _promising(scene: Scene, category: Category, trait: Trait, known: Cells) -> bool:
    """Whether sets in which no motion is seen are worth the reasoner's time."""
    if trait.only_moves or sum(map(len, known)) <= RECURRENCE * len(frozenset().union(*known)):
        return False
    if (scene.rows, scene.cols) != (3, 3):
        return True
    if category.roles:
        # Objects in roles say something together only if their values pass from role to role.
        together = sightings.regularities(scene, known)
        apart = (sightings.regularities(scene, _cells(scene, role, trait)[: len(known)]) for role in category.roles)
        return bool(together) and not all(together <= each for each in apart)
    # A restatement with one sure value a cell adds nothing unless its values come round again.
    restates = trait.derived and set(map(len, known)) == {1} and not any(trait.maybe.values())
    return not restates or bool(sightings.regularities(scene, known))


def _coded(category: Category, trait: Trait, cells: Cells, known: Cells, images: Images) -> Iterator[Argument]:
    """One argument with a bit for each value, or several if the bits do not suffice."""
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
