"""The views of a second look that give several regions a panel."""

import cv2
import numpy as np

from autorel_observer import masks
from autorel_observer.masks import Mask, area, as_mask, blobs, closed, filled, grown, opened, shrunk, without
from autorel_observer.reading.scenes import LINE, SPECK, Board, Region, Scene, Shade

MOST = 32
"""A panel that comes apart into more is not understood this way."""
FLAT = 26
SHORTEST_STROKE = 7
DEEPEST = 5
"""Of a pile."""
GAP = 5
"""Half the widest within a group."""


def faces(scene: Scene, _: Board) -> list[Region]:
    """Areas of one colour or one texture, so that a small grid, a pie or a half-black disc comes apart."""
    flat = without(as_mask(scene.edges < FLAT), grown(scene.texture, 1)) & scene.silhouette
    flat = without(flat, without(scene.ink, grown(opened(scene.ink, 3), 1)))
    found = []
    for blob in blobs(flat, SPECK, MOST + 1, connectivity=4, margin=4):
        if area(shrunk(blob.mask, 1)) > 1 or max(blob.mask.shape) < 20:
            colour = np.array(cv2.mean(scene.pixels[blob.window], blob.mask)[:3])
            pieces = [blob.mask]
            if np.abs(colour - scene.paper).max() > 200 and blob.area > 150:  # dark faces that their outlines join
                core = opened(blob.mask, 3)
                pieces = [masks.pasted([each], core.shape) for each in blobs(core)] or pieces
                pieces = pieces if len(pieces) > 1 else [blob.mask]
            found += [Region(filled(grown(piece, 1)), blob.window, colour=colour) for piece in pieces]
    return found + _regions(scene.texture, 100)


def covered(scene: Scene, board: Board) -> list[Region]:
    """The fill of each colour, completed where something lies over it as if it ran straight on underneath."""
    bare = opened(without(scene.silhouette, scene.ink | grown(scene.texture, 2)), 2)
    fills: list[tuple[Mask, Shade | None]] = [(opened(board.painted(scene, each), 2), each) for each in board.paints]
    fills = [
        each for each in (*fills, (bare, scene.paper), (scene.texture, None)) if area(opened(each[0], 3)) > 20 * SPECK
    ]
    found, shown = [], []
    for own, paint in fills if len(board.paints) > 1 or len(fills) > 1 else []:
        others = grown(opened(without(scene.silhouette, grown(own, 2)), 2), 4)
        for blob in blobs(filled(own | (masks.hull(own) & others)), 20 * SPECK):
            found.append(Region(blob.mask, blob.window, colour=paint))
            shown.append(masks.pasted([blob._replace(mask=blob.mask & own[blob.window])], own.shape))
    if 1 < len(found) <= DEEPEST:
        for region, own in zip(found, shown, strict=True):
            region.covers = sum(_lies_over(other, own) for other in shown if other is not own)
    return found


def _lies_over(front: Mask, back: Mask) -> bool:
    """Their border bends round the one in front. Where it runs straight, more of that one is seen."""
    if not (border := grown(front, 5) & grown(back, 5)).any():
        return False
    bend = masks.hull(border)
    own, other = ((area(bend & each) + SPECK) * area(each) ** 0.3 for each in (front, back))
    return bool(own > other)


def pieces(scene: Scene, board: Board) -> list[Region]:
    """Solid parts that come and go on their own, though they touch."""
    found = blobs(board.pieces & scene.solid, 3 * SPECK, MOST + 1, margin=5)
    is_whole = sum(each.area for each in found) > 0.4 * area(scene.solid)
    return [Region(grown(each.mask, 2) & scene.ink[each.window], each.window) for each in found * is_whole]


def slots(_: Scene, board: Board) -> list[Region]:
    """The fields between the lines that every cell has, whatever is in them."""
    fields = blobs(without(filled(board.common), board.common), 40, MOST + 1, connectivity=4)
    return (
        [Region(filled(each.mask), each.window) for each in fields if area(shrunk(each.mask, 2))]
        if len(fields) > 2
        else []
    )


def changes(scene: Scene, board: Board) -> list[Region]:
    """Connected ink that not every cell has, named by whether that which they all have encloses it."""
    if area(own := changing(scene, board)) >= 0.95 * area(scene.ink):
        return []
    regions, enclosed = _regions(closed(own, 3) & (own | board.fixed) & scene.ink, 2 * SPECK), filled(board.common)
    for each in regions:
        each.name = "inner" if 2 * area(each.mask & enclosed[each.window]) > area(each.mask) else "outer"
    return regions


def changing(scene: Scene, board: Board) -> Mask:
    return masks.pasted(blobs(without(scene.ink, board.fixed), 2 * SPECK), scene.ink.shape)


def groups(scene: Scene, _: Board) -> list[Region]:
    """Marks that lie close together, such as the stripes of a figure that has no outline."""
    return _regions(filled(closed(scene.ink, GAP)), 2 * SPECK)


def limbs(scene: Scene, _: Board) -> list[Region]:
    """The lines that are left without the thick parts of figures, so that a stick comes off its head."""
    return _regions(without(scene.ink, grown(opened(scene.silhouette, LINE + 1), 2)), 2 * SPECK)


def strokes(scene: Scene, _: Board) -> list[Region]:
    """Lines and arcs, between their junctions and their corners."""
    lines = without(scene.skeleton, scene.texture)
    weights = lines.astype(np.float32)
    rows, cols = np.indices(lines.shape, np.float32)
    count, y, x = (cv2.boxFilter(weights * each, -1, (11, 11), normalize=False) for each in (1, rows, cols))
    off_centre = np.hypot(y - rows * count, x - cols * count) > 1.55 * count
    bends = as_mask(off_centre & (count > 9)) & lines
    cuts = grown(as_mask(masks.branches(lines) > 2) | bends, 2)
    return [Region(grown(blob.mask, 1), blob.window) for blob in blobs(without(lines, cuts), SHORTEST_STROKE, MOST + 1)]


def _regions(mask: Mask, least: int = SPECK) -> list[Region]:
    return list(map(Region.of, blobs(mask, least, MOST + 1)))
