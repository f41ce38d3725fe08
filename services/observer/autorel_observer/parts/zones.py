"""A forgiving reading of freehand drawings that are laid over each other, where no stroke recurs exactly.

The first two drawings of a line divide their ink into three zones: the first's own, the second's own, and what they
share. The third drawing, or an option, is then read as the zones that it is most like.
"""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from autorel_common.observation import Cell
from autorel_observer.panels import Pixels

SIDE = 64
"""Pixels. The lengths below are at this size."""
NEAR, STRAY = 2.3, 4.2
"""Ink this near to other ink is the same stroke. Ink further than the second from any is another."""
PLAY = 6
"""How far a drawing may have slipped."""
SLIP_PRICE = 0.015
"""The share of its ink that a pixel of slip must bring into line."""
LEAST_ZONE = 0.04
"""As a share of the ink of both drawings."""
MOST_MISFIT = 0.055
"""A drawing with a larger share of ink missing or astray is not made of the zones."""
LARGEST_KIT = 12
INK = 190

Mask = NDArray[np.bool_]

_ROWS, _COLUMNS = ((0, 1, 2), (3, 4, 5), (6, 7, 8)), ((0, 3, 6), (1, 4, 7), (2, 5, 8))
_FIRST, _SECOND, _SHARED, _OTHER = range(4)
_SLIPS = SLIP_PRICE * np.hypot(*np.mgrid[-PLAY : PLAY + 1, -PLAY : PLAY + 1])


def is_freehand(cells: Sequence[Cell]) -> bool:
    """Whether a matrix needed its parts read, and they are no small kit that recurs exactly."""
    parts = (part for cell in cells for part in cell.parts if part.kind != "whole")
    pieces = [(part.family, round(part.pose.rotation), part.pose.mirrored) for part in parts]
    kit = 0 < len(set(pieces)) <= min(LARGEST_KIT, len(pieces) / 3)
    return not kit and any(cell.figures and cell.facts for cell in cells)


def read_zones(cells: Sequence[Pixels], options: Sequence[Pixels]) -> list[list[int]] | None:
    """The zones in each cell of a 3 by 3 matrix whose blank is last, then in each option, numbered apart by line.

    None unless the full rows, or the full columns, end in a new drawing made of their zones. What the
    two share does not count as new: any frame around small marks would pass for it.
    """
    inks = [
        cv2.resize(each.min(axis=2), (SIDE, SIDE), interpolation=cv2.INTER_AREA) < INK for each in [*cells, *options]
    ]
    for lines in (_ROWS, _COLUMNS):
        held: list[list[int]] = [[] for _ in inks]
        for number, (first, second, third) in enumerate(lines):
            zones = _divided(inks[first], inks[second])
            read = {first: zones.keys() - {_SECOND}, second: zones.keys() - {_FIRST}}
            if third == len(cells) - 1:
                read |= {index: _made_of(inks[index], zones) for index in range(len(cells), len(inks))}
            elif (last := _made_of(inks[third], zones)) in ({_OTHER}, {_SHARED}, *read.values()):
                break
            else:
                read[third] = last
            for index, own in read.items():
                held[index] = [(_OTHER + 1) * number + zone for zone in sorted(own)]
        else:
            return held
    return None


def _distance(ink: Mask) -> NDArray[np.float32]:
    return np.asarray(cv2.distanceTransform((~ink).view(np.uint8), cv2.DIST_L2, 3), np.float32)


def _slipped(ink: Mask, distance: NDArray[np.float32]) -> Mask:
    """The ink, moved onto other ink whose distance is given."""
    nearness = np.pad(np.exp(-(np.minimum(distance, SIDE) ** 2) / 3), PLAY)
    overlap = cv2.matchTemplate(nearness, ink.astype(np.float32), cv2.TM_CCORR) / max(1, ink.sum()) - _SLIPS
    down, across = divmod(int(overlap.argmax()), 2 * PLAY + 1)
    return np.roll(ink, (down - PLAY, across - PLAY), (0, 1))


def _divided(first: Mask, second: Mask) -> dict[int, Mask]:
    from_first = _distance(first)
    second = _slipped(second, from_first)
    own = {_FIRST: first & (_distance(second) > NEAR), _SECOND: second & (from_first > NEAR)}
    zones = own | {_SHARED: (first | second) & ~(own[_FIRST] | own[_SECOND])}
    return {zone: ink for zone, ink in zones.items() if ink.sum() > LEAST_ZONE * (first | second).sum()}


def _made_of(ink: Mask, zones: dict[int, Mask]) -> set[int]:
    misfits = [(MOST_MISFIT, {_OTHER})]
    for chosen in (each for count in range(len(zones)) for each in combinations(zones, count + 1)):
        wanted = np.logical_or.reduce([zones[zone] for zone in chosen])
        from_wanted = _distance(wanted)
        moved = _slipped(ink, from_wanted)
        wrong = (wanted & (_distance(moved) > NEAR)).sum() + (moved & (from_wanted > STRAY)).sum()
        misfits.append((wrong / (wanted.sum() + moved.sum()), set(chosen)))
    return min(misfits, key=lambda each: each[0])[1]
