"""Compares what an observer saw with what was drawn, in the paper's five traits."""

import math
from collections.abc import Iterator
from itertools import product

from autorel_common.observation import Figure, Observation
from autorel_lab.puzzles import GeneratedPuzzle
from autorel_lab.puzzles.pieces import COLOURS, Piece, Scene
from autorel_observer.paper.vocabulary import ANGLES, POINTED, TRAITS

NAMES = ("presence", *TRAITS)


def tally_traits(puzzle: GeneratedPuzzle, observation: Observation) -> dict[str, list[int]]:
    """For each trait, how many objects were read rightly, and of how many.

    An object that is missed, or seen where there is none, counts against presence alone.
    """
    scenes = [*(scene or () for row in puzzle.known() for scene in row), *puzzle.options]
    cells = [cell.figures for cell in (*observation.cells, *observation.options)]
    if len(cells) != len(scenes):  # the sheet was cut wrongly
        cells = [[] for _ in scenes]
    marks: dict[str, list[bool]] = {name: [] for name in NAMES}
    for scene, figures in zip(scenes, cells, strict=True):
        marks["presence"] += [False] * abs(len(scene) - len(figures))
        for piece, figure in _pairs(scene, figures):
            for name, right in _compared(piece, figure).items():
                marks[name].append(right)
    return {name: [sum(each), len(each)] for name, each in marks.items()}


def _pairs(scene: Scene, figures: list[Figure]) -> Iterator[tuple[Piece, Figure]]:
    """Each piece with a figure, those that are nearest in place and size first."""

    def distance(pair: tuple[int, int]) -> float:
        piece, figure = scene[pair[0]], figures[pair[1]]
        drawn = piece.place.x + 0.5, piece.place.y + 0.5, piece.size / 100
        return math.dist(drawn, (figure.x, figure.y, figure.size))

    free = sorted(product(range(len(scene)), range(len(figures))), key=distance)
    while free:
        piece, figure = free[0]
        yield scene[piece], figures[figure]
        free = [pair for pair in free if pair[0] != piece and pair[1] != figure]


def _compared(piece: Piece, figure: Figure) -> dict[str, bool]:
    right = {
        "presence": True,
        "shape": figure.shape[0].value == piece.shape,
        "colour": min(COLOURS, key=lambda name: math.dist(COLOURS[name], figure.colour)) == piece.colour,
        "fill": figure.fill[0].value == piece.fill,
    }
    if piece.shape in POINTED:
        right["rotation"] = abs(math.remainder(figure.pose.rotation - piece.rotation, 360)) < ANGLES.step / 2
    return right
