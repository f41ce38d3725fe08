"""The view in which each region is all the ink of some kind: the whole drawing, one colour of it, or one half."""

import cv2
import numpy as np

from autorel_observer import masks
from autorel_observer.masks import Mask, area, closed, grown, without
from autorel_observer.reading.scenes import SPECK, Board, Region, Scene
from autorel_observer.reading.views.parts import changing

CUT = 3
"""Pixels that are left out on each side of a halving line, since a line that runs along it belongs to neither half."""


def layers(scene: Scene, board: Board) -> list[Region]:
    ink = masks.pasted(masks.blobs(scene.ink, SPECK, 400), scene.ink.shape)
    if not area(ink):
        return []
    shaded, own = scene.solid | scene.texture, changing(scene, board)
    found: dict[str, Mask] = {
        "drawing": ink,
        "silhouette": masks.filled(closed(ink, 2)),
        "changes": own,
        "shading": shaded,
        "linework": without(ink, grown(shaded, 2)),
        "outlines": grown(scene.skeleton, 1),
    }
    found |= {f"{number} ink": board.painted(scene, paint) for number, paint in enumerate(board.paints, 1)}
    middle = len(ink) // 2
    rows, cols = np.indices(ink.shape) - middle + 0.5
    sides = {"left": cols < -CUT, "right": cols > CUT, "upper": rows < -CUT, "lower": rows > CUT}
    found |= {f"{name} half": ink & side for name, side in sides.items()}
    return [_region(name, mask) for name, mask in found.items() if area(mask) > 2 * SPECK]


def _region(name: str, mask: Mask) -> Region:
    x, y, width, height = cv2.boundingRect(mask)
    window = np.s_[max(0, y - 3) : y + height + 3, max(0, x - 3) : x + width + 3]
    return Region(mask[window], window, name=name)
