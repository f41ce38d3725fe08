"""Makes an object of each figure, and offers ways to split them."""

from collections import Counter
from functools import partial

from autorel_common.observation import UNNAMED, Cell, Figure
from autorel_encoder.categories import splits
from autorel_encoder.scene import Category, Layer, Scene
from autorel_encoder.visual.figures.keys import keys_of
from autorel_encoder.visual.figures.rescaling import option_scale
from autorel_encoder.visual.figures.traits import traits_of
from autorel_encoder.visual.figures.values import Figures
from autorel_encoder.visual.overlays import overlay_layer
from autorel_encoder.vocabulary import colour_name, place_name, pose_name


def figure_layer(scene: Scene, cells: dict[int, Cell]) -> Layer:
    figures: dict[int, Figure] = {}
    depths: dict[int, int] = {}
    scale = option_scale([cells[n] for n in scene.known], [cells[n] for n in scene.options.values()])
    for number, cell in cells.items():
        for figure in cell.figures:
            if scale != 1 and number not in scene.known:
                figure = figure.model_copy(update={"size": figure.size / scale})
            member = scene.add(number, _described(figure), figure.box)
            figures[member], depths[member] = figure, _depth(cell, figure)
    traits = partial(traits_of, scene, figures)
    if not figures:
        return Layer("objects", [], traits)
    if layered := overlay_layer(scene, figures, traits):
        return layered
    names = {figure.shape[0].value for figure in figures.values()}
    everything = Category(names.pop() if len(names) == 1 else "figure", tuple(figures))
    divisions = splits(scene, everything, keys_of(scene, figures, depths))
    return Layer("objects", divisions, traits, _tangled(scene, figures))


def _tangled(scene: Scene, figures: Figures) -> bool:
    forms = Counter(figure.form for member, figure in figures.items() if scene.shows(member))
    unnamed = {figure.form for figure in figures.values() if figure.shape[0].value == UNNAMED}
    return sum(forms[form] == 1 for form in unnamed) >= len(scene.known) / 2


def _depth(cell: Cell, figure: Figure) -> int:
    depth = 0
    while figure.inside is not None and depth < len(cell.figures):
        figure, depth = cell.figures[figure.inside], depth + 1
    return depth


def _described(figure: Figure) -> dict[str, int | str]:
    return {
        "shape": figure.shape[0].value,
        "size": f"{figure.size:.0%} of the cell",
        "colour": colour_name(figure.colour),
        "fill": figure.fill[0].value,
        "position": place_name(figure.x, figure.y),
        "rotation": pose_name(figure.pose),
    }
