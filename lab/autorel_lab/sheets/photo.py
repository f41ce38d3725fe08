"""A sheet as a phone sees it."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.random import Generator
from PIL import Image

from autorel_common.base import Box
from autorel_lab.sheets.sheet import Sheet, Slot

TURN = 5
"""Degrees, at most."""
PERSPECTIVE, DESK_SHOWN = 0.03, 0.04
"""Shares of the sheet: how far each corner may move, and how much of the desk shows around it."""
DESK = (150, 120, 95)
LIGHT, WARMTH = (0.7, 0.97), (1, 0.98, 0.93)
GRAIN = 2


def photographed(sheet: Sheet, rng: Generator) -> Sheet:
    """On a desk, turned, in perspective, unevenly lit and grainy."""
    view, size = _view(*sheet.image.size, rng)
    pixels = cv2.warpPerspective(np.asarray(sheet.image), view, size, borderValue=DESK)
    light = cv2.resize(rng.uniform(*LIGHT, (3, 3)), size, interpolation=cv2.INTER_CUBIC)[..., None]
    lit = pixels * light * WARMTH + rng.normal(0, GRAIN, light.shape)
    cells, options = ([_seen(slot, view) for slot in slots] for slots in (sheet.cell_slots, sheet.option_slots))
    return Sheet(Image.fromarray(lit.clip(0, 255).astype(np.uint8)), cells, options)


def _view(width: int, height: int, rng: Generator) -> tuple[MatLike, list[int]]:
    """The homography from the sheet to the photo, and the photo's size."""
    corners = _corners((0, 0, width, height))
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-TURN, TURN), 1)
    seen = cv2.transform(corners, turn)[0] + rng.uniform(-PERSPECTIVE, PERSPECTIVE, (4, 2)) * (width, height)
    seen += DESK_SHOWN * width - seen.min(axis=0)
    size = (seen.max(axis=0) + DESK_SHOWN * width).astype(int).tolist()
    return cv2.getPerspectiveTransform(corners, seen.astype(np.float32)), size


def _seen(slot: Slot, view: MatLike) -> Slot:
    x, y = cv2.perspectiveTransform(_corners(slot.box), view)[0].mean(axis=0).tolist()
    return slot.moved(offset=complex(x, y) - slot.centre)


def _corners(box: Box) -> MatLike:
    x, y, width, height = box
    return np.array([[[x, y], [x + width, y], [x + width, y + height], [x, y + height]]], np.float32)
