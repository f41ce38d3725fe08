"""Count what can be counted in each panel's whole drawing."""

import cv2
import numpy as np

from autorel_observer.parts.ink import TILE, Ink, Mask

SMALLEST_COUNTED = 12
"""The area of the smallest piece or region that is not a speck."""
MOST_COUNTED = 1000


def count_facts(ink: Ink) -> list[dict[str, int]]:
    pieces, holes = _count_blobs(ink.lines | ink.areas, ink.count)
    return [{"separate pieces": pieces[panel], "enclosed regions": holes[panel]} for panel in range(ink.count)]


def _count_blobs(mask: Mask, count: int) -> tuple[list[int], list[int]]:
    blobs, holes = [0] * count, [0] * count
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = cv2.contourArea(contour, oriented=True)
        if area > SMALLEST_COUNTED:
            holes[contour[0, 0, 1] // TILE] += 1
        elif area <= 0 and cv2.arcLength(contour, closed=True) > SMALLEST_COUNTED:
            blobs[contour[0, 0, 1] // TILE] += 1
    return np.minimum(blobs, MOST_COUNTED).tolist(), np.minimum(holes, MOST_COUNTED).tolist()
