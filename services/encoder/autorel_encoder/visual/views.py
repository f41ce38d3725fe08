"""The readings of an observation, and the categories of each view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, product

from autorel_common.base import Caption
from autorel_common.encoding import Label, Reading
from autorel_common.observation import MOTIONS, SWAPPED, Figure, Gaps, Observation, Patches
from autorel_encoder.arguments import Network
from autorel_encoder.atoms import reading_of
from autorel_encoder.categories import by_lasting, by_rank, by_value, is_crowded, kept
from autorel_encoder.columns import Column
from autorel_encoder.scene import Category, Cells, Grid, Trait, View
from autorel_encoder.visual.poses import motion_of
from autorel_encoder.visual.traits import Described

NOUNS = {
    "layers": "drawing",
    "faces": "area",
    "groups": "group",
    "covered": "shape",
    "pieces": "piece",
    "slots": "field",
    "changes": "changing part",
    "limbs": "line",
    "strokes": "stroke",
}
"""Of the views of a second look, the plainest first."""
SIDES = {"left": ("x", -1), "right": ("x", 1), "upper": ("y", -1), "lower": ("y", 1)}
OFF_CENTRE = 60
MIDDLE = 130
"""Thousandths of a cell, from its centre."""


def visual_readings(observation: Observation) -> list[Reading]:
    """Of the figures alone, and then of all views, if the observation has more."""
    has_more = observation.patches or observation.likenesses or any(cell.parts for cell in observation.cells)
    further = [observation, *observation.rivals] if has_more else []
    return [_reading(observation, everything=False), *(_reading(each, everything=True) for each in further)]


def _reading(observation: Observation, everything: bool) -> Reading:
    captions = [
        Caption(**{name: getattr(option, name) for name in Caption.model_fields}) for option in observation.options
    ]
    grid = Grid(observation.rows, observation.cols, observation.blank - 1, captions)
    cells = [*observation.cells, *observation.options]
    network = Network(grid, any(each.shape[1:] or each.fill[1:] for cell in cells for each in cell.figures))

    def add(view: str, noun: str, figures: Sequence[Sequence[Figure]]) -> None:
        described = Described(grid, figures, len(network.objects) + 1, everything, view == "figures")
        categories = _layers(described.cells) if view == "layers" else _categories(grid, described, everything)
        network.add_view(View(view, noun, described.shown, described.cells, categories, described.traits_of))

    add("figures", "figure", [cell.figures for cell in cells])
    if everything:
        for patches in observation.patches:
            _add_patches(network, patches)
        for gaps in observation.likenesses:
            _add_likeness(network, gaps)
        for view, noun in NOUNS.items():
            if any(parts := [[part for part in cell.parts if part.view == view] for cell in cells]):
                add(view, noun, parts)
    return reading_of(network)


def _add_patches(network: Network, patches: Patches) -> None:
    grid, kind = network.grid, patches.name.split()[-1]
    values = [held if cell in grid.live else None for cell, held in enumerate(patches.holders)]
    column = Column(Trait("", "ink", "ink"), "set", values, weights=patches.amounts)
    network.add(network.named(f"the {patches.name}", "patches", kind, True, []), column)


def _add_likeness(network: Network, likeness: Gaps) -> None:
    """Each drawing is a value of its own: the number of its cell."""
    grid, gaps = network.grid, []
    for first, second, index, gap in likeness.gaps:
        degrees, mirrored = MOTIONS[index]
        gaps.append((first + 1, second + 1, motion_of(degrees, mirrored), gap))
        if second >= grid.size and first > grid.blank:  # an option also comes before the cells that follow the blank
            gaps.append((second + 1, first + 1, motion_of(degrees if mirrored else -degrees % 360, mirrored), gap))
    values = [cell + 1 if cell in grid.live else None for cell in range(grid.size + len(grid.options))]
    labels: dict[int, Label] = {cell + 1: f"that of option {cell + 1 - grid.size}" for cell in grid.offered}
    column = Column(Trait("", "look", "likeness"), "name", values, labels, gaps=gaps)
    name = "the drawing, but for a swap of its two colours," if likeness.name == SWAPPED else "the drawing"
    network.add(network.named(name, "likeness", likeness.name, False, []), column)


def _layers(cells: Cells) -> Iterator[Category]:
    """Each is one object a cell."""
    for name in dict.fromkeys(thing.values["name"] for cell in cells for thing in cell):
        own = [[thing for thing in cell if thing.values["name"] == name] for cell in cells]
        selector = name.split()[-1]
        called = f"{next(chain(*own)).values['colour name']} ink" if selector == "ink" else name
        yield Category(called, selector, own, "halves" if selector == "half" else None)


def _categories(grid: Grid, described: Described, everything: bool) -> Iterator[Category]:
    cells: Cells = described.cells
    yield Category("{}", "all", cells)
    if not is_crowded(grid, cells):
        return
    yield from by_value(
        grid, cells, "depth", lambda depth: ("outer {}", "inner {}", "innermost {}")[min(2, int(str(depth)))], 0.7, 4
    )
    yield from by_value(
        grid, cells, "covers", lambda n: ("front {}", "{} behind it", "{} at the back")[min(2, int(str(n)))], 0.9, 3
    )
    counts = Counter(value for cell in grid.known for value in {thing.values["instance"] for thing in cells[cell]})
    moving = {look for (look, _), count in counts.items() if count < len(grid.known) and described.plain}
    # One of many like figures keeps its place by chance.
    if fixed := {value for value, count in counts.items() if count == len(grid.known) and value[0] not in moving}:
        yield Category("fixed {}", "fixed", kept(cells, lambda thing: thing.values["instance"] in fixed), "fixed")
        cells = kept(cells, lambda thing: thing.values["instance"] not in fixed)
        yield Category("changing {}", "changing", cells, "fixed")
    if is_crowded(grid, cells):
        yield from _selected(grid, described, cells, everything)


def _selected(grid: Grid, described: Described, cells: Cells, everything: bool) -> Iterator[Category]:
    yield from by_rank(grid, cells, "bulk", ("largest", "smallest"), 0.12)
    if len({thing.values["look"] for cell in cells for thing in cell}) > 1:
        yield from by_value(grid, cells, "spot", described.at_spot, 0.85)
    for key, share in (("tone", 0.6), ("family", 0.7), ("painted", 0.6)):
        yield from by_value(grid, cells, key, described.naming(key), share, 5)
    for name, (axis, sign) in SIDES.items():
        own = [[thing for thing in cell if sign * (thing.values[axis] - 500) > OFF_CENTRE] for cell in cells]
        if described.plain and sum(not own[cell] for cell in grid.known) <= everything * len(grid.known) / 4:
            yield Category(f"{name} {{}}", "side", own, axis)
    if not everything:
        return
    yield Category("outlying {}", "edge", kept(cells, lambda thing: thing.values["distance"] >= MIDDLE))
    yield from by_value(grid, cells, "sort", described.naming("sort"), 0.6, 5)
    if not described.plain:
        return
    quarters = [_quarter(cells, *each) for each in product(("upper", "lower"), ("left", "right"))]
    if all(each.cells[cell] for each in quarters for cell in grid.known):
        yield from quarters
    yield from by_lasting(grid, cells, "family", "shape")
    if len(counts := {len(cells[cell]) for cell in grid.known}) == 1 and max(counts) <= 6:
        yield from by_rank(grid, cells, "x", ("rightmost", "leftmost"), OFF_CENTRE)
        yield from by_rank(grid, cells, "y", ("lowest", "highest"), OFF_CENTRE)


def _quarter(cells: Cells, row: str, col: str) -> Category:
    own = kept(cells, lambda each: (each.values["is above"], each.values["is left"]) == (row == "upper", col == "left"))
    return Category(f"{{}} in the {row} {col} quarter", "quarter", own, "quarter")
