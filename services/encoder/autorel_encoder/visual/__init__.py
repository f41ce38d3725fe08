"""Makes a scene of an observation, with a layer for each way in which the drawings were read."""

from autorel_encoder.visual.scene import visual_scene

__all__ = ["visual_scene"]
