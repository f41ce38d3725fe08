"""Separates marks of different colours that touch or overlap."""

import cv2
import numpy as np

from autorel_observer.figures.coat import usual_colour
from autorel_observer.figures.ink import MIN_CONTRAST, Image, area_within, closed, filled, grown, outer_contours, shrunk
from autorel_observer.figures.region import Region
from autorel_observer.figures.view import View

MIN_CHROMA = 50
"""A pixel whose channels differ by less is grey."""
HUE_GAP = 10
"""Hues nearer than this, of OpenCV's 180, are one colour."""
MIN_CORE = 10
"""A colour with fewer pure pixels is only the blend along an edge."""
MAX_COVER = 7
"""Half the width of the widest cover under which a mark is joined up."""
_HUE_DISTANCES = np.abs((np.arange(256) - np.arange(180)[:, None] + 90) % 180 - 90).astype(np.uint8)
_PAIR = np.ones((2, 2), np.uint8)


def colour_layers(region: Region) -> list[View]:
    """A view for each colour of the region that borders on the ground, or none if it has only one."""
    if region.match:  # Its fill was seen to be flat.
        return []
    cores = [] if region.remnant and region.coat.line_width and not region.hollow else _cores(region)
    if len(cores) < 2:
        return []
    nearest = np.argmin([cv2.distanceTransform(1 - core, cv2.DIST_L2, 3) for core in cores], axis=0)
    masks = [(nearest == index).view(np.uint8) & region.ink for index in range(len(cores))]
    shore = (region.view.tone < MIN_CONTRAST).view(np.uint8) & region.view.exposed
    rim = grown(shore & (1 - region.mask), 2) & shrunk(region.view.exposed, 2)
    # An outlined figure that holds other colours is opened later, from the outside in.
    if not all((core & rim).any() for core in cores) and region.coat.line_width and not region.hollow:
        return []
    free = [mask for mask, core in zip(masks, cores, strict=True) if _borders(core, grown(shore, 2))]
    if len(free) < 2:
        return []
    enclosed = region.ink - sum(free)
    return [_layer(region, mask, enclosed) for mask in free]


def _cores(region: Region) -> list[Image]:
    """For each colour, the mask of the pixels that have it purely."""
    red, green, blue = cv2.split(region.view.pixels.copy())
    chroma = cv2.max(red, cv2.max(green, blue)) - cv2.min(red, cv2.min(green, blue))
    if chroma.max() < MIN_CHROMA:
        return []
    strong = region.ink.view(bool) & (region.view.tone > cv2.convertScaleAbs(grown(region.view.tone), alpha=0.6))
    hue = cv2.cvtColor(region.view.pixels, cv2.COLOR_RGB2HSV)[..., 0].copy()
    candidates = [strong & (chroma < MIN_CHROMA / 2)]
    left = strong & (chroma >= MIN_CHROMA)
    while np.count_nonzero(left) >= MIN_CORE:
        apart = cv2.LUT(hue, _HUE_DISTANCES[np.bincount(hue[left]).argmax()])
        candidates.append(left & (apart < round(HUE_GAP * 0.7)))
        left &= apart > HUE_GAP
    cores = [cv2.erode(candidate.view(np.uint8), _PAIR) for candidate in candidates]
    return [core for core in cores if cv2.countNonZero(core) >= MIN_CORE]


def _borders(core: Image, shore: Image) -> bool:
    """Whether a fair part of a colour's edge meets the ground, as that of a fill within an outline does not."""
    edge = core - shrunk(core)
    return cv2.countNonZero(edge & shore) > 0.25 * cv2.countNonZero(edge)


def _layer(region: Region, mask: Image, enclosed: Image) -> View:
    """One colour's marks with the fills that they enclose, continued wherever they pass under another colour."""
    covers = closed(mask, MAX_COVER) & region.ink & (1 - mask) & (1 - enclosed)
    bridges = np.zeros_like(mask)
    for contour in outer_contours(covers):
        cover = area_within(contour, mask) & covers
        if len(outer_contours(grown(cover) & mask)) > 1:
            bridges |= cover
    keep = mask | (enclosed & filled(mask)) | bridges
    view = region.view.painted(bridges, usual_colour(region.view, mask)) if bridges.any() else region.view
    return view.with_only(keep | (grown(keep) > region.ink)).under(region.ink & (1 - keep))
