"""Find the filled areas that a puzzle's drawings are made of.

Where the panels' patches overlap like a mosaic, each tile that they paint alike is a piece. Where that would leave
slivers, as between a disc and a square in one place, or would make more pieces, each patch is a piece as it stands.
"""

from collections import defaultdict
from functools import cache
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from autorel_observer.parts.ink.patches import Patches
from autorel_observer.parts.outlines import Outlines, components
from autorel_observer.parts.piece import Piece, flagged
from autorel_observer.parts.stack import PAGE, Flags, Mask, dilated, eroded, gradient, labelled, places

MOST_PATCHES, MOST_AREAS = 64, 40
"""A puzzle with more distinct patches, or more pieces, is not built from a stock of them."""
MOST_IN_ONE_PLACE = 8
"""More patches than this in one place are one figure that varies."""
LEAST_TILED = 0.93
"""The share of a mosaic that must lie in tiles, and not in slivers."""
TILE_REACH = 7
WIDEST_RANGE = 12
"""How much larger than the smallest tile of a mosaic its largest may be."""
MOST_TILES_PER_PATCH = 1.3
MOST_FRAGMENTS = 20


class _Tile(NamedTuple):
    size: int
    has_hole: bool
    pieces: list[Piece]
    """One for each tone that it has in some panel."""


def find_areas(patches: Patches) -> list[Piece]:
    outlines, painting = patches.outlines, patches.painting
    standing = [
        Piece("area", outlines[first], flagged(outlines.panels[same], len(painting)), int(patches.tones[first]))
        for first, same in islice(outlines.repeats(patches.tones), MOST_PATCHES + 1)
    ]
    if not 0 < len(standing) <= MOST_PATCHES:
        return []
    clusters = labelled(painting.max(axis=0))[1]
    grouped: dict[int, list[Piece]] = defaultdict(list)
    for piece in standing:
        grouped[clusters.take(places(piece.points[:1])).item()].append(piece)
    cores = cache(lambda: _cores(painting))
    areas = [
        area
        for cluster, pieces in grouped.items()
        for area in (pieces if len(pieces) == 1 else _divided(pieces, painting, cores(), clusters == cluster))
    ]
    return areas if len(areas) <= MOST_AREAS else []


def _divided(standing: list[Piece], painting: Mask, cores: Mask, cluster: Flags) -> list[Piece]:
    """The pieces of one cluster of overlapping patches."""
    cores = cores & cluster
    tiles = _tiles(painting, cores)
    pieces = [piece for tile in tiles for piece in tile.pieces]
    tiled = np.count_nonzero(dilated(cores, TILE_REACH) & cluster) / np.count_nonzero(cluster)
    if tiled >= LEAST_TILED and _is_mosaic(tiles, len(standing)):
        return pieces
    if len(standing) <= MOST_IN_ONE_PLACE:
        return standing
    # Shapes of one tone may still be added or subtracted, and a rule that holds for all ink holds for any fragment.
    return pieces[:MOST_FRAGMENTS] if len({piece.tones for piece in standing}) == 1 else []


def _is_mosaic(tiles: list[_Tile], patches: int) -> bool:
    """Tiles with holes are mostly the rings between the sizes of one figure, which describe it no more briefly."""
    kinds = len({(piece.tones, piece.panels.tobytes()) for tile in tiles for piece in tile.pieces})
    if len(tiles) < 2 or kinds < 2 or tiles[0].size > WIDEST_RANGE * tiles[-1].size:
        return False
    if any(tile.has_hole for tile in tiles):
        return kinds < patches <= MOST_IN_ONE_PLACE / 2
    return kinds <= MOST_TILES_PER_PATCH * patches


def _cores(painting: Mask) -> Mask:
    """The insides of the regions in which no panel changes its paint, other than slivers."""
    edges = gradient(painting.reshape(-1, PAGE), 3).reshape(painting.shape).max(axis=0)
    return dilated(eroded((edges == 0).view(np.uint8), 3), 3)


def _tiles(painting: Mask, cores: Mask) -> list[_Tile]:
    """Largest first."""
    count, labels = labelled(cores)
    tiles = []
    for label in range(1, count):
        core = (labels == label).view(np.uint8)
        contours = components(dilated(core, 3))[0]
        outline, paints = Outlines(contours).points, painting.reshape(len(painting), -1)[:, core.argmax()]
        pieces = [Piece("area", outline, paints == tone, tone) for tone in sorted(set(paints.tolist()) - {0})]
        tiles.append(_Tile(cv2.countNonZero(core), len(contours) > 1, pieces))
    return sorted(tiles, key=lambda tile: -tile.size)
