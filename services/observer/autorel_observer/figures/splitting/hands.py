"""Separates the two hands of a clock or a dial, which are one piece of ink but turn by themselves."""

from dataclasses import replace

import cv2
import numpy as np

from autorel_observer.figures.ink import Image, outer_contours
from autorel_observer.figures.region import Region

HUB = 0.16
"""The share of the dial's radius within which the hands merge."""
MIN_SLENDERNESS = 0.55
"""The least elongation of a hand."""
MIN_LENGTH_RATIO = 1.15
"""Arms of one length are a chevron or a cross, and turn together."""


def hands_of(dial: Region, mark: Region) -> list[Region]:
    """The mark's hands, if it is two straight and unequal arms that meet at the dial's centre."""
    x, y, radius = dial.circle
    if not mark.covers(x, y) or mark.inradius > HUB * radius:
        return []
    pivot = complex(x - mark.view.left, y - mark.view.top)
    arms = cv2.circle(mark.mask.copy(), (round(pivot.real), round(pivot.imag)), round(HUB * radius), 0, cv2.FILLED)
    contours = outer_contours(arms)
    if len(contours) != 2:
        return []
    hands = [Region.within(mark.view, contour) for contour in contours]
    short, long = sorted(hand.circle[2] for hand in hands)
    if long < MIN_LENGTH_RATIO * short or not all(
        _points_from(pivot, *each) for each in zip(hands, contours, strict=True)
    ):
        return []
    return [replace(hand, settled=True) for hand in hands]


def _points_from(pivot: complex, hand: Region, contour: Image) -> bool:
    """Whether it is slender, and lies along a ray from the pivot."""
    spokes = contour[:, 0] @ np.array([1, 1j]) - pivot
    aside = (spokes * np.exp(-1j * np.angle(spokes.mean()))).imag
    return bool(hand.elongation > MIN_SLENDERNESS and np.abs(aside).max() < hand.inradius + 2.5)
