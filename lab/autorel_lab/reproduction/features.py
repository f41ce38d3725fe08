"""What a guesser can know of each option without seeing the matrix."""

from collections import Counter
from zlib import crc32

from autorel_lab.puzzles.files import numbered_puzzle
from autorel_lab.puzzles.pieces import Scene

FEATURES = ("commonness", "rarest value", "distance to the centroid", "neighbours", "objects", "area", "position")
"""They are followed by a count of the option's own values in each of some buckets."""
BUCKETS = 32


def guessing_from_options(seed: int, number: int) -> dict[str, object]:
    """A trial."""
    puzzle = numbered_puzzle(seed, number)
    return {"answer": puzzle.answer, "features": features(puzzle.options)}


def features(options: list[Scene]) -> list[list[float]]:
    facts = [_facts(scene) for scene in options]
    shares = {fact: count / len(options) for fact, count in Counter(f for each in facts for f in each).items()}
    distances = [[len(one ^ other) for other in facts] for one in facts]
    nearest = min(distance for row in distances for distance in row if distance)
    rows = []
    for position, (scene, own) in enumerate(zip(options, facts, strict=True)):
        buckets = Counter(crc32(fact.encode()) % BUCKETS for fact in own)
        row = [
            sum(shares[fact] for fact in own) / len(own),
            min(shares[fact] for fact in own),
            sum(((fact in own) - share) ** 2 for fact, share in shares.items()),
            sum(0 < distance <= 2 * nearest for distance in distances[position]),
            len(scene),
            sum((piece.size / 100) ** 2 for piece in scene),
            position,
        ]
        rows.append([round(value, 4) for value in (*row, *(buckets[bucket] for bucket in range(BUCKETS)))])
    return rows


def _facts(scene: Scene) -> set[str]:
    return {f"{piece.layer} {piece.place.name} {pair}" for piece in scene for pair in piece.thing().items()}
