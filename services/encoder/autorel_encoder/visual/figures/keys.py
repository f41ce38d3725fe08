"""The ways to tell a cell's figures apart."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator

from autorel_common.observation import UNNAMED, Figure
from autorel_encoder.categories import Key, Name, steadfast
from autorel_encoder.scene import Scene
from autorel_encoder.traits import Members, Trait
from autorel_encoder.visual.figures import painting, placing, shaping, sizing
from autorel_encoder.visual.figures.values import Figures
from autorel_encoder.visual.scales import classes
from autorel_encoder.vocabulary import located_at

CLEARLY_LARGER = 1.15
"""The ratio of sizes at which one figure is seen as larger than another at a glance."""


def keys_of(scene: Scene, figures: Figures, depths: dict[int, int]) -> Iterable[Key]:
    counts = scene.counts(figures)
    keys = _Keys(scene, figures, depths) if max(counts) > 1 else ()
    if len(set(counts)) == 1:
        return keys
    # Near copies that vary in number are a crowd, whichever places they happen to keep.
    cells = ([figures[member] for member in scene.by_cell(figures)[cell]] for cell in scene.known)
    differing = {way for cell in cells for other in cell[1:] for way in _differences(cell[0], other)}
    return keys if len(differing) > 1 else [key for key in keys if key.trait in differing] if differing else ()


class _Keys:
    def __init__(self, scene: Scene, figures: Figures, depths: dict[int, int]) -> None:
        self._scene, self._figures, self._depths = scene, figures, depths

    def __iter__(self) -> Iterator[Key]:
        """The plainest first, since a tidy split ends the search."""
        figures = self._figures
        yield Key("depth", lambda members: {m: self._depths[m] for m in members}, _depth_name)
        yield _by_value(placing.place(figures), lambda label: "{}|" + located_at(label))
        yield Key("size class", self._size_classes, lambda large: "large {}" if large else "small {}", 0.5)
        shape, colour = shaping.shape(figures), painting.colour(figures)
        yield _by_value(shape, lambda label: "{}| of one shape" if label == UNNAMED else label, 0.5, sporadic=True)
        yield _by_value(colour, lambda label: label + " {}", 0.5, sporadic=True)
        yield _by_value(painting.fill(figures), lambda label: label + " {}", 1)
        yield self._side("x", ("left", "right"))
        yield self._side("y", ("top", "bottom"))
        yield Key("core", self._cores, lambda _: "central {}", 1)
        yield Key("size rank", self._size_ranks, lambda rank: f"{rank} {{}}", 1.5)
        yield from (steadfast(self._scene, trait) for trait in (shape, colour))

    def _side(self, axis: str, names: tuple[str, str]) -> Key:
        def sort(members: Members) -> dict[int, bool]:
            lanes = classes({m: getattr(self._figures[m], axis) for m in members}, 2 * placing.PLACE_RADIUS)
            return {member: bool(side) for side, lane in enumerate(lanes) for member in lane} if len(lanes) == 2 else {}

        return Key("side", sort, lambda side: "{}|" + located_at(names[bool(side)]), 1)

    def _size_classes(self, members: Members) -> dict[int, bool]:
        ratio, between = sizing.widest_gap([self._figures[member].size for member in members])
        return {m: self._figures[m].size > between for m in members} if ratio > CLEARLY_LARGER else {}

    def _cores(self, members: Members) -> dict[int, bool]:
        """The innermost figure at the centre of each cell."""
        cores = {}
        for group in self._scene.by_cell(members).values():
            figures = ((member, self._figures[member]) for member in group)
            central = [(f.size, m) for m, f in figures if math.dist((f.x, f.y), (0.5, 0.5)) < placing.PLACE_RADIUS]
            # Among outlines that cross at the centre, the smallest is nothing in particular.
            if len(central) == 1 or (central and self._depths[min(central)[1]]):
                cores[min(central)[1]] = True
        return cores

    def _size_ranks(self, members: Members) -> dict[int, str]:
        """The largest and the smallest figure of each cell, where they are clearly so."""
        ranks = {}
        for group in self._scene.by_cell(members).values():
            sizes = sorted((self._figures[member].size, member) for member in group)
            if len(sizes) > 1 and sizes[0][0] * CLEARLY_LARGER < sizes[1][0]:
                ranks[sizes[0][1]] = "smallest"
            if len(sizes) == 1 or (sizes and sizes[-2][0] * CLEARLY_LARGER < sizes[-1][0]):
                ranks[sizes[-1][1]] = "largest"
        return ranks


def _by_value(trait: Trait, name: Callable[[str], Name], cost: float = 0, *, sporadic: bool = False) -> Key:
    def sort(members: Members) -> dict[int, str]:
        return {member: str(trait.labels[trait.values[member]]) for member in members}

    return Key(trait.name, sort, lambda label: name(str(label).rstrip(" 0123456789")), cost, sporadic)


def _differences(first: Figure, second: Figure) -> Iterator[str]:
    if first.form != second.form:
        yield "shape"
    if abs(first.size - second.size) > placing.PLACE_RADIUS / 3:
        yield "size class"
    if math.dist(first.colour, second.colour) > painting.COLOUR_RADIUS:
        yield "colour"
    if first.inside != second.inside:
        yield "depth"


def _depth_name(depth: Hashable) -> Name:
    return "outer {}" if depth == 0 else "inner {}" if depth == 1 else f"{{}}| inside {depth} others"
