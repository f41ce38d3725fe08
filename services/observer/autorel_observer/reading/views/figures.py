"""The view that a first look takes: outlines, each with its fill and with the figures that it holds."""

import cv2
import numpy as np

from autorel_common.base import MAX_OBJECTS
from autorel_observer import masks
from autorel_observer.masks import Mask, Pixels, area, as_mask, blobs, filled, grown
from autorel_observer.reading.scenes import SPECK, Region, Scene, Shade

THICKEST_OUTLINE = 8
TIP = 30
"""Pixels of area."""
DEEPEST = 4
MOST_HELD = 12
"""More marks than this on a figure are its texture."""
DASHES, DASH_GAP = 7, 5
"""So many small marks make a broken line, if closing with this radius joins them."""
THICKEST_DASH = 3
"""A radius. Thicker marks are things to count."""
DIFFERENT = 24
"""Levels by which a fill differs from its outline."""


def figures(scene: Scene) -> list[Region]:
    found: list[Region] = []
    _gather(scene, scene.ink, scene.share, (0, 0), None, 0, found)
    return found


def _gather(
    scene: Scene, ink: Mask, share: Pixels, origin: tuple[int, int], holder: int | None, level: int, found: list[Region]
) -> None:
    """`ink` and `share` are of a window with that origin."""
    broken = _broken_lines(ink)
    for blob in blobs(filled(ink if broken is None else ink | broken), SPECK):
        if len(found) == MAX_OBJECTS:
            return
        top, left = (start + part.start for start, part in zip(origin, blob.window, strict=True))
        window = np.s_[top : top + blob.mask.shape[0], left : left + blob.mask.shape[1]]
        region = Region(blob.mask, window, inside=holder)
        if broken is not None and area(broken[blob.window] & blob.mask) > 3 * SPECK:
            region.line = "dashed"
        else:
            region.share = np.maximum(share[blob.window] * grown(blob.mask, 1), masks.shrunk(blob.mask, 1) * 255)
        found.append(region)
        held = _look_inside(region, scene.pixels[window], scene.paper)
        if held and level < DEEPEST:
            _gather(scene, *held, (top, left), len(found) - 1, level + 1, found)


def _broken_lines(ink: Mask) -> Mask | None:
    """What joins dashes or dots up into lines."""
    if cv2.connectedComponents(ink)[0] <= DASHES:
        return None
    dashes = [blob for blob in blobs(ink, 3, 300) if blob.area < 130 and max(blob.mask.shape) < 30]
    dashes = [blob for blob in dashes if not masks.shrunk(blob.mask, THICKEST_DASH).any()]
    marks = masks.pasted(dashes, ink.shape)
    chains = [
        blob
        for blob in blobs(grown(marks, DASH_GAP))
        if cv2.connectedComponents(marks[blob.window] * blob.mask)[0] > DASHES
    ]
    return masks.shrunk(masks.pasted(chains, ink.shape), DASH_GAP - 2) if chains else None


def _look_inside(region: Region, pixels: Pixels, paper: Shade) -> tuple[Mask, Pixels] | None:
    """Notes the region's outline and fill. Gives the ink that lies on that fill, with its share of each pixel."""
    depth = masks.depth(region.mask)
    deepest = float(depth.max())
    if deepest < 3.2:
        return None
    rim = pixels[(depth > 0) & (depth < 2.5)]
    strength = np.abs(rim - paper).max(axis=1)
    line = rim[strength >= np.partition(strength, 3 * len(rim) // 4)[3 * len(rim) // 4]].mean(axis=0)
    other = masks.contrast(pixels, line)
    rings = np.minimum(depth + 0.5, THICKEST_OUTLINE + 1).astype(np.uint8).ravel()
    unlike = np.bincount(rings, other.ravel() > DIFFERENT) / np.maximum(np.bincount(rings), 1)
    starts = [
        ring
        for ring in range(2, min(len(unlike), THICKEST_OUTLINE + 1))
        if unlike[ring] > max(0.3, 0.55 * unlike[2:-1].max(initial=0))
    ]
    start = starts[0] if starts else 2
    band = pixels[(depth > min(start + 1.4, deepest - 1)) & (depth < start + 5)]
    is_bare = np.abs(band - paper).max(axis=1) < masks.FAINTEST
    fill = masks.usual_colour(band[is_bare] if is_bare.mean() > 0.25 else band)
    region.colour, region.line_colour = fill, line
    strength_inside = masks.contrast(pixels, fill)
    if (full := np.abs(line - fill).max()) > 2 * DIFFERENT:
        near = (depth > 0) & (depth < start + 2)
        region.line_width = min(
            start + 1, float(strength_inside[near & (depth > 1)].sum() / full / max(1, (rings == 1).sum() * 1.08) + 0.8)
        )
    inner = as_mask(depth > start + 1.4)
    share = masks.coverage(strength_inside * inner, DIFFERENT)
    held = masks.inked(share)
    marks = blobs(held, 4, 200)
    if len(marks) < 3:  # the tip of a notch in the outline reaches into the fill
        tips = [each for each in marks if each.area < TIP and depth[each.window][each.mask > 0].min() < start + 2.6]
        held, marks = (
            masks.without(held, masks.pasted(tips, held.shape)),
            [e for e in marks if all(e is not t for t in tips)],
        )
    if not marks:
        return None
    if len(marks) > 2 or masks.depth(held).max() < 3:
        thick = masks.opened(held, 5)
        if _is_texture(masks.without(held, grown(thick, 1)), masks.without(inner, grown(thick, 2)), len(marks)):
            region.colour, region.ground = None, masks.without(inner, grown(thick, 2))
            return (thick, thick * 255) if thick.any() else None
    return held, share


def _is_texture(ink: Mask, inner: Mask, count: int) -> bool:
    """Whether many marks, or thin ones that lie close together, spread over most of an inside."""
    if area(inner) < 150:
        return False
    is_thin = area(masks.shrunk(ink, 3)) < 0.1 * area(ink)
    covered = area(masks.closed(np.pad(ink, 8), 7)[8:-8, 8:-8] & inner) / area(inner)
    return (is_thin and covered > 0.7 and area(ink) < 0.8 * area(inner)) or (count > 2 * MOST_HELD and covered > 0.3)
