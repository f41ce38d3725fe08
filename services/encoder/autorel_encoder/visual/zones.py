"""The layer of zones: how freehand drawings share their ink within each line."""

from autorel_common.observation import Cell
from autorel_encoder.scene import Category, Layer, Scene
from autorel_encoder.traits import Trait

_NAMES = ("what only the first has", "what only the second has", "what both have", "other ink")


def zone_layer(scene: Scene, cells: dict[int, Cell]) -> Layer:
    values = {
        scene.add(number, {"kind": "zone"}, (0, 0, 1, 1)): zone for number, cell in cells.items() for zone in cell.zones
    }
    trait = Trait("ink", values, {zone: _NAMES[zone % len(_NAMES)] for zone in values.values()}, identifies=True)
    return Layer("zones", [[Category("drawing", tuple(values))]], lambda _: [trait])
