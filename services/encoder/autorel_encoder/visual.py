"""Makes a scene of an observation: a layer of figures, a layer of parts, and facts about whole drawings."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace

from autorel_common.base import Caption
from autorel_common.observation import Cell, Figure, Observation
from autorel_encoder.categories import Key, Name, splits, steadfast
from autorel_encoder.figures import painting, placing, posing, rescaling, shaping, sizing
from autorel_encoder.motions import passed_on
from autorel_encoder.overlays import overlay_layer
from autorel_encoder.parts import part_layers
from autorel_encoder.scales import classes
from autorel_encoder.scene import COUNT, Category, Layer, Members, Scene, Trait, joined
from autorel_encoder.vocabulary import colour_name, located_at, place_name, pose_name
from autorel_encoder.zones import zone_layer

CLEARLY_LARGER = 1.15
"""The ratio of sizes at which one figure is seen as larger than another at a glance."""


def visual_scene(observation: Observation) -> Scene:
    captions = [Caption(**{name: getattr(each, name) for name in Caption.model_fields}) for each in observation.options]
    scene = Scene(observation.rows, observation.cols, observation.blank, captions)
    drawn = {*scene.known, *scene.options.values()}
    cells = {n: cell for n, cell in enumerate([*observation.cells, *observation.options], 1) if n in drawn}
    scene.layers += [_Figures(scene, cells).layer(), *part_layers(scene, cells), zone_layer(scene, cells)]
    return scene


class _Figures:
    def __init__(self, scene: Scene, cells: dict[int, Cell]) -> None:
        self._scene = scene
        self._figures: dict[int, Figure] = {}
        self._depths: dict[int, int] = {}
        scale = rescaling.option_scale([cells[n] for n in scene.known], [cells[n] for n in scene.options.values()])
        for number, cell in cells.items():
            for figure in cell.figures:
                if scale != 1 and number not in scene.known:
                    figure = figure.model_copy(update={"size": figure.size / scale})
                member = scene.add(number, _described(figure), figure.box)
                self._figures[member] = figure
                self._depths[member] = _depth(cell, figure)

    def layer(self) -> Layer:
        if not self._figures:
            return Layer("objects", [], self._traits)
        if layered := overlay_layer(self._scene, self._figures, self._traits):
            return layered
        names = {figure.shape[0].value for figure in self._figures.values()}
        everything = Category(names.pop() if len(names) == 1 else "figure", tuple(self._figures))
        counts = self._scene.counts(everything.members)
        keys: Iterable[Key] = self._keys() if max(counts) > 1 else ()
        if len(set(counts)) > 1:
            # Near copies that vary in number are a crowd, whichever places they happen to keep.
            differing = self._differing(everything.members)
            keys = keys if len(differing) > 1 else [key for key in keys if key.trait in differing] if differing else ()
        return Layer("objects", splits(self._scene, everything, keys), self._traits, self._tangled())

    def _tangled(self) -> bool:
        cells = self._scene.by_cell(self._figures)
        forms = Counter(self._figures[member].form for cell in self._scene.known for member in cells[cell])
        unnamed = {figure.form for figure in self._figures.values() if figure.shape[0].value == "figure"}
        return sum(forms[form] == 1 for form in unnamed) >= len(self._scene.known) / 2

    def _differing(self, members: Members) -> set[str]:
        """The ways in which figures of one cell of the matrix differ."""
        cells = self._scene.by_cell(members)
        known = ([self._figures[member] for member in cells[cell]] for cell in self._scene.known)
        return {way for cell in known for other in cell[1:] for way in _differences(cell[0], other)}

    def _of(self, members: Members) -> dict[int, Figure]:
        return {member: self._figures[member] for member in members}

    def _traits(self, category: Category) -> Iterator[Trait]:
        figures = self._of(category.members)
        if category.roles:
            shared = shaping.shape(figures), painting.colour(figures), painting.fill(figures)
            yield from (*shared, *(passed_on(trait, category.roles) for trait in shared), COUNT)
            return
        cells = self._scene.by_cell(category.members)
        known = {member for cell in self._scene.known for member in cells[cell]}
        shapes, sizes = list(shaping.shapes(figures)), list(sizing.sizes(figures, known, cells.values()))
        colours = list(painting.colours(figures, cells.values()))
        single = max(len(cells[cell]) for cell in self._scene.known) == 1 and not category.sporadic
        fill, place, orientation = painting.fill(figures), placing.place(figures), posing.orientation(figures)
        yield from (*shaping.printed(figures), *shapes, *sizes, *colours, fill, painting.line(figures), place, COUNT)
        # If each form always lies one way, its orientation would only repeat its shape.
        forms = {member: figure.form for member, figure in figures.items()}
        turning = len({(forms[member], pose) for member, pose in orientation.values.items()}) > len(set(forms.values()))
        if turning:
            if single and _mingled(self._scene, {cell: forms[own[0]] for cell, own in cells.items() if own}):
                orientation.stances = posing.stances(figures)
            yield orientation
        if not single:
            look = [colours[0], fill, shapes[0], sizes[0]]
            yield replace(joined("look", look, category.members, cost=2), omits=(orientation.name, place.name))
            yield joined("look and position", [*look, orientation, place], category.members, cost=1)
        else:
            yield from placing.coordinates(figures)
            held = {member: int(figure.inside is not None) for member, figure in figures.items()}
            yield Trait("nesting", held, {0: "outside", 1: "inside"}, adjective=str, cost=1, derived=True)
            look = [each for each in (colours[0], fill, shapes[0]) if len({each.values[m] for m in known}) == 2]
            if len(look) > 1:
                # Traits of two values each cannot fill a line of three alone, but their combinations can.
                yield joined("look", look, category.members, cost=0)
            if turning:
                yield posing.angle(figures)

    def _keys(self) -> Iterator[Key]:
        """The plainest first, since a tidy split ends the search."""
        figures = self._figures
        yield Key("depth", lambda members: {m: self._depths[m] for m in members}, _depth_name)
        yield _by_value(placing.place(figures), lambda label: "{}|" + located_at(label))
        yield Key("size class", self._size_classes, lambda large: "large {}" if large else "small {}", 0.5)
        shape, colour = shaping.shape(figures), painting.colour(figures)
        yield _by_value(shape, lambda label: "{}| of one shape" if label == "figure" else label, 0.5, sporadic=True)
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
            figures = self._of(tuple(group)).items()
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


def _mingled(scene: Scene, forms: dict[int, int]) -> bool:
    """Whether forms change along both rows and columns, so that no line shows one form turning."""
    spots = [(*divmod(cell - 1, scene.cols), forms[cell]) for cell in scene.known if cell in forms]
    return all(len({(spot[axis], spot[2]) for spot in spots}) > len({spot[axis] for spot in spots}) for axis in (0, 1))


def _differences(first: Figure, second: Figure) -> Iterator[str]:
    if first.form != second.form:
        yield "shape"
    if abs(first.size - second.size) > placing.PLACE_RADIUS / 3:
        yield "size class"
    if math.dist(first.colour, second.colour) > painting.COLOUR_RADIUS:
        yield "colour"
    if first.inside != second.inside:
        yield "depth"


def _depth(cell: Cell, figure: Figure) -> int:
    depth = 0
    while figure.inside is not None and depth < len(cell.figures):
        figure, depth = cell.figures[figure.inside], depth + 1
    return depth


def _depth_name(depth: Hashable) -> Name:
    return "outer {}" if depth == 0 else "inner {}" if depth == 1 else f"{{}}| inside {depth} others"


def _described(figure: Figure) -> dict[str, int | str]:
    return {
        "shape": figure.shape[0].value,
        "size": f"{figure.size:.0%} of the cell",
        "colour": colour_name(figure.colour),
        "fill": figure.fill[0].value,
        "position": place_name(figure.x, figure.y),
        "rotation": pose_name(figure.pose),
    }
