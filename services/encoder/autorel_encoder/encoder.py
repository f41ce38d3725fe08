"""The encoder stage: the paper's network encoder, then its logic encoder."""

from autorel_common.encoding import Encoding
from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle
from autorel_encoder.arguments import arguments_of
from autorel_encoder.atoms import write_atoms
from autorel_encoder.hierarchy import hierarchy_of
from autorel_encoder.symbolic import symbolic_scene
from autorel_encoder.visual import visual_scene


class Encoder:
    """Turns objects into a hierarchy of traits, values and categories, and that into atoms."""

    def encode(self, puzzle: Observation | Puzzle) -> Encoding:
        scene = symbolic_scene(puzzle) if isinstance(puzzle, Puzzle) else visual_scene(puzzle)
        arguments = arguments_of(scene)
        return Encoding(hierarchy=hierarchy_of(scene, arguments), atoms=write_atoms(scene, arguments))
