"""Shared ink: what the same cells have in the same place is one patch, so overlaid drawings come apart."""

from collections.abc import Iterator, Mapping, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.observation import MAX_PATCHES, Patches
from autorel_observer.masks import Mask, grown, opened
from autorel_observer.reading.scenes import Board, Scene

REACH = 4
"""Pixels by which the same line may lie elsewhere in another cell."""
HEADINGS = 8
AREA_A_LENGTH = 6
"""So many pixels of a fill count as one of a line."""
LEAST_AMOUNT = 5

Holders = NDArray[np.int64]
"""Panels, as bits."""


def shared_ink(board: Board, count: int) -> Iterator[Patches]:
    """`count` is that of all cells and options."""
    scenes = board.scenes
    if len(scenes) > 62:
        return
    fills = {"shaded areas": [scene.solid | scene.texture for scene in scenes.values()]}
    fills["outline silhouettes"] = [opened(scene.silhouette, 3) for scene in scenes.values()]
    for number, paint in enumerate(board.paints[:4] if len(board.paints) > 1 else [], 1):
        fills[f"colour {number} fills"] = [opened(board.painted(scene, paint), 3) for scene in scenes.values()]
    kinds = {"lines": line_holders(list(scenes.values()))} | {name: area_holders(each) for name, each in fills.items()}
    shaded = grown(np.bitwise_or.reduce(fills["shaded areas"]), REACH)
    if 0.05 < shaded.mean() < 0.7:
        kinds["lines that stand free"] = line_holders(list(scenes.values()), 1 - shaded)
    for name, amounts in kinds.items():
        if patches := patches_of(name, amounts, list(scenes), count):
            yield patches


def line_holders(scenes: Sequence[Scene], within: Mask | None = None) -> dict[int, float]:
    """For each set of panels, how long the lines are that just those have, in the same place and heading."""
    lines = [scene.skeleton if within is None else scene.skeleton & within for scene in scenes]
    headings = [_headings(scene.skeleton) for scene in scenes]
    near = [_spread(_NEIGHBOURS[heading] * line) for line, heading in zip(lines, headings, strict=True)]
    places = np.concatenate([np.flatnonzero(line) for line in lines])
    wanted = np.concatenate(
        [heading.ravel()[np.flatnonzero(line)] for line, heading in zip(lines, headings, strict=True)]
    )
    holders = sum(
        ((each.ravel()[places] >> wanted & 1).astype(np.int64) << k for k, each in enumerate(near)),
        np.zeros(len(places), np.int64),
    )
    return {held: count / held.bit_count() for held, count in tally(holders).items()}


def area_holders(areas: Sequence[Mask]) -> dict[int, float]:
    """The same for fills. Slivers along their edges are left out."""
    holders = sum((area.astype(np.int64) << k for k, area in enumerate(areas)), np.zeros(areas[0].shape, np.int64))
    middle = holders[2:-2, 2:-2]
    is_even = (
        (middle == holders[4:, 2:-2])
        & (middle == holders[:-4, 2:-2])
        & (middle == holders[2:-2, 4:])
        & (middle == holders[2:-2, :-4])
    )
    return {held: count / AREA_A_LENGTH for held, count in tally(middle[is_even]).items()}


def patches_of(name: str, amounts: Mapping[int, float], indexes: Sequence[int], count: int) -> Patches | None:
    """The largest, but for what every panel has. `indexes` gives the panel of each bit."""
    varying = [held for held, amount in amounts.items() if amount >= LEAST_AMOUNT and held != 2 ** len(indexes) - 1]
    largest = sorted(varying, key=lambda held: (-amounts[held], held))[:MAX_PATCHES]
    own = {index: sum((held >> bit & 1) << k for k, held in enumerate(largest)) for bit, index in enumerate(indexes)}
    sizes = [round(amounts[held]) for held in largest]
    return Patches(name=name, amounts=sizes, holders=[own.get(index, 0) for index in range(count)]) if largest else None


def tally(holders: Holders) -> dict[int, int]:
    values, counts = np.unique(holders[holders > 0], return_counts=True)
    return dict(zip(values.tolist(), counts.tolist(), strict=True))


def _headings(lines: Mask) -> Mask:
    blurred = cv2.GaussianBlur(lines.astype(np.float32), (0, 0), 1.5)
    across, down = cv2.Sobel(blurred, cv2.CV_32F, 1, 0), cv2.Sobel(blurred, cv2.CV_32F, 0, 1)
    doubled = cv2.phase(cv2.blur(across * across - down * down, (5, 5)), cv2.blur(2 * across * down, (5, 5)))
    return np.asarray((doubled * (HEADINGS / (2 * np.pi)) + 0.5).astype(np.uint8) % HEADINGS, np.uint8)


def _spread(bits: Mask) -> Mask:
    """Each bit, grown on its own."""
    return np.asarray(np.bitwise_or.reduce([grown(bits & (1 << k), REACH) for k in range(HEADINGS)]))


_NEIGHBOURS = np.array([sum(1 << (k + step) % HEADINGS for step in (-1, 0, 1)) for k in range(HEADINGS)], np.uint8)
