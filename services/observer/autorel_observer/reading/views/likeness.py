"""How unlike two whole drawings are when one is turned or mirrored onto the other, however roughly they are drawn."""

from collections.abc import Iterator, Mapping
from itertools import product

import cv2
import numpy as np

from autorel_common.observation import MAX_COMPARED, MOTIONS, SWAPPED, Gaps
from autorel_observer import masks
from autorel_observer.masks import Floats, Mask, Pixels, area, as_mask, grown, shrunk
from autorel_observer.reading.scenes import SAME_PAINT, Board, Scene, Shade

SMALL = 48
"""Drawings are compared at this size."""
BLUR = 2.2
SHIFTS = list(product(range(-2, 3), repeat=2))
CHANCE = 850
"""A wider gap tells nothing."""


def likenesses(board: Board) -> Iterator[Gaps]:
    if board.cells > MAX_COMPARED or min(board.scenes) >= board.cells:
        return
    paper = board.paper.astype(np.float32)
    kinds = {
        "lines": {k: scene.skeleton.astype(np.float32) for k, scene in board.scenes.items()},
        "paint": {k: paper - scene.pixels for k, scene in board.scenes.items()},
    }
    reduced = {name: {k: _reduced(picture) for k, picture in pictures.items()} for name, pictures in kinds.items()}
    pairs = {name: ({k: own[k] for k in own if k < board.cells}, own) for name, own in reduced.items()}
    swapped = {k: _swapped(board.scenes[k]) for k in pairs["paint"][0]}
    if sources := {k: _reduced(paper - each) for k, each in swapped.items() if each is not None}:
        pairs[SWAPPED] = sources, reduced["paint"]
    for name, pair in pairs.items():
        if gaps := _gaps(*pair, board.cells):
            yield Gaps(name=name, gaps=gaps)


def _swapped(scene: Scene) -> Pixels | None:
    """With its two commonest fills in each other's place, if it has two."""
    left, fills = shrunk(scene.silhouette & as_mask(scene.edges < SAME_PAINT), 1), list[tuple[Shade, Mask]]()
    while len(fills) < 2:
        if area(left) < 150:
            return None
        colour = masks.usual_colour(scene.pixels[left > 0])
        fills.append((colour, grown(own := left & as_mask(masks.contrast(scene.pixels, colour) < SAME_PAINT), 1)))
        left = masks.without(left, own)
    pixels = scene.pixels.copy()
    for (_, where), (colour, _) in zip(fills, fills[::-1], strict=True):
        pixels[where > 0] = colour
    return pixels


def _reduced(picture: Floats) -> Floats:
    return cv2.resize(cv2.GaussianBlur(picture, (0, 0), BLUR), (SMALL, SMALL), interpolation=cv2.INTER_AREA)


def _gaps(starts: Mapping[int, Floats], ends: Mapping[int, Floats], cells: int) -> list[tuple[int, int, int, int]]:
    sources, panels = list(starts), list(ends)
    moved = np.stack([_moved(starts[k], *motion).ravel() for k in sources for motion in MOTIONS])
    shifted = np.stack([np.roll(ends[k], shift, (0, 1)).ravel() for k in panels for shift in SHIFTS])
    shared = (moved @ shifted.T).reshape(len(sources), len(MOTIONS), len(panels), -1).max(axis=3)
    before, after = (np.array([np.square(each).sum() for each in own.values()]) + 1e-6 for own in (starts, ends))
    gaps = (1 - 2 * shared / (before[:, None, None] + after)).clip(0, 1)
    if (usual := np.quantile(gaps[:, :, np.array(panels) < cells], 0.7)) < 0.02:
        return []
    gaps = np.rint(1000 * gaps / usual).astype(int)
    return [
        (sources[a], panels[b], motion, int(gaps[a, motion, b]))
        for a, motion, b in np.argwhere(gaps < CHANCE).tolist()
        if sources[a] < panels[b]
    ]


def _moved(picture: Floats, degrees: int, mirrored: bool) -> Floats:
    turn = cv2.getRotationMatrix2D(((SMALL - 1) / 2,) * 2, -degrees, 1)
    return cv2.warpAffine(cv2.flip(picture, 1) if mirrored else picture, turn, (SMALL, SMALL), flags=cv2.INTER_CUBIC)
