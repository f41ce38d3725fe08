"""A scene and its arguments as the reply has them, with the words that the reasoner's sentences need."""

import re

from autorel_common import encoding
from autorel_common.encoding import Hierarchy, Label
from autorel_common.observation import UNNAMED
from autorel_encoder.scene import Argument, Category, Cells, Scene
from autorel_encoder.traits import COUNT, Trait
from autorel_encoder.vocabulary import plural


def hierarchy_of(scene: Scene, arguments: list[Argument]) -> Hierarchy:
    used = dict.fromkeys(argument.category for argument in arguments)
    categories = {each: _category(scene, each, number) for number, each in enumerate(used, 1)}
    return Hierarchy(
        rows=scene.rows,
        cols=scene.cols,
        blank=scene.blank,
        options=scene.captions,
        objects=scene.objects,
        categories=list(categories.values()),
        arguments=[
            _argument(scene, each, number, categories[each.category]) for number, each in enumerate(arguments, 1)
        ],
    )


def _name(scene: Scene, category: Category, *, several: bool) -> str:
    """What is left over by other categories is called by its shape or its colour, if it alone has that."""
    noun, suffix = category.noun, category.suffix
    if category.remainder and scene.objects[0].box:
        members = set(category.members)
        for trait, pattern in (("colour", "{} figure"), ("shape", "{}")):
            shown = {(each.traits.get(trait), each.id in members) for each in scene.objects if scene.shows(each.id)}
            own = [value for value, inside in shown if inside]
            if len(own) == 1 and own[0] != UNNAMED and (own[0], False) not in shown:
                noun, suffix = pattern.format(own[0]), ""
    return (plural(noun) if several else noun) + suffix


def _category(scene: Scene, category: Category, number: int) -> encoding.Category:
    several = not scene.one_a_cell(category.members)
    name = f"the {_name(scene, category, several=several)}"
    return encoding.Category(id=number, name=name, plural=several, objects=list(category.members))


def _argument(scene: Scene, argument: Argument, number: int, category: encoding.Category) -> encoding.Argument:
    trait, known = argument.trait, argument.cells[: len(scene.known)]
    things = _name(scene, argument.category, several=True)
    owner = f"{'in' if trait.name.startswith('number of') else 'of'} {category.name}"
    subject, members = f"the {trait.name} {owner}", f"the {plural(trait.name)} {owner}"
    if trait is COUNT:
        subject, members = f"the number of {things}", f"the numbers of {things}"
    elif trait.identifies and any(len(cell) != 1 for cell in known):
        members = f"the {things}"
    return encoding.Argument(
        id=number,
        category=category.id,
        trait=trait.name,
        subject=subject,
        members=members,
        kind="number" if argument.codes is None else "set",
        labels=_labels(argument),
        bearer=category.name if trait.adjective and not category.plural else subject,
        shown=_shown(known, trait),
        variety=len(set(known)),
        several=max(map(len, known)) > 1,
        words=trait.words,
    )


def _shown(cells: Cells, trait: Trait) -> list[Label]:
    labels = [trait.labels.get(value, value) for value in sorted(frozenset().union(*cells))]
    numbered = any(label == UNNAMED or (isinstance(label, str) and re.search(r"[\d°]$|%", label)) for label in labels)
    if numbered or trait.identifies or any(len(cell) != 1 for cell in cells):
        return []
    return [trait.adjective(str(label)) for label in labels] if trait.adjective else labels


def _labels(argument: Argument) -> dict[int, Label]:
    labels = argument.trait.labels
    if argument.codes is None:
        return dict(labels)
    return {code: labels.get(value, value) for value, code in argument.codes.items()}
