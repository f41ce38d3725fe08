"""The encoder stage: the paper's network encoder, then its logic encoder."""

from autorel_common import encoding
from autorel_common.encoding import Encoding, Hierarchy, Label
from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle
from autorel_encoder.arguments import Argument, arguments_of
from autorel_encoder.atoms import write_atoms
from autorel_encoder.scene import Category, Scene
from autorel_encoder.symbolic import symbolic_scene
from autorel_encoder.visual import visual_scene


class Encoder:
    """Turns objects into a hierarchy of traits, values and categories, and that into atoms."""

    def encode(self, puzzle: Observation | Puzzle) -> Encoding:
        scene = symbolic_scene(puzzle) if isinstance(puzzle, Puzzle) else visual_scene(puzzle)
        arguments = arguments_of(scene)
        return Encoding(hierarchy=_hierarchy(scene, arguments), atoms=write_atoms(scene, arguments))


def _hierarchy(scene: Scene, arguments: list[Argument]) -> Hierarchy:
    numbers = {each: number for number, each in enumerate(dict.fromkeys(a.category for a in arguments), 1)}
    return Hierarchy(
        rows=scene.rows,
        cols=scene.cols,
        blank=scene.blank,
        options=scene.captions,
        objects=scene.objects,
        categories=[_category(scene, each, number) for each, number in numbers.items()],
        arguments=[
            encoding.Argument(
                id=number,
                category=numbers[each.category],
                trait=each.trait.name,
                kind="number" if each.codes is None else "set",
                labels=_labels(each),
                words=each.trait.words,
            )
            for number, each in enumerate(arguments, 1)
        ],
    )


def _category(scene: Scene, category: Category, number: int) -> encoding.Category:
    plural = set(scene.counts(category.members)) != {1}
    ending = ("es" if category.noun.endswith(("s", "x", "ch")) else "s") if plural else ""
    name = f"the {category.noun}{ending}{category.suffix}"
    return encoding.Category(id=number, name=name, plural=plural, objects=list(category.members))


def _labels(argument: Argument) -> dict[int, Label]:
    labels = argument.trait.labels
    if argument.codes is None:
        return dict(labels)
    return {code: labels.get(value, value) for value, code in argument.codes.items()}
