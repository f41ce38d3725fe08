"""Find the filled areas that a puzzle's drawings are made of.

Where the panels' patches overlap like a mosaic, each tile that they paint alike is a piece. Where that would leave
slivers, as between a disc and a square in one place, or would make more pieces, each patch is a piece as it stands.
"""

from collections import defaultdict

import cv2
import numpy as np

from autorel_observer.parts.outlines import Outlines, components
from autorel_observer.parts.patches import Patches
from autorel_observer.parts.piece import Piece, flagged
from autorel_observer.parts.stack import PAGE, Mask, places, square

MOST_IN_ONE_PLACE = 8
MOST_PATCHES = 64
MOST_AREAS = 40
"""A puzzle with more distinct areas than this is not built from a stock of them."""
LEAST_TILED = 0.93
"""The share of a mosaic that must lie in tiles, and not in slivers."""
WIDEST_RANGE = 12
MOST_TILES_PER_PATCH = 1.3


def find_areas(patches: Patches) -> list[Piece]:
    outlines, painting = patches.outlines, patches.painting
    painted = painting.any(axis=0).view(np.uint8)
    clusters = cv2.connectedComponents(painted)[1]
    standing: dict[int, list[Piece]] = defaultdict(list)
    for same in outlines.repeats(patches.tones):
        first = int(same.argmax())
        piece = Piece("area", outlines[first], flagged(outlines.panels[same], len(painting)), int(patches.tones[first]))
        standing[clusters.ravel()[places(piece.points[:1])[0]]].append(piece)
    if sum(map(len, standing.values())) > MOST_PATCHES:
        return []
    cores = _cores(painting) & painted
    areas = []
    for cluster, pieces in standing.items():
        tiles = _tiles(painting, cores, (clusters == cluster).view(np.uint8)) if len(pieces) > 1 else []
        kinds = len({(tile.tones, tile.panels.tobytes()) for tile in tiles})
        nested = any(np.abs(np.diff(tile.points)).max() > 2 for tile in tiles)
        if kinds > 1 and (kinds < len(pieces) <= 4 if nested else kinds <= MOST_TILES_PER_PATCH * len(pieces)):
            areas += tiles
        elif len(pieces) <= MOST_IN_ONE_PLACE:
            areas += pieces
    return areas if len(areas) <= MOST_AREAS else []


def _cores(painting: Mask) -> Mask:
    """The insides of the regions in which no panel changes its paint, other than slivers."""
    edges = cv2.morphologyEx(painting.reshape(-1, PAGE), cv2.MORPH_GRADIENT, square(3))
    calm = ~edges.reshape(painting.shape).any(axis=0)
    return cv2.morphologyEx(calm.view(np.uint8), cv2.MORPH_OPEN, square(3))


def _tiles(painting: Mask, cores: Mask, cluster: Mask) -> list[Piece]:
    """A piece for each tone of each tile of a cluster of overlapping patches; none if it has slivers."""
    cores = cores & cluster
    if cv2.countNonZero(cv2.dilate(cores, square(7)) & cluster) < LEAST_TILED * cv2.countNonZero(cluster):
        return []
    count, labels = cv2.connectedComponents(cores)
    sizes = np.bincount(labels[cores.view(bool)])[1:]
    if count < 3 or sizes.min() * WIDEST_RANGE < sizes.max():
        return []
    pieces = []
    for label in range(1, count):
        core = (labels == label).view(np.uint8)
        outline = Outlines([np.concatenate(components(cv2.dilate(core, square(3)))[0])])[0]
        paints = painting.reshape(len(painting), -1)[:, core.argmax()]
        pieces += [Piece("area", outline, paints == tone, tone) for tone in set(paints.tolist()) - {0}]
    return pieces
