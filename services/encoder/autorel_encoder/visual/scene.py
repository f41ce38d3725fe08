"""The layers of a picture's scene."""

from autorel_common.base import Caption
from autorel_common.observation import Observation
from autorel_encoder.scene import Scene
from autorel_encoder.visual.figures.layer import figure_layer
from autorel_encoder.visual.parts import part_layers
from autorel_encoder.visual.zones import zone_layer


def visual_scene(observation: Observation) -> Scene:
    captions = [Caption(**{name: getattr(each, name) for name in Caption.model_fields}) for each in observation.options]
    scene = Scene(observation.rows, observation.cols, observation.blank, captions)
    drawn = {*scene.known, *scene.options.values()}
    cells = {n: cell for n, cell in enumerate([*observation.cells, *observation.options], 1) if n in drawn}
    scene.layers += [figure_layer(scene, cells), *part_layers(scene, cells), zone_layer(scene, cells)]
    return scene
