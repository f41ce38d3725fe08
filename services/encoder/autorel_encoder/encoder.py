"""The encoder stage: the paper's network encoder, then its logic encoder."""

from autorel_common.encoding import Encoding
from autorel_common.observation import Observation
from autorel_common.puzzle import Puzzle
from autorel_encoder.symbolic import symbolic_readings
from autorel_encoder.visual import visual_readings


class Encoder:
    """Turns objects into a hierarchy of traits, values and categories, and that into atoms."""

    def encode(self, puzzle: Observation | Puzzle) -> Encoding:
        first, *further = symbolic_readings(puzzle) if isinstance(puzzle, Puzzle) else visual_readings(puzzle)
        return Encoding(hierarchy=first.hierarchy, atoms=first.atoms, further=further)
