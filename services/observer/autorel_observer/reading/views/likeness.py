"""How unlike two whole drawings are when one is turned or mirrored onto the other, however roughly they are drawn."""

from collections.abc import Iterator, Mapping
from itertools import product

import cv2
import numpy as np

from autorel_common.observation import MAX_COMPARED, MOTIONS, Gaps
from autorel_observer.masks import Floats
from autorel_observer.reading.scenes import Board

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
    for name, pictures in kinds.items():
        if gaps := _gaps({k: _reduced(picture) for k, picture in pictures.items()}, board.cells):
            yield Gaps(name=name, gaps=gaps)


def _reduced(picture: Floats) -> Floats:
    return cv2.resize(cv2.GaussianBlur(picture, (0, 0), BLUR), (SMALL, SMALL), interpolation=cv2.INTER_AREA)


def _gaps(pictures: Mapping[int, Floats], cells: int) -> list[tuple[int, int, int, int]]:
    sources, panels = [k for k in pictures if k < cells], list(pictures)
    moved = np.stack([_moved(pictures[k], *motion).ravel() for k in sources for motion in MOTIONS])
    shifted = np.stack([np.roll(pictures[k], shift, (0, 1)).ravel() for k in panels for shift in SHIFTS])
    shared = (moved @ shifted.T).reshape(len(sources), len(MOTIONS), len(panels), -1).max(axis=3)
    energies = np.array([np.square(pictures[k]).sum() for k in panels]) + 1e-6
    gaps = (1 - 2 * shared / (energies[: len(sources), None, None] + energies)).clip(0, 1)
    if (usual := np.quantile(gaps[:, :, : len(sources)], 0.7)) < 0.02:
        return []
    gaps = np.rint(1000 * gaps / usual).astype(int)
    return [
        (sources[a], panels[b], motion, int(gaps[a, motion, b]))
        for a, motion, b in np.argwhere(gaps < CHANCE).tolist()
        if a < b
    ]


def _moved(picture: Floats, degrees: int, mirrored: bool) -> Floats:
    turn = cv2.getRotationMatrix2D(((SMALL - 1) / 2,) * 2, -degrees, 1)
    return cv2.warpAffine(cv2.flip(picture, 1) if mirrored else picture, turn, (SMALL, SMALL), flags=cv2.INTER_CUBIC)
