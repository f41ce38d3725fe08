"""Where figures are, and the motions among their places."""

from collections.abc import Iterator, Sequence

from autorel_encoder.motions import Point, distinct, lattice_images, point_images
from autorel_encoder.traits import SET_WIDTH, Images, Trait
from autorel_encoder.visual import scales
from autorel_encoder.visual.figures.values import Figures, likely_scales, ordered
from autorel_encoder.vocabulary import located_at, place_name, told_apart

PLACE_RADIUS = 0.06
"""Figures whose centres are this near are in the same place."""


def place(figures: Figures) -> Trait:
    """Authors place a figure by the centre of its circle or of its box. Whichever gives fewer places is taken."""
    values, centres = scales.clusters({member: (each.y, each.x) for member, each in figures.items()}, PLACE_RADIUS)
    if len(centres) > 1:
        middles = {m: (each.box[1] + each.box[3] / 2, each.box[0] + each.box[2] / 2) for m, each in figures.items()}
        values, centres = min((values, centres), scales.clusters(middles, PLACE_RADIUS), key=lambda each: len(each[1]))
    points = [(x, y) for y, x in centres]
    trait = Trait("position", values, told_apart([place_name(*point) for point in points]))
    trait.adjective = lambda label: located_at(label).strip()
    trait.implies = ("horizontal position", "vertical position")
    if 1 < len(points) <= SET_WIDTH:
        trait.images = lambda: _moves(points)
    return trait


def _moves(points: Sequence[Point]) -> Images:
    cols, rows = (_lanes([point[axis] for point in points]) for axis in (0, 1))
    lattice = lattice_images(list(zip(cols, rows, strict=True)), max(cols) + 1, max(rows) + 1)
    motions = point_images(points, PLACE_RADIUS)
    # Places that fill most of a lattice move on it; scattered ones only happen to fall into lanes.
    return distinct(motions | lattice if 3 * len(points) > (max(cols) + 1) * (max(rows) + 1) else motions)


def _lanes(coordinates: Sequence[float]) -> list[int]:
    """The column, or row, of each place."""
    levels = scales.ranks(dict(enumerate(coordinates)), PLACE_RADIUS / scales.GAP).levels
    return [levels[index] for index in range(len(coordinates))]


def coordinates(figures: Figures) -> Iterator[Trait]:
    """How far across and how far down, for figures that move."""
    for name, words, measured in (
        ("horizontal position", ("further left", "further right"), {m: figure.x for m, figure in figures.items()}),
        ("vertical position", ("higher", "lower"), {m: figure.y for m, figure in figures.items()}),
    ):
        trait = ordered(
            name, likely_scales([measured], PLACE_RADIUS / 3)[0], measured, words, "{:.0%} of the way".format
        )
        trait.cost, trait.derived, trait.maybe = 2, True, {}
        yield trait


def nesting(figures: Figures) -> Trait:
    held = {member: int(figure.inside is not None) for member, figure in figures.items()}
    return Trait("nesting", held, {0: "outside", 1: "inside"}, adjective=str, cost=1, derived=True)
