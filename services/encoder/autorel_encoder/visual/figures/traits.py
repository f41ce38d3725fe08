"""All the traits of a category of figures."""

from collections.abc import Iterator
from dataclasses import replace

from autorel_encoder.motions import passed_on
from autorel_encoder.scene import Category, Scene
from autorel_encoder.traits import COUNT, Trait, joined
from autorel_encoder.visual.figures import painting, placing, posing, shaping, sizing
from autorel_encoder.visual.figures.values import Figures


def traits_of(scene: Scene, everything: Figures, category: Category) -> Iterator[Trait]:
    figures = {member: everything[member] for member in category.members}
    if category.roles:
        shared = shaping.shape(figures), painting.colour(figures), painting.fill(figures)
        yield from (*shared, *(passed_on(trait, category.roles) for trait in shared), COUNT)
        return
    cells = scene.by_cell(category.members).values()
    known = set(filter(scene.shows, figures))
    shapes, sizes = list(shaping.shapes(figures)), list(sizing.sizes(figures, known, cells))
    colours, fill, place = list(painting.colours(figures, cells)), painting.fill(figures), placing.place(figures)
    yield from (*shaping.printed(figures), *shapes, *sizes, *colours, fill, painting.line(figures), place, COUNT)

    single = max(scene.counts(category.members)) == 1 and not category.sporadic
    orientation = posing.orientation(figures)
    if turning := _turning(figures, orientation):
        if single and _mingled(scene, figures):
            orientation.stances = posing.stances(figures)
        yield orientation
    if not single:
        look = [colours[0], fill, shapes[0], sizes[0]]
        yield replace(joined("look", look, category.members, cost=2), omits=(orientation.name, place.name))
        yield joined("look and position", [*look, orientation, place], category.members, cost=1)
        return
    yield from placing.coordinates(figures)
    yield placing.nesting(figures)
    look = [each for each in (colours[0], fill, shapes[0]) if len({each.values[m] for m in known}) == 2]
    if len(look) > 1:
        # Traits of two values each cannot fill a line of three alone, but their combinations can.
        yield joined("look", look, category.members, cost=0)
    if turning:
        yield posing.angle(figures)


def _turning(figures: Figures, orientation: Trait) -> bool:
    """If each form always lies one way, its orientation would only repeat its shape."""
    lying = {(figures[member].form, pose) for member, pose in orientation.values.items()}
    return len(lying) > len({form for form, _ in lying})


def _mingled(scene: Scene, figures: Figures) -> bool:
    """Whether forms change along both rows and columns, so that no line shows one form turning."""
    cells = scene.by_cell(figures)
    spots = [(*divmod(cell - 1, scene.cols), figures[member].form) for cell in scene.known for member in cells[cell]]
    return all(len({(spot[axis], spot[2]) for spot in spots}) > len({spot[axis] for spot in spots}) for axis in (0, 1))
