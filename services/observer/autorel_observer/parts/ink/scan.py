"""The measurements of a stack of panels, which the readings share."""

from functools import cached_property, reduce

import cv2
import numpy as np

from autorel_observer.panels import Pixels
from autorel_observer.parts.ink.layers import Ink, separate
from autorel_observer.parts.ink.linework import Linework
from autorel_observer.parts.ink.patches import Patches, find_patches
from autorel_observer.parts.stack import PAGE


class Scan:
    """Each is made when it is first asked for."""

    def __init__(self, colours: Pixels) -> None:
        self.colours = colours
        self.count = len(colours) // PAGE

    @cached_property
    def darkness(self) -> Pixels:
        """That of the darkest channel, so that yellow is ink too."""
        return ~np.asarray(reduce(np.minimum, cv2.split(self.colours)), np.uint8)

    @cached_property
    def ink(self) -> Ink:
        return separate(self.darkness)

    @cached_property
    def linework(self) -> Linework:
        return Linework(self.ink)

    @cached_property
    def patches(self) -> Patches:
        return find_patches(self.colours, self.ink, self.linework)
